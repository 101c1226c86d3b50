use camrig::{Frame, Input, Platform, Preset, Rig, Settings, Subject};
use glam::{Quat, Vec3, vec3};

use crate::support::*;

#[test]
fn frame_rates_from_30_to_240_agree_within_a_centimetre() {
    let loose = tuned(Settings::orbit(), |s| s.follow_time = 0.3);
    for settings in Preset::ALL.iter().map(|&preset| Settings::new(preset)).chain([loose]) {
        let eyes = |hz: u32| {
            let mut rig = rig(settings.clone());
            let frames = times(6.0, hz).map(|t| {
                rig.stick([if t > 0.0 && t <= 3.0 { 0.6 } else { 0.0 }, 0.0]);
                let subject = Subject::at([6.0 * (0.8 * t).sin(), 0.5 * t.sin(), -5.0 * t.min(4.0)]).facing(0.5 * t);
                let input = Input::new(if t > 0.0 { 1.0 / hz as f32 } else { 0.0 }, &subject, WIDE);
                eye(&rig.step(&input.with_target([3.0, 1.0, -40.0 + t]), &()))
            });
            frames.collect::<Vec<_>>().into_iter().step_by(hz as usize / 6).collect::<Vec<_>>()
        };
        for hz in [30, 60, 144] {
            let apart = eyes(hz).iter().zip(eyes(240)).map(|(a, b)| a.distance(b)).fold(0.0, f32::max);
            assert!(apart < 0.01, "{} at {hz} Hz is {apart} m off", settings.preset);
        }
    }
}

#[test]
fn the_lag_holds_steady_through_uneven_frames() {
    for preset in [Preset::Orbit, Preset::Chase] {
        let (mut rig, mut t) = (
            rig(tuned(Settings::new(preset), |s| (s.follow_time, s.pitch_degrees, s.max_lag) = (0.15, 0.0, 9.0))),
            0.0_f64,
        );
        for frame in 0..200 {
            let dt = if frame % 10 == 9 { 0.05 } else { DT };
            t += f64::from(dt);
            let length = boom(&rig.update(dt, &Subject::at([0.0, 0.0, (-30.0 * t) as f32]), WIDE, &()));
            if frame > 100 {
                assert_near(length, rig.distance() + 4.5, 1e-3);
            }
        }
    }
}

#[test]
fn easing_arrives_five_kilometres_out() {
    let far = vec3(5000.0, 0.0, 5000.0);
    let frame = walk(&mut rig(Settings::chase()), 5.0, &(), |t| far + Vec3::X * t.min(1.0)).pop().unwrap();
    assert_at(eye(&frame) - far, vec3(1.0, 2.25, 2.5), 5e-4);
}

#[test]
fn in_a_pause_look_and_collision_work_and_all_else_holds() {
    for preset in [Preset::Orbit, Preset::Chase] {
        let mut rig = rig(Settings::new(preset));
        stand(&mut rig, 0.2, &world_of([wall_at(1.0)]));
        let last = walk(&mut rig, 0.3, &(), |t| Vec3::X * 2.0 * t).pop().unwrap();
        assert!((1.0..2.5).contains(&boom(&last)), "it is growing back: {}", boom(&last));
        let paused = Input::new(0.0, &Subject::at(Vec3::X * 0.6), WIDE).with_real_dt(DT);
        for _ in 0..60 {
            assert_eq!(rig.step(&paused, &()).pose(), last.pose(), "{preset}");
        }
        for _ in 0..6 {
            rig.stick([1.0, 0.0]);
            rig.step(&paused, &());
        }
        let frame = rig.step(&paused, &());
        assert_near(turn(&last, &frame), 20.0, 0.01);
        // The lag holds its direction in the world while the boom turns.
        assert_near(boom(&frame), boom(&last), rig.settings().follow_time * 20_f32.to_radians().sin());
        assert!(eye(&rig.step(&paused, &world_of([wall_at(0.8)]))).z < 0.65);
    }
}

#[test]
fn a_teleport_is_one_cut_with_no_drift_whether_told_or_noticed() {
    for (told, to) in [(true, vec3(3.0, 0.0, -5.0)), (false, vec3(0.0, 0.0, -500.0))] {
        for &preset in Preset::ALL {
            let (world, mut moved) = (world_of([wall_at(4.0)]), rig(Settings::new(preset)));
            walk(&mut moved, 1.0, &world, |t| Vec3::Z * 3.0 * t);
            if told {
                moved.teleport();
            }
            let frames = walk(&mut moved, 0.5, &world, |_| to);
            // A camera that steers keeps the heading that it had come to, as one keeps the player's.
            let mut fresh = rig(Settings::new(preset));
            fresh.set_yaw_degrees(moved.yaw_degrees());
            fresh.set_pitch_degrees(moved.pitch_degrees());
            let fresh = step(&mut fresh, to, &world);
            assert!(frames.iter().enumerate().all(|(index, frame)| frame.is_cut() == (index == 0)));
            frames.iter().for_each(|frame| assert_at(eye(frame), eye(&fresh), 1e-4));
        }
    }
}

#[test]
fn a_long_frame_at_speed_is_no_teleport() {
    let mut rig = rig(Settings::orbit());
    walk(&mut rig, 1.0, &(), |t| Vec3::X * 60.0 * t);
    assert!(!rig.update(0.5, &Subject::at(Vec3::X * 90.0), WIDE, &()).is_cut());
}

#[test]
fn a_rebase_changes_nothing_visible() {
    let offset = vec3(-1024.0, 16.0, 256.0);
    let wall = |at: Vec3| world_of([block((at + vec3(5.0, -9.0, 1.0)).into(), (at + 9.0).into())]);
    for &preset in Preset::ALL {
        let mut stayed = rig(Settings::new(preset));
        walk(&mut stayed, 1.0, &wall(Vec3::ZERO), |t| Vec3::X * 4.0 * t);
        let mut shifted = stayed.clone();
        shifted.rebase(offset);
        assert_at(eye(shifted.frame().unwrap()), eye(stayed.frame().unwrap()) + offset, 1e-4);
        let on = |t: f32| Vec3::X * 4.0 * (1.0 + DT + t);
        let frames = walk(&mut shifted, 2.0, &wall(offset), |t| on(t) + offset);
        for (index, (shifted, stayed)) in frames.iter().zip(walk(&mut stayed, 2.0, &wall(Vec3::ZERO), on)).enumerate() {
            assert_eq!(shifted.is_cut(), stayed.is_cut(), "{preset}");
            // Later on, rounding can move the start of a glide by a frame.
            assert_at(eye(shifted) - offset, eye(&stayed), if index < 3 { 0.02 } else { 0.15 });
        }
    }
}

#[test]
fn on_a_lift_the_camera_does_not_lag() {
    for preset in [Preset::Orbit, Preset::Chase, Preset::Sidescroll] {
        let sag = |named: bool| {
            let mut rig = rig(Settings::new(preset));
            let heights = times(3.0, 60).map(|t| {
                let lift = Vec3::Y * 1.5 * t * t;
                let input = Input::new(DT, &Subject::at(lift), WIDE);
                let input = if named { input.on_platform(Platform::new(3, lift, Quat::IDENTITY)) } else { input };
                eye(&rig.step(&input, &())).y - lift.y
            });
            let heights: Vec<_> = heights.collect();
            heights.iter().map(|height| (height - heights[0]).abs()).fold(0.0, f32::max)
        };
        assert!(sag(true) < 1e-5 && sag(false) > 0.8, "{preset}");
    }
}

#[test]
fn on_a_turntable_the_view_turns_with_it() {
    for preset in [Preset::Orbit, Preset::Chase] {
        let mut rig = rig(Settings::new(preset));
        let seen = times(8.0, 60).map(|t| {
            let table = Quat::from_rotation_y(t);
            let input = Input::new(DT, &Subject::at(table * Vec3::X * 3.0).facing(t), WIDE);
            table.inverse() * eye(&rig.step(&input.on_platform(Platform::new(0, Vec3::ZERO, table)), &()))
        });
        let seen: Vec<_> = seen.collect();
        seen.iter().for_each(|&at| assert_at(at, seen[0], 1e-3));
    }
}

#[test]
fn a_walk_round_a_sphere_never_flips_the_view() {
    let planet = world_of([camrig_mesh::Collider::sphere(10.0)]);
    for preset in [Preset::Orbit, Preset::Chase, Preset::Shoulder, Preset::FirstPerson] {
        for axis in [Vec3::NEG_X, Vec3::Z, vec3(-0.6, 0.0, 0.8)] {
            let mut rig = rig(Settings::new(preset));
            let up = |t: f32| Quat::from_axis_angle(axis, 0.5 * t) * Vec3::Y;
            let subject = |t: f32| Subject::at(up(t) * 10.0).with_up(up(t)).facing_along(axis.cross(up(t)));
            let frames: Vec<Frame> = times(14.0, 60).map(|t| rig.update(DT, &subject(t), WIDE, &planet)).collect();
            assert!(greatest_step(&frames, turn) < 1.3 * (0.5 * DT).to_degrees(), "{preset} {axis}");
            for (t, frame) in times(14.0, 60).zip(&frames) {
                assert!((rotation(frame) * Vec3::Y).dot(up(t)) > 0.9 && eye(frame).length() > 11.0);
            }
        }
    }
}

#[test]
fn reversed_gravity_rolls_the_view_and_keeps_the_heading() {
    let mut rig = rig(Settings::orbit());
    stand(&mut rig, 0.1, &());
    let hanging = Subject::at(Vec3::Y * 3.0).with_up(Vec3::NEG_Y);
    let frames: Vec<_> = times(2.0, 60).map(|_| rig.update(DT, &hanging, WIDE, &())).collect();
    assert!(greatest_step(&frames, turn) < 20.0 && frames.iter().all(|frame| forward(frame).z < -0.999));
    assert_at(rotation(&frames[120]) * Vec3::Y, Vec3::NEG_Y, 1e-4);
}

#[test]
fn a_restored_snapshot_gives_the_same_frames() {
    fn is_shareable<T: Send + Sync>(_: &T) {}
    let world = world_of((0..9).map(|i| block([2.0 * i as f32, 0.0, 1.0], [2.0 * i as f32 + 0.7, 3.0, 1.5])));
    let play = |rig: &mut Rig, from: f32| {
        let frames = times(2.0, 60).map(|t| {
            rig.look([5.0, (t * 4.0).sin()]);
            step(rig, Vec3::X * 4.0 * (from + t), &world)
        });
        frames.collect::<Vec<_>>()
    };
    for &preset in Preset::ALL {
        let mut rig = rig(Settings::orbit());
        play(&mut rig, 0.0);
        rig.blend_to(Settings::new(preset), 1.0).unwrap();
        let snapshot = rig.clone();
        is_shareable(&snapshot);
        let first = play(&mut rig, 2.0);
        rig = snapshot;
        assert_eq!(play(&mut rig, 2.0), first);
    }
}
