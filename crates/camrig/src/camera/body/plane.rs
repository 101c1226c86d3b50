//! From the side, sliding along a plane.

use glam::{Quat, Vec2, Vec3};

use crate::input::Tick;
use crate::math::damping::{Spring, remaining, smoothstep};
use crate::state::RawPose;

/// Seconds of travel. Slow, so that a change of pace does not swing the view.
const LEAD_TIME: f32 = 0.5;
/// The lead is at most this share of the screen, from its middle.
const MOST_LEAD: f32 = 0.45;
/// Metres beyond the dead zone. Going back less than this leaves the lead on its side.
const TURN_BACK: f32 = 1.5;
/// Metres a second. A drop at the first speed is the end of a jump, and one at the second is a fall.
const FALLING: (f32, f32) = (6.0, 12.0);
/// A fall puts the subject this share of the screen above its middle.
const FALL_LEAD: f32 = 0.3;
/// Seconds. Eases that in and out.
const FALL_TIME: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct PlaneBody {
    /// From the pivot to the middle of the dead zone: right, up, and toward the eye.
    focus: Vec3,
    /// The subject's distance from the plane, toward the eye.
    depth: f32,
    /// To the right.
    lead: f32,
    /// How far the subject has gone against the lead.
    turned_back: f32,
    /// Downward.
    fall_lead: Spring,
}

impl PlaneBody {
    /// Returns how far the middle of the dead zone moved along the plane.
    pub fn place(&mut self, tick: &Tick<'_>, raw: &mut RawPose) -> Vec3 {
        let settings = &tick.settings.sidescroll;
        let plane = tick.motion.horizon * Quat::from_rotation_y(raw.angles.yaw);
        let moved = plane.inverse() * tick.motion.moved;
        let zone = Vec2::new(settings.dead_zone_width, settings.dead_zone_height) * (tick.scale / 2.0);
        let depth_limit = settings.depth * tick.scale;

        self.depth += moved.z;
        let left = self.focus - moved;
        self.focus =
            left.truncate().clamp(-zone, zone).extend(self.depth.clamp(-depth_limit, depth_limit) - self.depth);
        let followed = self.focus - left;

        let half_screen = raw.lens.half_size() * raw.boom.length();
        self.lead_travel(tick, followed.x, MOST_LEAD * half_screen.x);
        let falling = self.lead_fall(tick, zone.y, FALL_LEAD * half_screen.y);
        raw.shift_eye(plane * (self.focus + Vec3::new(self.lead, -self.fall_lead.value, 0.0)));
        // Lag in depth would only make the picture breathe, and in a fall it would undo the lead.
        plane * Vec3::new(followed.x, followed.y * (1.0 - falling), 0.0)
    }

    /// Only travel changes the lead, so the view settles where the subject stops.
    fn lead_travel(&mut self, tick: &Tick<'_>, travel: f32, most: f32) {
        let (look_ahead_time, dt) = (tick.settings.sidescroll.look_ahead_time, tick.input.dt);
        if travel == 0.0 || dt == 0.0 {
            return;
        }
        let mut counted = travel.abs();
        if travel * self.lead < 0.0 {
            self.turned_back += counted;
            counted = counted.min(self.turned_back - TURN_BACK * tick.scale).max(0.0);
        } else {
            self.turned_back = 0.0;
        }
        let goal = (travel / dt * look_ahead_time).max(-most).min(most);
        let gain = (goal - self.lead) * travel.signum() * (1.0 - remaining(LEAD_TIME, dt * counted / travel.abs()));
        // A subject that slows down loses its lead no faster than it goes, so the view never slides backward.
        let fastest = (look_ahead_time / LEAD_TIME).max(2.0);
        self.lead += gain.max(-counted / 2.0).min(counted * fastest) * travel.signum();
    }

    /// Returns how much the subject is falling, from 0 to 1.
    fn lead_fall(&mut self, tick: &Tick<'_>, zone: f32, most: f32) -> f32 {
        let speed = -tick.motion.velocity.dot(tick.motion.up());
        let falling = smoothstep((speed / tick.scale - FALLING.0) / (FALLING.1 - FALLING.0));
        if falling == 0.0 {
            // The view comes back only as far as the dead zone's middle.
            let kept = self.fall_lead.value.min(self.focus.y).max(0.0);
            self.focus.y -= kept;
            self.fall_lead.value -= kept;
        }
        let goal = (speed * tick.settings.sidescroll.look_ahead_time).min(zone + most).max(0.0) * falling;
        self.fall_lead.approach(goal, FALL_TIME, tick.input.dt);
        falling
    }
}
