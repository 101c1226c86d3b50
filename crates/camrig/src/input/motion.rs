//! How the subject moved since the last frame, in the frame of whatever carries it.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use crate::math::damping::remaining;
use crate::math::tolerance::SETTLED;
use crate::{Input, Platform, Settings};

/// Seconds. Smooths the velocity over the jitter of a fixed physics step, and no more, so that a turn shows at once.
const VELOCITY_TIME: f32 = 0.02;

/// Follows the subject from frame to frame, and notices teleports.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Tracker {
    last: Option<Motion>,
    /// The next frame starts afresh, as a cut.
    pub restart: bool,
}

impl Tracker {
    /// This frame's motion, and whether it starts afresh. `view` is last frame's rotation.
    pub fn track(&mut self, input: &Input, settings: &Settings, view: Quat) -> (Motion, bool) {
        let last = self.last.as_ref().filter(|_| !self.restart);
        let next = last.and_then(|last| last.next(input, settings, view));
        let motion = next.unwrap_or_else(|| Motion::new(input).keeping_heading(self.last.as_ref()));
        *self = Self { last: Some(motion), restart: false };
        (motion, next.is_none())
    }

    pub fn rebase(&mut self, offset: Vec3) {
        if let Some(last) = &mut self.last {
            last.rebase(offset);
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Motion {
    feet: Vec3,
    platform: Option<Platform>,
    /// This frame's move, less the platform's.
    pub moved: Vec3,
    pub velocity: Vec3,
    /// How the platform turned this frame.
    pub turned: Quat,
    /// The part of that turn that is about up, in radians.
    pub twist: f32,
    /// Whether a moving platform carries the subject.
    pub carried: bool,
    /// Turns +Y to the view's up. It is carried along from frame to frame, so that no way up is special.
    pub horizon: Quat,
}

impl Motion {
    /// At rest, with no past.
    pub fn new(input: &Input) -> Self {
        Self {
            feet: input.subject.feet,
            platform: input.platform,
            moved: Vec3::ZERO,
            velocity: Vec3::ZERO,
            turned: Quat::IDENTITY,
            twist: 0.0,
            carried: false,
            horizon: tilt(Vec3::Y, input.subject.up, Vec3::Z, 1.0),
        }
    }

    /// Keeps the horizon from before a teleport, if up is the same: yaw is measured in it.
    fn keeping_heading(self, before: Option<&Self>) -> Self {
        let same = before.filter(|before| before.up().distance(self.up()) < 1e-3);
        Self { horizon: same.map_or(self.horizon, |before| before.horizon), ..self }
    }

    /// The next frame's motion, unless the subject has teleported.
    fn next(&self, input: &Input, settings: &Settings, view: Quat) -> Option<Self> {
        let scale = input.subject.scale(settings);
        let mut next = Self { horizon: self.horizon, velocity: self.velocity, ..Self::new(input) };
        next.moved = match (self.platform, input.platform) {
            (Some(before), Some(now)) if before.id == now.id => {
                if before.rotation != now.rotation {
                    next.turned = (now.rotation * before.rotation.inverse()).normalize();
                    let turn = if next.turned.w < 0.0 { -next.turned } else { next.turned };
                    next.twist = 2.0 * turn.xyz().dot(input.subject.up).atan2(turn.w);
                }
                next.carried = before != now;
                (next.feet - now.position) - next.turned * (self.feet - before.position)
            }
            // The two platforms' own speeds are unknown, so assume that the subject kept its pace.
            (Some(_), Some(_)) if next.feet.distance(self.feet) <= settings.teleport_distance * scale => {
                self.velocity * input.dt
            }
            _ => next.feet - self.feet,
        };
        let surprise = next.moved.length().min(next.moved.distance(self.velocity * input.dt));
        if surprise > settings.teleport_distance * scale {
            return None;
        }
        if input.dt > 0.0 {
            next.velocity = (next.moved / input.dt).lerp(self.velocity, remaining(VELOCITY_TIME, input.dt));
            if next.velocity.length_squared() < SETTLED * SETTLED {
                next.velocity = Vec3::ZERO;
            }
        }
        let up = self.up();
        if up.distance_squared(input.subject.up) > SETTLED * SETTLED {
            let share = 1.0 - remaining(settings.up_time, input.dt);
            next.horizon = (tilt(up, input.subject.up, view * Vec3::Z, share) * self.horizon).normalize();
        }
        Some(next)
    }

    pub fn up(&self) -> Vec3 {
        self.horizon * Vec3::Y
    }

    /// Where a point that was left standing last frame is now, relative to the feet.
    pub fn left_behind(&self, point: Vec3) -> Vec3 {
        self.turned * point - self.moved
    }

    fn rebase(&mut self, offset: Vec3) {
        self.feet += offset;
        if let Some(platform) = &mut self.platform {
            platform.position += offset;
        }
    }
}

/// A share of the shortest turn between two ups. A full reversal rolls about `back`, which keeps the heading.
fn tilt(from: Vec3, to: Vec3, back: Vec3, share: f32) -> Quat {
    let across = from.cross(to);
    let angle = across.length().atan2(from.dot(to));
    let axis = if angle > PI - 1e-3 {
        back.reject_from_normalized(from).try_normalize().unwrap_or_else(|| from.any_orthonormal_vector())
    } else {
        across.normalize_or(Vec3::X)
    };
    Quat::from_axis_angle(axis, angle * share)
}
