//! How a vehicle's body lies, and whether it is tumbling.

use glam::{Quat, Vec3};

use crate::Subject;
use crate::math::damping::{remaining, settle, smoothstep};
use crate::math::portable::Portable;
use crate::settings::VehicleSettings;

/// Seconds. A tumble is noticed quickly, and is believed to be over only slowly.
const ONSET_TIME: f32 = 0.03;
const RELEASE_TIME: f32 = 0.3;
/// The share of the tumbling rate from which the body is followed less.
const WARY_FROM: f32 = 0.75;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Attitude {
    nose: Vec3,
    roof: Vec3,
    /// How fast the body has been turning, as a share of the rate that makes a tumble.
    spin: f32,
}

impl Attitude {
    pub fn new(subject: &Subject) -> Self {
        let roof = subject.body_up.and_then(Vec3::try_normalize).unwrap_or(subject.up);
        Self { nose: subject.facing.normalize_or_zero(), roof, spin: 0.0 }
    }

    /// `carried` is how the subject's platform has turned.
    pub fn next(self, subject: &Subject, settings: &VehicleSettings, carried: Quat, dt: f32) -> Self {
        let next = Self { spin: self.spin, ..Self::new(subject) };
        if dt == 0.0 {
            return next;
        }
        let chord = next.nose.distance(carried * self.nose).max(next.roof.distance(carried * self.roof));
        let rate = 2.0 * (chord / 2.0).min(1.0).arcsine() / dt;
        // Capped, so that one snap of the body is not remembered for long.
        let spin = (rate / settings.tumble_degrees_per_second.to_radians()).min(2.0);
        let time = if spin > self.spin { ONSET_TIME } else { RELEASE_TIME };
        Self { spin: spin + settle((self.spin - spin) * remaining(time, dt)), ..next }
    }

    /// 1 while the body can be followed, and 0 in a spin or a tumble.
    pub fn steadiness(&self) -> f32 {
        1.0 - smoothstep((self.spin - WARY_FROM) / (1.0 - WARY_FROM))
    }

    /// The view's up. Under half of the body's, it comes back to `up` as the body turns over. Over half, it goes round.
    pub fn view_up(&self, up: Vec3, settings: &VehicleSettings) -> Vec3 {
        up.lerp(self.roof, settings.body_share).normalize_or(up)
    }
}
