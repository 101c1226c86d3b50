//! What a game asks for when something happens.

use glam::{Vec2, Vec3};

use crate::Error;
use crate::error::{check_point, check_range, check_seconds};
use crate::math::damping::smoothstep;
use crate::math::tolerance::WORLD_LIMIT;

/// A impulse to the camera, for [`Rig::kick`](crate::Rig::kick). It rises quickly to its size, and dies away by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
pub struct Kick {
    pub(super) kind: Kind,
    size: f32,
    /// A place, and how far it is felt.
    pub(super) source: Option<(Vec3, f32)>,
    pub(super) delay: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) enum Kind {
    Shake,
    Recoil(Vec2),
    Fov,
    Distance,
}

impl Kick {
    /// Shakes the view: 0.05 is a tap, and 1 a crash.
    pub fn shake(strength: f32) -> Self {
        Self::new(Kind::Shake, strength)
    }

    /// Throws the view by `degrees` toward a direction on the screen, `[right, up]`. Only this kick turns the
    /// [aim ray](crate::Frame::aim_ray).
    pub fn recoil(direction: impl Into<[f32; 2]>, degrees: f32) -> Self {
        Self::new(Kind::Recoil(direction.into().into()), degrees)
    }

    /// Widens the field of view, or narrows it if negative.
    pub fn fov(degrees: f32) -> Self {
        Self::new(Kind::Fov, degrees)
    }

    /// Pulls the eye back, as far as there is room, or pushes it in if negative.
    pub fn distance(metres: f32) -> Self {
        Self::new(Kind::Distance, metres)
    }

    fn new(kind: Kind, size: f32) -> Self {
        Self { kind, size, source: None, delay: 0.0 }
    }

    /// Makes it come from a place. It is whole for an eye there, and fades smoothly to nothing `reach` metres away.
    pub fn at(self, place: impl Into<[f32; 3]>, reach: f32) -> Self {
        Self { source: Some((place.into().into(), reach)), ..self }
    }

    /// Makes it strike this much later, in game time.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    /// Checks it, as [`Rig::kick`](crate::Rig::kick) does.
    ///
    /// # Errors
    /// Names the first number that is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        let (field, least) = match self.kind {
            Kind::Shake => ("strength", 0.0),
            Kind::Recoil(_) | Kind::Fov => ("degrees", -WORLD_LIMIT),
            Kind::Distance => ("metres", -WORLD_LIMIT),
        };
        check_range(field, self.size, least, WORLD_LIMIT)?;
        if let Kind::Recoil(direction) = self.kind
            && direction.try_normalize().is_none()
        {
            return Err(Error::new("direction", format!("must be finite and not zero, not {direction}")));
        }
        if let Some((place, reach)) = self.source {
            check_point("place", place)?;
            check_range("reach", reach, 1e-3, WORLD_LIMIT)?;
        }
        check_seconds("delay", self.delay)
    }

    /// `eye` is relative to `origin`.
    pub(super) fn size_at(&self, origin: Vec3, eye: Vec3) -> f32 {
        self.size * self.source.map_or(1.0, |(place, reach)| smoothstep(1.0 - (place - origin).distance(eye) / reach))
    }
}
