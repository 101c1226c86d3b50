//! Facing a target, with both actors on screen.

use glam::{Vec2, Vec3};

use crate::camera::look::Look;
use crate::input::Tick;
use crate::math::angles::{Angles, wrap};
use crate::math::damping::{Follower, lag, settle, smoothstep, soft_limit};
use crate::math::portable::Portable;
use crate::math::tolerance::SETTLED;
use crate::state::{RawPose, SAFE_AREA};

/// Metres. The bearing of a target nearer than this, seen from above, swings too fast to be worth following.
const CLOSE: f32 = 1.0;
/// Seconds. The slow turn toward such a target dies away between these, once it and the subject stand still.
const GIVING_UP: (f32, f32) = (2.0, 3.5);
/// The view's middle moves from the subject toward the target by at most this share of the distance.
const FURTHEST_MIDDLE: f32 = 0.3;
/// Radians. A target that is within about this of level does not tilt the view. It takes this share of the rest.
const LEVEL: f32 = 0.17;
const TILT_SHARE: f32 = 0.8;
/// Metres, for a pivot 1.5 m up. The line of sight to the target passes this far beside the subject's middle, unless it
/// passes over its head: that starts to count at the first height above the pivot, and is enough at the second.
const BESIDE: f32 = 0.4;
const OVERHEAD: (f32, f32) = (0.15, 0.75);
/// The most that the eye steps aside, as a share of the distance.
const WIDEST_STEP: f32 = 0.8;
/// The eye slides aside until the subject is this share of the screen from its middle, and swings round for the rest.
const MOST_SLIDE: f32 = 0.45;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct LockOn {
    /// From the pivot to the target.
    to_target: Follower,
    /// The eye's offset from a plain orbit, in view space. It is eased twice, so that a new target starts it gently.
    offset: [Follower; 2],
    /// The same, held to the boom's top speed: a narrow lens can need to stand a long way off.
    paced: Vec3,
    /// The step aside that uncovers a close target, eased twice.
    step: [Follower; 2],
    /// Toward a high target, in radians: eased, and then held to the top rate of turn.
    eased_tilt: Follower,
    tilt: f32,
    /// The view's yaw and the target's bearing, while there is a target.
    locked: Option<(f32, f32)>,
    still_for: f32,
}

fn to_target(tick: &Tick<'_>) -> Option<Vec3> {
    tick.input.target.map(|target| target - tick.input.subject.feet - tick.pivot())
}

fn ease(follower: &mut Follower, tick: &Tick<'_>, goal: Vec3) -> Vec3 {
    follower.follow(goal, if tick.restart { 0.0 } else { tick.settings.lock_on.turn_time / 2.0 }, tick.input.dt)
}

impl LockOn {
    pub fn angles(&mut self, tick: &Tick<'_>, look: &mut Look, distance: f32) -> Angles {
        let (settings, dt) = (&tick.settings.lock_on, tick.input.dt);
        let to_target = to_target(tick);
        if let (Some(to_target), None) = (to_target, self.locked) {
            self.to_target = Follower::at(to_target);
        }
        let is_still = to_target.is_some_and(|to_target| self.to_target.has_goal(to_target));
        self.still_for = if is_still { self.still_for + dt } else { 0.0 };
        let eased = to_target.map(|to_target| ease(&mut self.to_target, tick, to_target));
        let fastest = settings.max_degrees_per_second.to_radians() * dt;
        let tilted = self.tilt_toward(tick, eased.unwrap_or(Vec3::ZERO), distance, fastest / 2.0);

        let mut angles = look.angles();
        let limits = &tick.settings.look;
        angles.pitch = (angles.pitch - self.tilt).clamp(
            limits.min_pitch_degrees.to_radians().min(angles.pitch),
            limits.max_pitch_degrees.to_radians().max(angles.pitch),
        );
        let Some((to_target, eased)) = to_target.zip(eased) else {
            self.locked = None;
            return angles;
        };

        let yaw = self.locked.map_or(angles.yaw, |(yaw, _)| yaw);
        let toward = Angles::along(eased, tick.motion.horizon);
        let bearing = toward.map_or(yaw, |toward| toward.yaw);
        angles.yaw = if tick.restart {
            bearing
        } else {
            let before = self.locked.map_or(bearing, |(_, bearing)| bearing);
            let gap = settle(lag(wrap(yaw - before), wrap(bearing - before), settings.turn_time, dt));
            let apart = smoothstep(to_target.reject_from_normalized(tick.motion.up()).length() / (CLOSE * tick.scale));
            let given_up = if apart < 1.0 {
                smoothstep((self.still_for - GIVING_UP.0) / (GIVING_UP.1 - GIVING_UP.0))
            } else {
                0.0
            };
            let most = (fastest * fastest - tilted * tilted).max(0.0).sqrt() * apart * (1.0 - given_up);
            wrap(yaw + wrap(bearing + gap - yaw).clamp(-most, most))
        };
        self.locked = Some((angles.yaw, bearing));
        // Letting go of the target, or changing preset, then keeps this heading.
        look.choice.yaw_degrees = angles.yaw.to_degrees();
        angles
    }

    /// Returns how far the tilt changed, which is no more than `most`.
    fn tilt_toward(&mut self, tick: &Tick<'_>, to_target: Vec3, distance: f32, most: f32) -> f32 {
        let up = tick.motion.up();
        // A close target's elevation swings with every hop, so it is taken as if it were further off.
        let elevation = to_target.dot(up).arctangent2(to_target.reject_from_normalized(up).length().max(distance));
        let wanted = TILT_SHARE * (elevation - soft_limit(elevation, 0.0, LEVEL));
        let change = ease(&mut self.eased_tilt, tick, Vec3::X * wanted).x - self.tilt;
        let change = if tick.restart { change } else { change.clamp(-most, most) };
        self.tilt += change;
        change
    }

    /// Looks at a point between the actors, from far enough back to see both. The boom still starts at the subject,
    /// so that a wall behind brings the eye toward the player and not toward the enemy. `side` is 1 for the right.
    pub fn place(&mut self, tick: &Tick<'_>, distance: f32, side: f32, raw: &mut RawPose) {
        let (into_view, half_size) = (raw.rotation.inverse(), raw.lens.half_size());
        let view = half_size * SAFE_AREA;
        let (target, feet) = (into_view * to_target(tick).unwrap_or(Vec3::ZERO), into_view * -raw.pivot);
        let mut middle = (target / 2.0).truncate().clamp_length_max(distance * FURTHEST_MIDDLE);
        middle.y = middle.y.min((feet.y + view.y * (distance - feet.z)).max(0.0));

        let needed = |actor: Vec3| actor.z + ((actor.truncate() - middle).abs() / view).max_element();
        let furthest = (tick.settings.max_distance * tick.scale).max(distance);
        let back = needed(Vec3::ZERO).max(needed(target)).clamp(distance, furthest);
        let offset = self.offset.iter_mut().fold(middle.extend(back - distance), |goal, stage| ease(stage, tick, goal));

        let step = to_target(tick).map_or(0.0, |to_target| step_aside(tick, raw, offset, to_target));
        let step = Vec3::X * (step.min(WIDEST_STEP * distance) - raw.shoulder.abs()).max(0.0);
        let step = self.step.iter_mut().fold(step, |goal, stage| ease(stage, tick, goal)).x;
        let slide = step.min(MOST_SLIDE * half_size.x * distance);

        let offset = offset + Vec3::X * (slide * side);
        let stride = tick.settings.calm.glide_speed * tick.scale * tick.input.dt;
        self.paced = if tick.restart { offset } else { self.paced.move_towards(offset, stride) };
        raw.shift_eye(raw.rotation * self.paced);
        raw.swing(Vec2::X * ((step.arctangent2(distance) - slide.arctangent2(distance)) * side), tick.motion.horizon);
    }
}

/// How far to the side the eye must be for the subject not to cover the target. `offset` is in view space.
fn step_aside(tick: &Tick<'_>, raw: &RawPose, offset: Vec3, to_target: Vec3) -> f32 {
    let (up, eye) = (tick.motion.up(), raw.boom + raw.rotation * offset);
    let size = tick.subject_size();
    if size < SETTLED {
        return 0.0;
    }
    let (behind, ahead) = (eye.reject_from_normalized(up).length(), to_target.reject_from_normalized(up).length());
    let crossing = (to_target.dot(up) * behind + eye.dot(up) * ahead) / (behind + ahead).max(SETTLED);
    let is_covered = 1.0 - smoothstep((crossing / size - OVERHEAD.0) / (OVERHEAD.1 - OVERHEAD.0));
    let beside = BESIDE * size;
    beside * is_covered * (behind + ahead) / ahead.max(beside)
}
