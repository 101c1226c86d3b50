//! Blending two wishes. The boom is blended in view space, so the eye swings round the subject and never across it.

use glam::Vec3;

use super::{Around, Blend, Blendable, Offset, Viewpoint};
use crate::Lens;
use crate::input::Tick;
use crate::math::angles::{Angles, nearest_turn};
use crate::state::RawPose;

/// Metres. An offset may not take the near plane closer than the settings allow.
const LEAST_NEAR: f32 = 1e-4;

impl Blendable for RawPose {
    /// The turn in yaw from one end to the other, in radians.
    type Sides = Option<f32>;

    fn mix(self, to: Self, weight: f32, _: Blend, sides: &mut Option<f32>, around: Around) -> Self {
        if weight <= 0.0 || weight >= 1.0 {
            return if weight <= 0.0 { self } else { to };
        }
        let mut offset = self.offset_to(to);
        offset.0[2].x = *sides.insert(nearest_turn(offset.0[2].x, *sides));
        self.moved_by(offset * weight, around)
    }

    fn offset_to(self, to: Self) -> Offset {
        Offset([
            (to.pivot - self.pivot).extend(to.shoulder - self.shoulder),
            (to.boom_in_view() - self.boom_in_view()).extend(to.min_radius - self.min_radius),
            to.angles.since(self.angles).extend(to.lens.fov_degrees - self.lens.fov_degrees),
            Vec3::ZERO.extend(to.lens.near - self.lens.near),
        ])
    }

    fn moved_by(mut self, Offset([start, boom, turn, near]): Offset, around: Around) -> Self {
        let in_view = self.boom_in_view() + boom.truncate();
        self.set_angles(self.angles.turned(turn.truncate()), around.horizon);
        self.boom = self.rotation * in_view;
        self.pivot += start.truncate();
        self.shoulder += start.w;
        self.min_radius = (self.min_radius + boom.w).max(0.0);
        self.lens.fov_degrees = (self.lens.fov_degrees + turn.w).clamp(1.0, 179.0);
        self.lens.near = (self.lens.near + near.w).max(LEAST_NEAR);
        self
    }
}

impl RawPose {
    /// A view that is on no boom, as if it were.
    pub fn seen_from(view: Viewpoint, pivot: Vec3, tick: &Tick<'_>) -> Self {
        let Viewpoint { eye, rotation, fov_degrees } = view;
        let (angles, lens) = (Angles::of(rotation, tick.motion.horizon), Lens { fov_degrees, ..tick.lens });
        Self { pivot, shoulder: 0.0, boom: eye - pivot, angles, rotation, lens, ..Self::UNSET }
    }
}

impl From<RawPose> for Viewpoint {
    fn from(raw: RawPose) -> Self {
        Self { eye: raw.eye(), rotation: raw.rotation, fov_degrees: raw.lens.fov_degrees }
    }
}
