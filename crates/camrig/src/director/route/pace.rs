//! How fast the eye goes when it is off its course.

use glam::Vec3;

use crate::ProbeKind;
use crate::math::portable::Portable;
use crate::math::tolerance::SETTLED;
use crate::world::scene::{Scene, Spot};

/// Metres a second. A way that would be faster than this, on average, outlasts its blend.
const TOP_SPEED: f32 = 30.0;
/// Seconds. No way is flown in less.
const LEAST_TIME: f32 = 0.25;
/// A second. How quickly the eye falls in with a new way.
const MOMENTUM_RATE: f32 = 10.0;

/// The share of a blend that is left: the blend's own, unless that would be a whip.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Pace {
    pub left: f32,
    first: f32,
    age: f32,
    least_time: f32,
}

impl Pace {
    pub fn new(left: f32, length: f32) -> Self {
        let left = left.max(1e-4);
        Self { left, first: left, age: 0.0, least_time: (length / TOP_SPEED).max(LEAST_TIME) }
    }

    /// The share of the way ahead that is still ahead after this frame.
    pub fn advance(&mut self, progress: f32, dt: f32) -> f32 {
        self.age += dt;
        let floor = self.first * (1.0 - self.age / self.least_time).max(0.0).powi(2);
        let before = self.left;
        self.left = (1.0 - progress).max(floor).min(before);
        if before > 0.0 { self.left / before } else { 0.0 }
    }
}

/// The eye's momentum: an offset that takes up the change of velocity when it changes its way, and then dies out.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Momentum {
    offset: Vec3,
    speed: Vec3,
    /// The route's, once it has moved.
    velocity: Option<Vec3>,
    seam: bool,
}

impl Momentum {
    pub fn expect_seam(&mut self) {
        self.seam = true;
    }

    pub fn release(&mut self) {
        (self.offset, self.speed) = (Vec3::ZERO, Vec3::ZERO);
    }

    /// `kept` scales it along with the way ahead, so that none is left on arrival.
    pub fn follow(&mut self, moved: Vec3, dt: f32, kept: f32) {
        if dt == 0.0 {
            return;
        }
        let velocity = moved / dt;
        if let (Some(before), true) = (self.velocity.replace(velocity), std::mem::take(&mut self.seam)) {
            self.speed += before - velocity;
        }
        let (decay, drive) =
            (kept * (-MOMENTUM_RATE * dt).exponential(), (self.speed + self.offset * MOMENTUM_RATE) * dt);
        (self.offset, self.speed) = ((self.offset + drive) * decay, (self.speed - drive * MOMENTUM_RATE) * decay);
    }

    pub fn apply(&mut self, scene: &mut Scene<'_>, on_route: Spot, radius: f32) -> Spot {
        if self.offset.length_squared() < SETTLED * SETTLED {
            return on_route;
        }
        let eye = scene.slide(ProbeKind::Travel, on_route, self.offset, radius);
        self.offset = eye.at - on_route.at;
        eye
    }
}
