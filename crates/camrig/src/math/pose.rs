//! Where a camera is, and which way it looks.

use glam::{Mat3, Quat, Vec3};

use crate::math::tolerance::is_in_world;

/// A camera's place, rotation and field of view. It looks down its own −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub struct Pose {
    /// In world space.
    pub eye: [f32; 3],
    /// A unit quaternion, `[x, y, z, w]`.
    pub rotation: [f32; 4],
    /// The vertical field of view.
    pub fov_degrees: f32,
}

impl Pose {
    /// A pose from its parts.
    pub fn new(eye: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>, fov_degrees: f32) -> Self {
        Self { eye: eye.into(), rotation: rotation.into(), fov_degrees }
    }

    /// The way that it looks.
    pub fn forward(&self) -> [f32; 3] {
        (Quat::from_array(self.rotation) * Vec3::NEG_Z).into()
    }

    pub(crate) fn is_sound(&self) -> bool {
        is_in_world(self.eye.into())
            && (1e-6..1e6).contains(&Quat::from_array(self.rotation).length_squared())
            && self.fov_degrees > 0.0
            && self.fov_degrees < 180.0
    }
}

/// The level rotation that looks along `direction`. Where that gives no heading, it keeps the one of `fallback`.
pub(crate) fn look_along(direction: Vec3, up: Vec3, fallback: Quat) -> Quat {
    let Some(back) = (-direction).try_normalize() else { return fallback };
    let across = up.cross(back);
    let right = if across.length_squared() > 1e-10 { across } else { fallback * Vec3::X };
    let right = right.reject_from_normalized(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)).normalize()
}

/// The shortest turn from +Y to `up`.
pub(crate) fn horizon(up: [f32; 3]) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, Vec3::from(up).normalize_or(Vec3::Y))
}
