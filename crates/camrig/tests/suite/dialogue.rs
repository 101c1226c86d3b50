//! Shots of actors: tracking, composing, keeping in sight, two-shots and shoulders, and the focus.

use camrig::director::Mark;
use camrig::settings::ComposeSettings;
use camrig::{Actor, Frame, Rig, Settings, Shot, Subject, World};
use glam::{Vec2, Vec3, vec2, vec3};

use crate::support::*;

const HERO: Mark = Mark::PIVOT;

fn smith() -> Mark {
    Mark::actor("smith")
}

fn playing(shots: impl IntoIterator<Item = Shot>) -> Rig {
    let mut rig = rig(Settings::orbit());
    rig.play_sequence(shots).unwrap();
    rig
}

/// Each frame, with where the hero's pivot and the smith's head are.
fn act(
    rig: &mut Rig,
    seconds: f32,
    hz: u32,
    world: &dyn World,
    at: impl Fn(f32) -> [Vec3; 2],
) -> Vec<(Frame, [Vec3; 2])> {
    let frames = times(seconds, hz).map(|t| {
        let [hero, smith] = at(t);
        rig.set_actors([Actor::new(smith, 0.3).id("smith")]).unwrap();
        (rig.update(1.0 / hz as f32, &Subject::at(hero - PIVOT), WIDE, world), [hero, smith])
    });
    frames.collect()
}

/// Above 0 on the side from which the hero is on the left.
fn side(frame: &Frame, [hero, smith]: [Vec3; 2]) -> f32 {
    (eye(frame) - hero).dot((smith - hero).cross(Vec3::Y).normalize())
}

/// They stroll, and the smith walks right round the hero.
fn strolling(t: f32) -> [Vec3; 2] {
    let hero = PIVOT + vec3(0.5 * t, 0.0, -0.8 * t);
    [
        hero,
        hero + vec3((0.8 * t).cos(), 0.0, (0.8 * t).sin()) * (2.0 + 0.6 * t.sin())
            + Vec3::Y * (0.1 + 0.03 * (9.0 * t).sin()),
    ]
}

fn miss(frame: &Frame, point: Vec3, place: Vec2) -> f32 {
    on_screen(frame, point).unwrap().distance(place)
}

#[test]
fn a_two_shot_keeps_its_places_and_its_side_while_the_actors_walk() {
    for hz in [30, 60, 240] {
        for places in [[vec2(-0.33, 0.2), vec2(0.33, 0.25)], [vec2(0.5, 0.0), vec2(-0.1, 0.3)]] {
            let mut rig = playing([Shot::two_shot(HERO, smith()).places(places[0], places[1])]);
            let frames = act(&mut rig, 8.0, hz, &(), strolling);
            for (frame, both) in &frames {
                assert!(miss(frame, both[0], places[0]).max(miss(frame, both[1], places[1])) < 1e-3);
                assert!(side(frame, *both) * (places[1].x - places[0].x).signum() > 0.3);
                assert!((rotation(frame) * Vec3::X).y.abs() < 0.1, "it rolls by {}", (rotation(frame) * Vec3::X).y);
            }
            assert!(frames[1..].iter().all(|(frame, _)| !frame.is_cut()));
        }
    }
}

#[test]
fn a_two_shot_with_no_places_is_level_and_shows_both_whole() {
    for (apart, height, radius) in [(0.8, 1.5, 0.3), (2.0, 0.9, 0.9), (6.0, 4.0, 2.0), (0.0, 1.5, 0.3)] {
        let (mut rig, center) = (playing([Shot::two_shot(HERO, smith())]), vec3(apart, height, 0.0));
        rig.set_actors([Actor::new(center, radius).id("smith")]).unwrap();
        let frame = stand(&mut rig, 0.1, &());
        assert!(frame.status().is_safe() && (rotation(&frame) * Vec3::X).y.abs() < 1e-5);
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
            assert!(shows(&frame, center + way * radius) && shows(&frame, PIVOT + way * 0.3), "{apart} m apart");
        }
    }
}

#[test]
fn a_two_shot_goes_round_to_avoid_a_wall_and_keeps_its_places() {
    let places = [vec2(-0.4, 0.1), vec2(0.4, 0.1)];
    let world = world_of([block([4.0, 0.0, 2.2], [60.0, 5.0, 3.0])]);
    let mut rig = playing([Shot::two_shot(HERO, smith()).places(places[0], places[1])]);
    // The open view is from 3.8 m off the line, behind the wall that they then walk along.
    let frames = act(&mut rig, 14.0, 60, &world, |t| [0.0, 2.0].map(|x| PIVOT + Vec3::X * (x - 3.0 + t)));
    assert!(eye(&frames[0].0).z > 3.5 && eye(&frames[840].0).z < 2.0);
    for (index, (frame, both)) in frames.iter().enumerate() {
        assert!(miss(frame, both[0], places[0]).max(miss(frame, both[1], places[1])) < 0.01, "frame {index}");
        assert!(side(frame, *both) > 0.3 && frame.is_cut() == (index == 0), "frame {index}");
    }
}

#[test]
fn a_dialogue_keeps_to_the_side_that_has_room() {
    let both = [PIVOT, PIVOT + Vec3::X * 2.0];
    for (world, wanted) in [(world_of([]), 1.0), (world_of([wall_at(0.7)]), -1.0)] {
        let lines =
            [Shot::two_shot(HERO, smith()), Shot::over_shoulder(HERO, smith()), Shot::over_shoulder(smith(), HERO)];
        let frames = act(&mut playing(lines.map(|shot| shot.hold(1.0))), 2.9, 60, &world, |_| both);
        assert_eq!(frames.iter().filter(|(frame, _)| frame.is_cut()).count(), 3);
        for (frame, _) in &frames {
            let [hero, smith] = both.map(|head| on_screen(frame, head).unwrap());
            assert!(side(frame, both) * wanted > 0.3 && (smith.x - hero.x) * wanted > 0.4);
            assert!(both.iter().all(|&head| shows(frame, head + Vec3::Y * 0.3)), "a head is cropped");
        }
        assert!(eye(&frames[90].0).x < 0.0 && eye(&frames[150].0).x > 2.0);
    }
}

#[test]
fn a_shot_tracks_an_actor_and_stays_where_it_was_last_given() {
    let mut rig = playing([Shot::tracking([0.0, 6.0, 9.0], smith())]);
    let frames = act(&mut rig, 2.0, 60, &(), strolling);
    assert!(frames.iter().all(|(frame, [_, smith])| miss(frame, *smith, Vec2::ZERO) < 1e-4));
    rig.set_actors([]).unwrap();
    let [hero, smith] = strolling(2.0);
    assert!(miss(&step(&mut rig, hero - PIVOT + Vec3::X, &()), smith, Vec2::ZERO) < 1e-4);
}

#[test]
fn a_shot_and_a_fixed_camera_compose_by_turning() {
    let mut compose = ComposeSettings::default();
    (compose.position, compose.dead_zone) = ([-0.33, 0.0], [0.2, 0.2]);
    let fixed = rig(tuned(Settings::fixed([0.0, 2.0, 8.0]), |settings| settings.compose = compose.clone()));
    for mut rig in [playing([Shot::tracking([0.0, 2.0, 8.0], HERO).compose(compose)]), fixed] {
        let swaying = walk(&mut rig, 2.0, &(), |t| Vec3::X * 0.5 * (3.0 * t).sin());
        assert!(miss(&swaying[0], PIVOT, vec2(-0.33, 0.0)) < 1e-3 && greatest_step(&swaying, turn) < 1e-3);
        let off = walk(&mut rig, 2.0, &(), |t| Vec3::X * 4.0 * t).pop().unwrap();
        assert_near(on_screen(&off, PIVOT + Vec3::X * 8.0).unwrap().x, -0.13, 0.01);
        assert_at(eye(&off), vec3(0.0, 2.0, 8.0), 1e-5);
    }
}

#[test]
fn a_side_shot_can_keep_its_subject_in_sight_and_lets_poles_pass() {
    let poles = (1..4).map(|i| block([2.0, 0.0, -4.0 * i as f32], [2.2, 4.0, 0.2 - 4.0 * i as f32]));
    let world = world_of(poles.chain([block([2.0, 0.0, -40.0], [2.4, 4.0, -20.0])]));
    let side = Shot::tracking(Mark::subject([5.0, 0.0, 0.0]), HERO);
    let frames = walk(&mut playing([side.clone().keep_in_sight()]), 16.0, &world, |t| Vec3::NEG_Z * 4.0 * t);
    assert!(frames[1..].iter().all(|frame| !frame.is_cut()));
    assert!(frames[..240].iter().all(|frame| (eye(frame).x - 5.0).abs() < 0.2), "a pole drew it in");
    assert!(frames[303..600].iter().all(|frame| (1.5..2.0).contains(&eye(frame).x)));
    assert_near(eye(&frames[960]).x, 5.0, 0.01);

    let from_the_start = |shot: Shot| eye(&step(&mut playing([shot]), Vec3::NEG_Z * 30.0, &world)).x;
    assert!(from_the_start(side.clone()) == 5.0 && from_the_start(side.keep_in_sight()) < 2.0);
}

#[test]
fn the_focus_is_on_the_pivot_and_is_pulled_to_what_a_shot_looks_at() {
    assert_eq!(stand(&mut rig(Settings::first_person()), 0.0, &()).focus_distance(), None);
    assert_near(stand(&mut rig(Settings::shoulder()), 0.0, &()).focus_distance().unwrap(), 2.0, 1e-4);
    let mut rig = playing([Shot::fixed([0.0, 1.5, 4.0], [0.0, 1.5, -16.0]).delay(0.5).blend_in(1.0)]);
    let frames = walk(&mut rig, 2.0, &(), |_| Vec3::ZERO);
    for (index, distance) in [(0, 4.0), (59, 12.0), (120, 20.0)] {
        assert_near(frames[index].focus_distance().unwrap(), distance, 1e-3);
    }
}

#[test]
fn a_shot_of_two_that_makes_no_sense_is_refused() {
    let two = || Shot::two_shot(HERO, smith());
    let cases = [
        (Shot::two_shot(HERO, HERO), "two_shot"),
        (Shot::over_shoulder([f32::NAN; 3], HERO), "over_shoulder"),
        (two().places([0.2, 0.0], [0.2, 0.5]), "places"),
        (two().places([f32::NAN, 0.0], [0.2, 0.5]), "places"),
        (two().looking_at(HERO), "look_at"),
        (two().compose(ComposeSettings::default()), "compose"),
        (Shot::fixed([0.0; 3], PIVOT).places([-0.3, 0.0], [0.3, 0.0]), "places"),
    ];
    cases.into_iter().for_each(|(shot, field)| assert_eq!(shot.validate().unwrap_err().field(), field));
}
