//! Holding a side view's lead short of a wall, so that the eye never gets behind what the subject is in front of.

use glam::Vec3;

use crate::input::Tick;
use crate::math::damping::{Spring, soft_limit};
use crate::math::tolerance::{SETTLED, SIGHT_RADIUS};
use crate::settings::lower::Body;
use crate::state::CameraState;
use crate::world::scene::{Scene, Spot};

/// Seconds. Eases the lead back out, as when the subject has climbed the wall.
const RELEASE_TIME: f32 = 0.4;
/// The eye stays this many probes from the wall's plane, so that the boom clears it with room to spare.
const PROBES_CLEAR: f32 = 1.25;

/// The stage. The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct LeadRoom {
    /// What is taken off the eye's offset from the pivot, across the screen and up it.
    taken: [Spring; 2],
}

impl LeadRoom {
    /// Returns the velocity that the eye can keep up for as long as avoiding looks ahead. Told the subject's, that would
    /// glide in for a wall that the eye is going to stop short of.
    pub fn apply(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        state: &mut CameraState,
    ) -> Option<Vec3> {
        let leads = tick.camera.body == Body::Plane;
        if tick.restart {
            *self = Self::default();
        }
        let last = last.filter(|_| !tick.restart && (leads || self.taken.iter().any(|taken| taken.value != 0.0)))?;
        let (raw, dt, mut velocity) = (&mut state.raw, tick.input.dt, tick.motion.velocity);
        let pivot = scene.walk_loosely(last.recall(last.correction.anchor, scene.origin), raw.pivot);
        let clearance = PROBES_CLEAR * scene.skin.probe(raw.lens.radius()).max(raw.min_radius);
        let foresight = 2.0 * tick.settings.calm.anticipation_time;

        for (taken, axis) in self.taken.iter_mut().zip([Vec3::X, Vec3::Y]) {
            let offset = raw.boom.project_onto_normalized(raw.rotation * axis);
            let (way, length) = offset.normalize_and_length();
            let speed = velocity.dot(way).max(0.0);
            let reach = 2.0 * length + speed * foresight;
            let room = if leads && length > SETTLED { room(scene, pivot, way, reach, clearance) } else { None };
            // The eye starts to slow when the room is twice the offset.
            let excess = room.map_or(0.0, |room| length - soft_limit(length, room / 2.0, room));
            if excess > taken.value {
                // A wall that is run at is kept up with. One that turns up all at once is glided away from.
                let stride = tick.motion.moved.length() + tick.settings.calm.glide_speed * tick.scale * dt;
                *taken = Spring::at(excess.min(taken.value + stride));
            } else {
                taken.approach(excess, RELEASE_TIME, dt);
            }
            taken.value = taken.value.min(length);
            raw.boom -= way * taken.value;
            if let (Some(room), true) = (room, foresight > 0.0) {
                let left = (room - length + taken.value).max(0.0);
                velocity -= way * (speed - left / foresight).max(0.0);
            }
        }
        state.wished_boom = raw.boom;
        Some(velocity)
    }
}

/// How far from the pivot the eye may go along `way`, if a wall that stands still is within `reach`.
fn room(scene: &mut Scene<'_>, pivot: Spot, way: Vec3, reach: f32, clearance: f32) -> Option<f32> {
    let wall = scene.first_still(pivot, pivot.at + way * (reach + clearance), SIGHT_RADIUS);
    wall.filter(|hit| !hit.moving && hit.normal.is_some()).map(|hit| (hit.distance - clearance).max(0.0))
}
