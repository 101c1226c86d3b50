//! Where the subject and the view are heading.

use glam::{Vec2, Vec3};

use crate::ProbeKind;
use crate::input::Tick;
use crate::math::damping::remaining;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Scene, Spot};

/// Radians. A flick of the mouse does not go on for the whole forecast.
const LONGEST_TURN: f32 = 2.0;
/// Seconds. Smooth the turn's rate over the steps of a mouse, and then the change in that rate.
const RATE_TIME: f32 = 0.02;
const CHANGE_TIME: f32 = 0.05;
/// Seconds. A turn that is speeding up is taken to go on doing so for this long, so that a flick is seen as it starts.
const LEAD_TIME: f32 = 0.35;
/// Seconds. A view that has not turned for this long has stopped, and is not just between two reports of a mouse.
const IDLE_TIME: f32 = 0.025;
/// A turn that is slowing is taken to keep at least this share of its rate.
const LEAST_RATE: f32 = 0.6;
/// Seconds. How long a new turn is expected to last, and how much longer for each second that it has been steady.
const LASTING_TIME: f32 = 0.9;
const STEADINESS: f32 = 3.0;

/// The view's turn, in yaw and pitch.
///
/// A flick of the wrist is over in a moment, and a stick that is held goes on. So a turn is expected to last the
/// longer, the longer that it has been steady.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Turn {
    /// Radians a second.
    pub rate: Vec2,
    /// The rate of a moment ago.
    earlier: Vec2,
    /// The rate that is expected next.
    coming: Vec2,
    /// Seconds.
    steady_for: f32,
    idle_for: f32,
    least: Vec2,
    most: Vec2,
}

impl Turn {
    pub fn advance(&mut self, tick: &Tick<'_>, turned: Vec2, pitch: f32) {
        let (look, dt) = (&tick.settings.look, tick.input.dt);
        self.rate = (turned / dt).lerp(self.rate, remaining(RATE_TIME, dt));
        self.idle_for = if turned.length_squared() < 1e-12 { self.idle_for + dt } else { 0.0 };
        if self.idle_for > IDLE_TIME {
            (self.rate, self.earlier) = (Vec2::ZERO, Vec2::ZERO);
        }
        self.earlier = self.rate.lerp(self.earlier, 1.0 / (1.0 + dt / CHANGE_TIME));
        let change = self.rate.distance(self.earlier) / (self.rate.length() + 1e-3) / CHANGE_TIME;
        self.steady_for = ((self.steady_for + dt) / (1.0 + 2.0 * change * dt)).min(1.0);
        let coming = self.rate + (self.rate - self.earlier) * (LEAD_TIME / CHANGE_TIME);
        let least = self.rate * LEAST_RATE;
        self.coming = if coming.dot(self.rate) > least.dot(self.rate) { coming } else { least };
        let down = (look.max_pitch_degrees.to_radians() - pitch).clamp(0.0, LONGEST_TURN);
        let up = (look.min_pitch_degrees.to_radians() - pitch).clamp(-LONGEST_TURN, 0.0);
        (self.least, self.most) = (Vec2::new(-LONGEST_TURN, up), Vec2::new(LONGEST_TURN, down));
    }

    pub fn after(&self, time: f32) -> Vec2 {
        let lasts = LASTING_TIME + STEADINESS * self.steady_for;
        (self.coming * (time * lasts / (time + lasts))).max(self.least).min(self.most)
    }
}

/// The body's way: straight on, then along what it runs into.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Course {
    /// Each part's velocity, and the seconds that it lasts.
    parts: [(Vec3, f32); 2],
}

impl Course {
    pub fn find(scene: &mut Scene<'_>, velocity: Vec3, body: Spot, duration: f32, probe: f32) -> Self {
        let mut parts = [(Vec3::ZERO, 0.0); 2];
        let (mut from, mut velocity, mut time_left) = (body, velocity, duration);
        // Wider than the chain's own spheres, so that those start free wherever the path ends.
        for (part, margins) in parts.iter_mut().zip([3.0, 2.5]) {
            let (speed, radius) = (velocity.length(), probe + margins * scene.skin.margin);
            if speed * time_left < SIGHT_RADIUS {
                break;
            }
            let to = from.at + velocity * time_left;
            let mut reach = scene.sweep(ProbeKind::Forecast, from, to, radius);
            if reach.is_ok_and(|reach| reach.started_inside()) {
                reach = scene.sweep(ProbeKind::Forecast, from, to, radius / 4.0);
            }
            let Ok(reach) = reach else { break };
            *part = (velocity, time_left.min(reach.room / speed));
            let Some(normal) = reach.hit.and_then(|hit| hit.normal) else { break };
            (from, velocity, time_left) = (reach.end, velocity.reject_from(normal.into()), time_left - part.1);
        }
        Self { parts }
    }

    pub fn after(&self, time: f32) -> Vec3 {
        let [(first, first_time), (second, second_time)] = self.parts;
        first * time.min(first_time) + second * (time - first_time).min(second_time).max(0.0)
    }
}
