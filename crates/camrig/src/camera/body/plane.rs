//! From the side, sliding along a plane.

use glam::{Quat, Vec2, Vec3};

use crate::input::Tick;
use crate::math::damping::{remaining, settle};
use crate::state::RawPose;

/// Seconds. Slow, so that a step back does not swing the view.
const LEAD_TIME: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct PlaneBody {
    /// From the pivot to the middle of the dead zone: right, up, and toward the eye.
    focus: Vec3,
    /// The subject's distance from the plane, toward the eye.
    depth: f32,
    lead: f32,
}

impl PlaneBody {
    /// Returns how far the middle of the dead zone moved along the plane.
    pub fn place(&mut self, tick: &Tick<'_>, raw: &mut RawPose) -> Vec3 {
        let (settings, dt) = (&tick.settings.sidescroll, tick.input.dt);
        let plane = tick.motion.horizon * Quat::from_rotation_y(raw.angles.yaw);
        let moved = plane.inverse() * tick.motion.moved;
        let zone = Vec2::new(settings.dead_zone_width, settings.dead_zone_height) * (tick.scale / 2.0);
        let depth_limit = settings.depth * tick.scale;

        self.depth += moved.z;
        let left = self.focus - moved;
        self.focus =
            left.truncate().clamp(-zone, zone).extend(self.depth.clamp(-depth_limit, depth_limit) - self.depth);
        let followed = self.focus - left;
        if dt > 0.0 {
            let lead = followed.x / dt * settings.look_ahead_time;
            self.lead = lead + settle((self.lead - lead) * remaining(LEAD_TIME, dt));
        }
        raw.shift_eye(plane * (self.focus + Vec3::X * self.lead));
        // Lag in depth would only make the picture breathe.
        plane * followed.with_z(0.0)
    }
}
