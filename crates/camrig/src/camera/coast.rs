//! The view of a subject that the rig has left for another.

use glam::Vec3;

use crate::input::Tick;
use crate::math::damping::remaining;
use crate::state::RawPose;

/// Seconds. The old subject is no longer reported, so it is taken to come to a stop in about this long.
const STOP_TIME: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Coast {
    pub raw: RawPose,
    pub velocity: Vec3,
}

impl Coast {
    pub fn advance(&mut self, tick: &Tick<'_>) -> RawPose {
        let (motion, left) = (tick.motion, remaining(STOP_TIME, tick.input.dt));
        self.raw.pivot = motion.left_behind(self.raw.pivot) + self.velocity * (STOP_TIME * (1.0 - left));
        self.velocity *= left;
        self.raw.swing(glam::Vec2::X * motion.twist, motion.horizon);
        self.raw
    }
}
