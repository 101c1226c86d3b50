use camrig::{Frame, Input, Mode, Preset, Settings, Subject, Wish};
use glam::{Vec3, vec3};

use crate::support::*;

fn eye_step(a: &Frame, b: &Frame) -> f32 {
    eye(a).distance(eye(b))
}

#[test]
fn the_crosshair_stays_put_during_a_pull_in() {
    let world = world_of([wall_at(3.0)]);
    let rigid = tuned(Settings::shoulder(), |s| (s.yaw_degrees, s.pitch_degrees, s.follow_time) = (-20.0, 10.0, 0.0));
    let mut rig = rig(rigid);
    let back = Vec3::from(step(&mut rig, Vec3::ZERO, &()).aim_ray().direction) * -1.0;
    let mark = eye(rig.frame().unwrap()) - back * 15.0;
    let frames = walk(&mut rig, 2.0, &world, |t| back * 1.25 * t);
    assert!(boom(&frames[120]) < 0.7);
    // A tenth of a pixel at 1080p.
    frames.iter().for_each(|frame| assert!(on_screen(frame, mark).unwrap().length() < 2e-4));
}

#[test]
fn shoulders_swap_smoothly() {
    let mut rig = rig(Settings::shoulder());
    assert_at(eye(&stand(&mut rig, 0.1, &())), vec3(0.5, 1.5, 2.0), 1e-6);
    rig.swap_shoulder();
    let frames = walk(&mut rig, 1.5, &(), |_| Vec3::ZERO);
    assert!(greatest_step(&frames, eye_step) < 0.09);
    assert_at(eye(&frames[90]), vec3(-0.5, 1.5, 2.0), 1e-5);
}

#[test]
fn the_shoulder_stays_on_the_subjects_side_of_a_wall_either_way_along_it() {
    let world = world_of([block([0.3, -9.0, -4.0], [0.4, 9.0, 4.0])]);
    for direction in [1.0, -1.0] {
        let mut rig = rig(tuned(Settings::shoulder(), |s| s.shoulder = 0.75));
        let frames = walk(&mut rig, 7.0, &world, |t| Vec3::Z * direction * (3.0 * t - 9.0));
        assert!(frames.iter().all(|frame| eye(frame).z.abs() > 4.0 || eye(frame).x < 0.15));
        assert!(frames.iter().all(|frame| boom(frame) > 1.99), "{direction}");
        assert_near(eye(&frames[420]).x, 0.75, 0.01);
    }
}

#[test]
fn sidescroll_has_a_dead_zone_a_lead_and_a_fixed_direction() {
    let mut rig = rig(Settings::sidescroll());
    rig.look([500.0, 500.0]);
    for frame in walk(&mut rig, 2.0, &(), |t| vec3(0.45 * (4.0 * t).sin(), 0.7 * (3.0 * t).sin(), 0.0)) {
        assert_at(eye(&frame), vec3(0.0, 1.5, 8.0), 1e-4);
        assert_eq!(forward(&frame), Vec3::NEG_Z);
    }
    rig.teleport();
    let frame = walk(&mut rig, 6.0, &(), |t| Vec3::X * 5.0 * t).pop().unwrap();
    // The lead, less the dead zone's half and the lag.
    assert_near(eye(&frame).x - 30.0, 5.0 * 0.4 - 0.5 - 5.0 * 0.12, 1e-2);
}

#[test]
fn sidescroll_keeps_its_depth_within_limits() {
    for (depth, eye_depth) in [(0.5, 8.5), (3.0, 9.0), (-6.0, 7.0)] {
        let frames = walk(&mut rig(Settings::sidescroll()), 3.0, &(), |t| Vec3::Z * depth * t.min(1.0));
        assert_near(eye(&frames[180]).z, eye_depth, 1e-3);
    }
}

fn locked_on(seconds: f32, target: impl Fn(f32) -> Vec3) -> Vec<Frame> {
    let mut rig = rig(Settings::lock_on());
    let input = Input::new(DT, &Subject::at(Vec3::ZERO), WIDE);
    times(seconds, 60).map(|t| rig.step(&input.with_target(target(t)), &())).collect()
}

#[test]
fn an_enemy_passing_overhead_turns_the_view_at_a_bounded_rate() {
    for offset in [0.0, 0.05, -0.4] {
        let target = |t: f32| vec3(offset, 5.0, 4.0 * t.min(4.0) - 8.0);
        let frames = locked_on(6.0, target);
        assert!(greatest_step(&frames, turn) <= 180.0 * DT + 1e-2);
        assert!(greatest_step(&frames, |a, b| (boom(a) - boom(b)).abs()) < 0.25);
        for (t, frame) in times(6.0, 60).zip(&frames) {
            assert!(shows(frame, PIVOT) && shows(frame, target(t)), "at {t} s");
            assert!((rotation(frame) * Vec3::X).y.abs() < 1e-5);
        }
        assert!(forward(&frames[0]).z < -0.9 && forward(&frames[360]).z > 0.9);
    }
}

#[test]
fn lock_on_keeps_a_circling_enemy_on_screen_and_changes_target_smoothly() {
    let circling = |t: f32| vec3(6.0 * t.sin(), 1.5, -6.0 * t.cos());
    assert!(
        times(7.0, 60)
            .zip(locked_on(7.0, circling))
            .all(|(t, frame)| shows(&frame, circling(t)) && shows(&frame, PIVOT))
    );

    let frames = locked_on(3.0, |t| if t < 0.5 { vec3(-4.0, 1.5, -6.0) } else { vec3(5.0, 1.0, -3.0) });
    assert!(eye_step(&frames[29], &frames[30]) < 0.05 && greatest_step(&frames, eye_step) < 0.3);
    assert_near(on_screen(&frames[180], vec3(5.0, 1.0, -3.0)).unwrap().x, 0.0, 1e-3);
}

#[test]
fn lock_on_stands_off_no_faster_than_the_boom_glides() {
    let mut rig = rig(tuned(Settings::lock_on(), |s| s.lens.fov_degrees = 10.0));
    let input = Input::new(DT, &Subject::at(Vec3::ZERO), WIDE);
    let frames: Vec<_> = times(3.0, 60)
        .map(|t| rig.step(&if t < 0.5 { input } else { input.with_target([0.0, 1.5, -30.0]) }, &()))
        .collect();
    assert!(boom(&frames[180]) > 11.0);
    assert!(greatest_step(&frames, |a, b| (boom(a) - boom(b)).abs()) <= 13.0 * DT + 1e-3);
}

#[test]
fn first_person_is_at_the_pivot_with_the_subject_invisible() {
    let frame = stand(&mut rig(Settings::first_person()), 0.1, &());
    assert_eq!((eye(&frame), frame.subject_opacity()), (PIVOT, 0.0));
}

#[test]
fn any_preset_blends_to_any_other_even_when_interrupted() {
    let input =
        |t: f32| Input::new(DT, &Subject::at([2.0 * t, 0.0, 0.0]).facing(1.0), WIDE).with_target([0.0, 1.0, -30.0]);
    // A vehicle camera would swing round for this subject, which goes backward, and open its lens.
    let plain = |preset| {
        tuned(Settings::new(preset), |s| (s.vehicle.swings_in_reverse, s.vehicle.extra_fov_degrees) = (false, 0.0))
    };
    for &from in Preset::ALL {
        for &to in Preset::ALL {
            let mut rig = rig(tuned(plain(from), |s| s.lens.fov_degrees = 80.0));
            let mut frames = Vec::new();
            for (index, t) in times(6.0, 60).enumerate() {
                match index {
                    60 | 120 => rig.blend_to(plain(to), 1.0).unwrap(),
                    80 => rig.blend_to(plain(from), 1.0).unwrap(),
                    _ => {}
                }
                frames.push(rig.step(&input(t), &()));
            }
            assert!(frames[1..].iter().all(|frame| !frame.is_cut()));
            let fov_step = greatest_step(&frames, |a, b| (a.lens().fov_degrees - b.lens().fov_degrees).abs());
            let steps = (greatest_step(&frames, eye_step), greatest_step(&frames, turn), fov_step);
            // One blend changes the lens by up to 0.5° a frame, and one that is interrupted runs on beneath the next.
            // A straight line to a placed camera turns less evenly than a boom's swing.
            let is_placed = [from, to].iter().any(|end| [Preset::Fixed, Preset::Rail, Preset::Free].contains(end));
            assert!(
                steps.0 < 0.35 && steps.1 < if is_placed { 4.5 } else { 3.1 } && steps.2 < 0.75,
                "{from} to {to}: {steps:?}"
            );
            assert_eq!(frames[360].lens().fov_degrees, 60.0);
        }
    }
}

#[test]
fn a_blend_keeps_the_heading_and_each_presets_zoom() {
    let mut rig = rig(Settings::chase());
    let subject = Subject::at(Vec3::ZERO).facing(2.0);
    let heading = rig.update(DT, &subject, WIDE, &()).movement_basis().forward;
    for (settings, distance) in
        [(Settings::orbit(), 4.0), (Settings::shoulder(), 2.0), (Settings::lock_on(), 4.0), (Settings::orbit(), 4.6)]
    {
        rig.blend_to(settings, 0.25).unwrap();
        for _ in 0..30 {
            assert_at(rig.update(DT, &subject, WIDE, &()).movement_basis().forward.into(), heading.into(), 1e-5);
        }
        assert_near(rig.distance(), distance, 1e-5);
        rig.wheel(-1.0);
    }
}

#[test]
fn new_settings_are_a_cut_only_if_the_preset_changes() {
    let mut rig = rig(Settings::orbit());
    stand(&mut rig, 0.1, &());
    rig.set_settings(tuned(Settings::orbit(), |s| s.lens.fov_degrees = 90.0)).unwrap();
    let frame = step(&mut rig, Vec3::ZERO, &());
    assert_eq!((frame.is_cut(), frame.lens().fov_degrees), (false, 90.0));
    rig.set_settings(Settings::shoulder()).unwrap();
    assert!(step(&mut rig, Vec3::ZERO, &()).is_cut());
}

/// Circles the subject.
#[derive(Clone)]
struct Circling(f32);

impl Mode for Circling {
    fn wish(&mut self, input: &Input, wish: &mut Wish) {
        self.0 += input.dt();
        wish.set_eye(Vec3::from(wish.pivot()) + vec3(self.0.sin(), 0.0, self.0.cos()) * 6.0);
        wish.look_at(wish.pivot());
    }
}

#[test]
fn a_games_own_mode_gets_collision_and_is_part_of_a_snapshot() {
    let (world, mut rig) = (world_of([wall_at(2.0)]), rig(Settings::orbit()));
    rig.set_mode(Circling(0.0), 0.0).unwrap();
    let frames = walk(&mut rig, 3.0, &world, |_| Vec3::ZERO);
    assert!(frames.iter().all(|frame| eye(frame).z < 1.846 && on_screen(frame, PIVOT).unwrap().length() < 0.5));
    assert_near(boom(&frames[180]), 6.0, 1e-2);
    assert_eq!(stand(&mut rig.clone(), 1.0, &world), stand(&mut rig, 1.0, &world));
    rig.clear_mode(0.5).unwrap();
    assert_at(eye(&stand(&mut rig, 3.0, &())), vec3(0.0, 1.5, 4.0), 1e-4);
}

#[test]
fn safety_wins_over_a_constraint() {
    let mut rig = rig(Settings::orbit());
    rig.add_constraint(|_, wish| wish.set_eye([0.0, 1.5, wish.eye()[2].max(5.0)]));
    assert_eq!(boom(&stand(&mut rig, 0.1, &())), 5.0);
    assert!(boom(&step(&mut rig, Vec3::ZERO, &world_of([wall_at(2.0)]))) < 1.85);
}
