//! Looking at a point with a level horizon, even as it passes straight below.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::pose::look_along;
use crate::math::portable::Portable;

/// A view held level would spin half a turn in one frame as its mark passes below, so this rights itself at a pace.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct LevelLook(Option<Quat>);

impl LevelLook {
    /// `fallback` gives the heading if the first look is straight up or down.
    pub fn follow(&mut self, direction: Vec3, up: Vec3, fallback: Quat, dt: f32) -> Quat {
        let mut level = look_along(direction, up, self.0.unwrap_or(fallback));
        if let Some(last) = self.0 {
            let back = level * Vec3::Z;
            let carried = Quat::from_rotation_arc(last * Vec3::Z, back) * last * Vec3::X;
            let right = level * Vec3::X;
            let roll = right.cross(carried).dot(back).arctangent2(right.dot(carried));
            let radians_per_second = PI * (1.0 + 12.0 * back.cross(up).length_squared().powi(2));
            let most = radians_per_second * dt + 1e-4;
            if roll.abs() > most {
                level = (level * Quat::from_rotation_z(roll - most.copysign(roll))).normalize();
            }
        }
        *self.0.insert(level)
    }
}
