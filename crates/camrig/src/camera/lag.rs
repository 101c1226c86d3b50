//! Lagging behind the subject. This moves only the eye that is aimed for: the chain starts at the true pivot.

use glam::Vec3;

use crate::input::Tick;
use crate::math::damping::{lag, settle};
use crate::math::tolerance::SETTLED;
use crate::settings::lower::Lag;
use crate::state::RawPose;

/// Under the classic law, a smaller step (metres) with a smaller turn (radians) is not taken.
const CLASSIC_LEAST: (f32, f32) = (0.0004, 0.0002);
const CLASSIC_RIGID: f32 = 0.9998;
/// Vertical smoothing lengthens the boom by less than this share. More would be seen as a pump at each ledge.
const MOST_STRETCH: f32 = 0.0075;

/// The eye trails the subject's travel, and look input is not damped.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trail {
    offset: Vec3,
    /// Last frame's pivot, if it was the game's own.
    bone: Option<Vec3>,
}

impl Trail {
    pub fn follow(&mut self, tick: &Tick<'_>, moved: Vec3, mut raw: RawPose) -> RawPose {
        let (settings, dt, up) = (tick.settings, tick.input.dt, tick.motion.up());
        let bone = tick.input.subject.pivot.map(|_| tick.pivot());
        let moved = moved + bone.zip(self.bone).map_or(Vec3::ZERO, |(now, before)| now - tick.motion.turned * before);
        self.bone = bone;
        if settings.follow_time == 0.0 {
            self.offset = Vec3::ZERO;
            return raw;
        }
        let (height, rise) = (self.offset.dot(up), moved.dot(up));
        let vertical_time = settings.vertical_time.max(settings.follow_time);
        let level = lag(self.offset - up * height, moved - up * rise, settings.follow_time, dt);
        let height = lag(height, rise, vertical_time, dt);
        self.offset = level + up * height;
        if self.offset.length_squared() < SETTLED * SETTLED {
            self.offset = Vec3::ZERO;
        } else {
            let unsmoothed = raw.boom + level + up * (height * settings.follow_time / vertical_time);
            let stretch =
                if raw.boom == Vec3::ZERO { Vec3::ZERO } else { excess(raw.boom + self.offset, unsmoothed.length()) };
            raw.shift_eye(self.offset - stretch);
        }
        raw
    }
}

/// What to take off `boom`, so that it is little longer than `length`. It sets in gradually.
fn excess(boom: Vec3, length: f32) -> Vec3 {
    let (stretch, most) = (boom.length() - length, MOST_STRETCH * length);
    if stretch > SETTLED { boom.normalize() * stretch * (1.0 - most / stretch.hypot(most)) } else { Vec3::ZERO }
}

/// Last frame, as a pursuit needs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pursuit {
    /// Before following.
    pub wished: RawPose,
    /// After following.
    pub aimed: RawPose,
    /// After collision.
    pub eye: Vec3,
    /// How far collision moved the boom's start.
    pub displaced: Vec3,
}

/// The eye goes in a straight line from where collision left it toward the wish, and turns apart from that.
pub(crate) fn pursue(tick: &Tick<'_>, last: &Pursuit, rigid_position: bool, wish: RawPose) -> RawPose {
    let (settings, motion, dt) = (tick.settings, tick.motion, tick.input.dt);
    let twist = Vec3::X * motion.twist;
    let (eye, angles) = (motion.left_behind(last.eye), last.aimed.angles.turned(twist));

    let (eye, angles) = if let Lag::Classic { stiffness } = tick.camera.lag {
        let share = if stiffness >= CLASSIC_RIGID { 1.0 } else { (stiffness * dt * 10.0).min(1.0) };
        let (step, turn) = ((wish.eye() - eye) * share, wish.angles.since(angles) * share);
        let rests = share < 1.0 && step.length() < CLASSIC_LEAST.0 && turn.length() < CLASSIC_LEAST.1;
        if rests { (eye, angles) } else { (eye + step, angles.turned(turn)) }
    } else {
        let (goal, goal_angles) = (motion.left_behind(last.wished.eye()), last.wished.angles.turned(twist));
        let offset = lag(eye - goal, wish.eye() - goal, settings.follow_time, dt);
        let turn = lag(angles.since(goal_angles), wish.angles.since(goal_angles), settings.chase.turn_time, dt);
        (wish.eye() + offset.map(settle), if dt > 0.0 { wish.angles.turned(turn.map(settle)) } else { angles })
    };

    let mut raw = wish;
    raw.set_angles(angles, motion.horizon);
    raw.set_eye(eye);
    if tick.input.dt == 0.0 && tick.input.real_dt > 0.0 && !tick.camera.is_classic() {
        // Nothing eases in a pause, so the player's look swings the camera directly.
        let before = raw.rotation;
        raw.set_angles(angles.turned(wish.angles.since(last.wished.angles)), motion.horizon);
        if raw.rotation != before {
            raw.boom = raw.rotation * (before.inverse() * raw.boom);
        }
    }
    if rigid_position {
        raw.set_eye(wish.eye());
    }
    raw
}
