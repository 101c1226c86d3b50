//! The dead zone, the easing and the limits, on the screen.

use glam::{Vec2, Vec3};

use crate::input::Tick;
use crate::math::damping::{SmoothPoint, lag, settle};
use crate::settings::ComposeSettings;
use crate::state::SAFE_AREA;

/// The share of the screen beyond which no setting takes the pivot.
const EDGE: f32 = 0.98;
/// Seconds. The least smoothing of the lead, which keeps a stride or a sidestep out of it.
const LEAD_TIME: f32 = 0.5;

/// Where the pivot is on the screen.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Composer {
    /// From `position` to the point that is tracked, which leads the pivot, as if there were no limits.
    error: Vec2,
    /// From the pivot to that point.
    lead: Vec2,
    velocity: SmoothPoint,
    /// From `position` to the pivot.
    shown: Vec2,
}

impl Composer {
    pub fn place(&self, settings: &ComposeSettings) -> Vec2 {
        settings.home() + self.shown
    }

    /// How far ahead of the pivot to look, in the world. It is smoothed for at least as long as it looks ahead, so it
    /// never swings further than the subject does.
    pub fn lead(&mut self, tick: &Tick<'_>, settings: &ComposeSettings) -> Vec3 {
        if settings.look_ahead_time == 0.0 {
            return Vec3::ZERO;
        }
        let level = tick.motion.velocity.reject_from_normalized(tick.motion.up());
        self.velocity.approach(level, settings.look_ahead_time.max(LEAD_TIME), tick.input.dt);
        self.velocity.value * settings.look_ahead_time
    }

    /// `drifted` is where the pivot would be if the camera had stayed as it was. Returns whether it may stay.
    pub fn follow(&mut self, settings: &ComposeSettings, drifted: Vec2, lead: Vec2, dt: f32) -> bool {
        let (home, [least, most]) = (settings.home(), settings.bounds());
        let drift = drifted - self.place(settings) + lead - self.lead;
        let (dead_zone, mut stays) = (Vec2::from(settings.dead_zone), true);
        for axis in 0..2 {
            let (least, most) = (least[axis] - home[axis], most[axis] - home[axis]);
            let (error, dead_zone, lead) = (&mut self.error[axis], dead_zone[axis], lead[axis]);
            let moved = *error + drift[axis];
            *error = ease_back(*error, moved, dead_zone, settings.time, dt);

            let wanted = *error - lead;
            let limit = if wanted < 0.0 { -least } else { most }.max(0.0);
            let (held, shown) = cushioned(wanted.abs(), dead_zone.min(limit), limit);
            *error = held.copysign(wanted) + lead;
            self.shown[axis] = shown.copysign(wanted);
            stays &= moved.abs() <= dead_zone && shown == wanted.abs() && lead == self.lead[axis];
        }
        self.lead = lead;
        stays
    }
}

/// An offset that has moved from `before` to `after` in this frame, eased back toward a dead zone.
pub(super) fn ease_back(before: f32, after: f32, dead_zone: f32, time: f32, dt: f32) -> f32 {
    let beyond = |offset: f32| offset - offset.clamp(-dead_zone, dead_zone);
    let (was, is) = (beyond(before), beyond(after));
    after - is + settle(lag(was, was - is, time, dt)).max(is.min(0.0)).min(is.max(0.0))
}

/// Passes a length up to `free`, and then slows it to a stop at `limit`. Returns the most of it that has any effect, and
/// the effect.
pub(super) fn cushioned(length: f32, free: f32, limit: f32) -> (f32, f32) {
    let range = limit - free;
    if length <= free || range <= 0.0 {
        return (length.min(limit), length.min(limit));
    }
    let excess = (length - free).min(2.0 * range);
    (free + excess, free + excess * (1.0 - excess / (4.0 * range)))
}

impl ComposeSettings {
    /// Whether they move the pivot from where the camera would put it.
    pub(crate) fn composes(&self) -> bool {
        self.position != [0.0; 2] || self.dead_zone != [0.0; 2] || self.time > 0.0 || self.look_ahead_time > 0.0
    }

    pub(crate) fn has_limits(&self) -> bool {
        self.limits != Self::default().limits
    }

    fn home(&self) -> Vec2 {
        Vec2::from(self.position).clamp(Vec2::splat(-EDGE), Vec2::splat(EDGE))
    }

    /// The corners of the box that the pivot stays in. With no limits, that leaves room for the subject's body.
    pub(super) fn bounds(&self) -> [Vec2; 2] {
        let (home, limits) = (self.home(), Vec2::from(self.limits));
        let asked = (home.abs() + Vec2::from(self.dead_zone)).clamp(Vec2::splat(SAFE_AREA), Vec2::splat(EDGE));
        let screen = if self.has_limits() { Vec2::splat(EDGE) } else { asked };
        [(home - limits).max(-screen), (home + limits).min(screen)]
    }
}
