//! Keeping what a shot looks at in sight, by drawing the eye in toward it as a boom would.

use glam::Vec3;

use super::mark::Sphere;
use crate::input::Tick;
use crate::math::damping::{Spring, remaining};
use crate::world::scene::Scene;

/// Seconds from now at which the line of sight is tried. What blocks only one of them is a pole, and is let pass.
const SAMPLE_TIMES: [f32; 5] = [0.0, 0.15, 0.3, 0.45, 0.6];
/// Seconds. Eases the eye in, and back out once the way has been clear for the hold.
const IN_TIME: f32 = 0.15;
const OUT_TIME: f32 = 0.6;
const HOLD_TIME: f32 = 0.5;
/// Seconds. Smooths the velocities over the jitter of a fixed physics step.
const VELOCITY_TIME: f32 = 0.1;

/// The share of the line from a mark to an eye that a sphere can travel before it meets a solid that stands still.
pub(super) fn free_share(scene: &mut Scene<'_>, mark: Sphere, eye: Vec3, radius: f32) -> f32 {
    let (way, length) = (eye - mark.center).normalize_and_length();
    // An actor may be a solid itself, or stand close by a wall. Then the sweep starts again from its surface.
    for skipped in [0.0, mark.radius + radius] {
        if skipped >= length {
            break;
        }
        let from = scene.find(mark.center + way * skipped);
        match scene.first_still(from, eye, radius).filter(|hit| !hit.moving) {
            None => break,
            Some(hit) if hit.normal.is_none() && skipped == 0.0 => {}
            Some(hit) => return ((skipped + hit.distance.max(0.0)) / length).min(1.0),
        }
    }
    1.0
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct KeepInSight {
    /// Of the way from the mark to the eye that the shot asks for.
    share: Option<Spring>,
    held_for: f32,
    /// The mark and the eye, relative to the feet, and their velocities in the world.
    last: Option<[Vec3; 2]>,
    velocities: [Vec3; 2],
}

impl KeepInSight {
    /// Where the eye goes. `radius` is the lens's.
    pub fn apply(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, mark: Sphere, eye: Vec3, radius: f32) -> Vec3 {
        let (dt, ends) = (tick.input.dt, [mark.center, eye]);
        if let (Some(last), true) = (self.last.replace(ends), dt > 0.0) {
            for end in 0..2 {
                let velocity = (ends[end] - tick.motion.left_behind(last[end])) / dt;
                self.velocities[end] = velocity.lerp(self.velocities[end], remaining(VELOCITY_TIME, dt));
            }
        }
        // With room to spare, so that the route that the eye is carried by is never pressed to the wall.
        let radius = scene.skin.probe(radius) + 0.02 * tick.scale;
        let goal = self.foresee(scene, tick, mark, eye, radius).max((mark.radius / eye.distance(mark.center)).min(1.0));

        let share = self.share.get_or_insert(Spring::at(goal));
        self.held_for = if goal <= share.value { 0.0 } else { self.held_for + dt };
        if goal <= share.value {
            share.approach(goal, IN_TIME, dt);
        } else if self.held_for > HOLD_TIME {
            share.approach(goal, OUT_TIME, dt);
        } else {
            share.speed = 0.0;
        }
        if share.value < 1.0 { mark.center.lerp(eye, share.value) } else { eye }
    }

    pub fn is_drawn_in(&self) -> bool {
        self.share.is_some_and(|share| share.value < 1.0)
    }

    /// For a frame in which it is not needed. If it is in the next, it eases in from here.
    pub fn rest(&mut self) {
        *self = Self { share: Some(Spring::at(1.0)), ..Self::default() };
    }

    /// The least share that will be free for more than a moment.
    fn foresee(&self, scene: &mut Scene<'_>, tick: &Tick<'_>, mark: Sphere, eye: Vec3, radius: f32) -> f32 {
        let [mark_velocity, eye_velocity] = self.velocities;
        let now = free_share(scene, mark, eye, radius);
        if mark_velocity.length().max(eye_velocity.length()) < 0.1 * tick.scale {
            return now;
        }
        // The mark will not go through a wall, so nothing can be foreseen beyond one.
        let reach = free_share(scene, mark, mark.center + mark_velocity * SAMPLE_TIMES[4], 2.0 * radius);
        let (mut before, mut least) = (now, 1.0_f32);
        for time in SAMPLE_TIMES[1..].iter().map(|time| time.min(reach * SAMPLE_TIMES[4])) {
            let ahead = Sphere { center: mark.center + mark_velocity * time, ..mark };
            let share = free_share(scene, ahead, eye + eye_velocity * time, radius);
            (before, least) = (share, least.min(share.max(before)));
        }
        // Once it is in front of something, it stays there until that has gone by.
        if self.share.is_some_and(|share| share.value <= now + 1e-3) { least.min(now) } else { least }
    }
}
