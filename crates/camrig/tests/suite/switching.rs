//! Changing camera or subject in play: what is kept, and what the player's hands do meanwhile.

use camrig::director::Blend;
use camrig::{Frame, Input, Preset, Rig, Settings, Subject};
use glam::{Vec3, vec3};

use crate::support::*;

fn yaw_degrees(frame: &Frame) -> f32 {
    (-forward(frame).x).atan2(-forward(frame).z).to_degrees()
}

/// The greatest change in the eye's velocity from one frame to the next, in metres a second.
fn sharpest_turn(frames: &[Frame]) -> f32 {
    let change = |three: &[Frame]| (eye(&three[0]) - 2.0 * eye(&three[1]) + eye(&three[2])).length() / DT;
    frames.windows(3).map(change).fold(0.0, f32::max)
}

#[test]
fn a_switch_keeps_the_players_options_and_a_plain_blend_does_not() {
    let chosen = tuned(Settings::orbit(), |s| {
        (s.look.invert_y, s.look.mouse_sensitivity, s.comfort.shake) = (true, 0.3, 0.0);
        (s.collision.layers, s.pivot_height, s.body_height, s.lens.near) = (0b101, 1.2, 0.7, 0.05);
    });
    let mut rig = rig(chosen.clone());
    let scope = tuned(Settings::first_person(), |s| (s.lens.fov_degrees, s.look.scale_with_fov) = (20.0, true));
    rig.switch_to(scope, 0.2).unwrap();
    let kept = rig.settings();
    assert_eq!((kept.lens.fov_degrees, kept.look.scale_with_fov, kept.look.max_pitch_degrees), (20.0, true, 89.0));

    rig.switch_to(Settings::shoulder(), 0.2).unwrap();
    rig.shake(1.0).unwrap();
    assert_at(eye(&stand(&mut rig, 0.3, &())), vec3(0.5, 1.2, 2.0), 1e-6);
    rig.look([0.0, 100.0]);
    assert_near(rig.pitch_degrees(), -16.0, 1e-4);

    rig.switch_to(Settings::orbit(), 0.2).unwrap();
    assert_eq!(rig.settings(), &chosen);
    rig.blend_to(Settings::shoulder(), 0.2).unwrap();
    assert_eq!(rig.settings(), &Settings::shoulder());
}

#[test]
fn a_blend_asked_for_on_every_frame_lands_on_time_and_turns_by_all_of_the_mouse() {
    let asks: [fn(&mut Rig); 2] = [
        |rig| rig.switch_to(Settings::shoulder(), 0.25).unwrap(),
        |rig| rig.blend_to(Settings::shoulder(), 0.25).unwrap(),
    ];
    for from in [Preset::Orbit, Preset::Chase, Preset::LockOn, Preset::Sidescroll, Preset::Vehicle, Preset::TopDown] {
        for ask in asks {
            let input = Input::new(DT, &Subject::at(Vec3::ZERO), WIDE).with_target([0.0, 1.5, -20.0]);
            let mut rig = rig(Settings::new(from));
            rig.step(&input, &());
            for index in 1..=20 {
                ask(&mut rig);
                rig.look([-25.0, 0.0]);
                let frame = rig.step(&input, &());
                assert_near(yaw_degrees(&frame), 2.0 * index as f32, 1e-3);
                assert_eq!(rig.is_blending(), index < 15, "{from} {index}");
            }
            assert_near(boom(rig.frame().unwrap()), 2.0_f32.hypot(0.5), 1e-5);
        }
    }
}

#[test]
fn a_blend_interrupted_half_way_keeps_its_velocity() {
    let world = world_of([block([-50.0, -50.0, -7.0], [50.0, 50.0, -6.0])]);
    let mut rig = rig(Settings::orbit());
    let frames: Vec<_> = (0..120)
        .map(|index| {
            rig.switch_to(if (5..35).contains(&index) { Settings::shoulder() } else { Settings::orbit() }, 1.0)
                .unwrap();
            step(&mut rig, Vec3::ZERO, &world)
        })
        .collect();
    let speed = |index: usize| eye(&frames[index]).distance(eye(&frames[index - 1])) / DT;
    assert!(speed(34) > 3.0 && (speed(35) - speed(34)).abs() < 0.1, "{} {}", speed(34), speed(35));
    assert!(sharpest_turn(&frames) < 0.35, "{}", sharpest_turn(&frames));
    assert_at(eye(&frames[119]), eye(&frames[0]), 1e-3);
}

#[test]
fn the_mark_stays_under_the_crosshair_through_a_blend_into_aiming() {
    let world = world_of([block([-50.0, -50.0, -7.0], [50.0, 50.0, -6.0])]);
    for (from, yaw, pitch) in [(Preset::Orbit, 0.0, 0.0), (Preset::Orbit, 35.0, -20.0), (Preset::Chase, -20.0, 16.0)] {
        let mut rig = rig(tuned(Settings::new(from), |s| (s.yaw_degrees, s.pitch_degrees) = (yaw, pitch)));
        let before = stand(&mut rig, 0.1, &world);
        let mark = eye(&before) + forward(&before) * ((-6.0 - eye(&before).z) / forward(&before).z);
        rig.switch_to(Settings::shoulder(), 0.25).unwrap();
        let frames = walk(&mut rig, 0.5, &world, |_| Vec3::ZERO);
        // A pixel at 1080p. With no turn, it would end 60 pixels off.
        frames.iter().for_each(|frame| assert!(on_screen(frame, mark).unwrap().length() < 2e-3, "{from} {yaw}"));
        assert!((3.0..5.0).contains(&turn(&before, &frames[30])), "{}", turn(&before, &frames[30]));

        rig.switch_to(Settings::orbit(), 0.25).unwrap();
        assert!(turn(&frames[30], &stand(&mut rig, 0.5, &world)) < 1e-3);
    }
}

#[test]
fn the_turn_into_aiming_is_small_by_a_near_wall_and_leaves_the_mouse_alone() {
    let world = world_of([block([-50.0, -50.0, -7.0], [50.0, 50.0, -1.2])]);
    let turned = |counts: f32| {
        let mut rig = rig(Settings::orbit());
        stand(&mut rig, 0.1, &world);
        rig.switch_to(Settings::shoulder(), 0.25).unwrap();
        for _ in 0..20 {
            rig.look([counts, 0.0]);
            step(&mut rig, Vec3::ZERO, &world);
        }
        rig.yaw_degrees()
    };
    assert_near(turned(0.0), 14.48, 0.01);
    assert_near(turned(10.0), turned(0.0) - 16.0, 0.01);
}

#[test]
fn a_blend_on_real_time_lands_in_a_pause_and_one_on_game_time_waits() {
    let paused = Input::new(0.0, &Subject::at(Vec3::ZERO), WIDE).with_real_dt(DT);
    let after = |blend: Blend, frames: usize| {
        let mut rig = rig(Settings::orbit());
        stand(&mut rig, 0.1, &());
        rig.switch_to(Settings::shoulder(), blend).unwrap();
        std::iter::repeat_with(|| eye(&rig.step(&paused, &()))).nth(frames - 1).unwrap()
    };
    assert_at(after(Blend::new(0.5).real_time(), 15), vec3(0.25, 1.5, 3.0), 1e-4);
    assert_at(after(Blend::new(0.5).real_time(), 30), vec3(0.5, 1.5, 2.0), 1e-6);
    assert_at(after(Blend::new(0.5), 30), vec3(0.0, 1.5, 4.0), 1e-6);
}

#[test]
fn a_small_change_of_distance_keeps_the_zoom_and_a_large_one_does_not() {
    let mut rig = rig(Settings::orbit());
    rig.set_distance(2.0);
    for (authored, chosen) in [(5.0, 2.5), (4.0, 2.0), (9.0, 9.0)] {
        rig.switch_to(tuned(Settings::orbit(), |s| s.distance = authored), 0.2).unwrap();
        assert_near(boom(&stand(&mut rig, 1.0, &())), chosen, 1e-5);
    }
}

fn car() -> Settings {
    tuned(Settings::vehicle(), |s| (s.pivot_height, s.body_height) = (1.0, 0.6))
}

#[test]
fn a_change_of_subject_blends_from_where_the_view_was() {
    let floor = world_of([block([-99.0, -1.0, -99.0], [99.0, 0.0, 99.0])]);
    // The second is further off than a teleport.
    for parked in [vec3(3.0, 0.0, -7.0), vec3(-14.0, 0.0, -9.0)] {
        let mut rig = rig(tuned(Settings::orbit(), |s| s.look.invert_y = true));
        let mut frames = walk(&mut rig, 1.0, &floor, |t| Vec3::NEG_Z * 4.0 * t);
        rig.change_subject(car(), 1.5).unwrap();
        let subject = Subject::at(parked).facing(1.0);
        frames.extend(times(1.5, 60).map(|_| rig.update(DT, &subject, WIDE, &floor)));

        assert!(frames[1..].iter().all(|frame| !frame.is_cut()));
        assert!(sharpest_turn(&frames[30..]) < 0.9, "{}", sharpest_turn(&frames[30..]));
        assert!(greatest_step(&frames, turn) < 1.1);
        let fresh = self::rig(car()).update(DT, &subject, WIDE, &floor);
        assert_at(eye(frames.last().unwrap()), eye(&fresh), 1e-3);
        assert!(rig.settings().look.invert_y && !rig.is_blending());
    }
}

#[test]
fn a_change_to_a_subject_behind_a_wall_is_one_cut() {
    let world = world_of([block([2.0, -50.0, -50.0], [3.0, 50.0, 50.0])]);
    let mut rig = rig(Settings::orbit());
    stand(&mut rig, 0.1, &world);
    rig.change_subject(Settings::orbit(), 1.0).unwrap();
    for (index, frame) in walk(&mut rig, 0.5, &world, |_| Vec3::X * 6.0).iter().enumerate() {
        assert_eq!(frame.is_cut(), index == 0);
        assert_at(eye(frame), vec3(6.0, 1.5, 4.0), 1e-5);
    }
}
