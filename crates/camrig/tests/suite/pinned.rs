//! A hash of each preset's frames on one walk, so that no change of behaviour goes unnoticed.
//!
//! Change a hash only in a commit that means to change behaviour, and say so in its message. The bits depend on the
//! platform's sine and cosine, so they are pinned on one platform.
#![cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]

use camrig::{Frame, Input, Preset, Settings, Shot, Subject};
use glam::vec3;

use crate::support::*;

const PINNED: &[(&str, u64)] = &[
    ("orbit", 0xe7eae0e74770c25e),
    ("chase", 0xfed8a1248c579122),
    ("shoulder", 0x9abe9ab3c1f4d630),
    ("sidescroll", 0xed7b19b4a96bcf7d),
    ("lock-on", 0x0b645163e4232454),
    ("first-person", 0xd75d15dd92699538),
    ("vehicle", 0xe36ed6ead72f0a2b),
    ("top-down", 0x11f976da51c33174),
    ("fixed", 0x7739be409f1f6996),
    ("rail", 0x8831865eb194bc4a),
    ("free", 0x07bc300a77671400),
    ("adventure", 0xeede538543496609),
    ("classic", 0x18512405eb0764a0),
];

/// Past poles, along a wall, round a corner and under a beam, with look input, kicks and a shot.
fn frames(settings: Settings) -> Vec<Frame> {
    let poles = (1..5).map(|i| block([2.0 * i as f32, 0.0, 1.9], [2.0 * i as f32 + 0.1, 4.0, 2.0]));
    let world = world_of(poles.chain([
        block([-20.0, -1.0, -20.0], [60.0, 0.0, 20.0]),
        block([12.0, 0.0, 1.6], [20.0, 4.0, 6.0]),
        block([24.0, 2.1, -6.0], [24.4, 4.0, 6.0]),
        block([28.0, 0.0, -2.0], [40.0, 4.0, -1.3]),
    ]));
    let mut rig = rig(settings);
    let frames = times(12.0, 60).enumerate().map(|(index, t)| {
        match index {
            150..330 => rig.look([-6.0, 1.0]),
            360 => rig.wheel(1.0),
            420 => rig.shake(0.8).unwrap(),
            540 => drop(rig.play(Shot::fixed([34.0, 3.0, 4.0], [30.0, 1.0, 0.0]).blend_in(0.6).hold(0.5)).unwrap()),
            _ => {}
        }
        let feet = vec3(3.0 * t.min(11.0), 0.2 * (t - 7.0).clamp(0.0, 1.0), 0.8 * (1.3 * t.min(11.0)).sin());
        let subject = Subject::at(feet).facing(-0.25 * t.min(6.0));
        rig.step(&Input::new(DT, &subject, WIDE).with_target([45.0, 1.2, -0.5]), &world)
    });
    frames.collect()
}

/// FNV-1a, over all that is drawn with.
fn hash(frames: &[Frame]) -> u64 {
    let numbers = frames.iter().flat_map(|frame| {
        let rest = [frame.lens().fov_degrees, frame.lens().near, frame.subject_opacity(), frame.is_cut().into()];
        frame.eye().into_iter().chain(frame.rotation()).chain(rest)
    });
    let bytes = numbers.flat_map(f32::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

#[test]
fn every_preset_gives_its_pinned_frames() {
    let classic = tuned(Settings::chase(), |s| s.chase.classic_stiffness = Some(0.45));
    let cameras =
        Preset::ALL.iter().map(|&preset| (preset.name(), Settings::new(preset))).chain([("classic", classic)]);
    let hashes: Vec<_> = cameras.map(|(name, settings)| (name, hash(&frames(settings)))).collect();
    let table: String = hashes.iter().map(|(name, hash)| format!("    ({name:?}, {hash:#018x}),\n")).collect();
    assert!(hashes == PINNED, "the frames have changed. If that is meant, pin these:\n{table}");
}
