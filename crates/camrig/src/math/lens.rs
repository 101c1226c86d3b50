//! The lens, and the sphere that holds it.

use glam::{Vec2, Vec3};

/// The numbers for an engine's perspective projection. Use all three: the guarantee is for this lens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub struct Lens {
    /// The vertical field of view.
    pub fov_degrees: f32,
    /// Width over height.
    pub aspect: f32,
    /// Distance to the near plane. It is less than authored only where that does not fit.
    pub near: f32,
}

impl Lens {
    /// The vertical field of view.
    pub fn fov_radians(&self) -> f32 {
        self.fov_degrees.to_radians()
    }

    /// From the eye to a corner of the near plane.
    pub fn radius(&self) -> f32 {
        self.near * (1.0 + self.half_size().length_squared()).sqrt()
    }

    /// The field of view at which the corners reach `radius`.
    pub(crate) fn widest_within(&self, radius: f32) -> f32 {
        let spread = (radius.max(self.near) / self.near).powi(2) - 1.0;
        fov_degrees((spread / (1.0 + self.aspect * self.aspect)).sqrt())
    }

    /// Whether a point in view space is on the screen.
    pub(crate) fn shows(&self, point: Vec3) -> bool {
        point.truncate().abs().cmple(self.half_size() * -point.z).all()
    }

    /// Half the view's width and height, one metre from the eye.
    pub(crate) fn half_size(&self) -> Vec2 {
        Vec2::new(self.aspect, 1.0) * half_tan(self.fov_degrees)
    }
}

pub(crate) fn half_tan(fov_degrees: f32) -> f32 {
    (fov_degrees.to_radians() / 2.0).tan()
}

pub(crate) fn fov_degrees(half_tan: f32) -> f32 {
    (2.0 * half_tan.atan()).to_degrees().clamp(1.0, 179.0)
}
