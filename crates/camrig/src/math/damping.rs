//! Easing that does not depend on the frame rate.

use std::ops::{Mul, Sub};

use glam::Vec3;

use crate::math::portable::Portable;
use crate::math::tolerance::SETTLED;

/// The share of a gap that is left after `dt`, for the time constant `time`.
pub(crate) fn remaining(time: f32, dt: f32) -> f32 {
    if time > 0.0 { (-dt / time).exponential() } else { 0.0 }
}

/// A follower's offset from its goal, after the goal has moved steadily by `moved` through the frame.
///
/// The usual lerp toward the goal's new place treats that move as a jump, so its lag changes with the frame time.
pub(crate) fn lag<T: Mul<f32, Output = T> + Sub<Output = T>>(offset: T, moved: T, time: f32, dt: f32) -> T {
    if time <= 0.0 {
        return offset * 0.0;
    }
    let ratio = dt / time;
    let covered = -(-ratio).exponential_m1();
    offset * (1.0 - covered) - moved * if ratio > 0.0 { covered / ratio } else { 1.0 }
}

/// Zero, for an offset that has all but gone.
pub(crate) fn settle(offset: f32) -> f32 {
    if offset.abs() < SETTLED { 0.0 } else { offset }
}

/// `value` as it is while its size is under `free`. Past that it bends smoothly toward `limit`, and never gets there.
pub(crate) fn soft_limit(value: f32, free: f32, limit: f32) -> f32 {
    let (excess, room) = (value.abs() - free, limit - free);
    if excess <= 0.0 { value } else { (free + room * (excess / excess.hypotenuse(room))).copysign(value) }
}

/// A point that lags behind a moving goal.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Follower {
    goal: Vec3,
    offset: Vec3,
}

impl Follower {
    pub fn at(goal: Vec3) -> Self {
        Self { goal, offset: Vec3::ZERO }
    }

    pub fn has_goal(&self, point: Vec3) -> bool {
        self.goal == point
    }

    pub fn is_at(&self, point: Vec3) -> bool {
        self.goal == point && self.offset == Vec3::ZERO
    }

    pub fn follow(&mut self, goal: Vec3, time: f32, dt: f32) -> Vec3 {
        *self = Self { goal, offset: lag(self.offset, goal - self.goal, time, dt).map(settle) };
        goal + self.offset
    }
}

/// A value that starts and stops smoothly: a critically damped spring.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Spring {
    pub value: f32,
    pub speed: f32,
}

impl Spring {
    pub fn at(value: f32) -> Self {
        Self { value, speed: 0.0 }
    }

    /// Moves toward `goal`, and never past it.
    pub fn approach(&mut self, goal: f32, time: f32, dt: f32) {
        let gap = self.value - goal;
        if time <= 0.0 {
            *self = Self::at(goal);
        } else if dt > 0.0 && (gap != 0.0 || self.speed != 0.0) {
            let rate = 2.0 / time;
            let (decay, drive) = ((-rate * dt).exponential(), (self.speed + rate * gap) * dt);
            let left = settle((gap + drive) * decay);
            *self = if left * gap > 0.0 && goal + left != goal {
                Self { value: goal + left, speed: (self.speed - rate * drive) * decay }
            } else {
                Self::at(goal)
            };
        }
    }

    /// The same, but it keeps its speed when the goal changes, and so may pass it.
    pub fn swing(&mut self, goal: f32, time: f32, dt: f32) {
        let (gap, rate) = (self.value - goal, 2.0 / time);
        if dt > 0.0 && (gap != 0.0 || self.speed != 0.0) {
            let (decay, drive) = ((-rate * dt).exponential(), (self.speed + rate * gap) * dt);
            let (left, speed) = ((gap + drive) * decay, (self.speed - rate * drive) * decay);
            let has_arrived = left.abs() < SETTLED && (speed * time).abs() < 10.0 * SETTLED;
            *self = if has_arrived { Self::at(goal) } else { Self { value: goal + left, speed } };
        }
    }
}

/// The same spring, for a point. It may pass its goal, so its velocity never jumps.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct SmoothPoint {
    pub value: Vec3,
    velocity: Vec3,
}

impl SmoothPoint {
    pub fn at(value: Vec3) -> Self {
        Self { value, velocity: Vec3::ZERO }
    }

    /// `time` is above 0.
    pub fn approach(&mut self, goal: Vec3, time: f32, dt: f32) {
        let (gap, rate) = (self.value - goal, 2.0 / time);
        let (decay, drive) = ((-rate * dt).exponential(), (self.velocity + gap * rate) * dt);
        *self = Self { value: goal + (gap + drive) * decay, velocity: (self.velocity - drive * rate) * decay };
        if gap.abs().max(self.velocity.abs() * time).max_element() < 10.0 * SETTLED {
            *self = Self::at(goal);
        }
    }
}

/// From 0 to 1, smooth at both ends.
pub(crate) fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// `from` at 0, and `to` at 1, both exactly.
pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from * (1.0 - share) + to * share
}
