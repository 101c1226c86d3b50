//! The camera that is wished for, before collision.

use glam::{Quat, Vec2, Vec3};

use crate::Lens;
use crate::math::angles::Angles;
use crate::math::tolerance::is_in_world;

/// The share of the screen, from its middle, inside which the actors are kept.
pub(crate) const SAFE_AREA: f32 = 0.8;
/// The same for the feet, which need no margin of their own.
pub(crate) const FEET_AREA: f32 = 0.97;

/// A chain of offsets from the subject's feet: to the pivot, sideways to the shoulder, and along the boom to the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct RawPose {
    pub pivot: Vec3,
    pub shoulder: f32,
    pub boom: Vec3,
    pub angles: Angles,
    /// Always that of `angles`.
    pub rotation: Quat,
    pub lens: Lens,
    pub min_radius: f32,
}

impl RawPose {
    /// Stands in until a camera has run.
    pub const UNSET: Self = Self {
        pivot: Vec3::ZERO,
        shoulder: 0.0,
        boom: Vec3::ZERO,
        angles: Angles { yaw: 0.0, pitch: 0.0, roll: 0.0 },
        rotation: Quat::IDENTITY,
        lens: Lens { fov_degrees: 60.0, aspect: 1.0, near: 0.1 },
        min_radius: 0.0,
    };

    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// From the pivot to the shoulder.
    #[inline]
    pub fn side(&self) -> Vec3 {
        if self.shoulder == 0.0 { Vec3::ZERO } else { self.right() * self.shoulder }
    }

    #[inline]
    pub fn eye(&self) -> Vec3 {
        self.pivot + self.side() + self.boom
    }

    pub fn boom_in_view(&self) -> Vec3 {
        self.rotation.inverse() * self.boom
    }

    pub fn set_eye(&mut self, eye: Vec3) {
        self.boom = eye - self.pivot - self.side();
    }

    /// Turns the view, and leaves the boom as it is.
    pub fn set_angles(&mut self, angles: Angles, horizon: Quat) {
        (self.angles, self.rotation) = (angles, angles.rotation(horizon));
    }

    /// Turns the view by radians of yaw and pitch, and swings the boom with it. It stops at straight up or down.
    pub fn swing(&mut self, turn: Vec2, horizon: Quat) {
        if turn != Vec2::ZERO {
            let (boom, Angles { yaw, pitch, roll }) = (self.boom_in_view(), self.angles);
            let steepest = pitch.abs().max(std::f32::consts::FRAC_PI_2);
            self.set_angles(
                Angles { yaw: yaw + turn.x, pitch: (pitch + turn.y).clamp(-steepest, steepest), roll },
                horizon,
            );
            self.boom = self.rotation * boom;
        }
    }

    /// Moves the eye by as much of `offset` as keeps the pivot on screen, and the eye from overtaking it.
    pub fn shift_eye(&mut self, offset: Vec3) {
        let into_view = self.rotation.inverse();
        let (before, wanted) = (into_view * self.boom, into_view * (self.boom + offset));
        let depth = wanted.z.max(before.z.min(before.z / 2.0));
        let limit = (self.lens.half_size() * (SAFE_AREA * depth)).max(before.truncate().abs());
        let allowed = wanted.truncate().clamp(-limit, limit).extend(depth);
        self.boom = if allowed == wanted { self.boom + offset } else { self.rotation * allowed };
    }

    pub fn is_sound(&self) -> bool {
        is_in_world(self.pivot) && is_in_world(self.eye()) && self.rotation.is_finite()
    }
}
