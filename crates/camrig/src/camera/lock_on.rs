//! Facing a target, with both actors on screen.

use glam::Vec3;

use crate::camera::look::Look;
use crate::input::Tick;
use crate::math::angles::{Angles, wrap};
use crate::math::damping::{Follower, lag, settle, smoothstep};
use crate::state::{RawPose, SAFE_AREA};

/// Metres. The bearing of a target nearer than this, seen from above, swings too fast to be worth following.
const CLOSE: f32 = 1.0;
/// The view's middle moves from the subject toward the target by at most this share of the distance.
const FURTHEST_MIDDLE: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct LockOn {
    /// From the pivot to the target.
    to_target: Follower,
    /// The eye's offset from a plain orbit, in view space. It is eased twice, so that a new target starts it gently.
    offset: [Follower; 2],
    /// The same, held to the boom's top speed: a narrow lens can need to stand a long way off.
    paced: Vec3,
    /// The view's yaw and the target's bearing, while there is a target.
    locked: Option<(f32, f32)>,
}

fn to_target(tick: &Tick<'_>) -> Option<Vec3> {
    tick.input.target.map(|target| target - tick.input.subject.feet - tick.pivot())
}

fn ease(follower: &mut Follower, tick: &Tick<'_>, goal: Vec3) -> Vec3 {
    follower.follow(goal, if tick.restart { 0.0 } else { tick.settings.lock_on.turn_time / 2.0 }, tick.input.dt)
}

impl LockOn {
    pub fn angles(&mut self, tick: &Tick<'_>, look: &mut Look) -> Angles {
        let (settings, dt) = (&tick.settings.lock_on, tick.input.dt);
        let mut angles = look.angles();
        let Some(to_target) = to_target(tick) else {
            self.locked = None;
            return angles;
        };
        if self.locked.is_none() {
            self.to_target = Follower::at(to_target);
        }

        let yaw = self.locked.map_or(angles.yaw, |(yaw, _)| yaw);
        let toward = Angles::along(ease(&mut self.to_target, tick, to_target), tick.motion.horizon);
        let bearing = toward.map_or(yaw, |toward| toward.yaw);
        angles.yaw = if tick.restart {
            bearing
        } else {
            let before = self.locked.map_or(bearing, |(_, bearing)| bearing);
            let gap = settle(lag(wrap(yaw - before), wrap(bearing - before), settings.turn_time, dt));
            let apart = smoothstep(to_target.reject_from_normalized(tick.motion.up()).length() / (CLOSE * tick.scale));
            let most = settings.max_degrees_per_second.to_radians() * apart * dt;
            wrap(yaw + wrap(bearing + gap - yaw).clamp(-most, most))
        };
        self.locked = Some((angles.yaw, bearing));
        // Letting go of the target, or changing preset, then keeps this heading.
        look.choice.yaw_degrees = angles.yaw.to_degrees();
        angles
    }

    /// Looks at a point between the actors, from far enough back to see both. The boom still starts at the subject,
    /// so that a wall behind brings the eye toward the player and not toward the enemy.
    pub fn place(&mut self, tick: &Tick<'_>, distance: f32, raw: &mut RawPose) {
        let target = raw.rotation.inverse() * to_target(tick).unwrap_or(Vec3::ZERO);
        let middle = (target / 2.0).truncate().clamp_length_max(distance * FURTHEST_MIDDLE);
        let view = raw.lens.half_size() * SAFE_AREA;
        let needed = |actor: Vec3| actor.z + ((actor.truncate() - middle).abs() / view).max_element();
        let furthest = (tick.settings.max_distance * tick.scale).max(distance);
        let back = needed(Vec3::ZERO).max(needed(target)).clamp(distance, furthest);
        let offset = self.offset.iter_mut().fold(middle.extend(back - distance), |goal, stage| ease(stage, tick, goal));
        let stride = tick.settings.calm.glide_speed * tick.scale * tick.input.dt;
        self.paced = if tick.restart { offset } else { self.paced.move_towards(offset, stride) };
        raw.shift_eye(raw.rotation * self.paced);
    }
}
