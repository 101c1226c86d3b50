//! `jolt` and `unrest`, on motions whose values are known.

use std::f64::consts::{PI, SQRT_2, TAU};

use camrig_check::{Metric, Step, TraceFrame};
use glam::{Quat, Vec3};

use crate::support::{assert_within, filmed, view_from};

#[test]
fn a_swinging_boom_scores_alike_at_any_rate() {
    // The kernel passes a wave of 1 Hz by this much.
    let gain = (PI / 60.0).cos().powi(8);
    for hz in [30, 60, 144, 240] {
        let swing = |step: &Step<'_>| view_from([0.0, 1.5, 3.0 + (TAU * step.time()).sin() as f32]);
        let report = filmed(&format!("duration = 12\nhz = {hz}"), swing);
        let [unrest, jolt] =
            [Metric::Unrest, Metric::Jolt].map(|metric| report.value_between(metric, 1.0, 11.0).unwrap());
        assert_within(unrest / (gain * TAU / SQRT_2), 1.0, 0.01);
        assert_within(jolt / (gain * TAU * TAU / SQRT_2), 1.0, 0.01);
    }
}

#[test]
fn a_jump_is_charged_unless_it_is_a_cut() {
    let jolt = |is_cut: bool| {
        let jump = |step: &Step<'_>| {
            let eye = [0.0, 1.5, if step.time() > 0.499 { 2.0 } else { 4.0 }];
            view_from(eye).with_cut(is_cut && (step.time() - 0.5).abs() < 1e-3)
        };
        filmed("duration = 1", jump).value(Metric::Jolt)
    };
    // Steps of the kernel, for 2 m at 60 Hz, over 61 frames.
    let squares: f64 = [1.0, 7.0, 20.0, 28.0, 14.0_f64].iter().map(|step| 2.0 * (step / 256.0).powi(2)).sum();
    assert_within(jolt(false), 2.0 * 3600.0 * (squares / 61.0).sqrt(), 1e-3);
    assert_within(jolt(true), 0.0, 1e-9);
}

#[test]
fn what_the_player_asks_for_is_free_but_not_under_chase() {
    let tracks = "duration = 2
        subject = [{ t = 0 }, { t = 2, position = [9, 0, 3] }]
        orbit = [{ t = 0 }, { t = 2, yaw = 200, pitch = 40, distance = 7 }]";
    let obedient = |step: &Step<'_>| {
        let [yaw, pitch, distance] = step.orbit().unwrap();
        let view = Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(-pitch.to_radians());
        TraceFrame::new(Vec3::from(step.feet()) + 1.5 * Vec3::Y + view * Vec3::Z * distance, view, 60.0, 1.0, 0.1)
    };
    let report = filmed(tracks, obedient);
    assert_within(report.value(Metric::Unrest), 0.0, 1e-3);
    assert_within(report.value(Metric::TurnTravel), 200_f64.hypot(40.0), 0.01);
    assert!(filmed(&format!("{tracks}\ncamera.preset = 'chase'"), obedient).value(Metric::Unrest) > 5.0);
}
