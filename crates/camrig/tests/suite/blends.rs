//! Blends: their shape, their interruption, their way round walls, and a game's own director.

use camrig::director::{Blend, Easing, Mark, Override};
use camrig::{BadInput, Frame, Input, Kick, Platform, Pose, Rig, Settings, Shot, Status, Subject, World};
use camrig_mesh::MeshWorld;
use glam::{Quat, Vec3, vec3};

use crate::support::*;

const BEHIND: Vec3 = vec3(0.0, 1.5, 4.0);

/// The frames after `shot` is played, from the one before it.
fn blend(shot: Shot, seconds: f32, hz: u32, world: &dyn World) -> Vec<Frame> {
    let mut rig = rig(Settings::orbit());
    let before = stand(&mut rig, 0.0, world);
    rig.play(shot).unwrap();
    let frames = times(seconds, hz).map(|_| rig.update(1.0 / hz as f32, &Subject::at(Vec3::ZERO), WIDE, world));
    std::iter::once(before).chain(frames).collect()
}

fn cuts(frames: &[Frame]) -> usize {
    frames[1..].iter().filter(|frame| frame.is_cut()).count()
}

fn greatest_acceleration(frames: &[Frame], hz: u32) -> f32 {
    let bends = frames.windows(3).map(|three| (eye(&three[0]) - 2.0 * eye(&three[1]) + eye(&three[2])).length());
    bends.fold(0.0, f32::max) * (hz * hz) as f32
}

/// Two rooms under one roof. The wall between them is at x = 3, and has a door at z = −5 unless it is `shut`.
fn two_rooms(shut: bool) -> MeshWorld {
    let shell = [
        block([-8.0, -1.0, -9.0], [12.0, 0.0, 9.0]),
        block([-8.0, 3.0, -9.0], [12.0, 4.0, 9.0]),
        block([-8.0, 0.0, -9.0], [12.0, 3.0, -8.0]),
        block([-8.0, 0.0, 8.0], [12.0, 3.0, 9.0]),
        block([-8.0, 0.0, -9.0], [-7.0, 3.0, 9.0]),
        block([11.0, 0.0, -9.0], [12.0, 3.0, 9.0]),
        block([2.9, 0.0, -4.4], [3.1, 3.0, 9.0]),
        block([2.9, 0.0, -9.0], [3.1, 3.0, -5.6]),
        block([2.9, if shut { 0.0 } else { 2.1 }, -5.6], [3.1, 3.0, -4.4]),
    ];
    world_of(shell)
}

fn next_door() -> Shot {
    Shot::fixed([7.0, 1.5, 4.0], [7.0, 1.5, 0.0]).blend_in(3.0)
}

#[track_caller]
fn assert_uses_the_door(frames: &[Frame]) {
    let crossings = frames.windows(2).filter(|pair| (eye(&pair[0]).x < 3.0) != (eye(&pair[1]).x < 3.0));
    let places: Vec<Vec3> = crossings.map(|pair| eye(&pair[0]).midpoint(eye(&pair[1]))).collect();
    assert!(!places.is_empty() && places.iter().all(|at| (at.z + 5.0).abs() < 0.6 && at.y < 2.1), "{places:?}");
    assert_eq!(cuts(frames), 0);
}

#[test]
fn an_easing_sets_the_share_of_the_way() {
    let shares = [(Easing::Smooth, 0.15625), (Easing::Linear, 0.25), (Easing::In, 0.0625), (Easing::Out, 0.4375)];
    for (easing, share) in shares {
        let shot = Shot::fixed([8.0, 1.5, 4.0], PIVOT).fov_degrees(20.0).blend_in(Blend::new(1.0).easing(easing));
        let quarter = &blend(shot, 1.0, 60, &())[15];
        assert_at(eye(quarter), BEHIND + Vec3::X * 8.0 * share, 1e-4);
        assert_near(quarter.lens().fov_degrees, 60.0 - 40.0 * share, 1e-3);
    }
}

#[test]
fn an_arc_keeps_its_distance_and_the_subject_in_the_middle() {
    let frames = blend(Shot::fixed([0.0, 1.5, -4.0], PIVOT).blend_in(Blend::new(2.0).arc()), 2.0, 60, &());
    for frame in &frames {
        assert_near(boom(frame), 4.0, 1e-3);
        assert!(on_screen(frame, PIVOT).unwrap().length() < 1e-3);
    }
}

#[test]
fn a_half_turn_picks_its_side_once() {
    for way in [Blend::new(2.0), Blend::new(2.0).arc()] {
        let mut rig = rig(Settings::orbit());
        rig.play(Shot::fixed([0.0, 3.0, -4.0], PIVOT).blend_in(way)).unwrap();
        let wavering = |t: f32| {
            rig.set_yaw_degrees(5.0 * (9.0 * t).sin());
            step(&mut rig, Vec3::ZERO, &())
        };
        let frames: Vec<Frame> = times(2.5, 60).map(wavering).collect();
        assert!(greatest_step(&frames, turn) < 3.0);
        assert!(frames.iter().all(|frame| (rotation(frame) * Vec3::X).y.abs() < 1e-4), "the horizon rolled");
    }
}

#[test]
fn a_blend_to_straight_down_does_not_flip() {
    let frames = blend(Shot::fixed([0.0, 9.0, 0.0], [0.0; 3]).blend_in(1.0), 1.5, 60, &());
    let turned: f32 = frames.windows(2).map(|pair| turn(&pair[0], &pair[1])).sum();
    assert_near(turned, 90.0, 0.1);
}

#[test]
fn an_interruption_changes_neither_position_nor_velocity_at_once() {
    let [slow, fast] = [60, 240].map(|hz| {
        let (mut rig, dt) = (rig(Settings::orbit()), 1.0 / hz as f32);
        let side = Shot::tracking(Mark::subject([-6.0, 1.0, 0.0]), Mark::PIVOT);
        rig.play(Shot::fixed([10.0, 3.0, 0.0], PIVOT).delay(0.5).blend_in(2.0).end_after(1.5)).unwrap();
        rig.play(side.delay(1.5).blend_in(1.5).end_after(0.8)).unwrap();
        let frame_at = |t: f32| rig.update(t.min(dt), &Subject::at([0.0, 0.0, -3.0 * t]), WIDE, &());
        let frames: Vec<Frame> = times(4.0, hz).map(frame_at).collect();
        let last = frames.last().unwrap();
        assert_eq!((cuts(&frames), last.pose()), (0, last.chase_pose()));
        greatest_acceleration(&frames[hz as usize / 4..], hz)
    });
    // A jump in velocity would be four times the acceleration at four times the rate.
    assert!(slow > 10.0 && fast < 1.1 * slow, "{slow} and {fast} m/s²");
}

#[test]
fn six_hundred_reversals_take_constant_memory() {
    let mut rig = rig(Settings::orbit());
    let mut frames = vec![stand(&mut rig, 0.0, &())];
    frames.reserve(4000);
    let mut reverse = |rig: &mut Rig, pairs: usize| {
        for _ in 0..pairs {
            let id = rig.play(Shot::fixed([10.0, 3.0, 0.0], PIVOT).blend_in(2.0)).unwrap();
            frames.extend((0..6).map(|_| step(rig, Vec3::ZERO, &())));
            rig.stop(id);
            frames.extend((0..5).map(|_| step(rig, Vec3::ZERO, &())));
        }
    };
    reverse(&mut rig, 20);
    let counted = allocation_counter::measure(|| reverse(&mut rig, 300));
    assert_eq!(counted.bytes_current, 0);
    assert!(counted.bytes_max < 1024, "{counted:?}");

    // Six frames in eleven go toward a shot that is 10 m to the right.
    frames[300..].iter().for_each(|frame| assert_near(eye(frame).x, 5.45, 1.0));
    assert!(cuts(&frames) == 0 && greatest_step(&frames[300..], |a, b| eye(a).distance(eye(b))) < 0.02);
    assert!(greatest_acceleration(&frames, 60) < 40.0, "{}", greatest_acceleration(&frames, 60));
    assert_eq!(eye(&stand(&mut rig, 2.1, &())), BEHIND);
}

#[test]
fn a_blend_goes_through_the_door_smoothly_and_on_time() {
    let hardest = [20, 30, 60, 144, 240].map(|hz| {
        let frames = blend(next_door(), 3.0, hz, &two_rooms(false));
        assert_uses_the_door(&frames);
        assert_at(eye(&frames[3 * hz as usize]), vec3(7.0, 1.5, 4.0), 1e-4);
        let travel: f32 = frames.windows(2).map(|pair| eye(&pair[0]).distance(eye(&pair[1]))).sum();
        assert!(travel < 21.0, "{hz} Hz: {travel} m");
        greatest_acceleration(&frames, hz)
    });
    // It turns back through the door at 10 m/s, so 200 m/s² is a bend of 0.5 m. A kink would grow with the rate.
    assert!(hardest.iter().all(|&at_rate| at_rate < 200.0 && at_rate < 1.25 * hardest[0]), "{hardest:?}");
}

#[test]
fn a_blend_comes_back_through_the_door_to_a_moving_subject() {
    let mut rig = rig(Settings::orbit());
    rig.play(next_door().blend_in(0.0).blend_out(3.0).hold(0.5)).unwrap();
    let frames = walk(&mut rig, 3.6, &two_rooms(false), |t| vec3(-1.5 * t, 0.0, t.sin()));
    assert_uses_the_door(&frames);
    assert!(frames[216].pose() == frames[216].chase_pose() && !rig.is_directed());
}

#[test]
fn with_no_way_a_blend_is_one_cut_and_each_frame_keeps_to_its_budget() {
    let (world, budget) = (two_rooms(true), Settings::orbit().director.queries_per_frame);
    let frames = blend(next_door(), 3.0, 60, &world);
    assert_eq!(cuts(&frames), 1);
    assert!(frames.windows(2).all(|pair| pair[1].is_cut() || eye(&pair[1]).distance(eye(&pair[0])) < 0.1));
    assert_eq!(frames[180].eye(), [7.0, 1.5, 4.0]);
    let most = frames.iter().map(Frame::query_count).max().unwrap();
    assert!((budget - 20..budget + 40).contains(&most), "{most}");
}

#[test]
fn a_shot_in_a_wall_is_guarded_where_it_is() {
    let frames = blend(Shot::fixed([3.08, 1.5, 4.0], [9.0, 1.5, 4.0]), 1.0, 60, &two_rooms(true));
    assert_at(eye(&frames[1]), vec3(3.1 + frames[1].lens().radius(), 1.5, 4.0), 0.01);
    assert!(cuts(&frames) == 1 && frames[1..].iter().all(|frame| frame.eye() == frames[1].eye()));
}

/// A shot that rides along +X at 30 m/s, just ahead of its vehicle's back wall, which passes last frame's eye.
fn ride_through(mut world: MeshWorld) -> Vec<Frame> {
    let back_wall = world.add(camrig_mesh::Collider::cuboid([1.0, 1.0, 1.0]));
    let mut rig = rig(Settings::orbit());
    rig.play(Shot::tracking(Mark::subject([0.0, 1.5, -3.0]), Mark::subject([0.0; 3])).blend_in(0.0)).unwrap();
    let frames = times(1.0, 60).map(|t| {
        let at = Vec3::X * 30.0 * t;
        assert!(world.set_pose(back_wall, (at + vec3(-0.7, 3.0, -3.0)).to_array()));
        let input = Input::new(DT, &Subject::at(at), WIDE).on_platform(Platform::new(1, at, Quat::IDENTITY));
        rig.step(&input, &world)
    });
    frames.collect()
}

#[test]
fn a_shot_rides_in_a_fast_vehicle_with_no_cut() {
    let frames = ride_through(MeshWorld::new());
    assert_eq!(cuts(&frames), 0);
    assert_at(eye(&frames[60]), vec3(30.0, 3.0, -3.0), 1e-3);
}

#[test]
fn a_vehicles_wall_does_not_hide_the_still_one_that_the_eye_is_carried_through() {
    for x in (0..10).map(|step| 15.02 + 0.05 * step as f32) {
        let frames = ride_through(world_of([block([x, 2.0, -4.0], [x + 0.005, 4.0, -2.0])]));
        for pair in frames.windows(2).filter(|pair| !pair[1].is_cut()) {
            let (from, to) = (eye(&pair[0]), eye(&pair[1]));
            let crossing = from.lerp(to, (x - from.x) / (to.x - from.x));
            let is_in_wall = (crossing.y - 3.0).abs() < 1.0 && (crossing.z + 3.0).abs() < 1.0;
            assert!(!(from.x < x && x < to.x && is_in_wall), "a wall at {x}, from {from} to {to}");
        }
        assert!(eye(&frames[60]).x > 29.0);
    }
}

#[test]
fn shots_searches_and_kicks_allocate_nothing() {
    let (world, mut rig) = (two_rooms(false), rig(tuned(Settings::orbit(), |settings| settings.effects.sway = 1.0)));
    let mut frames = vec![stand(&mut rig, 0.0, &world)];
    frames.reserve(1000);
    let keys =
        [camrig::director::Key::new([9.0, 2.0, -2.0], PIVOT), camrig::director::Key::new([5.0, 2.0, 0.0], PIVOT)];
    rig.play_sequence([next_door().hold(0.5), Shot::path(keys, 2.0).blend_in(1.0).blend_out(3.0)]).unwrap();
    for kick in [Kick::shake(1.0), Kick::fov(20.0).delay(2.0), Kick::distance(1.0).delay(4.0)] {
        rig.kick(kick).unwrap();
    }
    let counted = allocation_counter::measure(|| frames.extend((0..600).map(|_| step(&mut rig, Vec3::ZERO, &world))));
    assert_eq!(counted.count_total, 0);
    assert_uses_the_door(&frames);
}

#[test]
fn a_snapshot_taken_in_a_search_plays_on_the_same() {
    let (world, mut rig) = (two_rooms(false), rig(Settings::orbit()));
    stand(&mut rig, 0.0, &world);
    rig.play(next_door()).unwrap();
    step(&mut rig, Vec3::ZERO, &world);
    let mut snapshot = rig.clone();
    assert_eq!(step(&mut rig, Vec3::NAN, &world).status(), Status::BadInput(BadInput::Subject));
    assert_eq!(walk(&mut rig, 3.0, &world, |_| Vec3::ZERO), walk(&mut snapshot, 3.0, &world, |_| Vec3::ZERO));
}

#[test]
fn a_director_reads_the_chase_pose_of_the_same_frame() {
    let mut rig = rig(Settings::orbit());
    rig.set_director(|_: &Input, chase: Pose| {
        Some(Override::new(Pose::new(Vec3::from(chase.eye) + Vec3::Y * 2.0, chase.rotation, 40.0), 0.5))
    });
    for frame in walk(&mut rig, 1.0, &(), |t| vec3(30.0 * t, 0.0, 0.0)) {
        assert_at(eye(&frame), Vec3::from(frame.chase_pose().eye) + Vec3::Y, 1e-4);
        assert_eq!(frame.lens().fov_degrees, 50.0);
    }
}

#[test]
fn a_director_can_cut_and_hand_the_frame_back() {
    let (pose, mut count) = (Pose::looking_at([7.0, 1.5, 4.0], PIVOT, Vec3::Y, 40.0), 0);
    let mut rig = rig(Settings::orbit());
    rig.set_director(move |_: &Input, _: Pose| {
        count += 1;
        (10..20).contains(&count).then(|| if count == 10 { Override::snap(pose) } else { Override::new(pose, 1.0) })
    });
    let frames = walk(&mut rig, 0.5, &two_rooms(true), |_| Vec3::ZERO);
    assert_eq!((1..frames.len()).filter(|&index| frames[index].is_cut()).collect::<Vec<_>>(), [9, 19]);
    assert_eq!((frames[9].eye(), frames[18].eye(), eye(&frames[19])), (pose.eye, pose.eye, BEHIND));
}

#[test]
fn a_director_goes_round_walls_too() {
    let (pose, mut age) = (Pose::looking_at([7.0, 1.5, 4.0], PIVOT, Vec3::Y, 60.0), 0.0);
    let mut rig = rig(Settings::orbit());
    rig.set_director(move |input: &Input, _: Pose| {
        age += input.dt();
        Some(Override::new(pose, Easing::Smooth.at(age / 3.0)))
    });
    let frames = walk(&mut rig, 3.5, &two_rooms(false), |_| Vec3::ZERO);
    assert_uses_the_door(&frames);
    assert_eq!(frames[210].eye(), pose.eye);
}

#[test]
fn a_directors_bad_pose_refuses_the_frame() {
    let mut rig = rig(Settings::orbit());
    let good = stand(&mut rig, 0.0, &());
    rig.set_director(|_: &Input, chase: Pose| Some(Override::new(chase, f32::NAN)));
    let refused = step(&mut rig, Vec3::ZERO, &());
    assert_eq!((refused.status(), refused.pose()), (Status::BadInput(BadInput::Pose), good.pose()));
    rig.clear_director();
    assert_eq!(step(&mut rig, Vec3::ZERO, &()).status(), Status::Clear);
}
