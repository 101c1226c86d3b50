//! Turning the view for a player who leaves it alone, and holding its height through a jump.
//!
//! The wishes are ranked, and not added up: the player's look first, then room for the boom, then the drift.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::look::Look;
use crate::input::Tick;
use crate::math::angles::{Angles, wrap};
use crate::math::damping::{Spring, remaining, settle, smoothstep};
use crate::math::portable::Portable;
use crate::settings::lower::{Aim, Body};
use crate::state::{RawPose, Steering};

/// Seconds. The longest step of the integration, so that every frame rate turns alike.
const STEP_TIME: f32 = 1.0 / 120.0;
/// The most steps in a frame. A longer frame turns the view no further.
const MOST_STEPS: f32 = 30.0;
/// Seconds. Ease the rate of turn, and the start of steering after the wait.
const EASE_TIME: f32 = 0.14;
const START_TIME: f32 = 0.6;
/// Seconds. How quickly the view closes on an open heading, and on its pitch.
const YAW_TIME: f32 = 0.2;
const PITCH_TIME: f32 = 0.6;
/// Radians. The drift slows within this of a heading that has no room.
const MARGIN: f32 = 0.15;
/// Radians from the view's heading. The drift fades out between these, for a subject that runs at the camera.
const AWAY_FROM: f32 = 2.3;
const AWAY_BY: f32 = 2.8;
/// Metres a second. Steering is whole from this pace on.
const WALKING_SPEED: f32 = 1.5;
/// Radians from the view's heading. Between these, travel begins to count as coming toward the eye.
const CLOSING_FROM: f32 = 1.0;
const CLOSING_BY: f32 = 2.5;
/// The eye backs off by at most this share of its distance.
const MOST_BACK_OFF: f32 = 0.6;
/// Seconds. Ease backing off, and coming back.
const BACKING_TIME: f32 = 0.35;
const RETURN_TIME: f32 = 1.2;
/// Seconds. Eases the view to the height of a landing.
const TOUCHDOWN_TIME: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Autopilot {
    /// What last frame's probes found.
    pub steering: Steering,
    /// Radians a second, in yaw and pitch.
    rate: Vec2,
    /// The yaw of last frame's view, less the chosen one.
    heading: f32,
    /// Metres by which the eye has backed off from a subject that comes toward it, and where that is going.
    back_off: Spring,
    back_off_goal: f32,
}

impl Autopilot {
    pub fn turn(&mut self, tick: &Tick<'_>, look: &mut Look) {
        let (settings, motion, dt) = (&tick.settings.steer, tick.motion, tick.input.dt);
        let waited = look.unattended_for() - settings.wait_time;
        if waited <= 0.0
            || !(settings.enabled || settings.drift > 0.0 || settings.slope > 0.0 || settings.back_off_time > 0.0)
        {
            self.rate = Vec2::ZERO;
            (self.back_off, self.back_off_goal) = (Spring::at(self.back_off.value), self.back_off.value);
            return;
        }
        let travel = if dt > 0.0 { (motion.moved / dt).reject_from_normalized(motion.up()) } else { return };
        let (speed, way) = (travel.length(), Angles::along(travel, motion.horizon));
        let steps = (dt / STEP_TIME).round().clamp(1.0, MOST_STEPS);
        let (step, start) = ((dt / steps).min(2.0 * STEP_TIME), look.angles());
        let (left, mut turned) = (remaining(EASE_TIME, step), Vec2::ZERO);
        for index in 0..steps as u8 {
            let begun = smoothstep((waited - dt + (f32::from(index) + 0.5) * step) / START_TIME);
            let middle = turned + self.rate * (step / 2.0);
            let wanted = way.map_or(Vec2::ZERO, |way| self.wanted_rate(tick, start, middle, way.yaw, speed)) * begun;
            let rate = wanted + (self.rate - wanted) * left;
            turned += wanted * step + (self.rate - rate) * EASE_TIME;
            self.rate = rate.map(settle);

            // At rest it stays as it is, or every halt would be followed by a move.
            let gap = way.map_or(0.0, |way| wrap(way.yaw - self.heading - start.yaw - middle.x).abs());
            let closing = speed / tick.scale * smoothstep((gap - CLOSING_FROM) / (CLOSING_BY - CLOSING_FROM));
            let wanted = (closing * settings.back_off_time).min(MOST_BACK_OFF * tick.settings.distance);
            let pace = begun * smoothstep(speed / (WALKING_SPEED * tick.scale));
            let time = if wanted > self.back_off_goal { BACKING_TIME } else { RETURN_TIME };
            self.back_off_goal = wanted + settle((self.back_off_goal - wanted) * remaining(time, pace * step));
            self.back_off.swing(self.back_off_goal, EASE_TIME, step);
        }
        look.steer(turned, tick.camera);
    }

    /// Takes note of the wish, and backs its eye off.
    pub fn back_off(&mut self, tick: &Tick<'_>, look: &Look, wish: &mut RawPose) {
        self.heading = wish.angles.yaw - look.angles().yaw;
        if self.back_off.value != 0.0 {
            wish.boom += wish.rotation * Vec3::Z * (self.back_off.value * tick.scale);
        }
    }

    /// For a choice of angles that has `turned` so far in this frame.
    fn wanted_rate(&self, tick: &Tick<'_>, start: Angles, turned: Vec2, travel_yaw: f32, speed: f32) -> Vec2 {
        let (settings, yaw) = (tick.settings, start.yaw + turned.x);
        let moving = smoothstep(speed / (WALKING_SPEED * tick.scale));
        let drift = if tick.camera.body == Body::Orbit && tick.camera.aim == Aim::Player {
            let gap = wrap(travel_yaw - self.heading - yaw);
            let away = 1.0 - smoothstep((gap.abs() - AWAY_FROM) / (AWAY_BY - AWAY_FROM));
            settings.steer.drift * away * gap.clamp(-FRAC_PI_2, FRAC_PI_2).sine() * speed
                / (settings.distance.max(1.0) * tick.scale)
        } else {
            // It has a heading of its own, to go back to.
            wrap(settings.yaw_degrees.to_radians() - yaw) * moving
        };
        let yaw_rate = self.steering.open.map_or(drift, |[least, most]| {
            let margin = MARGIN.min((most - least) / 2.0);
            let [least, most] = [least + margin, most - margin].map(|edge| (edge - turned.x) / YAW_TIME * moving);
            drift.max(least).min(most)
        });
        let pitch = settings.pitch_degrees.to_radians() + self.steering.pitch;
        let pitch_rate = (pitch - start.pitch - turned.y) / PITCH_TIME * moving;
        Vec2::new(yaw_rate, pitch_rate).clamp_length_max(settings.steer.max_degrees_per_second.to_radians())
    }
}

/// How far the subject has risen since it left the ground.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct JumpHold(Spring);

impl JumpHold {
    /// Keeps the eye at its height, for as long as the subject stays on screen. Returns the move that is left to follow.
    pub fn apply(&mut self, tick: &Tick<'_>, raw: &mut RawPose, followed: Vec3) -> Vec3 {
        let (up, before) = (tick.motion.up(), self.0.value);
        let mut held = 0.0;
        if tick.settings.hold_jumps && tick.input.subject.airborne {
            // A fall below the take-off is followed.
            self.0 = Spring::at((before + followed.dot(up)).clamp(0.0, highest_jump(raw)));
            held = self.0.value - before;
        } else if before > 0.0 {
            // The frame of the landing still has some of the fall in it.
            held = followed.dot(up).clamp(-before, 0.0);
            self.0.value += held;
            self.0.approach(0.0, TOUCHDOWN_TIME, tick.input.dt);
        }
        raw.boom -= up * self.0.value;
        followed - up * held
    }
}

/// The rise that takes the pivot two thirds of the way to the top of the screen.
fn highest_jump(raw: &RawPose) -> f32 {
    raw.boom.length() * raw.lens.half_size().y * 0.65
}
