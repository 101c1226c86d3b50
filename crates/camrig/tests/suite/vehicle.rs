use std::f32::consts::{PI, TAU};

use camrig::{Frame, Rig, Settings, Subject, View};
use glam::{Quat, Vec3, vec3};

use crate::support::*;

fn drive(rig: &mut Rig, seconds: f32, subject: impl Fn(f32) -> Subject) -> Vec<Frame> {
    times(seconds, 60).map(|t| rig.update(DT, &subject(t), WIDE, &())).collect()
}

fn yaw_degrees(frame: &Frame) -> f32 {
    (-forward(frame).x).atan2(-forward(frame).z).to_degrees()
}

fn screen_up(frame: &Frame) -> Vec3 {
    rotation(frame) * Vec3::Y
}

/// Straight toward −Z.
fn cruising(speed: f32) -> impl Fn(f32) -> Subject {
    move |t| Subject::at(Vec3::NEG_Z * speed * t)
}

#[test]
fn it_starts_behind_the_facing_and_is_still_at_rest() {
    let frames = drive(&mut rig(Settings::vehicle()), 1.0, |_| Subject::at(Vec3::ZERO).facing(2.0));
    assert_near(yaw_degrees(&frames[0]), 2_f32.to_degrees(), 1e-3);
    assert!(frames.iter().all(|frame| frame.pose() == frames[0].pose()));
}

#[test]
fn speed_adds_no_lag_and_grows_the_boom_and_the_lens_within_limits() {
    for (speed, comfort, distance, fov) in
        [(20.0, 1.0, 6.6, 66.0), (40.0, 0.5, 7.2, 66.0), (200.0, 1.0, 7.2, 72.0), (40.0, 0.0, 7.2, 60.0)]
    {
        let mut rig = rig(tuned(Settings::vehicle(), |s| s.comfort.fov_kick = comfort));
        let frame = drive(&mut rig, 6.0, cruising(speed)).pop().unwrap();
        assert_near(boom(&frame), distance, 2e-3);
        assert_near(frame.lens().fov_degrees, fov, 2e-3);
    }
}

#[test]
fn a_drift_shows_and_the_view_looks_into_a_bend() {
    let drifting = drive(&mut rig(Settings::vehicle()), 3.0, |t| cruising(20.0)(t).facing(40_f32.to_radians()));
    assert_near(yaw_degrees(&drifting[180]), 0.3 * 40.0, 0.01);

    // To the left, at 0.5 radians a second.
    let bend = |t: f32| Subject::at(Quat::from_rotation_y(0.5 * t) * Vec3::X * 40.0).facing(0.5 * t);
    let yaw_in_bend = |look_ahead_time: f32| {
        let mut rig = rig(tuned(Settings::vehicle(), |s| s.vehicle.look_ahead_time = look_ahead_time));
        yaw_degrees(&drive(&mut rig, 3.0, bend)[180])
    };
    assert_near(yaw_in_bend(0.2) - yaw_in_bend(0.0), 0.1_f32.to_degrees(), 0.4);
}

#[test]
fn it_pitches_with_the_road() {
    let way = Quat::from_rotation_x(15_f32.to_radians()) * Vec3::NEG_Z;
    let frame = drive(&mut rig(Settings::vehicle()), 3.0, |t| Subject::at(way * 20.0 * t)).pop().unwrap();
    assert_near(forward(&frame).y.asin().to_degrees(), 15.0 - 12.0, 0.01);
}

#[test]
fn reversing_swings_it_round_after_a_moment_or_not_by_a_setting() {
    let reversing = |swings: bool, seconds: f32| {
        let mut rig = rig(tuned(Settings::vehicle(), |s| s.vehicle.swings_in_reverse = swings));
        drive(&mut rig, 5.0, |t| Subject::at(Vec3::Z * 5.0 * t.min(seconds)))
    };
    let frames = reversing(true, 5.0);
    assert!(yaw_degrees(&frames[55]).abs() < 0.1 && yaw_degrees(&frames[180]).abs() > 179.0);
    assert!(greatest_step(&frames, turn) < 235.0 * DT);
    for frames in [reversing(false, 5.0), reversing(true, 0.7)] {
        assert!(frames.iter().all(|frame| yaw_degrees(frame).abs() < 0.1));
    }
}

#[test]
fn looking_back_is_instant_and_keeps_the_lens() {
    let mut rig = rig(Settings::vehicle());
    let before = drive(&mut rig, 6.0, cruising(40.0)).pop().unwrap();
    for (index, (view, yaw)) in [(View::Back, 180.0), (View::Behind, 0.0)].into_iter().enumerate() {
        rig.set_view(view);
        let frame = rig.update(DT, &cruising(40.0)(6.0 + DT * (1 + index) as f32), WIDE, &());
        assert!(frame.is_cut());
        assert_near(yaw_degrees(&frame).abs(), yaw, 1e-2);
        assert_near(boom(&frame), boom(&before), 1e-2);
        assert_near(frame.lens().fov_degrees, 72.0, 1e-2);
    }
}

#[test]
fn a_glance_shows_at_once_and_is_undone() {
    let mut rig = rig(Settings::vehicle());
    drive(&mut rig, 1.0, cruising(20.0));
    rig.look([-1000.0, 0.0]);
    let frames = drive(&mut rig, 4.0, |t| cruising(20.0)(1.0 + DT + t));
    assert_near(yaw_degrees(&frames[0]), 80.0, 1e-2);
    assert_near(yaw_degrees(&frames[240]), 0.0, 0.1);
}

/// Twice round a loop of 40 m, after a second of level flight. Returns the feet and the body's turn.
fn looping(t: f32) -> (Vec3, Quat) {
    let body = Quat::from_rotation_x((t - 1.0).clamp(0.0, 2.0 * TAU));
    let level = t.min(1.0) + (t - 1.0 - 2.0 * TAU).max(0.0);
    (Vec3::Y * 40.0 + body * Vec3::NEG_Y * 40.0 + Vec3::NEG_Z * 40.0 * level, body)
}

#[test]
fn it_flies_a_loop_without_a_flip() {
    let aircraft = |subject: Subject, roof: Vec3| subject.with_body_up(roof);
    let on_a_track = |subject: Subject, roof: Vec3| subject.with_up(roof);
    for (body_share, with_roof) in [(1.0, aircraft as fn(_, _) -> _), (0.0, on_a_track)] {
        let mut rig = rig(tuned(Settings::vehicle(), |s| s.vehicle.body_share = body_share));
        let frames = drive(&mut rig, 15.0, |t| {
            let (feet, body) = looping(t);
            with_roof(Subject::at(feet).facing_along(body * Vec3::NEG_Z), body * Vec3::Y)
        });
        // The aircraft itself turns by 57° a second.
        assert!(greatest_step(&frames, turn) < 70.0 * DT, "{}", greatest_step(&frames, turn) / DT);
        for (t, frame) in times(15.0, 60).zip(&frames) {
            let (feet, body) = looping(t);
            assert!(
                screen_up(frame).dot(body * Vec3::Y) > 0.85 && forward(frame).dot(body * Vec3::NEG_Z) > 0.85,
                "{t}"
            );
            assert!(shows(frame, feet) && (rotation(frame) * Vec3::X).x > 0.999, "{t}");
        }
    }
}

#[test]
fn a_kart_camera_stays_upright_through_a_loop() {
    let frames = drive(&mut rig(Settings::vehicle()), 15.0, |t| {
        let (feet, body) = looping(t);
        Subject::at(feet).facing_along(body * Vec3::NEG_Z).with_body_up(body * Vec3::Y)
    });
    assert!(greatest_step(&frames, turn) < 235.0 * DT);
    assert!(frames.iter().all(|frame| screen_up(frame).y > 0.5 && shows(frame, frame.pivot().into())));
}

#[test]
fn it_takes_a_share_of_a_bank_and_watches_a_tumble() {
    let roll_degrees = |frame: &Frame| (rotation(frame) * Vec3::X).y.asin().to_degrees();
    let rolled = |t: f32, radians: f32| cruising(20.0)(t).with_body_up(Quat::from_rotation_z(radians) * Vec3::Y);
    let sharing = |share: f32| rig(tuned(Settings::vehicle(), |s| s.vehicle.body_share = share));
    for share in [0.0, 0.5, 1.0] {
        let banked = drive(&mut sharing(share), 3.0, |t| rolled(t, t.min(1.0) * PI / 6.0));
        assert_near(roll_degrees(&banked[180]), 30.0 * share, 0.01);
    }
    // Three turns in two seconds.
    let frames = drive(&mut sharing(1.0), 5.0, |t| rolled(t, 1.5 * TAU * (t - 1.0).clamp(0.0, 2.0)));
    assert!(frames.iter().all(|frame| roll_degrees(frame).abs() < 5.0 && screen_up(frame).y > 0.9));
    assert_at(eye(&frames[300]) - Vec3::from(frames[300].pivot()), vec3(0.0, 1.372, 6.456), 0.01);
}
