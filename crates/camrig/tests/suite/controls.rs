use camrig::{Rig, Settings, Subject};
use glam::{Vec3, vec3};

use crate::support::*;

#[test]
fn the_mouse_turns_the_view_in_the_same_frame() {
    let mut rig = rig(Settings::orbit());
    stand(&mut rig, 0.1, &());
    rig.look([1125.0, 0.0]);
    let frame = step(&mut rig, Vec3::ZERO, &());
    assert_at(forward(&frame), Vec3::X, 1e-5);
    assert_at(eye(&frame), vec3(-4.0, 1.5, 0.0), 1e-4);
    rig.look([0.0, 250.0]);
    let basis = step(&mut rig, Vec3::ZERO, &()).movement_basis();
    assert_near(rig.pitch_degrees(), 20.0, 1e-4);
    assert_at(basis.forward.into(), Vec3::X, 1e-5);
    assert_at(basis.right.into(), Vec3::Z, 1e-5);
}

#[test]
fn axes_invert() {
    let mut rig = rig(tuned(Settings::orbit(), |s| (s.look.invert_x, s.look.invert_y) = (true, true)));
    rig.look([100.0, 100.0]);
    assert_near(rig.yaw_degrees(), 8.0, 1e-4);
    assert_near(rig.pitch_degrees(), -8.0, 1e-4);
}

#[test]
fn pitch_does_not_wind_up_past_its_limit() {
    let mut rig = rig(Settings::orbit());
    rig.look([0.0, 9000.0]);
    assert_eq!(rig.pitch_degrees(), 80.0);
    rig.look([0.0, -100.0]);
    assert_near(rig.pitch_degrees(), 72.0, 1e-4);
}

/// The counts that each movement was taken for.
fn taken(rig: &mut Rig, counts: &[f32]) -> Vec<f32> {
    let take = |&counts: &f32| {
        rig.set_yaw_degrees(0.0);
        rig.look([counts, 0.0]);
        step(rig, Vec3::ZERO, &());
        (-rig.yaw_degrees() / 0.08 * 1e3).round() / 1e3
    };
    counts.iter().map(take).collect()
}

#[test]
fn the_mouse_filter_mixes_close_samples_only() {
    let mut rig = rig(tuned(Settings::chase(), |s| s.look.mouse_filter = true));
    assert_eq!(taken(&mut rig, &[10.0, 20.0, 20.0]), [10.0, 17.5, 19.375]);
    stand(&mut rig, 0.25, &());
    assert_eq!(taken(&mut rig, &[4.0]), [4.0]);
}

#[test]
fn the_debounce_drops_five_samples_each_time_the_cursor_is_grabbed() {
    let mut rig = rig(tuned(Settings::chase(), |s| s.look.mouse_debounce = true));
    for _ in 0..2 {
        assert_eq!(taken(&mut rig, &[9.0; 7]), [0.0, 0.0, 0.0, 0.0, 0.0, 9.0, 9.0]);
        rig.begin_mouse_look();
    }
}

#[test]
fn sticks_and_keys_are_rates_at_any_frame_rate() {
    for hz in [30, 240] {
        let turned = |hold: fn(&mut Rig)| {
            let mut rig = rig(Settings::orbit());
            for _ in 0..hz / 2 {
                hold(&mut rig);
                rig.update(1.0 / hz as f32, &Subject::at(Vec3::ZERO), WIDE, &());
            }
            stand(&mut rig, 0.5, &());
            rig.yaw_degrees()
        };
        assert_near(turned(|rig| rig.stick([1.0, 0.0])), -100.0, 1e-2);
        assert_near(turned(|rig| rig.stick([-0.575, 0.0])), 25.0, 1e-2);
        assert_eq!(turned(|rig| rig.stick([0.1, 0.1])), 0.0);
        assert_near(turned(|rig| rig.keys(1.0, 0.0, 0.0)), -160.0, 1e-2);
    }
}

#[test]
fn the_wheel_zooms_smoothly_within_its_limits() {
    let mut rig = rig(Settings::orbit());
    stand(&mut rig, 0.1, &());
    rig.wheel(-99.0);
    let frames = walk(&mut rig, 1.0, &(), |_| Vec3::ZERO);
    assert!(boom(&frames[0]) < 4.6 && boom(&frames[60]) == 12.0);
    rig.wheel(1e6);
    assert_eq!(rig.distance(), 0.5);
}

/// The yaw after each second of running at `velocity`, from a yaw of 60.
fn recentred(velocity: Vec3) -> Vec<f32> {
    let mut rig = rig(tuned(Settings::orbit(), |s| (s.recenter.enabled, s.yaw_degrees) = (true, 60.0)));
    let yaws = times(8.0, 60).map(|t| {
        step(&mut rig, velocity * t, &());
        rig.yaw_degrees()
    });
    yaws.collect::<Vec<_>>().into_iter().step_by(60).collect()
}

#[test]
fn recentring_waits_and_does_not_fight() {
    let away = recentred(vec3(0.0, 0.0, -4.0));
    assert!(away[1] == 60.0 && away[3] < 30.0 && away[8].abs() < 0.1, "{away:?}");
    assert_eq!(recentred(vec3(3.0, 0.0, 2.0))[8], 60.0);
    assert_eq!(recentred(Vec3::ZERO)[8], 60.0);
}
