//! Input that always shows, and controls and aim that hold.

use camrig::{Input, Preset, Rig, Settings, Shot, Subject};
use glam::{Vec3, vec3};

use crate::support::*;

#[test]
fn a_wheel_step_acts_from_where_a_wall_holds_the_eye() {
    let world = world_of([wall_at(2.0)]);
    for preset in [Preset::Orbit, Preset::Chase] {
        let mut rig = rig(tuned(Settings::new(preset), |s| (s.distance, s.pitch_degrees) = (12.0, 0.0)));
        let held = boom(&stand(&mut rig, 0.5, &world));
        rig.wheel(-1.0);
        assert_eq!(rig.distance(), 12.0);
        rig.wheel(1.0);
        rig.wheel(1.0);
        let frames = walk(&mut rig, 1.0, &world, |_| Vec3::ZERO);
        assert!((held - 0.1..held - 0.01).contains(&boom(&frames[0])), "{held} {}", boom(&frames[0]));
        assert_near(boom(&frames[60]), held / 1.15 / 1.15, 1e-3);
    }
}

#[test]
fn zoom_works_in_a_pause_and_through_a_blend() {
    let paused = Input::new(0.0, &Subject::at(Vec3::ZERO), WIDE).with_real_dt(DT);
    for preset in [Preset::Orbit, Preset::Chase, Preset::LockOn, Preset::Sidescroll, Preset::Vehicle, Preset::TopDown] {
        let mut rig = rig(Settings::new(preset));
        let before = boom(&stand(&mut rig, 0.1, &()));
        // It has not moved, since no game time passes.
        rig.switch_to(Settings::shoulder(), 1.0).unwrap();
        rig.wheel(1.0);
        let frame = std::iter::repeat_with(|| rig.step(&paused, &())).nth(40).unwrap();
        assert_near(boom(&frame), before / 1.15, 1e-3);
    }
}

#[test]
fn look_speed_can_follow_the_lens() {
    let mut rig = rig(tuned(Settings::shoulder(), |s| s.look.scale_with_fov = true));
    for (fov_degrees, share) in [(60.0, 1.0), (15.0, 0.228_03), (90.0, 1.732_05)] {
        rig.set_settings(tuned(rig.settings().clone(), |s| s.lens.fov_degrees = fov_degrees)).unwrap();
        rig.set_yaw_degrees(0.0);
        rig.look([-100.0, 0.0]);
        rig.stick([-1.0, 0.0]);
        step(&mut rig, Vec3::ZERO, &());
        assert_near(rig.yaw_degrees(), (8.0 + 200.0 * DT) * share, 1e-3);
    }
}

/// Holds the movement stick for some frames, and returns the way that it last meant.
fn push(rig: &mut Rig, tilt: [f32; 2], frames: usize) -> Vec3 {
    for _ in 0..frames {
        rig.move_direction(tilt);
        step(rig, Vec3::ZERO, &());
    }
    rig.move_direction(tilt).into()
}

#[test]
fn up_keeps_its_meaning_across_a_cut_until_the_player_lets_go_or_turns() {
    let cut_to_the_front = || {
        let mut rig = rig(Settings::orbit());
        assert_at(push(&mut rig, [0.0, 1.0], 5), Vec3::NEG_Z, 1e-6);
        rig.play(Shot::fixed([0.0, 3.0, -8.0], [0.0, 1.0, 0.0])).unwrap();
        assert_at(push(&mut rig, [0.0, 1.0], 30), Vec3::NEG_Z, 1e-5);
        rig
    };
    let mut rig = cut_to_the_front();
    let frame = rig.frame().unwrap();
    assert_at(frame.view_basis().forward.into(), Vec3::Z, 1e-5);
    assert_at(frame.view_basis().right.into(), Vec3::NEG_X, 1e-5);
    assert_at(frame.movement_basis().forward.into(), Vec3::NEG_Z, 1e-5);
    assert_eq!(push(&mut rig, [0.0, 0.0], 1), Vec3::ZERO);
    assert_at(push(&mut rig, [0.0, 0.5], 1), Vec3::Z * 0.5, 1e-5);

    assert_at(push(&mut cut_to_the_front(), [1.0, 1.0], 1), vec3(-1.0, 0.0, 1.0).normalize(), 1e-5);
}

#[test]
fn look_is_dropped_while_a_shot_has_the_whole_view_and_not_while_it_blends() {
    let mut rig = rig(Settings::orbit());
    step(&mut rig, Vec3::ZERO, &());
    let shot = rig.play(Shot::fixed([0.0, 3.0, -8.0], [0.0, 1.0, 0.0]).blend_in(0.5).blend_out(0.5)).unwrap();
    let turned = |rig: &mut Rig, seconds: f32| {
        stand(rig, seconds, &());
        let before = rig.yaw_degrees();
        rig.look([-100.0, 0.0]);
        rig.keys(-0.375, 0.0, 0.0);
        step(rig, Vec3::ZERO, &());
        rig.yaw_degrees() - before
    };
    assert_near(turned(&mut rig, 0.2), 10.0, 1e-4);
    assert_eq!(turned(&mut rig, 1.0), 0.0);
    rig.stop(shot);
    assert_near(turned(&mut rig, 0.05), 10.0, 1e-4);
}

#[test]
fn up_is_up_the_screen_in_a_shot_from_straight_above() {
    let mut rig = rig(tuned(Settings::orbit(), |s| s.yaw_degrees = 40.0));
    rig.play(Shot::fixed([0.0, 9.0, 0.0], [0.0, 0.0, 0.0])).unwrap();
    let frame = stand(&mut rig, 0.1, &());
    assert_at(frame.view_basis().forward.into(), rotation(&frame) * Vec3::Y, 1e-4);
}

#[test]
fn the_players_own_look_steers_and_the_cameras_does_not() {
    let mut rig = rig(Settings::orbit());
    push(&mut rig, [0.0, 1.0], 5);
    rig.look([1125.0, 0.0]);
    assert_at(push(&mut rig, [0.0, 1.0], 1), Vec3::X, 1e-5);

    // A chase camera swings in behind a subject that is pushed to the right, which would otherwise run in a circle.
    let (mut rig, mut feet) = (self::rig(Settings::chase()), Vec3::ZERO);
    step(&mut rig, feet, &());
    for _ in 0..180 {
        let way = Vec3::from(rig.move_direction([1.0, 0.0]));
        feet += way * 4.0 * DT;
        rig.update(DT, &Subject::at(feet).facing_along(way), WIDE, &());
    }
    assert_at(feet, Vec3::X * 12.0, 1e-2);
    assert_at(rig.frame().unwrap().view_basis().forward.into(), Vec3::X, 1e-3);
}

#[test]
fn the_aim_starts_level_with_the_subject_and_finds_what_is_ahead() {
    let mut world = world_of([block([-9.0, -9.0, -11.0], [9.0, 9.0, -10.0])]);
    let mut rig = rig(Settings::shoulder());
    assert_eq!(rig.aim_hit(100.0, &world), None);
    let frame = stand(&mut rig, 0.1, &world);
    assert_at(frame.subject_aim_ray().origin.into(), vec3(0.5, 1.5, 0.0), 1e-6);
    assert_eq!(frame.subject_aim_ray().direction, frame.aim_ray().direction);

    // Someone who has stepped in behind the player is not shot.
    world.add(block([0.3, 0.0, 0.8], [0.7, 2.0, 1.2]));
    let hit = rig.aim_hit(100.0, &world).unwrap();
    assert_at(hit.point.into(), vec3(0.5, 1.5, -10.0), 1e-4);
    assert_near(hit.distance, 10.0, 1e-4);
    assert_eq!((rig.aim_hit(9.0, &world), rig.aim_hit(f32::NAN, &world)), (None, None));
}

#[test]
fn recentring_leaves_a_strafe_alone_at_any_angle_and_follows_a_run() {
    let yaw_after = |preset: Preset, degrees: f32, faces_its_way: bool| {
        let mut rig = rig(tuned(Settings::new(preset), |s| s.recenter.enabled = true));
        let way = glam::Quat::from_rotation_y(degrees.to_radians()) * Vec3::NEG_Z;
        for t in times(8.0, 60) {
            let facing = if faces_its_way { degrees } else { rig.yaw_degrees() };
            rig.update(DT, &Subject::at(way * 3.0 * t).facing(facing.to_radians()), WIDE, &());
        }
        rig.yaw_degrees()
    };
    for preset in [Preset::Orbit, Preset::Shoulder, Preset::FirstPerson] {
        for degrees in [10.0, 45.0, -90.0] {
            assert_eq!(yaw_after(preset, degrees, false), 0.0);
            assert_near(yaw_after(preset, degrees, true), degrees, 0.1);
        }
    }
}

#[test]
fn a_chase_camera_recentres_after_a_glance_only_if_asked_to() {
    for (enabled, left) in [(true, 0.0), (false, 1.0)] {
        let mut rig = rig(tuned(Settings::chase(), |s| s.recenter.enabled = enabled));
        let pitch = rig.pitch_degrees();
        rig.look([1000.0, 250.0]);
        walk(&mut rig, 1.4, &(), |t| Vec3::NEG_Z * 4.0 * t);
        assert_near(rig.yaw_degrees(), -80.0, 1e-3);
        walk(&mut rig, 7.0, &(), |t| Vec3::NEG_Z * 4.0 * (1.4 + t));
        assert_near(rig.yaw_degrees(), -80.0 * left, 0.05);
        assert_near(rig.pitch_degrees(), pitch + 20.0 * left, 0.05);
    }
}
