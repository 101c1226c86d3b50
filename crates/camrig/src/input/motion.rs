//! How the subject moved since the last frame, in the frame of whatever carries it.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::attitude::Attitude;
use crate::math::damping::remaining;
use crate::math::portable::Portable;
use crate::math::tolerance::SETTLED;
use crate::settings::lower::{Body, CameraSpec};
use crate::{Input, Platform};

/// Seconds. Smooths the velocity over the jitter of a fixed physics step, and no more, so that a turn shows at once.
const VELOCITY_TIME: f32 = 0.02;

/// Follows the subject from frame to frame, and notices teleports.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Tracker {
    last: Option<Motion>,
    /// The next frame starts afresh, as a cut.
    pub restart: bool,
    /// The next frame's subject is another, so the way from this one to it is no move.
    pub changes_subject: bool,
    /// What is known of the subject's pace after a jump, until it has been seen to move again.
    pace: Option<Pace>,
}

/// Without this, a subject that covers more than the teleport distance in every frame would teleport for ever.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Pace {
    /// Before the jump. A respawn may keep it, in any direction.
    speed: f32,
    /// The jump's own, in case that was the subject's real velocity.
    velocity: Vec3,
}

impl Tracker {
    /// This frame's motion, and whether it starts afresh. `view` is last frame's rotation.
    pub fn track(&mut self, input: &Input, camera: &CameraSpec, view: Quat) -> (Motion, bool) {
        let last = self.last.as_ref().filter(|_| !self.restart);
        let next = match last {
            Some(last) if self.changes_subject => Some(Motion::with_horizon(input, last.horizon)),
            _ => last.and_then(|last| last.next(input, camera, view, self.pace)),
        };
        let motion = next.unwrap_or_else(|| Motion::new(input).keeping_heading(self.last.as_ref(), input, camera));
        let pace = match &self.last {
            Some(last) if next.is_none() => Some(Pace {
                speed: last.velocity.length().max(self.pace.map_or(0.0, |pace| pace.speed)),
                velocity: if input.dt > 0.0 { (motion.feet - last.feet) / input.dt } else { Vec3::ZERO },
            }),
            _ => self.pace.filter(|_| input.dt == 0.0),
        };
        *self = Self { last: Some(motion), restart: false, changes_subject: false, pace };
        (motion, next.is_none())
    }

    /// The subject's velocity in the last frame.
    pub fn velocity(&self) -> Vec3 {
        self.last.map_or(Vec3::ZERO, |last| last.velocity)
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
    /// The view's, which nearly every stage asks for.
    up: Vec3,
    /// Only a vehicle camera needs it.
    attitude: Option<Attitude>,
}

impl Motion {
    /// At rest, with no past.
    pub fn new(input: &Input) -> Self {
        Self::with_horizon(input, tilt(Vec3::Y, input.subject.up, Vec3::Z, 1.0))
    }

    fn with_horizon(input: &Input, horizon: Quat) -> Self {
        Self {
            feet: input.subject.feet,
            platform: input.platform,
            moved: Vec3::ZERO,
            velocity: Vec3::ZERO,
            turned: Quat::IDENTITY,
            twist: 0.0,
            carried: false,
            horizon,
            up: horizon * Vec3::Y,
            attitude: None,
        }
    }

    /// Keeps the horizon from before a teleport, if up is the same: yaw is measured in it.
    fn keeping_heading(self, before: Option<&Self>, input: &Input, camera: &CameraSpec) -> Self {
        let mut horizon = self.horizon;
        if camera.body == Body::Vehicle {
            let up = Attitude::new(&input.subject).view_up(input.subject.up, &camera.settings.vehicle);
            horizon = tilt(Vec3::Y, up, Vec3::Z, 1.0);
        }
        let same = before.filter(|before| before.up().distance(horizon * Vec3::Y) < 1e-3);
        Self::with_horizon(input, same.map_or(horizon, |before| before.horizon))
    }

    /// The next frame's motion, unless the subject has teleported.
    fn next(&self, input: &Input, camera: &CameraSpec, view: Quat, pace: Option<Pace>) -> Option<Self> {
        let settings = &camera.settings;
        let scale = input.subject.scale(settings);
        let mut next = Self { velocity: self.velocity, ..Self::with_horizon(input, self.horizon) };
        next.moved = match (self.platform, input.platform) {
            (Some(before), Some(now)) if before.id == now.id => {
                if before.rotation != now.rotation {
                    next.turned = (now.rotation * before.rotation.inverse()).normalize();
                    let turn = if next.turned.w < 0.0 { -next.turned } else { next.turned };
                    next.twist = 2.0 * turn.xyz().dot(input.subject.up).arctangent2(turn.w);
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
        let is_near = |surprise: f32| surprise <= settings.teleport_distance * scale;
        if !is_near(next.moved.length().min(next.moved.distance(self.velocity * input.dt))) {
            let pace = pace.filter(|_| input.dt > 0.0)?;
            let in_speed = (next.moved.length() - pace.speed * input.dt).abs();
            if !is_near(in_speed.min(next.moved.distance(pace.velocity * input.dt))) {
                return None;
            }
            next.velocity = next.moved / input.dt;
        } else if input.dt > 0.0 {
            next.velocity = (next.moved / input.dt).lerp(self.velocity, remaining(VELOCITY_TIME, input.dt));
            if next.velocity.length_squared() < SETTLED * SETTLED {
                next.velocity = Vec3::ZERO;
            }
        }
        let (up, mut wanted_up) = (self.up(), input.subject.up);
        if camera.body == Body::Vehicle {
            let before = self.attitude.unwrap_or_else(|| Attitude::new(&input.subject));
            let attitude = next.attitude.insert(before.next(&input.subject, &settings.vehicle, next.turned, input.dt));
            wanted_up = attitude.view_up(wanted_up, &settings.vehicle);
        }
        if up.distance_squared(wanted_up) > SETTLED * SETTLED {
            let share = (1.0 - remaining(settings.up_time, input.dt)) * next.steadiness();
            next.horizon = (tilt(up, wanted_up, view * Vec3::Z, share) * self.horizon).normalize();
            next.up = next.horizon * Vec3::Y;
        }
        Some(next)
    }

    /// The same frame, with another guess at what comes next.
    pub fn going_at(&self, velocity: Vec3) -> Self {
        Self { velocity, ..*self }
    }

    /// 1, unless the subject is a vehicle that is spinning or tumbling.
    pub fn steadiness(&self) -> f32 {
        self.attitude.map_or(1.0, |attitude| attitude.steadiness())
    }

    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// Where a point that was left standing last frame is now, relative to the feet.
    pub fn left_behind(&self, point: Vec3) -> Vec3 {
        (if self.carried { self.turned * point } else { point }) - self.moved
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
    let angle = across.length().arctangent2(from.dot(to));
    let axis = if angle > PI - 1e-3 {
        back.reject_from_normalized(from).try_normalize().unwrap_or_else(|| from.any_orthonormal_vector())
    } else {
        across.normalize_or(Vec3::X)
    };
    Quat::from_axis_angle(axis, angle * share)
}
