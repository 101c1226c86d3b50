//! Framing for a screen of any shape, and a subject of any size.

use camrig::director::{Mark, span_of};
use camrig::{Frame, Input, Kick, Preset, Settings, Shot, Subject};
use glam::{Vec3, vec3};

use crate::support::*;

/// Aspect, field of view, and distance as a share of the authored one.
const TABLE: [(f32, f32, f32); 6] = [
    (16.0 / 9.0, 58.0, 1.0),
    (1.0, 58.0, 1.0),
    (3.0 / 4.0, 58.0, 1.0),
    (2.0 / 3.0, 61.2865, 1.05625),
    (9.0 / 16.0, 66.5243, 1.15),
    (9.0 / 21.0, 76.1192, 1.3375),
];

fn portrait() -> Settings {
    tuned(Settings::orbit(), |settings| (settings.lens.fov_degrees, settings.lens.authored_aspect) = (58.0, Some(0.75)))
}

fn first_frame(settings: Settings, aspect: f32) -> Frame {
    rig(settings).update(DT, &Subject::at(Vec3::ZERO), aspect, &())
}

#[test]
fn a_taller_screen_opens_the_lens_and_stands_off() {
    for (aspect, fov_degrees, distance) in TABLE {
        let frame = first_frame(portrait(), aspect);
        assert_near(frame.lens().fov_degrees, fov_degrees, 1e-4);
        assert_near(boom(&frame) / 4.0, distance, 1e-5);
    }
}

#[test]
fn a_shot_is_framed_by_the_same_table() {
    for (aspect, fov_degrees, distance) in TABLE {
        let mut rig = rig(tuned(portrait(), |settings| settings.lens.fov_degrees = 90.0));
        rig.play(Shot::fixed([10.0, 5.0, 0.0], [0.0, 5.0, 0.0]).fov_degrees(58.0)).unwrap();
        let frame = rig.update(DT, &Subject::at(Vec3::ZERO), aspect, &());
        assert_near(frame.lens().fov_degrees, fov_degrees, 1e-4);
        assert_at(eye(&frame), vec3(10.0 * distance, 5.0, 0.0), 1e-4);
    }
}

#[test]
fn a_shot_does_not_stand_off_out_of_its_room() {
    let mut rig = rig(portrait());
    rig.play(Shot::fixed([0.0, 2.0, 9.5], [0.0, 2.0, 0.0])).unwrap();
    let frame = rig.update(DT, &Subject::at(Vec3::ZERO), 9.0 / 21.0, &world_of([wall_at(10.0)]));
    assert!((9.5..9.9).contains(&eye(&frame).z), "{}", eye(&frame));
}

#[test]
fn the_aspect_is_read_on_every_frame() {
    let mut rig = rig(portrait());
    stand(&mut rig, 1.0, &());
    let mut turned = std::iter::repeat_with(|| rig.update(DT, &Subject::at(Vec3::ZERO), 9.0 / 16.0, &()));
    assert_near(turned.next().unwrap().lens().fov_degrees, 66.5243, 1e-4);
    assert_near(boom(&turned.nth(600).unwrap()), 4.6, 1e-3);
}

#[test]
fn a_lens_that_names_no_aspect_is_left_alone() {
    let frame = first_frame(Settings::orbit(), 9.0 / 21.0);
    assert_eq!((frame.lens().fov_degrees, boom(&frame)), (60.0, 4.0));
}

#[test]
fn a_tool_can_frame_for_another_screen() {
    let frame = first_frame(tuned(portrait(), |settings| settings.lens.framing_aspect = Some(9.0 / 16.0)), WIDE);
    assert_near(frame.lens().fov_degrees, 66.5243, 1e-4);
    assert_near(boom(&frame), 4.6, 1e-4);
    assert_eq!(frame.lens().aspect, WIDE);
}

#[test]
fn a_cap_narrows_only_a_very_wide_screen() {
    let capped = || tuned(Settings::orbit(), |settings| settings.lens.max_horizontal_fov_degrees = Some(100.0));
    assert_eq!(first_frame(capped(), WIDE).lens().fov_degrees, 60.0);
    let lens = first_frame(capped(), 32.0 / 9.0).lens();
    assert_near(2.0 * ((lens.fov_radians() / 2.0).tan() * lens.aspect).atan().to_degrees(), 100.0, 1e-3);
}

#[test]
fn a_subject_ten_times_the_size_is_framed_the_same() {
    for &preset in Preset::ALL {
        let play = |size: f32| {
            let mut settings = tuned(Settings::new(preset), |settings| settings.authored_span = Some(1.8));
            // These are places in the world, which is ten times the size too.
            let places = settings.rail.points.iter_mut().chain([&mut settings.fixed.eye]);
            places.flatten().for_each(|number| *number *= size);
            let mut rig = rig(settings);
            rig.kick(Kick::shake(1.0).delay(0.5)).unwrap();
            rig.kick(Kick::distance(1.0).delay(1.0)).unwrap();
            rig.play(Shot::tracking(Mark::subject([2.0, 0.5, -3.0]), Mark::PIVOT).delay(2.0).blend_in(1.0)).unwrap();
            let frame_at = |t: f32| {
                let subject = Subject::at(vec3(t.sin(), 0.0, -2.0 * t) * size).facing(0.3 * t).with_span(1.8 * size);
                rig.step(&Input::new(DT, &subject, WIDE).with_target(vec3(4.0, 1.0, -12.0) * size), &())
            };
            times(4.0, 60).map(frame_at).collect::<Vec<_>>()
        };
        for (small, large) in play(1.0).iter().zip(&play(10.0)) {
            assert!((eye(large) / 10.0).distance(eye(small)) < 1e-3, "{preset}: {} {}", eye(small), eye(large));
            assert!(turn(small, large) < 0.02, "{preset}: {}", turn(small, large));
            assert_near(large.subject_opacity(), small.subject_opacity(), 1e-3);
        }
    }
}

#[test]
fn a_large_subject_fades_and_keeps_off_walls_in_proportion() {
    let rest = |size: f32| {
        let mut rig = rig(tuned(Settings::chase(), |settings| settings.authored_span = Some(1.8)));
        let (subject, world) = (Subject::at(Vec3::ZERO).with_span(1.8 * size), world_of([wall_at(0.62 * size)]));
        std::iter::repeat_with(|| rig.update(DT, &subject, WIDE, &world)).nth(120).unwrap()
    };
    let (small, large) = (rest(1.0), rest(10.0));
    assert_at(eye(&large) / 10.0, eye(&small), 0.005);
    assert!((0.2..0.8).contains(&small.subject_opacity()), "{}", small.subject_opacity());
    assert_near(large.subject_opacity(), small.subject_opacity(), 0.02);
}

#[test]
fn a_span_is_the_longest_side_of_a_model() {
    assert_eq!(span_of([[0.0, 0.0, -3.0], [1.0, 2.0, 4.0], [f32::NAN, 0.0, 90.0]]), Some(7.0));
    assert_eq!(span_of([[1.0; 3]]), None);
    assert_eq!(span_of([[0.0; 3]; 0]), None);
}
