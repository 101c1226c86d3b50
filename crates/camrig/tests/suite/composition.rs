use camrig::settings::ComposeSettings;
use camrig::setup::Camera;
use camrig::{Actor, Frame, Preset, Rig, Settings, Setup, Subject, World, Zone};
use glam::{Vec2, Vec3, vec2, vec3};

use crate::support::*;

const SLIDING: [Preset; 4] = [Preset::Orbit, Preset::Chase, Preset::Sidescroll, Preset::LockOn];

fn composed(base: Settings, change: impl FnOnce(&mut ComposeSettings)) -> Settings {
    tuned(base, |settings| change(&mut settings.compose))
}

fn place(frame: &Frame) -> Vec2 {
    on_screen(frame, frame.pivot().into()).unwrap()
}

fn eye_step(a: &Frame, b: &Frame) -> f32 {
    eye(a).distance(eye(b))
}

/// How far toward the screen's edge a sphere's outline reaches.
fn reach(frame: &Frame, center: Vec3, radius: f32) -> f32 {
    let (seen, lens) = (rotation(frame).inverse() * (center - eye(frame)), frame.lens());
    let outline = |across: f32| (across.abs().atan2(-seen.z) + (radius / across.hypot(seen.z)).asin()).min(1.57).tan();
    (outline(seen.x) / lens.aspect).max(outline(seen.y)) / (lens.fov_radians() / 2.0).tan()
}

fn group_reach(frame: &Frame, actors: &[Actor]) -> f32 {
    let subject = reach(frame, Vec3::from(frame.pivot()) - Vec3::Y * 0.6, 0.9);
    let whole = actors.iter().filter(|actor| actor.weight >= 1.0);
    whole.map(|actor| reach(frame, actor.center.into(), actor.radius)).fold(subject, f32::max)
}

fn group_camera() -> Settings {
    tuned(Settings::orbit(), |s| (s.compose.group, s.pitch_degrees, s.max_distance) = (true, 20.0, 30.0))
}

/// Each frame, with the group's reach in it.
fn fight(rig: &mut Rig, seconds: f32, world: &dyn World, actors: impl Fn(f32) -> Vec<Actor>) -> Vec<(Frame, f32)> {
    let frame = |t| {
        rig.set_actors(actors(t)).unwrap();
        let frame = step(rig, Vec3::ZERO, world);
        let reach = group_reach(&frame, rig.actors());
        (frame, reach)
    };
    times(seconds, 60).map(frame).collect()
}

#[test]
fn the_pivot_stands_at_its_position_and_the_view_is_not_turned() {
    for preset in [Preset::Orbit, Preset::Sidescroll, Preset::LockOn] {
        let plain = stand(&mut rig(Settings::new(preset)), 1.0, &());
        let frame = stand(&mut rig(composed(Settings::new(preset), |c| c.position = [-0.33, 0.2])), 1.0, &());
        assert!(place(&frame).distance(vec2(-0.33, 0.2)) < 1e-3, "{preset}: {}", place(&frame));
        assert!(turn(&frame, &plain) < 1e-3);
    }
}

#[test]
fn inside_the_dead_zone_the_camera_does_not_move() {
    for preset in [Preset::Orbit, Preset::Chase, Preset::LockOn] {
        let mut rig = rig(composed(Settings::new(preset), |c| (c.dead_zone, c.time) = ([0.4, 0.4], 0.5)));
        let frames = walk(&mut rig, 4.0, &(), |t| vec3((3.0 * t).sin(), (5.0 * t).sin().abs(), (2.0 * t).sin()) * 0.25);
        let travel: f32 = frames.windows(2).map(|pair| eye_step(&pair[0], &pair[1])).sum();
        assert!(travel < 1e-3, "{preset} went {travel}");
    }
}

#[test]
fn the_pivot_never_leaves_the_limits_at_any_speed_or_frame_time() {
    for (preset, hz, speed) in SLIDING.into_iter().flat_map(|p| [(p, 5, 40.0), (p, 60, 15.0), (p, 240, 90.0)]) {
        let mut rig = rig(composed(Settings::new(preset), |c| {
            (c.position, c.dead_zone, c.limits) = ([0.2, 0.0], [0.2, 0.2], [0.4, 0.3]);
            (c.time, c.look_ahead_time) = (2.0, 0.1);
        }));
        let mut furthest = Vec2::ZERO;
        for t in times(6.0, hz) {
            let feet = vec3(t.sin(), 0.5 * (1.3 * t).sin(), 0.5 * t.cos()) * speed;
            let frame = rig.update(1.0 / hz as f32, &Subject::at(feet), WIDE, &());
            furthest = furthest.max((place(&frame) - vec2(0.2, 0.0)).abs());
        }
        assert!(furthest.cmple(vec2(0.402, 0.302)).all() && furthest.x > 0.3, "{preset} at {hz} Hz: {furthest}");
    }
}

#[test]
fn easing_back_is_the_same_at_any_frame_rate() {
    let [slow, fast] = [30, 240].map(|hz| {
        let mut rig = rig(composed(Settings::orbit(), |c| (c.dead_zone, c.time) = ([0.1, 0.1], 0.5)));
        let frame = |t: f32| rig.update(1.0 / hz as f32, &Subject::at([2.0 * t.min(1.0), 0.0, 0.0]), WIDE, &());
        let places: Vec<f32> = times(6.0, hz).map(frame).map(|frame| place(&frame).x).collect();
        [1, 2, 6].map(|second| places[second * hz as usize])
    });
    assert!(slow[0] > 0.2 && (0..3).all(|i| (slow[i] - fast[i]).abs() < 0.004), "{slow:?} {fast:?}");
    assert_near(slow[2], 0.1, 1e-3);
}

#[test]
fn the_view_leads_a_run_and_does_not_amplify_a_wobble() {
    let settings = composed(Settings::orbit(), |c| c.look_ahead_time = 0.5);
    let run = walk(&mut rig(settings.clone()), 5.0, &(), |t| Vec3::X * 2.0 * t).pop().unwrap();
    assert_near(eye(&run).x - 10.0, 1.0, 0.15);
    for rate in [6.0, 12.0, 40.0] {
        let frames = walk(&mut rig(settings.clone()), 5.0, &(), |t| Vec3::X * 0.05 * (rate * t).sin());
        let lead = frames[120..].iter().map(|frame| (eye(frame).x - frame.pivot()[0]).abs()).fold(0.0, f32::max);
        assert!(lead < 0.065, "{lead} at {rate}");
    }
}

#[test]
fn a_camera_that_watches_composes_by_turning() {
    let settings = composed(Settings::fixed([2.0, 4.0, 7.0]), |c| {
        (c.position, c.dead_zone, c.limits, c.time) = ([-0.3, 0.2], [0.15, 0.15], [0.4, 0.4], 1.0);
    });
    let frames =
        walk(&mut rig(settings), 6.0, &(), |t| Vec3::X * (0.4 * (6.0 * t).sin() + 15.0 * (t - 2.0).clamp(0.0, 1.0)));
    let strays: Vec<f32> = frames.iter().map(|frame| (place(frame) - vec2(-0.3, 0.2)).abs().max_element()).collect();
    assert!(strays[0] < 1e-4 && turn(&frames[0], &frames[110]) < 1e-3);
    assert!((0.3..0.401).contains(&strays.iter().copied().fold(0.0, f32::max)));
    assert!(
        frames
            .iter()
            .all(|frame| eye(frame).distance(vec3(2.0, 4.0, 7.0)) < 1e-4 && (rotation(frame) * Vec3::X).y.abs() < 1e-5)
    );
}

#[test]
fn a_camera_that_watches_frames_a_group_by_turning_and_opening() {
    let mut rig = rig(composed(Settings::fixed([0.0, 3.0, 7.0]), |c| c.group = true));
    let frames = fight(&mut rig, 8.0, &(), |t| vec![Actor::new([3.0 * t.min(5.0), 1.0, 3.0 * t.min(5.0) / 2.5], 1.0)]);
    assert!(frames.iter().all(|(frame, reach)| *reach <= 1.0 && frame.lens().fov_degrees <= 90.0));
    assert!(frames[0].0.lens().fov_degrees == 60.0 && frames[480].0.lens().fov_degrees > 65.0);
}

#[test]
fn a_confined_eye_slows_into_the_face_and_keeps_watching() {
    for zone in [Zone::cuboid([0.0, 2.0, 5.0], [20.0, 6.0, 10.0]), Zone::sphere([0.0, 1.5, 5.0], 5.0)] {
        let mut rig = rig(tuned(Settings::orbit(), |s| s.confine = vec![zone]));
        let frames = walk(&mut rig, 6.0, &(), |t| vec3(t, 0.0, -3.0 * t));
        assert!(frames.iter().all(|frame| eye(frame).z >= -1e-4 && place(frame).length() < 0.02));
        let speeds: Vec<f32> = frames[10..].windows(2).map(|pair| (eye(&pair[1]).z - eye(&pair[0]).z) / DT).collect();
        assert!(speeds.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.3) && speeds[0] < -2.9);
    }
}

#[test]
fn a_confined_eye_goes_round_the_corner_between_two_volumes() {
    let arms = [Zone::cuboid([10.0, 1.5, 0.0], [24.0, 3.0, 4.0]), Zone::cuboid([0.0, 1.5, 10.0], [4.0, 3.0, 24.0])];
    let mut rig = rig(tuned(Settings::orbit(), |s| s.confine = arms.to_vec()));
    let frames = walk(&mut rig, 10.0, &(), |t| vec3(12.0, 0.0, -4.0).lerp(vec3(0.0, 0.0, 8.0), (t / 5.0).min(1.0)));
    assert!(frames.iter().all(|frame| eye(frame).x.min(eye(frame).z) < 2.001 && place(frame).length() < 0.02));
    assert!(greatest_step(&frames, eye_step) < 10.0 * DT);
    assert_at(eye(frames.last().unwrap()), vec3(0.0, 1.5, 12.0), 1e-3);
}

#[test]
fn a_confined_side_view_keeps_its_direction_while_it_can() {
    let bounds = Zone::cuboid([0.0, 0.0, 8.0], [10.0, 20.0, 20.0]);
    let frames =
        walk(&mut rig(tuned(Settings::sidescroll(), |s| s.confine = vec![bounds])), 8.0, &(), |t| Vec3::X * 3.0 * t);
    assert!(frames.iter().all(|frame| eye(frame).x <= 5.001 && place(frame).x < 0.801));
    assert!(turn(&frames[0], &frames[200]) < 1e-3 && place(&frames[200]).x > 0.5);
}

#[test]
fn a_group_fills_the_screen_and_the_camera_rests() {
    let actors = |_| vec![Actor::new([12.0, 2.0, -3.0], 2.0), Actor::new([-3.0, 0.5, 1.0], 0.5)];
    let frames = fight(&mut rig(group_camera()), 1.0, &(), actors);
    assert!(frames.iter().all(|(frame, reach)| (reach - 0.8).abs() < 0.005 && frame.lens().fov_degrees == 60.0));
    assert_eq!(frames[30].0.eye(), frames[60].0.eye());
}

#[test]
fn a_group_is_kept_whole_with_a_wall_close_behind() {
    // The subject is at one end, so a boom that was only cut short would lose the other.
    let actors = |t: f32| vec![Actor::new([3.0 + 15.0 * (t / 5.0).min(1.0), 1.0, 0.0], 1.0)];
    let frames = fight(&mut rig(group_camera()), 12.0, &world_of([wall_at(6.5)]), actors);
    assert!(
        frames.iter().all(|(frame, reach)| *reach <= 1.0 && frame.lens().fov_degrees <= 90.0 && eye(frame).z < 6.4)
    );
    let (last, before) = (&frames[720].0, &frames[660].0);
    assert!(last.lens().fov_degrees > 75.0 && last.lens().near == 0.1 && last.pose() == before.pose());
}

#[test]
fn at_its_greatest_distance_the_lens_opens_and_the_subject_comes_first() {
    let settings = tuned(group_camera(), |s| s.max_distance = 10.0);
    let (near, reach) =
        fight(&mut rig(settings.clone()), 0.5, &(), |_| vec![Actor::new([0.0, 9.0, -2.0], 2.0)]).pop().unwrap();
    assert!(boom(&near) <= 10.001 && reach <= 1.0 && near.lens().fov_degrees > 61.0, "{reach} {near:?}");
    let (far, _) = fight(&mut rig(settings), 0.5, &(), |_| vec![Actor::new([300.0, 1.0, 0.0], 2.0)]).pop().unwrap();
    assert!(boom(&far) <= 10.001 && group_reach(&far, &[]) <= 1.0 && far.lens().fov_degrees == 90.0);
}

#[test]
fn an_actor_fades_in_and_out_with_no_jump_and_leaves_the_plain_camera() {
    let weight = |t: f32| (t - 1.0).min(6.0 - t).clamp(0.0, 2.0) / 2.0;
    let frames =
        fight(&mut rig(group_camera()), 10.0, &(), |t| vec![Actor::new([15.0, 1.0, 0.0], 1.0).weight(weight(t))]);
    assert!(frames.iter().all(|(_, reach)| *reach <= 1.0));
    let frames: Vec<Frame> = frames.into_iter().map(|(frame, _)| frame).collect();
    assert!(greatest_step(&frames, eye_step) <= 7.1 * DT);
    assert!(greatest_step(&frames, |a, b| (a.lens().fov_degrees - b.lens().fov_degrees).abs()) < 45.0 * DT);
    assert_at(eye(&frames[600]), eye(&frames[0]), 1e-3);
}

#[test]
fn a_group_comes_in_with_its_cameras_blend() {
    let boss = Camera::new("boss", group_camera()).priority(1).when("boss").blend(2.0);
    let mut rig = Rig::from_setup(Setup::from(Settings::orbit()).with_camera(boss)).unwrap();
    let actors = |_| vec![Actor::new([12.0, 2.0, -3.0], 2.0)];
    let mut frames = fight(&mut rig, 0.1, &(), actors);
    for on in [true, false] {
        rig.set_flag("boss", on).unwrap();
        frames.extend(fight(&mut rig, 3.0, &(), actors));
        assert_eq!(frames.last().unwrap().1 < 0.81, on);
    }
    assert!(frames.windows(2).all(|pair| eye_step(&pair[0].0, &pair[1].0) < 8.0 * DT && shows(&pair[1].0, PIVOT)));
}

#[test]
fn the_subject_stays_on_screen_when_a_far_actor_comes_and_goes_at_once() {
    let settings = tuned(group_camera(), |s| s.compose.time = 0.8);
    let actors = |t: f32| vec![Actor::new([90.0, 1.0, 0.0], 1.0).weight(f32::from(t % 6.0 < 3.0))];
    assert!(fight(&mut rig(settings), 12.0, &(), actors).iter().all(|(frame, _)| shows(frame, PIVOT)));
}
