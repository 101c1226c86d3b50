//! How the eye moves without being asked to: the speed behind `unrest`, and the acceleration behind `jolt`.

use glam::{DQuat, DVec3};

use crate::internal::timeline::Cue;

/// Every frame rate is resampled at this one, so that all score alike.
const HZ: f64 = 60.0;
/// The binomial kernel of nine, which smooths over about 24 ms each way.
const KERNEL: [f64; 9] = [1.0, 8.0, 28.0, 56.0, 70.0, 56.0, 28.0, 8.0, 1.0];

/// The eye less the pivot at a time, with the player's own turn and zoom taken out.
#[derive(Clone, Copy)]
pub struct Offset {
    t: f64,
    value: DVec3,
}

impl Offset {
    /// `scale` is the subject's. With `follows_orbit`, the camera is meant to go where an `orbit` track says.
    pub fn new(cue: &Cue, boom: DVec3, scale: f64, follows_orbit: bool) -> Self {
        let value = match cue.orbit {
            Some(orbit) if follows_orbit => {
                let view = DQuat::from_rotation_arc(DVec3::Y, cue.up) * orbit.rotation();
                view.inverse() * boom - DVec3::Z * (orbit.distance * scale)
            }
            _ => boom,
        };
        Self { t: cue.t, value }
    }
}

pub struct Motion {
    pub speed: f64,
    pub acceleration: f64,
}

/// The motion at each of a stretch of frames that has no cut in it.
pub fn of_stretch(offsets: &[Offset]) -> impl Iterator<Item = Motion> {
    offsets.iter().map(|frame| {
        let start = offsets[0].t;
        let ticks = (frame.t - start) * HZ;
        // The differences at the ticks on either side need four smoothed values, and those need twelve samples.
        let samples: [DVec3; 12] = std::array::from_fn(|n| at(offsets, start + (ticks.floor() + n as f64 - 5.0) / HZ));
        let smoothed: [DVec3; 4] = std::array::from_fn(|n| smooth(&samples[n..]));
        let [before, after] = [0, 1].map(|n| differences(smoothed[n], smoothed[n + 1], smoothed[n + 2]));
        let between = |from: f64, to: f64| from + (to - from) * ticks.fract();
        Motion {
            speed: between(before.speed, after.speed),
            acceleration: between(before.acceleration, after.acceleration),
        }
    })
}

/// The ends are held.
fn at(offsets: &[Offset], t: f64) -> DVec3 {
    let reached = offsets.partition_point(|offset| offset.t <= t);
    let last = offsets[reached.saturating_sub(1)];
    match offsets.get(reached) {
        Some(next) if reached > 0 => last.value + (next.value - last.value) * ((t - last.t) / (next.t - last.t)),
        _ => last.value,
    }
}

fn smooth(samples: &[DVec3]) -> DVec3 {
    KERNEL.iter().zip(samples).map(|(weight, sample)| weight * sample).sum::<DVec3>() / KERNEL.iter().sum::<f64>()
}

fn differences(before: DVec3, now: DVec3, after: DVec3) -> Motion {
    Motion { speed: after.distance(before) * HZ / 2.0, acceleration: (after - 2.0 * now + before).length() * HZ * HZ }
}
