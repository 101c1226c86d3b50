//! Where the subject and the view are heading.

use glam::{Vec2, Vec3, Vec4};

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

/// A course serves for this many seconds, unless the velocity changes by more than this share.
const COURSE_TIME: f32 = 0.2;
const COURSE_CHANGE: f32 = 0.25;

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
        let [yaw, pitch] = self.after_each(Vec4::splat(time));
        Vec2::new(yaw.x, pitch.x)
    }

    /// The yaws and the pitches after four times.
    #[inline]
    pub fn after_each(&self, times: Vec4) -> [Vec4; 2] {
        let lasts = LASTING_TIME + STEADINESS * self.steady_for;
        let turning = times * lasts / (times + lasts);
        let within = |rate: f32, least: f32, most: f32| (turning * rate).max(Vec4::splat(least)).min(Vec4::splat(most));
        [within(self.coming.x, self.least.x, self.most.x), within(self.coming.y, self.least.y, self.most.y)]
    }
}

/// The body's way: straight on, then along what it runs into.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Course {
    /// Each part's velocity, and the seconds that it lasts.
    parts: [(Vec3, f32); 2],
    /// The velocity that it was found for, and the seconds since.
    velocity: Vec3,
    age: f32,
}

impl Course {
    pub fn find(scene: &mut Scene<'_>, velocity: Vec3, body: Spot, duration: f32, probe: f32) -> Self {
        let first = velocity;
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
            *part = (velocity, reach.room / speed);
            let Some(normal) = reach.hit.and_then(|hit| hit.normal) else { break };
            (from, velocity, time_left) = (reach.end, velocity.reject_from(normal.into()), time_left - part.1);
        }
        Self { parts, velocity: first, age: 0.0 }
    }

    pub fn aged(self, dt: f32) -> Option<Self> {
        (self.age + dt < COURSE_TIME).then_some(Self { age: self.age + dt, ..self })
    }

    pub fn holds_for(&self, velocity: Vec3) -> bool {
        velocity.distance_squared(self.velocity) <= COURSE_CHANGE * COURSE_CHANGE * self.velocity.length_squared()
    }

    /// How far the body goes from where it is now. `velocity` is its latest, which counts until it meets something.
    pub fn after(&self, velocity: Vec3, time: f32) -> Vec3 {
        let [(_, first_time), (second, second_time)] = self.parts;
        let first_time = (first_time - self.age).max(0.0);
        velocity * time.min(first_time) + second * (time - first_time).min(second_time).max(0.0)
    }
}
