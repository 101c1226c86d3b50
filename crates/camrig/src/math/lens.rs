//! The lens, and the sphere that holds it.

use glam::{Vec2, Vec3};

use crate::math::portable::Portable;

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
    #[inline]
    pub fn radius(&self) -> f32 {
        self.near * (1.0 + self.half_size().length_squared()).sqrt()
    }

    /// The field of view at which the corners reach `radius`.
    pub(crate) fn widest_within(&self, radius: f32) -> f32 {
        let spread = (radius.max(self.near) / self.near).powi(2) - 1.0;
        fov_degrees((spread / (1.0 + self.aspect * self.aspect)).sqrt())
    }

    #[cfg(feature = "save")]
    pub(crate) fn is_finite(&self) -> bool {
        (self.fov_degrees + self.aspect + self.near).is_finite()
    }

    /// Whether a point in view space is on the screen.
    pub(crate) fn shows(&self, point: Vec3) -> bool {
        point.truncate().abs().cmple(self.half_size() * -point.z).all()
    }

    /// Half the view's width and height, one metre from the eye.
    #[inline]
    pub(crate) fn half_size(&self) -> Vec2 {
        Vec2::new(self.aspect, 1.0) * half_tan(self.fov_degrees)
    }
}

/// Every stage asks for this, so it is Lambert's continued fraction, which costs far less than `tan`, and is as exact.
#[inline]
pub(crate) fn half_tan(fov_degrees: f32) -> f32 {
    let half = f64::from(fov_degrees) / 2.0;
    let x = if half <= 45.0 { half } else { 90.0 - half }.to_radians();
    let square = x * x;
    let over = x * (135_135.0 - square * (17_325.0 - square * (378.0 - square)));
    let under = 135_135.0 - square * (62_370.0 - square * (3_150.0 - square * 28.0));
    (if half <= 45.0 { over / under } else { under / over }) as f32
}

pub(crate) fn fov_degrees(half_tan: f32) -> f32 {
    (2.0 * half_tan.arctangent()).to_degrees().clamp(1.0, 179.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn half_tan_is_the_tangent_of_half_of_any_field_of_view() {
        for tenths in 1..1800_u16 {
            let degrees = f32::from(tenths) / 10.0;
            let [cos, sin] = glam::DVec2::from_angle(f64::from(degrees).to_radians() / 2.0).to_array();
            assert!((f64::from(super::half_tan(degrees)) * cos / sin - 1.0).abs() < 1e-7, "{degrees}");
        }
    }
}
