//! What is left of blends that had to make room for newer ones.

use glam::{Quat, Vec3, Vec4};

use super::viewpoint::Viewpoint;
use crate::math::damping::remaining;

/// Seconds. How long a dropped blend coasts on, so that the view's velocity does not jump.
const COAST_TIME: f32 = 0.2;

/// The difference between two views, or the rate at which it changes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap {
    /// The eye, and then the field of view.
    lens: Vec4,
    /// A scaled axis.
    turn: Vec3,
}

impl Gap {
    pub fn between(from: Viewpoint, to: Viewpoint) -> Self {
        let turn = to.rotation * from.rotation.inverse();
        Self {
            lens: (to.eye - from.eye).extend(to.fov_degrees - from.fov_degrees),
            turn: if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis(),
        }
    }

    pub fn times(self, factor: f32) -> Self {
        Self { lens: self.lens * factor, turn: self.turn * factor }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { lens: self.lens + other.lens, turn: self.turn + other.turn }
    }
}

/// An offset from the oldest view, which keeps it live. It never fades: a newer blend covers it in the end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Residue {
    pub gap: Gap,
    pub rate: Gap,
}

impl Residue {
    pub fn coast(&mut self, dt: f32) {
        let left = remaining(COAST_TIME, dt);
        self.gap = self.gap.plus(self.rate.times(COAST_TIME * (1.0 - left)));
        self.rate = self.rate.times(left);
    }

    pub fn added_to(self, view: Viewpoint) -> Viewpoint {
        Viewpoint {
            eye: view.eye + self.gap.lens.truncate(),
            rotation: (Quat::from_scaled_axis(self.gap.turn) * view.rotation).normalize(),
            fov_degrees: (view.fov_degrees + self.gap.lens.w).clamp(1.0, 179.0),
        }
    }
}
