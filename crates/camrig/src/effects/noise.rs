//! Smooth, seeded noise that depends on the time alone.

use std::f64::consts::TAU;

use glam::Vec3;

use crate::math::portable::Portable;

/// A number from 0 up to 1 that looks random, and is the same for the same `key`. The mixing is SplitMix64's.
pub(crate) fn unit(key: u64) -> f32 {
    let mut bits = key.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 40) as f32 / (1u32 << 24) as f32
}

/// Three unrelated signals from −1 to 1, which swing about once a cycle. Each `stream` gives another three.
///
/// They are sums of waves, which unlike lattice noise are never quiet for long: every kick is felt.
pub(super) fn wobble(seed: u32, stream: u8, cycles: f64) -> Vec3 {
    const WAVES: [(f64, f32); 3] = [(1.0, 0.6), (0.57, 0.25), (1.63, 0.15)];
    Vec3::from_array([0, 1, 2].map(|axis: u64| {
        let key = u64::from(seed) << 32 | u64::from(stream) << 16 | axis << 8;
        let detune = 0.8 + 0.4 * f64::from(unit(key));
        let wave = |(index, (pitch, size)): (u64, (f64, f32))| {
            let phase = (cycles * pitch * detune + f64::from(unit(key + index))).fract();
            size * ((TAU * phase) as f32).sine()
        };
        (1..).zip(WAVES).map(wave).sum()
    }))
}
