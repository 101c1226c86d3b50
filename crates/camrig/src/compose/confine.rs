//! Keeping the eye within a camera's volumes.

use glam::Vec3;

use super::composer::cushioned;
use super::screen::{LEAST_DEPTH, pivot_in_view, project, turn_to};
use crate::input::Tick;
use crate::math::damping::remaining;
use crate::math::tolerance::SETTLED;
use crate::settings::lower::Aim;
use crate::settings::{Volume, Zone};
use crate::state::{RawPose, SAFE_AREA};

/// Metres from a face at which the eye starts to slow.
const CUSHION: f32 = 0.5;
/// The eye changes volume for one that would displace it by less than this share, so that it does not dither.
const CLEARLY_NEARER: f32 = 0.8;
/// Metres a second. The top speed at which it catches up after that.
const TRANSIT_SPEED: f32 = 6.0;
/// Seconds. Eases that speed in and out.
const TRANSIT_TIME: f32 = 0.15;
/// Rounds of alternating projection, in the search for a point that two volumes share.
const PROJECTIONS: usize = 8;

/// The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Confine {
    last: Option<Held>,
}

/// Where the eye was held. Points are relative to the feet.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Held {
    volume: usize,
    goal: Vec3,
    eye: Vec3,
    /// The volume that it is leaving, and its speed, until it has caught up with its goal.
    transit: Option<(usize, f32)>,
}

impl Confine {
    /// Moves the eye into the camera's volumes, and turns the view so that it keeps watching.
    pub fn apply(&mut self, tick: &Tick<'_>, raw: &mut RawPose) {
        if tick.settings.confine.is_empty() {
            self.last = None;
            return;
        }
        let (wish, pivot) = (raw.eye(), pivot_in_view(raw));
        let eye = self.hold(tick, wish);
        if eye == wish {
            return;
        }
        raw.set_eye(eye);
        if -pivot.z < LEAST_DEPTH {
            return;
        }
        let mut place = project(pivot, raw.lens);
        if tick.camera.aim == Aim::Fixed {
            // A view with an authored direction keeps that for as long as it can.
            let (drifted, edge) =
                (project(pivot_in_view(raw), raw.lens), place.abs().max(glam::Vec2::splat(SAFE_AREA)));
            place = drifted.max(-edge).min(edge);
            if place == drifted {
                return;
            }
        }
        turn_to(raw, raw.pivot - eye, place, tick.motion.horizon);
    }

    /// Where an eye that wishes to be here may be. The camera has at least one volume.
    pub fn hold(&mut self, tick: &Tick<'_>, wish: Vec3) -> Vec3 {
        let zones = &tick.settings.confine;
        let volume = |index: usize| local(&zones[index.min(zones.len() - 1)], tick);
        let goal_in = |index: usize| volume(index).slow_into(wish, CUSHION * tick.scale);
        let cost = |index: usize| goal_in(index).distance(wish);
        let nearest = (0..zones.len()).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);

        let Some(last) = self.last else {
            let goal = goal_in(nearest);
            return self.last.insert(Held { volume: nearest, goal, eye: goal, transit: None }).eye;
        };
        let changes = cost(nearest) < CLEARLY_NEARER * cost(last.volume);
        let index = if changes { nearest } else { last.volume };
        let mut held = Held { volume: index, goal: goal_in(index), eye: goal_in(index), transit: None };
        let transit =
            if changes { Some((last.volume, last.transit.map_or(0.0, |(_, speed)| speed))) } else { last.transit };
        if let Some((from, speed)) = transit {
            let (eye, dt) = (tick.motion.left_behind(last.eye), tick.input.dt);
            let gap = eye.distance(held.goal);
            let top_speed = (gap / TRANSIT_TIME).min(TRANSIT_SPEED * tick.scale);
            let speed = top_speed + (speed - top_speed) * remaining(TRANSIT_TIME, dt);
            // It goes as far as its goal did, and then some.
            let step = goal_in(last.volume).distance(tick.motion.left_behind(last.goal)) + speed * dt;
            if gap > step + SETTLED {
                held.eye = advance(eye, volume(from), volume(index), held.goal, step);
                held.transit = Some((from, speed));
            }
        }
        self.last.insert(held).eye
    }
}

/// The nearest point within the camera's volumes, for an eye that starts each frame from where it was held.
pub(crate) fn clamp_to_volumes(tick: &Tick<'_>, eye: Vec3) -> Vec3 {
    let held = tick.settings.confine.iter().map(|zone| local(zone, tick).slow_into(eye, 0.0));
    held.min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye))).unwrap_or(eye)
}

/// Relative to the feet.
fn local(zone: &Zone, tick: &Tick<'_>) -> Volume {
    let volume = zone.volume();
    Volume { center: volume.center - tick.input.subject.feet, ..volume }
}

/// A step toward a goal in `to`, by way of a point that it shares with `from`. If there is none, it crosses the gap.
fn advance(eye: Vec3, from: Volume, to: Volume, goal: Vec3, step: f32) -> Vec3 {
    if to.distance(eye) <= SETTLED {
        return eye.move_towards(goal, step);
    }
    let shared = (0..PROJECTIONS).fold(eye, |point, _| to.slow_into(from.slow_into(point, 0.0), 0.0));
    let left = step - eye.distance(shared);
    if left > 0.0 { shared.move_towards(goal, left) } else { eye.move_towards(shared, step) }
}

impl Volume {
    /// A point within it: the same one, but for what comes within `cushion` of a face or goes beyond.
    fn slow_into(&self, point: Vec3, cushion: f32) -> Vec3 {
        let slowed = |length: f32, limit: f32| cushioned(length, limit - cushion.min(limit / 2.0), limit).1;
        let local = self.rotation.inverse() * (point - self.center);
        let held = if self.radius > 0.0 {
            local.clamp_length_max(slowed(local.length(), self.radius))
        } else {
            Vec3::from(std::array::from_fn(|axis| {
                slowed(local[axis].abs(), self.half_size[axis]).copysign(local[axis])
            }))
        };
        point + self.rotation * (held - local)
    }
}
