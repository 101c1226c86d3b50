//! The tolerances and caps that more than one stage depends on, each with its unit and its reason.
//!
//! A number that shapes the feel of one stage stands at the top of that stage's file.

use std::ops::RangeInclusive;

use glam::Vec3;

/// Metres. A physics engine's sweep can stop 2.5 mm late.
pub(crate) const ENGINE_ERROR: f32 = 0.003;

/// Metres. Each leg of the chain is swept with a sphere this much smaller than the leg before, so that it starts free
/// at any angle. Stopping short alone gains no room on a wall that is met at a slant.
const LEG_MARGIN: f32 = 0.0015;

/// Metres. A leg ends this far before what it met.
const STOP_SHORT: f32 = 0.000_05;

/// Metres. The radius of a line of sight: wide enough not to slip through a seam.
pub(crate) const SIGHT_RADIUS: f32 = 0.01;

/// Metres or radians. Easing this near its end has arrived, so that a camera at rest is still, bit for bit.
pub(crate) const SETTLED: f32 = 1e-5;

/// The most pushes that one search for room makes.
pub(crate) const DEPENETRATION_STEPS: usize = 6;

/// Metres from the origin. Beyond this, f32 cannot place a camera at all.
pub(crate) const WORLD_LIMIT: f32 = 1e9;

/// Seconds. A longer frame is taken as this long, which is enough for everything to settle.
pub(crate) const LONGEST_FRAME: f32 = 3600.0;

/// Seconds. Times this close are the same moment, so that a sum of f32 steps does not make a cut a frame late.
pub(crate) const SAME_TIME: f64 = 1e-4;

/// Width over height. Anything else is a viewport with no area.
pub(crate) const ASPECTS: RangeInclusive<f32> = 1e-4..=1e4;

/// Finite, and small enough that its square is too.
pub(crate) fn is_in_world(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(WORLD_LIMIT)).all()
}

/// The tolerances that grow with the spacing of f32 at a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skin {
    /// What rounding a position to f32 can move it by.
    pub rounding: f32,
    pub margin: f32,
    pub stop_short: f32,
}

impl Skin {
    /// For queries within `reach` of `origin`.
    pub fn at(origin: Vec3, reach: f32) -> Self {
        let rounding = 2.0 * f32::EPSILON * (origin.abs().max_element() + reach);
        Self { rounding, margin: LEG_MARGIN + rounding, stop_short: STOP_SHORT + rounding }
    }

    /// The least that must be free beyond the corners of the near plane, by the word of a sweep.
    pub fn least(self) -> f32 {
        ENGINE_ERROR + self.rounding
    }

    /// The probe for a lens whose corners reach `lens_radius`. It leaves one margin for the eye's own moves.
    pub fn probe(self, lens_radius: f32) -> f32 {
        lens_radius + self.least() + self.margin
    }
}
