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
    assert_near(boom(&stand(&mut rig, 4.0, &())), chosen, 1e-4);
}

#[test]
fn the_boom_holds_then_grows_back_within_its_top_speed() {
    let mut rig = rig(Settings::orbit());
    let held = stand(&mut rig, 1.0, &world_of([wall_at(0.6)]));
    let frames = walk(&mut rig, 4.0, &(), |_| Vec3::ZERO);
    assert!(frames[..22].iter().all(|frame| frame.eye() == held.eye()));
    assert!(boom(&frames[30]) > boom(&held) + 0.05);
    let speeds: Vec<f32> = frames.windows(2).map(|pair| (boom(&pair[1]) - boom(&pair[0])) / DT).collect();
    assert!((3.5..=5.0).contains(&speeds.iter().copied().fold(0.0, f32::max)));
    assert!(speeds.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.7), "no step in speed");
    assert_eq!(boom(&frames[240]), 4.0);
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
    assert!(hidden <= 18 && boom(&frames[120]) < 1.9, "{hidden}");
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
    let by_distance = tuned(Settings::orbit(), |s| s.fade.by_cover = false);
    let frames = walk(&mut rig(by_distance), 2.0, &world, |t| Vec3::X * (4.0 * t).min(3.8));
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
    let frames = walk(&mut rig, 3.0, &world, |t| vec3(12.0, 0.0, -2.0 * t));
    assert!(frames.iter().all(|frame| !(0.846..1.654).contains(&eye(frame).z)));
    assert_near(boom(&frames[180]), 4.0, 0.05);
}

/// The frames of a still camera while a solid of this size crosses at 1.4 m/s, 1.2 m behind the subject.
fn passed_by(settings: Settings, size: [f32; 3], yaw: f32, others: Vec<camrig_mesh::Collider>) -> Vec<Frame> {
    let (mut world, mut rig) = (world_of(others), rig(settings));
    let thing = world.add(camrig_mesh::Collider::cuboid(size));
    let frames = times(5.0, 60).map(|t| {
        let pose = camrig_mesh::Pose::at([1.4 * t - 3.0, size[1] / 2.0, 1.2]).yaw_radians(yaw);
        world.set_pose(thing, pose);
        step(&mut rig, Vec3::ZERO, &world)
    });
    frames.collect()
}

#[test]
fn a_person_passes_every_camera_at_any_angle_and_is_reported_for_fading() {
    for settings in [Settings::orbit(), Settings::shoulder(), Settings::lock_on()] {
        for yaw in [0.0, 0.4, 0.8, 1.3] {
            let frames = passed_by(settings.clone(), [0.5, 2.0, 0.5], yaw, vec![]);
            assert!(frames.iter().all(|frame| frame.eye() == frames[0].eye()), "{} {yaw}", settings.preset);
            assert!(frames.iter().filter(|frame| !frame.occluders().is_empty()).count() > 15);
        }
    }
}

#[test]
fn neither_a_door_nor_a_van_is_a_passer_by() {
    for size in [[0.9, 2.1, 0.06], [1.5, 2.1, 0.2], [4.0, 2.1, 0.8]] {
        assert!(least_boom(&passed_by(Settings::orbit(), size, 0.0, vec![])) < 1.2, "{size:?}");
    }
}

#[test]
fn a_wall_behind_a_passer_by_still_holds_the_boom() {
    let frames = passed_by(Settings::orbit(), [0.5, 2.0, 0.5], 0.0, vec![wall_at(3.0)]);
    frames.iter().for_each(|frame| assert_near(boom(frame), 2.841, 1e-3));
}

#[test]
fn the_eye_ducks_under_a_lintel_unless_sliding_is_off() {
    let world = world_of([block([-9.0, 2.1, -0.15], [9.0, 9.0, 0.15])]);
    let through = |slide| {
        let settings = tuned(Settings::orbit(), |s| (s.pitch_degrees, s.calm.slide) = (20.0, slide));
        walk(&mut rig(settings), 6.0, &world, |t| Vec3::Z * (5.0 - 4.0 * t))
    };
    let (ducked, dived) = (through(0.4), through(0.0));
    assert!(least_boom(&ducked) > 2.8 && least_boom(&dived) < 1.8, "{} {}", least_boom(&ducked), least_boom(&dived));
    assert!(ducked.iter().all(|frame| frame.rotation() == ducked[0].rotation()));
    let off_centre = |frame: &Frame| on_screen(frame, frame.pivot().into()).unwrap().length();
    assert!(ducked.iter().all(|frame| off_centre(frame) < 0.45) && off_centre(&ducked[360]) < 0.01);
}

#[test]
fn a_slide_along_a_wall_keeps_distance_and_ends_at_rest() {
    let world = world_of([block([0.6, -9.0, -99.0], [2.0, 9.0, 99.0])]);
    let mut rig = rig(tuned(Settings::orbit(), |s| (s.yaw_degrees, s.follow_time) = (20.0, 0.0)));
    let frames = walk(&mut rig, 9.0, &world, |t| Vec3::NEG_Z * 3.0 * t.min(4.0));
    assert!(boom(&frames[0]) < 1.4 && boom(&frames[240]) > 3.5, "{}", boom(&frames[240]));
    assert_at(eye(&frames[540]) + Vec3::Z * 12.0, eye(&frames[0]), 0.02);
    assert!(frames[480..].iter().all(|frame| frame.pose() == frames[480].pose()));
}

#[test]
fn a_body_that_sinks_through_a_sheet_leaves_the_eye_above_it() {
    let floor = MeshWorld::from_triangles(&[[[-90.0, 0.0, 50.0], [90.0, 0.0, 50.0], [0.0, 0.0, -90.0]]]);
    for settings in [Settings::orbit(), Settings::chase(), Settings::shoulder()] {
        for seconds in [0.01, 0.4, 2.0] {
            let mut rig = rig(tuned(settings.clone(), |s| s.pitch_degrees = 15.0));
            let frames = walk(&mut rig, 4.0, &floor, |t| vec3(0.0, -1.0, -1.0) * ((t - 0.5) / seconds).clamp(0.0, 1.0));
            assert!(frames.iter().all(|frame| eye(frame).y > 0.15), "{} {seconds}", settings.preset);
            assert!(boom(&frames[240]) > 1.9);
        }
    }
    // One that falls right through takes the eye with it.
    let frames = walk(&mut rig(Settings::orbit()), 3.0, &floor, |t| Vec3::NEG_Y * 2.0 * t);
    assert!(eye(&frames[180]).y < -3.0);
}
