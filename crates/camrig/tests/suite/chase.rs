use camrig::settings::Heading;
use camrig::{Frame, Input, Settings, Subject, View};
use glam::{Vec3, vec3};

use crate::support::*;

fn classic() -> Settings {
    tuned(Settings::chase(), |s| (s.chase.classic_stiffness, s.distance) = (Some(0.45), 2.61))
}

fn pitch_down(frame: &Frame) -> f32 {
    -forward(frame).y.asin().to_degrees()
}

#[test]
fn it_sits_behind_the_facing() {
    let frame = rig(Settings::chase()).update(0.0, &Subject::at(Vec3::ZERO).facing(90_f32.to_radians()), WIDE, &());
    assert_at(eye(&frame), vec3(2.5, 2.25, 0.0), 1e-5);
    assert_at(forward(&frame), (PIVOT - eye(&frame)).normalize(), 1e-5);
}

#[test]
fn it_swings_round_the_subject_and_closes_at_four_and_a_half_a_second() {
    let mut rig = rig(Settings::chase());
    stand(&mut rig, 0.1, &());
    let turned = Subject::at(Vec3::ZERO).facing(90_f32.to_radians());
    let frames: Vec<_> = times(1.0, 60).map(|_| rig.update(DT, &turned, WIDE, &())).collect();
    for frame in &frames {
        assert_at(eye(frame) + forward(frame) * rig.distance(), PIVOT, 1e-5);
    }
    let yaw_left = |frame| forward(frame).z.atan2(forward(frame).x).abs() - std::f32::consts::PI;
    assert_near(yaw_left(&frames[30]) / yaw_left(&frames[0]), (-2.25_f32).exp(), 1e-3);

    let frame = walk(&mut self::rig(Settings::chase()), 4.0, &(), |t| Vec3::NEG_Z * 4.5 * t).pop().unwrap();
    assert_at(eye(&frame) + Vec3::Z * 18.0, vec3(0.0, 2.25, 3.5), 1e-3);
}

#[test]
fn the_classic_law_grows_a_boom_by_its_own_arithmetic() {
    let mut rig = rig(classic());
    rig.set_distance(0.3);
    stand(&mut rig, 0.0, &());
    rig.set_distance(2.61);
    let frames = walk(&mut rig, 3.0, &(), |_| Vec3::ZERO);
    for (frame, expected) in [(1, 0.473_25), (2, 0.633_506), (10, 1.550_675), (30, 2.387_226), (79, 2.604_72)] {
        assert_near(boom(&frames[frame - 1]), expected, 5e-6);
    }
    assert_ne!(frames[76].eye(), frames[77].eye());
    assert!(frames[78..].iter().all(|frame| frame.pose() == frames[77].pose()));
}

#[test]
fn the_classic_law_rests_on_a_wall_and_leaves_it_with_no_hold() {
    let mut rig = rig(classic());
    let frames = walk(&mut rig, 2.0, &world_of([wall_at(1.0)]), |_| Vec3::ZERO);
    frames.iter().for_each(|frame| assert_at(eye(frame), vec3(0.0, 1.71, 0.7), 1e-4));
    let held = boom(&frames[120]);
    assert_near(boom(&step(&mut rig, Vec3::ZERO, &())), held + 0.075 * (2.61 - held), 1e-5);
}

#[test]
fn the_classic_law_is_instant_when_stiff() {
    let mut rig = rig(tuned(classic(), |s| s.chase.classic_stiffness = Some(0.9998)));
    let before = stand(&mut rig, 0.0, &());
    assert_at(eye(&step(&mut rig, Vec3::X, &())), eye(&before) + Vec3::X, 1e-6);
}

#[test]
fn keys_zoom_by_a_ratio_down_to_half_a_metre() {
    let zoomed = |settings| {
        let mut rig = rig(settings);
        times(1.0, 60).map(move |_| {
            rig.keys(0.0, 0.0, 1.0);
            step(&mut rig, Vec3::ZERO, &());
            rig.distance()
        })
    };
    zoomed(classic()).zip([2.262, 1.9604, 1.699_01]).for_each(|(got, wanted)| assert_near(got, wanted, 1e-5));
    assert_near(zoomed(Settings::chase()).nth(5).unwrap(), 2.610_08 * (-0.8_f32).exp(), 1e-4);
    assert_eq!(zoomed(Settings::chase()).last(), Some(0.5));
}

#[test]
fn the_heading_tilts_with_the_ground_and_a_little_in_the_air() {
    let level = tuned(Settings::chase(), |s| (s.pitch_degrees, s.chase.turn_time) = (0.0, 0.0));
    let (sin, cos) = 30_f32.to_radians().sin_cos();
    let climbing = Subject::at(Vec3::ZERO).on_ground([0.0, cos, sin]);
    assert_near(pitch_down(&rig(level.clone()).update(DT, &climbing, WIDE, &())), -30.0, 1e-3);

    let mut rig = rig(level);
    let falling = |t: f32| Subject::at(vec3(0.0, -10.0, -5.0) * t).in_air();
    let frame = times(0.2, 60).map(|t| rig.update(DT, &falling(t), WIDE, &())).last().unwrap();
    assert_near(pitch_down(&frame), 0.2_f32.atan().to_degrees(), 1e-2);
}

#[test]
fn the_heading_can_be_a_target_or_a_direction() {
    let input = Input::new(DT, &Subject::at(Vec3::ZERO), WIDE).with_target([9.0, 1.5, 0.0]);
    let toward = tuned(Settings::chase(), |s| s.chase.heading = Heading::Target);
    assert_at(eye(&rig(toward).step(&input, &())), vec3(-2.5, 2.25, 0.0), 1e-5);
    let along =
        tuned(Settings::chase(), |s| (s.chase.heading, s.chase.direction) = (Heading::Direction, [0.0, 0.0, 3.0]));
    assert_at(eye(&rig(along).step(&input, &())), vec3(0.0, 2.25, -2.5), 1e-5);
}

#[test]
fn views_switch_at_once_and_give_back_what_was_there() {
    let mut rig = rig(Settings::chase());
    rig.look([300.0, 40.0]);
    rig.wheel(2.0);
    let before = stand(&mut rig, 0.1, &());

    rig.set_view(View::InHead);
    let frames = walk(&mut rig, 0.5, &(), |t| Vec3::X * t);
    assert!(frames[0].is_cut() && !frames[1].is_cut() && frames[30].subject_opacity() == 0.0);
    assert_at(eye(&frames[30]), vec3(0.5, 1.5, -0.18), 1e-5);

    for (view, distance) in [(View::LookDown, boom(&before)), (View::Map, 450.0)] {
        rig.set_view(view);
        let frame = step(&mut rig, Vec3::ZERO, &());
        assert_near(pitch_down(&frame), 74.5, 1e-2);
        assert_near(boom(&frame), distance, 1e-3);
    }
    rig.set_view(View::Behind);
    assert_eq!(step(&mut rig, Vec3::ZERO, &()).pose(), before.pose());
}

#[test]
fn a_pushed_pivot_does_not_build_up_in_the_eye() {
    let frame = stand(&mut rig(Settings::chase()), 3.0, &world_of([block([-9.0, -9.0, -1.0], [9.0, 9.0, -0.12])]));
    assert_at(eye(&frame), vec3(0.0, 2.2, 2.515), 1e-3);
}
