//! A level surface that the near plane never straddles.

use camrig::{Frame, Input, Pose, Preset, Settings, Shot, Subject};
use glam::{Vec3, vec3};

use crate::support::*;

const LEVEL: f32 = 10.0;

/// A swimmer whose pivot is this far above the surface.
fn swimming(height: f32) -> Input {
    Input::new(DT, &Subject::at([0.0, LEVEL - 1.5 + height, 0.0]), WIDE).with_water([7.0, LEVEL, -3.0])
}

#[track_caller]
fn assert_on_one_side(frame: &Frame) {
    let (lens, half) = (frame.lens(), (frame.lens().fov_radians() / 2.0).tan());
    for (x, y) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let corner = eye(frame) + rotation(frame) * vec3(x * half * lens.aspect, y * half, -1.0) * lens.near;
        assert_eq!(corner.y < LEVEL, frame.is_underwater(), "{corner}");
    }
}

#[test]
fn no_preset_straddles_the_surface_through_dives_shake_and_look() {
    for &preset in Preset::ALL {
        let mut rig = rig(Settings::new(preset));
        for (index, t) in times(12.0, 60).enumerate() {
            if index % 50 == 0 {
                rig.shake(1.0).unwrap();
            }
            rig.look([7.0, 14.0 * (1.3 * t).cos()]);
            assert_on_one_side(&rig.step(&swimming(0.8 * t.cos()), &()));
        }
    }
}

#[test]
fn the_eye_changes_side_with_the_subject_once_and_not_with_its_bob() {
    for pitch in [-30.0, 0.0, 30.0] {
        let mut rig = rig(tuned(Settings::orbit(), |s| s.pitch_degrees = pitch));
        let height = |t: f32| 0.05 + 0.12 * (6.0 * t).sin() - 1.5 * (t - 3.0).clamp(0.0, 1.0);
        let frames: Vec<_> = times(6.0, 60).map(|t| rig.step(&swimming(height(t)), &())).collect();
        frames.iter().for_each(assert_on_one_side);
        let changes: Vec<_> = (1..frames.len())
            .filter(|&index| frames[index].is_underwater() != frames[index - 1].is_underwater())
            .collect();
        assert!(changes.len() == 1 && (180..230).contains(&changes[0]), "{pitch}: {changes:?}");
        // Its one jump is over the surface, by the width of the lens.
        assert!(greatest_step(&frames, |a, b| eye(a).distance(eye(b))) < 0.45, "{pitch}");
        assert!(shows(&frames[360], frames[360].pivot().into()), "{pitch}");
    }
}

#[test]
fn a_shot_and_a_pose_between_frames_are_kept_out_of_the_surface_too() {
    let mut rig = rig(Settings::orbit());
    let frame = rig.step(&swimming(0.5), &());
    let between = rig.guard(Pose::new([0.0, LEVEL - 0.02, 4.0], frame.rotation(), 60.0), WIDE, &());
    assert_on_one_side(&between);
    assert!(between.is_underwater());

    rig.play(Shot::fixed([3.0, LEVEL - 2.0, 3.0], Vec3::Y * LEVEL).blend_in(1.0)).unwrap();
    times(1.5, 60).for_each(|_| assert_on_one_side(&rig.step(&swimming(0.5), &())));
    assert_at(eye(rig.frame().unwrap()), vec3(3.0, LEVEL - 2.0, 3.0), 1e-4);
}

#[test]
fn under_a_roof_just_over_the_water_the_near_plane_comes_in() {
    let roof = world_of([block([-50.0, LEVEL + 0.2, -50.0], [50.0, 20.0, 50.0])]);
    let mut rig = rig(Settings::orbit());
    let frame = std::iter::repeat_with(|| rig.step(&swimming(0.1), &roof)).nth(30).unwrap();
    assert_on_one_side(&frame);
    assert!(frame.status().is_safe() && !frame.is_underwater());
    assert!(eye(&frame).y + frame.lens().radius() < LEVEL + 0.2 && frame.lens().near > 0.05);
}
