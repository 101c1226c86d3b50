use camrig::{Frame, Settings, Subject, World};
use glam::{Vec3, vec3};

use crate::support::*;

fn floor() -> camrig_mesh::Collider {
    block([-200.0, -1.0, -200.0], [200.0, 0.0, 200.0])
}

fn yaw(frame: &Frame) -> f32 {
    (-forward(frame).x).atan2(-forward(frame).z).to_degrees()
}

fn pitch(frame: &Frame) -> f32 {
    -forward(frame).y.asin().to_degrees()
}

fn hands_off(seconds: f32, world: &dyn World, feet: impl Fn(f32) -> Vec3) -> Vec<Frame> {
    walk(&mut rig(Settings::adventure()), seconds, world, feet)
}

/// How often the yaw turns back, by more than a degree.
fn reversals(frames: &[Frame]) -> usize {
    let (mut count, mut way, mut furthest) = (0, 0.0, yaw(&frames[0]));
    for yaw in frames.iter().map(yaw) {
        let gone = yaw - furthest;
        if gone * way > 0.0 {
            furthest = yaw;
        } else if gone.abs() > 1.0 {
            count += usize::from(way != 0.0);
            (way, furthest) = (gone.signum(), yaw);
        }
    }
    count
}

#[test]
fn it_starts_behind_the_facing() {
    let frame = rig(Settings::adventure()).update(0.0, &Subject::at(Vec3::ZERO).facing(2.0), WIDE, &());
    assert_near(yaw(&frame), 2.0_f32.to_degrees(), 1e-3);
    assert_near(boom(&frame), 4.0, 1e-5);
}

#[test]
fn it_drifts_behind_the_travel_faster_with_speed_and_never_for_a_run_at_it() {
    let after = |velocity: Vec3, seconds| yaw(hands_off(seconds, &(), |t| velocity * t).last().unwrap());
    assert_near(after(Vec3::NEG_X * 4.0, 6.0), 90.0, 1.0);
    assert!(after(Vec3::NEG_X * 6.0, 1.0) > 2.0 * after(Vec3::NEG_X * 2.0, 1.0));
    assert_eq!(after(vec3(1.0, 0.0, 4.0), 4.0), 0.0);
}

#[test]
fn it_backs_off_to_show_where_a_subject_that_runs_at_it_is_going() {
    let frames = hands_off(3.0, &(), |t| Vec3::Z * 4.0 * t);
    assert!(shows(&frames[180], PIVOT + Vec3::Z * 16.0) && boom(&frames[180]) < 6.5);
}

#[test]
fn look_input_wins_on_the_same_frame_even_toward_a_wall_and_steering_waits() {
    let world = world_of([floor(), block([1.0, 0.0, -99.0], [2.0, 9.0, 99.0])]);
    let mut rig = rig(Settings::adventure());
    let before = walk(&mut rig, 2.0, &world, |t| Vec3::NEG_Z * 3.0 * t).pop().unwrap();
    let chosen = rig.yaw_degrees() + 40.0;
    rig.look([-500.0, 0.0]);
    let frames = walk(&mut rig, 6.0, &world, |t| Vec3::NEG_Z * 3.0 * (2.0 + DT + t));
    assert_near(yaw(&frames[0]) - yaw(&before), 40.0, 0.01);
    // The view turns a little to keep the subject in sight, while the wall holds the eye.
    frames[..70].iter().for_each(|frame| assert_near(yaw(frame), chosen, 2.0));
    assert!(yaw(&frames[360]).abs() < 10.0 && boom(&frames[360]) > 3.9);
}

#[test]
fn it_is_still_at_rest_even_by_a_wall() {
    let world = world_of([floor(), block([-9.0, 0.0, 2.0], [9.0, 9.0, 3.0])]);
    let frames = hands_off(8.0, &world, |t| vec3(-3.0, 0.0, 0.5) * t.min(1.0));
    assert!(turn(&frames[90], &frames[480]) < 0.5);
    assert!(frames[300..].iter().all(|frame| frame.pose() == frames[300].pose()));
}

#[test]
fn it_steers_round_a_corner_that_would_crush_the_boom() {
    let world = world_of([floor(), block([3.0, 0.0, 0.8], [30.0, 9.0, 9.0])]);
    let least = |enabled| {
        let settings = tuned(Settings::adventure(), |s| (s.steer.enabled, s.steer.drift) = (enabled, 0.0));
        walk(&mut rig(settings), 4.0, &world, |t| Vec3::X * 3.0 * t)[150..].iter().map(boom).fold(9.0, f32::min)
    };
    assert!(least(true) > 3.0 && least(false) < 1.0, "{} {}", least(true), least(false));
}

#[test]
fn it_does_not_hunt_in_front_of_a_pillar() {
    for offset in [0.0, 0.03, -0.2] {
        let world = world_of([floor(), block([offset - 0.5, 0.0, 5.0], [offset + 0.5, 9.0, 6.0])]);
        let frames = hands_off(6.0, &world, |t| Vec3::Z * 0.7 * t);
        assert!(reversals(&frames) <= 1, "{offset}: {}", reversals(&frames));
        assert!(boom(&frames[360]) > 2.0);
    }
}

#[test]
fn it_does_not_hunt_in_a_t_junction() {
    // The subject backs out of the stem, toward the far wall of the cross passage.
    let world = world_of([
        floor(),
        block([-20.0, 0.0, -20.0], [-1.2, 9.0, 0.0]),
        block([1.2, 0.0, -20.0], [20.0, 9.0, 0.0]),
        block([-20.0, 0.0, 2.4], [20.0, 9.0, 3.0]),
    ]);
    for speed in [0.8, 2.0, 4.0] {
        let frames = hands_off(9.0, &world, |t| Vec3::Z * (speed * t - 5.0).min(1.4));
        assert!(reversals(&frames) <= 1, "at {speed} m/s: {}", reversals(&frames));
    }
}

#[test]
fn it_pitches_for_the_ground_ahead() {
    let slope = |fall: f32| {
        let corner = |x: f32, z: f32| [x, z * fall, z];
        let ground =
            camrig_mesh::MeshWorld::from_triangles(&[[corner(-90.0, 50.0), corner(90.0, 50.0), corner(0.0, -90.0)]]);
        pitch(hands_off(5.0, &ground, |t| vec3(0.0, fall, 1.0) * (-3.0 * t)).last().unwrap())
    };
    assert_near(slope(0.0), 15.0, 0.1);
    assert!(slope(0.5) > 28.0 && slope(-0.3) < 7.0, "{} {}", slope(0.5), slope(-0.3));
}

#[test]
fn it_holds_its_height_through_a_jump_and_then_takes_the_landings() {
    for ledge in [0.0, 0.8] {
        let mut rig = rig(Settings::adventure());
        let arc = |t: f32| 4.8 * t * (1.0 - t);
        let frames: Vec<(bool, Frame)> = times(4.0, 60)
            .map(|t| {
                let flies = t < 0.5 || arc(t) > ledge;
                let subject = Subject::at([0.0, if flies { arc(t) } else { ledge }, -3.0 * t]);
                (flies, rig.update(DT, &if flies { subject.in_air() } else { subject }, WIDE, &()))
            })
            .collect();
        let height = eye(&frames[0].1).y;
        for (_, frame) in frames.iter().filter(|(flies, _)| *flies) {
            assert_near(eye(frame).y, height, 1e-3);
            assert!(shows(frame, frame.pivot().into()) && turn(frame, &frames[0].1) < 0.01);
        }
        assert_near(eye(&frames[240].1).y, height + ledge, 1e-3);
        assert!(frames.windows(2).all(|pair| (eye(&pair[1].1).y - eye(&pair[0].1).y).abs() < 0.04));
    }
}

#[test]
fn distance_and_lens_follow_the_pitch_which_eases_into_its_limits() {
    let after = |moves: u16, counts: f32| {
        let mut rig = rig(Settings::adventure());
        (0..moves).for_each(|_| rig.look([0.0, counts / f32::from(moves)]));
        let frame = step(&mut rig, Vec3::ZERO, &());
        (rig.pitch_degrees(), boom(&frame), frame.lens().fov_degrees)
    };
    let (up, down) = (after(1, -9000.0), after(1, 9000.0));
    assert!((up.1 - 1.8).abs() < 0.01 && (up.2 - 72.0).abs() < 0.01 && (down.1 - 5.6).abs() < 0.01, "{up:?} {down:?}");
    // 60° of look from 15° would reach the limit of 75°, and the last 12° of it make 7.6°.
    assert_near(after(1, 750.0).0, 70.585, 0.01);
    assert_near(after(50, 750.0).0, 70.585, 0.01);
}
