//! A view's direction, measured against the subject's horizon.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use crate::math::portable::Portable;

/// Radians. Positive yaw turns left, and positive pitch looks down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Angles {
    pub yaw: f32,
    pub pitch: f32,
    pub roll: f32,
}

impl Angles {
    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch, roll: 0.0 }
    }

    /// Whole turns are taken off first, where that is exact.
    pub fn from_degrees(yaw: f32, pitch: f32) -> Self {
        // A remainder is a call into the maths library, and is seldom needed.
        let radians = |degrees: f32| if degrees.abs() < 360.0 { degrees } else { without_turns(degrees) }.to_radians();
        Self::new(radians(yaw), radians(pitch))
    }

    /// The angles that look along `direction`, unless it is straight up or down.
    pub fn along(direction: Vec3, horizon: Quat) -> Option<Self> {
        let local = horizon.inverse() * direction.try_normalize()?;
        let flat = local.x.hypotenuse(local.z);
        (flat > 1e-4).then(|| Self::new((-local.x).arctangent2(-local.z), (-local.y).arctangent2(flat)))
    }

    pub fn of(rotation: Quat, horizon: Quat) -> Self {
        let (yaw, raise, roll) = (horizon.inverse() * rotation).to_euler(glam::EulerRot::YXZ);
        Self { yaw, pitch: -raise, roll }
    }

    pub fn rotation(self, horizon: Quat) -> Quat {
        let turned = horizon * Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch);
        if self.roll == 0.0 { turned } else { turned * Quat::from_rotation_z(self.roll) }
    }

    /// The shortest turn from `earlier` to these, as yaw, pitch and roll.
    pub fn since(self, earlier: Self) -> Vec3 {
        Vec3::new(wrap(self.yaw - earlier.yaw), wrap(self.pitch - earlier.pitch), wrap(self.roll - earlier.roll))
    }

    pub fn turned(self, turn: Vec3) -> Self {
        Self { yaw: self.yaw + turn.x, pitch: self.pitch + turn.y, roll: self.roll + turn.z }
    }
}

#[cold]
#[inline(never)]
fn without_turns(degrees: f32) -> f32 {
    degrees % 360.0
}

/// The same angle, within half a turn of 0.
#[inline]
pub(crate) fn wrap(radians: f32) -> f32 {
    #[cold]
    #[inline(never)]
    fn wrapped(radians: f32) -> f32 {
        (radians + PI).rem_euclid(TAU) - PI
    }
    if radians.abs() <= PI { radians } else { wrapped(radians) }
}

/// `radians`, give or take whole turns, as near as can be to `near` or else to 0.
pub(crate) fn nearest_turn(radians: f32, near: Option<f32>) -> f32 {
    let near = near.unwrap_or(0.0);
    near + wrap(radians - near)
}
