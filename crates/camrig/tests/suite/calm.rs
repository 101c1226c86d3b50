use camrig::{Frame, Input, Platform, Preset, Settings, Subject};
use camrig_mesh::MeshWorld;
use glam::{Quat, Vec3, vec3};

use crate::support::*;

fn pole(x: f32, z: f32) -> camrig_mesh::Collider {
    block([x - 0.05, -9.0, z - 0.05], [x + 0.05, 9.0, z + 0.05])
}

fn least_boom(frames: &[Frame]) -> f32 {
    frames.iter().map(boom).fold(f32::INFINITY, f32::min)
}

#[test]
fn the_players_zoom_is_kept_through_a_collision() {
    let mut rig = rig(Settings::orbit());
    rig.wheel(-3.0);
    let chosen = 4.0 * 1.15_f32.powi(3);
    let free = stand(&mut rig, 0.1, &());
    let held = stand(&mut rig, 1.0, &world_of([wall_at(1.0)]));
    assert!(boom(&held) < 0.85 && held.rotation() == free.rotation());
    assert_near(rig.distance(), chosen, 1e-5);
    assert_near(boom(&stand(&mut rig, 3.0, &())), chosen, 1e-4);
}

#[test]
fn the_boom_holds_then_grows_back_within_its_top_speed() {
    let mut rig = rig(Settings::orbit());
    let held = stand(&mut rig, 1.0, &world_of([wall_at(0.6)]));
    let frames = walk(&mut rig, 3.0, &(), |_| Vec3::ZERO);
    assert!(frames[..22].iter().all(|frame| frame.eye() == held.eye()));
    assert!(boom(&frames[30]) > boom(&held) + 0.05);
    assert_near(greatest_step(&frames, |a, b| boom(b) - boom(a)) / DT, 7.0, 0.01);
    assert_eq!(boom(&frames[180]), 4.0);
}

#[test]
fn at_rest_the_camera_is_still_bit_for_bit() {
    for &preset in Preset::ALL {
        for origin in [Vec3::ZERO, vec3(5000.0, 0.0, 5000.0)] {
            for wall in [1.3, 50.0] {
                let world = world_of([block((origin + vec3(-9.0, -9.0, wall)).into(), (origin + 60.0).into())]);
                let mut rig = rig(Settings::new(preset));
                rig.set_yaw_degrees(25.0);
                let frames = walk(&mut rig, 10.0, &world, |t| origin + vec3(2.0, 0.3, 0.4) * t.min(1.0));
                assert!(
                    frames[540..].iter().all(|frame| frame.pose() == frames[540].pose()),
                    "{preset} {origin} {wall}"
                );
            }
        }
    }
}

#[test]
fn poles_pass_at_any_pace_and_are_reported_for_fading() {
    let world = world_of((1..9).map(|i| pole(1.5 * i as f32, 2.0)));
    for speed in [0.8, 1.5, 4.0, 9.0] {
        let frames = walk(&mut rig(Settings::orbit()), 13.0 / speed, &world, |t| Vec3::X * speed * t);
        assert!(least_boom(&frames) > 3.99, "at {speed} m/s");
        let faded: std::collections::HashSet<_> = frames.iter().flat_map(|frame| frame.occluders()).collect();
        assert_eq!(faded.len(), 8);
    }
}

#[test]
fn a_pole_that_stays_in_the_way_is_not_suffered_for_long() {
    let frames = walk(&mut rig(Settings::orbit()), 2.0, &world_of([pole(4.0, 2.0)]), |t| Vec3::X * 4.0 * t.min(1.0));
    let hidden = frames.iter().filter(|frame| eye(frame).z > 2.0 && (eye(frame).x - 4.0).abs() < 0.05).count();
    assert!(hidden <= 18 && boom(&frames[120]) < 1.8, "{hidden}");
}

#[test]
fn the_eye_goes_in_front_of_a_pole_that_stands_in_its_own_path() {
    let frames = walk(&mut rig(Settings::orbit()), 2.0, &world_of([pole(4.0, 4.0)]), |t| Vec3::X * 4.0 * t);
    assert!(frames.iter().all(|frame| (eye(frame) - vec3(4.0, 1.5, 4.0)).length() > 0.2));
    assert!(greatest_step(&frames, |a, b| (boom(a) - boom(b)).abs()) < 0.1);
}

/// How many frames a thing of this width hides a still subject for, as it crosses at 3 m/s, and the least boom.
fn crossing(width: f32) -> (usize, f32) {
    let (mut world, mut rig) = (MeshWorld::new(), rig(Settings::orbit()));
    let thing = world.add(camrig_mesh::Collider::cuboid([width, 9.0, 0.2]));
    let (mut hidden, mut least) = (0, f32::INFINITY);
    for t in times(2.0, 60) {
        let x = 3.0 * t - 3.0;
        world.set_pose(thing, [x, 0.0, 2.0]);
        let frame = step(&mut rig, Vec3::ZERO, &world);
        hidden += usize::from(x.abs() < width / 2.0 && eye(&frame).z > 2.0);
        least = least.min(boom(&frame));
    }
    (hidden, least)
}

#[test]
fn a_passer_by_passes_and_a_door_pulls_in_at_once() {
    let (hidden, least) = crossing(0.3);
    assert!((5..=7).contains(&hidden) && least == 4.0, "{hidden} {least}");
    let (hidden, least) = crossing(1.5);
    assert!(hidden == 0 && least < 1.8, "{hidden} {least}");
}

#[test]
fn it_glides_in_ahead_of_a_corner_and_would_pop_without() {
    let world = world_of([block([4.0, -9.0, 1.0], [30.0, 9.0, 9.0])]);
    let fastest = |settings| {
        greatest_step(&walk(&mut rig(settings), 2.0, &world, |t| Vec3::X * 4.0 * t), |a, b| boom(a) - boom(b)) / DT
    };
    assert!(fastest(Settings::orbit()) <= 13.1);
    assert!(
        fastest(tuned(Settings::orbit(), |s| (s.calm.anticipation_time, s.calm.max_hidden_time) = (0.0, 0.0))) > 100.0
    );
}

#[test]
fn a_false_alarm_never_fades_the_subject() {
    let world = world_of([block([4.0, -9.0, 0.2], [30.0, 9.0, 9.0])]);
    let frames = walk(&mut rig(Settings::orbit()), 2.0, &world, |t| Vec3::X * (4.0 * t).min(3.8));
    assert!(least_boom(&frames) < 1.5 && frames.iter().all(|frame| frame.subject_opacity() == 1.0));
}

#[test]
fn weaving_down_a_corridor_leaves_the_boom_alone() {
    let world = world_of([block([0.7, -9.0, -99.0], [2.0, 9.0, 9.0]), block([-2.0, -9.0, -99.0], [-0.7, 9.0, 9.0])]);
    let frames = walk(&mut rig(Settings::orbit()), 6.0, &world, |t| vec3(0.45 * (5.0 * t).sin(), 0.0, -4.0 * t));
    assert!(least_boom(&frames) >= 4.0);
}

#[test]
fn the_walls_of_a_vehicle_leave_the_boom_alone_whether_or_not_it_is_named() {
    for velocity in [vec3(0.0, 0.0, 12.0), vec3(12.0, 0.0, 0.0), vec3(0.0, 6.0, 0.0)] {
        for named in [true, false] {
            let walls = [
                ([9.0, 9.0, 0.2], vec3(0.0, 0.0, 4.4)),
                ([0.2, 9.0, 9.0], vec3(1.2, 0.0, 0.0)),
                ([9.0, 0.2, 9.0], vec3(0.0, 2.4, 0.0)),
            ];
            let mut world = MeshWorld::new();
            let walls = walls.map(|(size, at)| (world.add(camrig_mesh::Collider::cuboid(size)), at));
            let mut rig = rig(tuned(Settings::orbit(), |s| (s.follow_time, s.yaw_degrees) = (0.0, 10.0)));
            for t in times(2.0, 60) {
                let at = velocity * t;
                assert!(walls.iter().all(|&(wall, offset)| world.set_pose(wall, (at + offset).to_array())));
                let input = Input::new(DT, &Subject::at(at), WIDE);
                let input = if named { input.on_platform(Platform::new(1, at, Quat::IDENTITY)) } else { input };
                assert_near(boom(&rig.step(&input, &world)), 4.0, 1e-4);
            }
        }
    }
}

#[test]
fn smoothing_a_climb_or_a_drop_does_not_stretch_the_boom() {
    for (pitch, climb) in [(-30.0, 3.0), (30.0, -3.0)] {
        let mut rig = rig(tuned(Settings::orbit(), |s| s.pitch_degrees = pitch));
        let frames = walk(&mut rig, 2.0, &(), |t| Vec3::Y * climb * t.min(1.0));
        assert!(frames.iter().all(|frame| (3.999..4.046).contains(&boom(frame))));
        // The eye still trails by most of speed × vertical_time.
        let lag = eye(&frames[120]).y - eye(&frames[60]).y;
        assert!((0.2..0.3).contains(&(lag * climb.signum())), "{lag}");
    }
}

#[test]
fn stairs_and_head_bob_are_smoothed() {
    let rise = |frames: &[Frame]| greatest_step(frames, |a, b| (eye(b).y - eye(a).y).abs());
    let stairs = |t: f32| vec3(0.0, 0.2 * (4.0 * t).floor(), -t);
    assert!(rise(&walk(&mut rig(Settings::orbit()), 3.0, &(), stairs)) < 0.035);
    assert_near(rise(&walk(&mut rig(tuned(Settings::orbit(), |s| s.follow_time = 0.0)), 3.0, &(), stairs)), 0.2, 1e-5);

    let mut rig = rig(Settings::orbit());
    let bob = |t: f32| Subject::at(Vec3::ZERO).with_pivot([0.0, 1.5 + 0.05 * (20.0 * t).sin(), 0.0]);
    let frames: Vec<_> = times(3.0, 60).map(|t| rig.update(DT, &bob(t), WIDE, &())).collect();
    assert!(frames[60..].iter().all(|frame| (eye(frame).y - 1.5).abs() < 0.025));
}

#[test]
fn foliage_is_reported_and_never_moves_the_camera() {
    let mut world = MeshWorld::new();
    let bush = world.add(block([-1.0, 0.0, 1.0], [1.0, 3.0, 2.0]).foliage());
    let frame = stand(&mut rig(Settings::orbit()), 1.0, &world);
    assert_eq!((boom(&frame), frame.occluders(), frame.obstruction()), (4.0, &[bush][..], None));
}

#[test]
fn with_occlusion_off_the_eye_stays_behind_a_wall_but_does_not_enter_it() {
    let world = world_of([block([2.0, -9.0, 1.0], [30.0, 9.0, 1.5])]);
    let mut rig = rig(tuned(Settings::orbit(), |s| s.collision.pull_in_for_occlusion = false));
    let frames = walk(&mut rig, 3.0, &world, |t| Vec3::X * 4.0 * t);
    assert!(least_boom(&frames) > 3.99 && frames[180].occluders().len() == 1);
    let frames = walk(&mut rig, 2.0, &world, |t| vec3(12.0, 0.0, -2.0 * t));
    assert!(frames.iter().all(|frame| !(0.846..1.654).contains(&eye(frame).z)));
    assert_near(boom(&frames[120]), 4.0, 0.05);
}
