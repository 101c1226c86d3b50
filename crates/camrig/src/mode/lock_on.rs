//! Facing a target, with both actors on screen.

use glam::Vec3;

use crate::aim::{Aim, SAFE_AREA};
use crate::angles::{Angles, wrap};
use crate::damping::{lag, settle, smoothstep};
use crate::look::Look;
use crate::tick::Tick;
use crate::tolerance::SETTLED;

/// Metres. The bearing of a target nearer than this, seen from above, swings too fast to be worth following.
const CLOSE: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LockOn {
    /// From the pivot to the target, then that eased once and twice. Twice, so that a change of target starts gently.
    to_target: [Vec3; 3],
    /// The view's yaw and the target's bearing, while there is a target.
    locked: Option<(f32, f32)>,
}

impl LockOn {
    pub fn angles(&mut self, tick: &Tick<'_>, look: &mut Look) -> Angles {
        let (settings, dt) = (&tick.settings.lock_on, tick.input.dt);
        let to_target = tick.input.target.map(|target| target - tick.input.subject.feet - tick.pivot());
        self.track(to_target.unwrap_or(Vec3::ZERO), if tick.restart { 0.0 } else { settings.turn_time / 2.0 }, dt);
        let mut angles = look.angles();
        let Some(to_target) = to_target else {
            self.locked = None;
            return angles;
        };

        let yaw = self.locked.map_or(angles.yaw, |(yaw, _)| yaw);
        let bearing = Angles::along(self.to_target[1], tick.motion.horizon).map_or(yaw, |toward| toward.yaw);
        angles.yaw = if tick.restart {
            bearing
        } else {
            let before = self.locked.map_or(bearing, |(_, bearing)| bearing);
            let swing = wrap(bearing - before);
            let gap = settle(lag(wrap(yaw - before), swing, settings.turn_time, dt));
            let apart = smoothstep(to_target.reject_from_normalized(tick.motion.up()).length() / (CLOSE * tick.scale));
            let most = settings.max_degrees_per_second.to_radians() * apart * dt;
            wrap(yaw + wrap(bearing + gap - yaw).clamp(-most, most))
        };
        self.locked = Some((angles.yaw, bearing));
        // Letting go of the target, or changing preset, then keeps this heading.
        look.choice.yaw_degrees = angles.yaw.to_degrees();
        angles
    }

    fn track(&mut self, to_target: Vec3, time: f32, dt: f32) {
        let before = self.to_target;
        self.to_target[0] = to_target;
        for stage in 1..before.len() {
            let goal = self.to_target[stage - 1];
            let offset = lag(before[stage] - before[stage - 1], goal - before[stage - 1], time, dt);
            self.to_target[stage] = if offset.length() < SETTLED { goal } else { goal + offset };
        }
    }

    /// Looks at a point between the actors, from far enough back to see both. The boom still starts at the subject,
    /// so that a wall behind brings the eye toward the player and not toward the enemy.
    pub fn place(&self, tick: &Tick<'_>, distance: f32, aim: &mut Aim) {
        let target = aim.rotation.inverse() * self.to_target[2];
        let middle = (target / 2.0).truncate().clamp_length_max(distance / 2.0);
        let view = aim.lens.half_size() * SAFE_AREA;
        let needed = |actor: Vec3| actor.z + ((actor.truncate() - middle).abs() / view).max_element();
        let furthest = (tick.settings.max_distance * tick.scale).max(distance);
        let back = needed(Vec3::ZERO).max(needed(target)).clamp(distance, furthest);
        aim.boom = aim.rotation * Vec3::Z * back;
        aim.shift_eye(aim.rotation * middle.extend(0.0));
    }
}
