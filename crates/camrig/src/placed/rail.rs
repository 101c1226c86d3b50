//! Riding a rail toward the place nearest the subject.

use glam::Vec3;

use super::mount::Mount;
use crate::input::Tick;
use crate::math::curve::{Curve, Nearest};
use crate::math::damping::remaining;

/// Another arm of the rail takes over once the subject is this share of the gap between them past half way.
const CLEARLY_NEARER: f32 = 0.12;
/// Seconds. Smooths the speed that the lead is taken from, so that an animation's noise does not shake the eye.
const LEAD_SMOOTHING: f32 = 0.25;
/// Seconds. The spring is stepped this finely, as it has no closed form with a top speed. A long frame has longer steps.
const STEP_TIME: f32 = 1.0 / 720.0;
const MOST_STEPS: f32 = 48.0;
/// Metres. An eye this near to its goal is there, so that at rest it is still.
const ARRIVED: f32 = 2e-4;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct RailBody {
    /// How far along the rail the eye is.
    along: f32,
    speed: f32,
    /// The same, for where it is going.
    goal: f32,
    /// The same, for the place nearest the subject on the arm that is being followed.
    nearest: f32,
    /// The subject's, along the rail.
    subject_speed: f32,
}

impl RailBody {
    /// At rest where it belongs.
    pub fn new(tick: &Tick<'_>, curve: &Curve, mount: Mount) -> Self {
        let nearest = curve.nearest(subject(tick, curve, mount)).along;
        let along = curve.normalized(nearest + tick.settings.rail.lead * tick.scale);
        Self { along, speed: 0.0, goal: along, nearest, subject_speed: 0.0 }
    }

    pub fn advance(&mut self, tick: &Tick<'_>, curve: &Curve, mount: Mount) {
        let (rail, dt, subject) = (&tick.settings.rail, tick.input.dt, subject(tick, curve, mount));
        let (followed, other) = (curve.nearest_from(self.nearest, subject), curve.nearest(subject));
        let nearest = if is_clearly_nearer(other, followed, subject) { other } else { followed };
        self.nearest = nearest.along;

        let speed = tick.motion.velocity.dot(mount.rotation * nearest.tangent);
        self.subject_speed = speed + (self.subject_speed - speed) * remaining(LEAD_SMOOTHING, dt);
        let goal = nearest.along + rail.lead * tick.scale + self.subject_speed * rail.lead_time;
        let goal = curve.normalized(goal);
        let before = std::mem::replace(&mut self.goal, goal);
        // Eased as the way that is left, which stays fine on a long rail and has no seam on a loop.
        let way = curve.way(self.along, goal);
        let left = self.travel(tick, way, curve.way(before, goal));
        self.along = if left == 0.0 { goal } else { curve.normalized(self.along + (way - left)) };
    }

    /// A critically damped spring with a top speed. `way` is to a goal that has `moved` steadily through the frame.
    /// Returns the way that is left.
    fn travel(&mut self, tick: &Tick<'_>, way: f32, moved: f32) -> f32 {
        let (time, top, dt) = (tick.settings.rail.time, tick.settings.rail.max_speed * tick.scale, tick.input.dt);
        if dt == 0.0 {
            return way;
        }
        let steps = (dt / STEP_TIME).ceil().min(MOST_STEPS);
        let (step, mut left) = (dt / steps, way - moved);
        let kept = remaining(time / 4.0, step);
        for _ in 0..steps as u32 {
            left += moved / steps;
            let wanted = (left / time.max(step)).clamp(-top, top);
            self.speed = wanted + (self.speed - wanted) * kept;
            left -= self.speed * step;
        }
        if left.abs() < ARRIVED * tick.scale && self.speed.abs() < 10.0 * ARRIVED * tick.scale {
            (left, self.speed) = (0.0, 0.0);
        }
        left
    }

    /// Relative to the feet.
    pub fn eye(&self, tick: &Tick<'_>, curve: &Curve, mount: Mount) -> Vec3 {
        mount.place(curve.origin, curve.at(self.along), tick.input.subject.feet)
    }
}

/// The pivot, in the curve's space.
fn subject(tick: &Tick<'_>, curve: &Curve, mount: Mount) -> Vec3 {
    mount.rotation.inverse() * (tick.pivot() - mount.place(curve.origin, Vec3::ZERO, tick.input.subject.feet))
}

/// Comparing the two distances would not do: from a high rail they differ little, wherever the subject stands.
fn is_clearly_nearer(other: Nearest, followed: Nearest, subject: Vec3) -> bool {
    let gap = other.at - followed.at;
    (subject - followed.at).dot(gap) > (0.5 + CLEARLY_NEARER) * gap.length_squared()
}
