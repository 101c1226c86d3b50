//! Blends and the subject: going round it, keeping it on screen, and keeping up with it at speed.

use camrig::director::Mark;
use camrig::{Frame, Settings, Shot, Subject, World};
use glam::{Quat, Vec3, vec3};

use crate::support::*;

fn cuts(frames: &[Frame]) -> usize {
    frames[1..].iter().filter(|frame| frame.is_cut()).count()
}

/// Drives toward −Z, with a blend to a shot at `offset` after a second, and back after three.
fn drive(settings: Settings, offset: [f32; 3], speed: f32, hz: u32, world: &dyn World) -> Vec<Frame> {
    let mut rig = rig(settings);
    rig.play(Shot::tracking(Mark::subject(offset), Mark::PIVOT).delay(1.0).blend_in(1.0).hold(1.0)).unwrap();
    let frame_at = |t: f32| rig.update(t.min(1.0 / hz as f32), &Subject::at(Vec3::NEG_Z * speed * t), WIDE, world);
    let frames: Vec<Frame> = times(5.5, hz).map(frame_at).collect();
    assert!(!rig.is_directed() && frames.iter().all(|frame| frame.query_count() <= 480));
    frames
}

fn furthest(frames: &[Frame]) -> f32 {
    frames.iter().map(boom).fold(0.0, f32::max)
}

#[test]
fn a_blend_keeps_up_past_posts_wherever_they_stand() {
    for (speed, hz) in [(12.0, 60), (30.0, 144), (60.0, 30), (60.0, 60), (60.0, 240), (100.0, 60)] {
        for (x, first) in
            [1.2, 2.0, 3.0, 4.0].into_iter().flat_map(|x| (0..8).map(move |step| (x, 0.063 * step as f32)))
        {
            let posts = (2..12).map(|post| -speed * (first + 0.5 * post as f32));
            let world = world_of(posts.map(|z| block([x - 0.15, 0.0, z], [x + 0.15, 6.0, z + 0.3])));
            let frames = drive(Settings::orbit(), [4.0, 0.0, -2.0], speed, hz, &world);
            let case = format!("{speed} m/s at {hz} Hz, posts at {x}, {first}");
            assert!(
                cuts(&frames) == 0 && furthest(&frames) < 5.6,
                "{case}: {} m, {} cuts",
                furthest(&frames),
                cuts(&frames)
            );
            assert!(
                frames.iter().all(|frame| on_screen(frame, frame.pivot().into()).unwrap().length() < 0.1),
                "{case}"
            );
        }
    }
}

#[test]
fn a_blend_keeps_up_in_a_tunnel_that_is_too_narrow_for_the_shot() {
    for (mouth, half_width, thickness) in [(10.0, 3.0, 0.3), (10.0, 2.0, 9.0), (-100.0, 3.0, 9.0), (-150.0, 2.5, 9.0)] {
        let (outer, far) = (half_width + thickness, -400.0);
        let world = world_of([
            block([-outer, 0.0, far], [-half_width, 4.0, mouth]),
            block([half_width, 0.0, far], [outer, 4.0, mouth]),
            block([-outer, 4.0, far], [outer, 9.0, mouth]),
            block([-20.0, -1.0, far], [20.0, 0.0, 20.0]),
        ]);
        for hz in [30, 60, 240] {
            let frames = drive(Settings::orbit(), [4.0, 0.0, -2.0], 60.0, hz, &world);
            let case = format!("from {mouth}, {half_width} wide, at {hz} Hz");
            assert!(
                cuts(&frames) == 0 && furthest(&frames) < 5.6,
                "{case}: {} m, {} cuts",
                furthest(&frames),
                cuts(&frames)
            );
            assert!(frames.iter().all(|frame| eye(frame).z > mouth || eye(frame).x < half_width), "{case}");
        }
    }
}

#[test]
fn a_shot_that_a_wall_parts_from_a_fast_subject_comes_back_by_one_cut() {
    let world = world_of([block([2.0, -9.0, -900.0], [2.3, 40.0, -140.0])]);
    let frames = drive(Settings::orbit(), [4.0, 0.0, -2.0], 60.0, 60, &world);
    assert!(cuts(&frames) == 1 && furthest(&frames) < 6.0, "{} m, {} cuts", furthest(&frames), cuts(&frames));
}

#[test]
fn a_blend_swings_round_the_subject_and_keeps_it_on_screen_from_every_side() {
    for settings in [Settings::orbit(), Settings::shoulder(), Settings::chase(), Settings::top_down()] {
        for (degrees, reach, height) in
            (0..24).flat_map(|step| [(1.5, 0.0), (4.0, 0.5), (20.0, 3.0)].map(|(r, h)| (15.0 * step as f32, r, h)))
        {
            let offset = Quat::from_rotation_y(f32::to_radians(degrees)) * vec3(0.0, height, reach);
            let mut rig = rig(settings.clone());
            rig.play(Shot::tracking(Mark::subject(offset), Mark::PIVOT).fov_degrees(35.0).blend_in(1.5).hold(0.2))
                .unwrap();
            let frames = walk(&mut rig, 3.3, &(), |t| Vec3::NEG_Z * 2.0 * t);
            let case = format!("{} to {offset}", settings.preset);
            assert!(frames.iter().all(|frame| boom(frame) > 1.0 && shows(frame, frame.pivot().into())), "{case}");
            assert!(frames.iter().all(|frame| (rotation(frame) * Vec3::X).y.abs() < 0.02), "{case} rolls");
            assert!(
                cuts(&frames) == 0 && greatest_step(&frames, turn) < 9.0,
                "{case}: {}",
                greatest_step(&frames, turn)
            );
        }
    }
}

#[test]
fn a_way_round_a_wall_does_not_go_through_the_subject() {
    // The subject stands just off the end of the wall, where the shortest way would pass.
    let world = world_of([block([0.55, -9.0, -0.1], [30.0, 30.0, 0.1])]);
    let mut rig = rig(Settings::fixed([5.0, 1.4, 4.0]));
    stand(&mut rig, 0.0, &world);
    rig.blend_to(Settings::fixed([5.0, 1.4, -4.0]), 3.0).unwrap();
    let frames = walk(&mut rig, 3.1, &world, |_| Vec3::ZERO);
    assert_eq!((cuts(&frames), frames[186].eye()), (0, [5.0, 1.4, -4.0]));
    assert!(frames.iter().all(|frame| boom(frame) > 0.55 && shows(frame, PIVOT)));
}
