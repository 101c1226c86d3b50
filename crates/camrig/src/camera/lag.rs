//! Lagging behind the subject. This moves only the eye that is aimed for: the chain starts at the true pivot.

use glam::Vec3;

use crate::input::Tick;
use crate::keep_in_view::{Behind, limit_lag, longest_lag};
use crate::math::angles::{Angles, wrap};
use crate::math::damping::{lag, settle};
use crate::math::portable::Portable;
use crate::math::tolerance::SETTLED;
use crate::settings::lower::Lag;
use crate::state::RawPose;

/// Under the classic law, a smaller step (metres) with a smaller turn (radians) is not taken.
const CLASSIC_LEAST: (f32, f32) = (0.0004, 0.0002);
const CLASSIC_RIGID: f32 = 0.9998;
/// Vertical smoothing lengthens the boom by less than this share. More would be seen as a pump at each ledge.
const MOST_STRETCH: f32 = 0.0075;

/// The eye trails the subject's travel, within a limit.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Trail {
    offset: Vec3,
    /// The same behind a move of the pivot on the subject.
    bone_offset: Vec3,
    /// Last frame's pivot, and whether it was the game's own.
    pivot: Option<(Vec3, bool)>,
}

impl Trail {
    pub fn offset(&self) -> Vec3 {
        self.offset
    }

    pub fn follow(&mut self, tick: &Tick<'_>, moved: Vec3, mut raw: RawPose) -> RawPose {
        let bone_moved = self.bone_moved(tick);
        if tick.settings.follow_time == 0.0 || tick.restart {
            (self.offset, self.bone_offset) = (Vec3::ZERO, Vec3::ZERO);
            return raw;
        }
        self.offset = trail(tick, self.offset, moved, [Behind::Travel, Behind::Climb], &mut raw);
        self.bone_offset = trail(tick, self.bone_offset, bone_moved, [Behind::Pivot; 2], &mut raw);
        raw
    }

    /// How far the game's own pivot moved on the subject. Taking one up, or letting it go, is such a move too.
    fn bone_moved(&mut self, tick: &Tick<'_>) -> Vec3 {
        let (now, is_bone) = (tick.pivot(), tick.input.subject.pivot.is_some());
        match self.pivot.replace((now, is_bone)) {
            Some((before, was_bone)) if is_bone || was_bone => now - tick.motion.turned * before,
            _ => Vec3::ZERO,
        }
    }
}

/// Lets the eye fall behind a move, and returns the offset that it would have with no limit. `behind` is
/// for the level part, and then the vertical one.
fn trail(tick: &Tick<'_>, offset: Vec3, moved: Vec3, behind: [Behind; 2], raw: &mut RawPose) -> Vec3 {
    if offset == Vec3::ZERO && moved == Vec3::ZERO {
        return offset;
    }
    let (settings, dt, up) = (tick.settings, tick.input.dt, tick.motion.up());
    let (height, rise) = (offset.dot(up), moved.dot(up));
    let vertical_time = settings.vertical_time.max(settings.follow_time);
    let level = lag(offset - up * height, moved - up * rise, settings.follow_time, dt);
    let height = lag(height, rise, vertical_time, dt);
    let offset = level + up * height;
    if offset.length_squared() < SETTLED * SETTLED {
        return Vec3::ZERO;
    }

    // Each is limited apart, so that steps are still smoothed at a speed that uses up the level lag.
    let (has_boom, longest) = (raw.boom != Vec3::ZERO, longest_lag(tick, raw));
    raw.boom += limit_lag(tick, raw, level, behind[0], longest);
    if height.abs() >= SETTLED {
        let mut vertical = up * height;
        if has_boom {
            // A swinging camera's lag is long, and would pump its boom at every drop.
            let stretches = if tick.camera.lag == Lag::Swing { 0.0 } else { settings.follow_time / vertical_time };
            vertical -= excess(raw.boom + vertical, (raw.boom + vertical * stretches).length());
        }
        raw.boom += limit_lag(tick, raw, vertical, behind[1], longest);
    }
    offset
}

/// What to take off `boom`, so that it is little longer than `length`. It sets in gradually.
fn excess(boom: Vec3, length: f32) -> Vec3 {
    let (stretch, most) = (boom.length() - length, MOST_STRETCH * length);
    if stretch > SETTLED { boom.normalize() * stretch * (1.0 - most / stretch.hypotenuse(most)) } else { Vec3::ZERO }
}

/// The view's angles lag, and the boom goes with them: so the eye swings round the subject, and never across it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Swing {
    goal: Option<Angles>,
    /// From the goal, in yaw, pitch and roll.
    offset: Vec3,
}

impl Swing {
    pub fn follow(&mut self, tick: &Tick<'_>, goal: Angles) -> Angles {
        let (settings, dt) = (tick.settings, tick.input.dt);
        let before = self.goal.replace(goal).map_or(goal, |before| before.turned(Vec3::X * tick.motion.twist));
        // Nothing eases in a pause, so the player's look turns the view directly.
        let is_paused = dt == 0.0 && tick.input.real_dt > 0.0;
        if !is_paused {
            let time = if settings.follow_time == 0.0 { 0.0 } else { settings.chase.turn_time };
            self.offset = lag(self.offset, goal.since(before), time, dt).map(wrap).map(settle);
        }
        goal.turned(self.offset)
    }
}

/// Last frame, as the classic law needs it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Pursuit {
    pub angles: Angles,
    /// After collision.
    pub eye: Vec3,
}

impl Pursuit {
    /// The eye goes in a straight line from where collision left it toward the wish, and turns apart from that.
    pub fn step(&self, tick: &Tick<'_>, stiffness: f32, rigid_position: bool, wish: RawPose) -> RawPose {
        let (motion, dt) = (tick.motion, tick.input.dt);
        let (eye, angles) = (motion.left_behind(self.eye), self.angles.turned(Vec3::X * motion.twist));
        let share = if stiffness >= CLASSIC_RIGID { 1.0 } else { (stiffness * dt * 10.0).min(1.0) };
        let (step, turn) = ((wish.eye() - eye) * share, wish.angles.since(angles) * share);
        let rests = share < 1.0 && step.length() < CLASSIC_LEAST.0 && turn.length() < CLASSIC_LEAST.1;
        let (eye, angles) = if rests { (eye, angles) } else { (eye + step, angles.turned(turn)) };

        let mut raw = wish;
        raw.set_angles(angles, motion.horizon);
        raw.set_eye(if rigid_position { wish.eye() } else { eye });
        raw
    }
}
