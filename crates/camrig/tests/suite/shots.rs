//! Shots, paths, sequences and their events, in the open.

use camrig::director::{Blend, Key, Mark, ShotEventKind};
use camrig::{Frame, Input, Rig, Settings, Shot, ShotId, Subject};
use glam::{Vec3, vec3};

use crate::support::*;

use ShotEventKind::{Cancelled, Finished, Started};

fn at(x: f32) -> Shot {
    Shot::fixed([x, 3.0, 9.0], PIVOT)
}

/// A rig that has had its first frame, which is always a cut.
fn running() -> Rig {
    let mut rig = rig(Settings::orbit());
    stand(&mut rig, 0.0, &());
    rig
}

/// Steps on for a time, and gives the events with the frames that they came in, from 1.
fn events(rig: &mut Rig, frames: usize) -> Vec<(usize, ShotId, usize, ShotEventKind)> {
    let mut all = Vec::new();
    for frame in 1..=frames {
        step(rig, Vec3::ZERO, &());
        all.extend(rig.shot_events().iter().map(|event| (frame, event.id, event.index, event.kind)));
    }
    all
}

fn still(rig: &mut Rig, seconds: f32) -> Vec<Frame> {
    walk(rig, seconds, &(), |_| Vec3::ZERO)
}

#[test]
fn a_cut_is_flagged_on_exactly_one_frame_each_way() {
    let mut rig = running();
    rig.play(at(5.0).fov_degrees(30.0).delay(0.5).hold(1.0)).unwrap();
    let frames = still(&mut rig, 2.0);
    assert_eq!((0..frames.len()).filter(|&index| frames[index].is_cut()).collect::<Vec<_>>(), [29, 89]);
    assert!(frames[29..89].iter().all(|frame| (frame.eye(), frame.lens().fov_degrees) == ([5.0, 3.0, 9.0], 30.0)));
    assert_eq!(frames[89].pose(), frames[89].chase_pose());
}

#[test]
fn the_highest_priority_runs_and_the_latest_wins_a_tie() {
    let mut rig = running();
    let ids = [at(1.0).priority(1), at(2.0).priority(1), at(3.0)].map(|shot| rig.play(shot).unwrap());
    for index in [1, 0, 2] {
        assert_eq!(step(&mut rig, Vec3::ZERO, &()).eye()[0], index as f32 + 1.0);
        assert_eq!(rig.current_shot(), Some(ids[index]));
        assert!(rig.stop(ids[index]) && !rig.stop(ids[index]));
    }
    step(&mut rig, Vec3::ZERO, &());
    assert_eq!((rig.current_shot(), rig.is_directed()), (None, false));
}

#[test]
fn a_sequence_plays_in_order_and_can_be_skipped() {
    let mut rig = running();
    let id = rig.play_sequence([at(1.0).hold(0.5), at(2.0), at(3.0).hold(0.5), at(4.0), at(5.0)]).unwrap();
    assert_eq!(events(&mut rig, 60), [(1, id, 0, Started), (30, id, 0, Finished), (30, id, 1, Started)]);
    assert!(rig.skip(id));
    let expected = [(1, id, 1, Cancelled), (1, id, 2, Started), (30, id, 2, Finished), (30, id, 3, Started)];
    assert_eq!(events(&mut rig, 60), expected);
    assert!(rig.stop(id));
    assert_eq!(events(&mut rig, 60), [(1, id, 3, Cancelled), (1, id, 4, Cancelled)]);
    assert!(!rig.skip(id));
}

#[test]
fn a_shot_that_is_never_shown_is_cancelled() {
    let mut rig = running();
    let [high, low] = [at(1.0).priority(1), at(2.0).hold(0.5)].map(|shot| rig.play(shot).unwrap());
    assert_eq!(events(&mut rig, 60), [(1, high, 0, Started), (30, low, 0, Cancelled)]);
}

#[test]
fn a_tracking_shot_keeps_its_mark_in_the_middle() {
    for (mark, offset) in [(Mark::PIVOT, PIVOT), (Mark::TARGET, vec3(0.0, 4.0, 2.0))] {
        let mut rig = running();
        rig.play(Shot::tracking([0.0, 8.0, 6.0], mark)).unwrap();
        for t in times(3.0, 60) {
            let feet = vec3(5.0 * t - 7.0, 0.0, 0.0);
            let frame = rig.step(&Input::new(DT, &Subject::at(feet), WIDE).with_target(feet + offset), &());
            assert!(on_screen(&frame, feet + offset).unwrap().length() < 1e-4);
        }
    }
}

#[test]
fn a_subject_that_passes_straight_below_does_not_flip_the_view() {
    let mut rig = running();
    rig.play(Shot::tracking([0.0, 8.0, 0.0], Mark::PIVOT)).unwrap();
    let frames = walk(&mut rig, 4.0, &(), |t| vec3(0.0, 0.0, 6.0 - 3.0 * t));
    assert!(greatest_step(&frames, turn) < 4.0, "{}", greatest_step(&frames, turn));
    assert!((rotation(&frames[240]) * Vec3::Y).y > 0.5, "it ends upside down");
}

#[test]
fn a_path_goes_through_uneven_keys_at_an_even_speed() {
    let places = [vec3(0.0, 3.0, 9.0), vec3(2.0, 3.0, 9.0), vec3(14.0, 6.0, 2.0), vec3(15.0, 6.0, -4.0)];
    let mut keys = places.map(|place| Key::new(place, PIVOT));
    keys[3] = keys[3].fov_degrees(30.0).roll_degrees(20.0);
    let mut rig = running();
    rig.play(Shot::path(keys, 4.0).hold(1.0)).unwrap();
    let frames = &still(&mut rig, 4.0)[..240];

    let steps: Vec<f32> = frames.windows(2).map(|pair| eye(&pair[0]).distance(eye(&pair[1]))).collect();
    steps.iter().for_each(|step| assert_near(step / steps[0], 1.0, 0.01));
    assert!(places.iter().all(|&place| frames.iter().any(|frame| eye(frame).distance(place) < 1.01 * steps[0])));
    assert!(frames.iter().all(|frame| on_screen(frame, PIVOT).unwrap().length() < 1e-4));
    assert!(frames.iter().all(|frame| (30.0..=60.0).contains(&frame.lens().fov_degrees)));
    let last = &frames[239];
    let level = forward(last).cross(Vec3::Y).normalize();
    assert_near((rotation(last) * Vec3::X).angle_between(level).to_degrees(), 20.0, 0.05);
    assert_near(last.lens().fov_degrees, 30.0, 0.01);
}

#[test]
fn a_flythrough_lands_on_a_camera_doing_thirty_metres_a_second() {
    for (settings, hz) in [(Settings::orbit(), 60), (Settings::chase(), 30), (Settings::shoulder(), 240)] {
        let (mut rig, dt) = (rig(settings), 1.0 / hz as f32);
        let keys =
            [Key::new([30.0, 20.0, -20.0], [0.0; 3]), Key::new([15.0, 9.0, -60.0], [0.0, 0.0, -70.0]), Key::CHASE];
        rig.play(Shot::path(keys, 4.0).fov_degrees(40.0)).unwrap();
        let frame_at = |t: f32| rig.update(t.min(dt), &Subject::at([0.0, 0.0, -30.0 * t]), WIDE, &());
        let frames: Vec<Frame> = times(5.0, hz).map(frame_at).collect();

        let landing = 4 * hz as usize;
        assert!(frames[1..].iter().all(|frame| !frame.is_cut()));
        assert!(frames[landing..].iter().all(|frame| frame.pose() == frame.chase_pose()));
        assert!(eye(&frames[landing / 2]).distance(frames[landing / 2].chase_pose().eye.into()) > 5.0);
        let velocity = |index: usize| (eye(&frames[index]) - eye(&frames[index - 1])) / dt;
        assert_at(velocity(landing), vec3(0.0, 0.0, -30.0), 0.1);
        assert_at(velocity(landing + 1), velocity(landing), 0.1);
        assert!(turn(&frames[landing - 1], &frames[landing]) / dt < 0.5);
        let greatest = (2..frames.len()).map(|index| velocity(index).distance(velocity(index - 1)) / dt);
        let greatest = greatest.fold(0.0, f32::max);
        assert!(greatest < 150.0, "{hz} Hz: {greatest} m/s²");
    }
}

#[test]
fn a_shot_stays_put_through_a_rebase_a_pause_and_a_teleport() {
    let mut rig = running();
    rig.play(at(5.0).blend_in(1.0)).unwrap();
    let halfway = stand(&mut rig, 0.5, &());
    let offset = vec3(-500.0, 0.0, 250.0);
    rig.rebase(offset);
    let paused = rig.step(&Input::new(0.0, &Subject::at(offset), WIDE).with_real_dt(DT), &());
    assert_at(eye(&paused), eye(&halfway) + offset, 1e-3);
    walk(&mut rig, 1.0, &(), |_| offset);
    rig.teleport();
    let frame = step(&mut rig, Vec3::ZERO, &());
    assert_at(eye(&frame), vec3(5.0, 3.0, 9.0) + offset, 1e-3);
    assert!(!frame.is_cut());
}

#[test]
fn a_bad_shot_is_refused_and_the_running_one_goes_on() {
    let key = Key::new([0.0; 3], PIVOT);
    let cases = [
        (at(f32::NAN), "eye"),
        (Shot::fixed([0.0; 3], [f32::INFINITY; 3]), "look_at"),
        (at(1.0).fov_degrees(f32::NAN), "fov_degrees"),
        (at(1.0).roll_degrees(f32::NAN), "roll_degrees"),
        (at(1.0).blend_in(-1.0), "blend_in"),
        (at(1.0).blend_out(Blend::new(f32::NAN)), "blend_out"),
        (at(1.0).hold(-1.0), "hold"),
        (at(1.0).end_after(-1.0), "end_after"),
        (at(1.0).delay(-1.0), "delay"),
        (Shot::path([], 1.0), "keys"),
        (Shot::path([key, Key::CHASE], -1.0), "seconds"),
        (Shot::path([key, Key::CHASE], 0.0), "seconds"),
        (Shot::path([key, Key::new([f32::NAN; 3], PIVOT)], 1.0), "keys[1].eye"),
    ];
    let mut rig = running();
    rig.play(at(5.0).blend_in(1.0)).unwrap();
    stand(&mut rig, 0.3, &());
    let mut untouched = rig.clone();
    for (shot, field) in cases {
        assert_eq!(rig.play(shot.clone()).unwrap_err().field(), field);
        assert_eq!(rig.play_sequence([at(2.0), shot]).unwrap_err().field(), format!("shots[1].{field}"));
    }
    assert_eq!(rig.play_sequence([]).unwrap_err().to_string(), "`shots` must have at least one shot");
    assert_eq!(still(&mut rig, 1.0), still(&mut untouched, 1.0));
    assert_eq!(rig.frame().unwrap().eye(), [5.0, 3.0, 9.0]);
}

#[test]
fn a_shot_on_real_time_plays_through_a_pause_and_one_on_game_time_waits() {
    let pause = |rig: &mut Rig, frames: usize| {
        let input = Input::new(0.0, &Subject::at(Vec3::ZERO), WIDE).with_real_dt(DT);
        (0..frames).map(|_| rig.step(&input, &())).last().unwrap()
    };
    let mut rig = running();
    let waiting = rig.play(at(-5.0).hold(0.5)).unwrap();
    rig.play_sequence([at(5.0).delay(0.5).blend_in(1.0).hold(0.5).real_time(), at(7.0).hold(0.5)]).unwrap();
    assert_eq!(pause(&mut rig, 29).eye()[0], -5.0);
    assert!(pause(&mut rig, 31).eye()[0].abs() < 1e-3);
    assert_eq!(pause(&mut rig, 30).eye()[0], 5.0);
    assert_eq!(pause(&mut rig, 30).eye()[0], 7.0);
    assert_eq!(pause(&mut rig, 600).eye()[0], -5.0);
    assert_eq!(events(&mut rig, 60), [(30, waiting, 0, Finished)]);

    rig.play(at(5.0).blend_in(Blend::new(0.5).real_time())).unwrap();
    assert_eq!(pause(&mut rig, 30).eye()[0], 5.0);
}
