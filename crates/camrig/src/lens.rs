//! The lens, the sphere that holds it, and framing for any screen.

use glam::{Vec2, Vec3};

use crate::settings::LensSettings;

/// The numbers for an engine's perspective projection. Use all three: the guarantee is for this lens.
#[derive(Clone, Copy, Debug, PartialEq)]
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

fn half_tan(fov_degrees: f32) -> f32 {
    (fov_degrees.to_radians() / 2.0).tan()
}

fn fov_degrees(half_tan: f32) -> f32 {
    (2.0 * half_tan.atan()).to_degrees().clamp(1.0, 179.0)
}

impl LensSettings {
    /// The field of view that shows, on a screen of this shape, what `authored_degrees` shows on the authored one.
    pub(crate) fn framed_fov_degrees(&self, authored_degrees: f32, aspect: f32) -> f32 {
        let opening = 1.0 + self.reclaim * self.lost_width(aspect);
        let opened = if opening > 1.0 { fov_degrees(half_tan(authored_degrees) * opening) } else { authored_degrees };
        let aspect = self.framing_aspect.unwrap_or(aspect);
        self.max_horizontal_fov_degrees.map_or(opened, |most| opened.min(fov_degrees(half_tan(most) / aspect)))
    }

    pub(crate) fn framed(&self, aspect: f32) -> Lens {
        Lens { fov_degrees: self.framed_fov_degrees(self.fov_degrees, aspect), aspect, near: self.near }
    }

    /// What the distance is multiplied by, to win back the width that the lens did not.
    pub(crate) fn stand_off(&self, aspect: f32) -> f32 {
        1.0 + (1.0 - self.reclaim) * self.lost_width(aspect)
    }

    fn lost_width(&self, aspect: f32) -> f32 {
        let aspect = self.framing_aspect.unwrap_or(aspect);
        self.authored_aspect.map_or(0.0, |authored| (authored / aspect - 1.0).max(0.0))
    }
}
