//! A blend that rides with a fast subject. A route planned through the level would be left behind in a few frames.
//!
//! Here the eye keeps the blend's own pace, and only steps sideways into a lane that is free for the next half second.

use glam::{Quat, Vec3};

use super::Intent;
use super::intent::FORECAST_TIMES;
use super::sweeper::Sweeper;
use crate::input::Tick;
use crate::math::damping::remaining;
use crate::math::portable::Portable;
use crate::world::scene::Spot;

/// Metres a second. A subject is fast from the first of these speeds, until it drops below the second.
const FAST: [f32; 2] = [9.0, 7.0];
/// Seconds. Smooths velocities over the jitter of a fixed physics step, and the rate of turn over that of steering.
const SMOOTHING_TIMES: [f32; 2] = [0.05, 0.15];
/// A second. How quickly the eye changes lane: with warning, and with none.
const LANE_RATES: [f32; 2] = [12.0, 60.0];
/// Metres from the blend's own course.
const LANES: [f32; 5] = [0.35, 0.7, 1.2, 1.8, 2.5];
/// Metres. What a lane keeps clear of solids, and of the subject.
const MARGIN: f32 = 0.12;
const SUBJECT_MARGIN: f32 = 0.9;
/// Metres. An eye that is held back by more than this has been stopped by a wall.
const MOST_LAG: f32 = 4.0;

/// How the subject and the blend's goal move through the world.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Travel {
    pub velocity: Vec3,
    /// A scaled axis, in radians a second.
    turn: Vec3,
    /// The goal in the last frame, from the feet, and its velocity relative to them.
    goal: Option<(Vec3, Vec3)>,
    pub is_riding: bool,
}

impl Travel {
    /// `moved` is the subject's move since the last frame.
    pub fn update(&mut self, tick: &Tick<'_>, intent: &Intent, moved: Vec3) {
        let (dt, before) = (intent.dt(tick), self.velocity);
        if dt == 0.0 {
            return;
        }
        let [left, turn_left] = SMOOTHING_TIMES.map(|time| remaining(time, dt));
        let mut slip = Vec3::ZERO;
        if let Some((goal, last_slip)) = self.goal {
            self.velocity = (moved / dt).lerp(before, left);
            self.turn =
                (before.normalize_or_zero().cross(self.velocity.normalize_or_zero()) / dt).lerp(self.turn, turn_left);
            if !intent.fresh {
                slip = ((intent.goal.eye - goal) / dt).lerp(last_slip, left);
            }
        } else {
            self.velocity = tick.motion.velocity * (tick.input.dt / dt);
        }
        self.goal = Some((intent.goal.eye, slip));
        let speed = self.velocity.length();
        let keeps_up = slip.dot(self.velocity) > -0.5 * speed * speed;
        self.is_riding = keeps_up && speed > FAST[usize::from(self.is_riding)] * tick.scale;
    }

    /// Where the feet will be.
    fn after(&self, seconds: f32) -> Vec3 {
        Quat::from_scaled_axis(self.turn * (seconds / 2.0)) * self.velocity * seconds
    }
}

/// The eye's offset from the blend's course: a critically damped spring, drawn toward a lane.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Sidestep {
    pub offset: Vec3,
    speed: Vec3,
    lane: Vec3,
    is_sudden: bool,
}

impl Sidestep {
    pub fn is_settled(&self) -> bool {
        self.offset == Vec3::ZERO && self.lane == Vec3::ZERO
    }

    pub fn after(self, seconds: f32) -> Self {
        let (rate, gap) = (LANE_RATES[usize::from(self.is_sudden)], self.offset - self.lane);
        let (decay, drive) = ((-rate * seconds).exponential(), (self.speed + gap * rate) * seconds);
        let (gap, speed) = ((gap + drive) * decay, (self.speed - drive * rate) * decay);
        if gap.length() < 1e-3 && speed.length() < 1e-2 {
            return Self { offset: self.lane, speed: Vec3::ZERO, ..self };
        }
        Self { offset: self.lane + gap, speed, ..self }
    }

    /// A solid kept the eye from where the spring had it.
    pub fn hold_at(&mut self, offset: Vec3) {
        let normal = (offset - self.offset).normalize_or_zero();
        self.speed -= normal * self.speed.dot(normal).min(0.0);
        self.offset = offset;
    }

    pub fn is_left_behind(&self, tick: &Tick<'_>, intent: &Intent, travel: &Travel) -> bool {
        let lag = -self.offset.dot(travel.velocity.normalize_or_zero());
        let furthest = intent.wanted.eye.distance(tick.pivot()) + MOST_LAG * tick.scale;
        lag > MOST_LAG * tick.scale || self.offset.length() > furthest
    }

    pub fn leave_lane(&mut self) {
        (self.lane, self.is_sudden) = (Vec3::ZERO, false);
    }

    /// Takes the nearest lane that is free, and says whether there is one.
    pub fn choose_lane(
        &mut self,
        sweeper: &mut Sweeper<'_, '_>,
        tick: &Tick<'_>,
        intent: &Intent,
        travel: &Travel,
        eye: Spot,
    ) -> bool {
        // The subject will steer or brake for what is in its own way, so nothing beyond that can be foreseen.
        let (pivot, far) = (tick.pivot(), travel.after(FORECAST_TIMES[2]));
        let from = sweeper.scene.walk_loosely(eye, pivot);
        let hit = sweeper.scene.first_still(from, pivot + far, sweeper.radius).filter(|hit| !hit.moving);
        let horizon = hit.map_or(f32::INFINITY, |hit| FORECAST_TIMES[2] * hit.distance / far.length());

        let mut is_free = |sidestep: &Self| {
            let (mut from, mut offset) = (eye, Vec3::ZERO);
            FORECAST_TIMES.into_iter().zip(intent.soon).filter(|&(time, _)| time < horizon).all(|(time, course)| {
                let radius = sweeper.radius + (offset.length() / 2.0).min(MARGIN * tick.scale);
                offset = sidestep.after(time).offset;
                let to = travel.after(time) + course + offset;
                let is_free = sweeper.scene.first_still(from, to, radius).is_none_or(|hit| hit.moving);
                from = sweeper.scene.walk_loosely(from, to);
                is_free
            })
        };
        let choices = [false, true].into_iter().flat_map(|is_sudden| {
            let sidestep = *self;
            self.lanes(tick, intent, travel).map(move |lane| Self { lane, is_sudden, ..sidestep })
        });
        let free = choices.into_iter().find(|sidestep| is_free(sidestep));
        free.map(|free| *self = free).is_some()
    }

    /// From the nearest. Toward the subject comes first, since that is where the road is.
    fn lanes(&self, tick: &Tick<'_>, intent: &Intent, travel: &Travel) -> impl Iterator<Item = Vec3> + use<> {
        let (ahead, scale) = (travel.velocity.normalize_or(Vec3::X), tick.scale);
        let to_subject = tick.pivot() - intent.soon[1];
        let up = tick.motion.up().reject_from_normalized(ahead).normalize_or(ahead.any_orthonormal_vector());
        let side = ahead.cross(up) * if ahead.cross(up).dot(to_subject) < 0.0 { -1.0 } else { 1.0 };
        // The way that it is already going, so that it does not dither between the two sides of a post.
        let kept = self.lane.normalize_or_zero();
        let ways = [kept, side, up, -side, -up].into_iter().filter(|&way| way != Vec3::ZERO);
        let near = LANES.into_iter().flat_map(move |size| ways.clone().map(move |way| way * size * scale));

        // A tunnel's wall can hold the eye ever further from its course.
        let (inward, held) = (to_subject.reject_from_normalized(ahead).normalize_or(side), self.offset);
        let held = held.reject_from_normalized(ahead);
        let far = [-0.35, 0.0, 0.35, 0.7, 1.2, 1.8, 2.5].map(|size| held + inward * size * scale);
        let least = (SUBJECT_MARGIN * scale).min(to_subject.length());
        let others = near.chain(far).filter(move |&lane| lane.distance(to_subject) >= least);
        std::iter::once(Vec3::ZERO).chain(others)
    }
}
