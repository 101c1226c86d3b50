//! Behind a vehicle's way of travel.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{Vec2, Vec3};

use crate::input::Tick;
use crate::math::angles::{Angles, nearest_turn, wrap};
use crate::math::damping::{Spring, lag, remaining, settle, smoothstep, soft_limit};
use crate::math::portable::Portable;
use crate::math::tolerance::SETTLED;
use crate::state::{RawPose, SAFE_AREA};

/// Seconds. The velocity is smoothed twice over. The quick one is the way of travel, the slow one is the vehicle's
/// frame, and the angle between the two measures a bend.
const QUICK_TIME: f32 = 0.1;
const SLOW_TIME: f32 = 0.3;
/// Metres a second. Below the first the view is behind the nose, and from the second it is behind the way of travel.
const ROLLING: (f32, f32) = (1.0, 5.0);
/// Radians of slip. Past the first the nose counts for less, and at the second for nothing.
const SLIP: (f32, f32) = (1.0, FRAC_PI_2);
/// Radians. The most that the view looks into a bend.
const MOST_BEND: f32 = 0.4;
/// Radians a second. The pace of a swing round, as for reversing.
const SWING_RATE: f32 = 4.0;
/// Radians. An exact half turn always goes round the same way, and is not left to rounding.
const FAVOURED_SIDE: f32 = 0.05;
/// The share of a jump's slope that tilts the view, against that of a road.
const AIR_SHARE: f32 = 0.4;
/// Seconds. Eases the growth of the distance and the lens, so that a bump does not pump them.
const PACE_TIME: f32 = 0.8;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct VehicleBody {
    /// The quick and the slow one, once the subject has been seen to move for a frame.
    velocities: Option<[Vec3; 2]>,
    /// How far the vehicle moved in this frame, beyond what its slow velocity accounts for.
    surge: Vec3,
    /// The heading before it is eased, and its two offsets in yaw and pitch after.
    goal: Option<Angles>,
    offsets: [Vec2; 2],
    /// Seconds for which the view has looked the other way along the line of travel than it should.
    reversed_for: f32,
    /// From 0 at rest to 1 at top speed.
    pace: Spring,
}

impl VehicleBody {
    /// The direction that the player's look is measured from.
    pub fn heading(&mut self, tick: &Tick<'_>) -> Angles {
        let (settings, dt) = (&tick.settings.vehicle, tick.input.dt);
        let [quick, slow] = self.smooth_velocity(tick).map(|velocity| tick.motion.horizon.inverse() * velocity);
        let pace = smoothstep(slow.length() / (settings.top_speed * tick.scale));
        self.pace.approach(pace, PACE_TIME, dt);

        let nose = Angles::along(nose_along_ground(tick), tick.motion.horizon);
        let before = self.goal.map(|goal| goal.turned(Vec3::X * tick.motion.twist)).or(nose).unwrap_or_default();
        let wanted = self.wanted(tick, before, nose.unwrap_or(before), [quick, slow]);
        let gap = Vec2::new(nearest_turn(wanted.yaw - before.yaw, Some(FAVOURED_SIDE)), wanted.pitch - before.pitch);
        let mut step = gap.clamp_length_max(SWING_RATE * dt).map(settle);
        let goal = Angles::new(wrap(before.yaw + step.x), before.pitch + step.y);
        self.goal = Some(goal);

        // Eased twice, so that a swing starts gently too.
        let time = if tick.settings.follow_time == 0.0 { 0.0 } else { settings.turn_time / 2.0 };
        for offset in &mut self.offsets {
            let next = lag(*offset, step, time, dt).map(settle);
            step += next - *offset;
            *offset = next;
        }
        goal.turned((self.offsets[0] + self.offsets[1]).extend(0.0))
    }

    /// Grows the boom and the lens with speed. Returns the move that the eye lags behind: a steady speed makes none.
    pub fn place(&self, tick: &Tick<'_>, raw: &mut RawPose) -> Vec3 {
        let (settings, vehicle) = (tick.settings, &tick.settings.vehicle);
        raw.boom *= 1.0 + vehicle.extra_distance * self.pace.value;
        let gain = vehicle.extra_fov_degrees * settings.comfort.fov_kick * self.pace.value;
        if gain > 0.0 {
            let authored = (settings.lens.fov_degrees + gain).min(179.0);
            raw.lens.fov_degrees = settings.lens.framed_fov_degrees(authored, tick.lens.aspect);
        }
        if tick.input.subject.pivot.is_none() {
            // Along the view's up, so that the pivot does not whirl round with a tumble.
            let shift = tick.motion.up() * raw.pivot.dot(tick.input.subject.up) - raw.pivot;
            let on_screen = SAFE_AREA * raw.lens.half_size().min_element() * raw.boom.length();
            let takes_body = tick.input.subject.body_up.is_some() && vehicle.body_share > 0.0;
            raw.pivot += if takes_body { shift } else { shift.clamp_length_max(on_screen) };
        }
        self.surge
    }

    fn smooth_velocity(&mut self, tick: &Tick<'_>) -> [Vec3; 2] {
        let (motion, dt) = (tick.motion, tick.input.dt);
        self.surge = Vec3::ZERO;
        if dt > 0.0 && !tick.restart {
            let now = motion.moved / dt;
            let before = self.velocities.map_or([now; 2], |both| both.map(|velocity| motion.turned * velocity));
            let smoothed = |before: Vec3, time: f32| {
                let velocity = now.lerp(before, remaining(time, dt));
                if velocity.length_squared() < SETTLED * SETTLED { Vec3::ZERO } else { velocity }
            };
            let (quick, slow) = (smoothed(before[0], QUICK_TIME), smoothed(before[1], SLOW_TIME));
            self.surge = (slow - before[1]) * SLOW_TIME;
            self.velocities = Some([quick, slow]);
        }
        self.velocities.unwrap_or_default()
    }

    /// Where the view should look. The velocities are in the horizon's frame.
    fn wanted(&mut self, tick: &Tick<'_>, before: Angles, nose: Angles, [quick, slow]: [Vec3; 2]) -> Angles {
        let (settings, steadiness) = (&tick.settings.vehicle, tick.motion.steadiness());
        let speed = quick.x.hypotenuse(quick.z);
        let rolling = smoothstep((speed / tick.scale - ROLLING.0) / (ROLLING.1 - ROLLING.0));
        let at_rest = Angles::new(
            before.yaw + wrap(nose.yaw - before.yaw) * steadiness,
            before.pitch + (gentle(nose.pitch) * settings.slope_share - before.pitch) * steadiness,
        );
        if rolling == 0.0 {
            self.reversed_for = 0.0;
            return at_rest;
        }

        let travel = (-quick.x).arctangent2(-quick.z);
        let looks_along = self.looks_along_travel(tick, wrap(before.yaw - travel), wrap(nose.yaw - travel));
        let line = if looks_along { travel } else { travel + PI };
        let slip = wrap(nose.yaw - line);
        let in_travel = settings.nose_share * (1.0 - smoothstep((slip.abs() - SLIP.0) / (SLIP.1 - SLIP.0)));
        // A view that has swung round for reversing stays so until the vehicle stops.
        let at_a_crawl = 1.0 - smoothstep((slip.abs() - FRAC_PI_2) / FRAC_PI_4);
        let nose_share = (at_a_crawl + (in_travel - at_a_crawl) * rolling) * steadiness;

        let slow_speed = slow.x.hypotenuse(slow.z).max(ROLLING.1 * tick.scale);
        let turn_rate = slow.cross(quick).y / (slow_speed * speed * (SLOW_TIME - QUICK_TIME));
        let bend = soft_limit(turn_rate * settings.look_ahead_time, 0.0, MOST_BEND) * rolling;

        let climb = if looks_along { slow.y } else { -slow.y };
        let taken = settings.slope_share * if tick.input.subject.airborne { AIR_SHARE } else { 1.0 };
        let slope = gentle(-climb.arctangent2(slow_speed)) * taken;
        Angles::new(line + slip * nose_share + bend, at_rest.pitch + (slope - at_rest.pitch) * rolling)
    }

    /// The line of travel has two ends. The view keeps to the nearer one for a moment, even when that is the wrong one,
    /// so that neither a bounce off a wall nor a spin swings it. Both angles are from the way of travel.
    fn looks_along_travel(&mut self, tick: &Tick<'_>, view: f32, nose: f32) -> bool {
        let settings = &tick.settings.vehicle;
        let (is_along, is_reversing) = (view.abs() <= FRAC_PI_2, nose.abs() > FRAC_PI_2);
        let should_be_along = !is_reversing || settings.swings_in_reverse;
        if is_along == should_be_along {
            self.reversed_for = 0.0;
            return is_along;
        }
        self.reversed_for += tick.input.dt * tick.motion.steadiness();
        // A driver who pulls away forward needs to see the road at once.
        let patience = if is_reversing { settings.reverse_time } else { 0.0 };
        if self.reversed_for > patience { should_be_along } else { is_along }
    }
}

/// A slope, in radians, held under 45°: a steeper view would lose the horizon.
fn gentle(slope: f32) -> f32 {
    soft_limit(slope, FRAC_PI_4 / 2.0, FRAC_PI_4)
}

/// The facing, tilted with the ground if that is known.
fn nose_along_ground(tick: &Tick<'_>) -> Vec3 {
    let subject = &tick.input.subject;
    subject.along_ground().unwrap_or(subject.facing)
}
