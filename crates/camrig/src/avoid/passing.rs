//! What may come between the eye and the subject without moving the camera.

use glam::Vec3;

use super::forecast::{Forecast, SLOTS, Slot, Slots};
use super::room::{Obstacle, Room};
use super::slide::Axes;
use crate::input::Tick;
use crate::math::list::List;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Scene, Spot};
use crate::{ColliderId, Hit, ProbeKind};

/// Metres across, both ways. A passer-by is neither as flat as a door nor as long as a car.
const PERSON_SIZES: std::ops::Range<f32> = 0.2..1.1;
/// Metres. How far inside its outline a thing's size is measured.
const INSIDE: f32 = 0.15;
/// The most stretches of blocked boom that are examined in a frame, and the most sweeps of the eye's way in each.
const STRETCHES: usize = 4;
const CHORDS: usize = 3;

/// Whether the eye stays behind what breaks the chain, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passing {
    /// The eye comes in front of it.
    No,
    /// It is thin, or the forecast shows its end. It has until the hidden time runs out.
    Briefly,
    /// The game fades it, so it may stay for as long as it likes.
    Faded,
}

/// The moving things that were lately found to be the size of a person.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct PassersBy([Option<ColliderId>; 4]);

impl PassersBy {
    pub fn has(&self, collider: ColliderId) -> bool {
        self.0.contains(&Some(collider))
    }

    /// Whether a boom from `start` has met one. A thing is measured until it is found to be one.
    pub fn include(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, start: Spot, axes: Axes, hit: &Hit) -> bool {
        if self.has(hit.collider) {
            return true;
        }
        let is_one = hit.moving && tick.camera.avoidance.is_calm && is_person_sized(scene, tick, start, axes, hit);
        if is_one {
            self.0.rotate_right(1);
            self.0[0] = Some(hit.collider);
        }
        is_one
    }
}

/// Measures it between opposite sweeps, as with calipers: toward the point that was met, and across that.
fn is_person_sized(scene: &mut Scene<'_>, tick: &Tick<'_>, start: Spot, axes: Axes, hit: &Hit) -> bool {
    let Some(normal) = hit.normal.map(Vec3::from) else { return false };
    let (up, open) = (tick.motion.up(), PERSON_SIZES.end * tick.scale);
    let inside = Vec3::from(hit.point) - scene.origin - normal * (INSIDE * tick.scale);
    let toward = normal.reject_from_normalized(up).normalize_or(axes.right);
    let across = up.cross(toward);
    let is_in_size = [toward, across].into_iter().all(|axis| {
        let [near, far] = [axis, -axis].map(|side| {
            let from = scene.walk_loosely(start, inside + side * open);
            let reach = scene.sweep(ProbeKind::Sight, from, inside - side * open, SIGHT_RADIUS).ok()?;
            reach.hit.filter(|other| other.collider == hit.collider).map(|_| open - reach.room - SIGHT_RADIUS)
        });
        // A wall may stand at one side of a person. What has one at both is a door.
        let size = match (near, far) {
            (Some(near), Some(far)) => near + far,
            (Some(one), None) | (None, Some(one)) => 2.0 * one,
            (None, None) => return false,
        };
        PERSON_SIZES.contains(&(size / tick.scale))
    });
    // Calipers across a corner say little of the rest, so it must also lie within a square.
    let corners =
        [toward + across, toward - across, -toward - across, across - toward].map(|way| inside + way * (0.75 * open));
    is_in_size
        && (0..4).all(|side| {
            let from = scene.walk_loosely(start, corners[side]);
            let reach = scene.sweep(ProbeKind::Sight, from, corners[(side + 1) % 4], SIGHT_RADIUS);
            reach.is_ok_and(|reach| reach.hit.is_none_or(|other| other.collider != hit.collider))
        })
}

/// The boom as it stands.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub eye: Spot,
    pub length: f32,
    pub radius: f32,
    pub hidden_for: f32,
    /// Whether something breaks the chain now.
    pub is_broken: bool,
}

/// Which of the forecast's instants have something in the boom's way that can be let pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Passes(pub Slots);

/// One instant of the forecast, for an eye that keeps its length.
#[derive(Clone, Copy)]
struct Instant {
    slot: Slots,
    time: f32,
    /// What the eye would be behind.
    behind: Obstacle,
    eye: Vec3,
}

impl Passes {
    /// A stretch of blocked boom passes if it is thin or soon over, and the eye's own way is free.
    pub fn find(scene: &mut Scene<'_>, tick: &Tick<'_>, forecast: &Forecast, boom: Standing) -> Self {
        let mut passes = Self::default();
        // The eye can only be behind something that leaves room for its probe.
        let is_behind = |room: &Room| room.obstacle != Obstacle::Moving && room.boom < boom.length - 2.0 * boom.radius;
        let first = forecast.blocked(0).find(|slot| is_behind(slot.room));
        let Some(first) = first.filter(|_| tick.camera.avoidance.lets_things_pass) else { return passes };
        // Most often it is a wall with no end in sight, which takes little to tell.
        let latest = first.time + tick.settings.calm.max_hidden_time;
        let mut soon_after = forecast.known_after(first).take_while(|slot| slot.time <= latest);
        if first.room.obstacle == Obstacle::Solid
            && tick.settings.collision.pull_in_for_occlusion
            && soon_after.all(|slot| is_behind(slot.room))
        {
            return passes;
        }
        let now = Instant { slot: 0, time: 0.0, behind: Obstacle::None, eye: boom.eye.at };
        let mut instants = List::<_, { SLOTS + 1 }>::new(now);
        instants.push(now);
        for slot in forecast.known() {
            let Slot { index, time, room } = slot;
            let behind = if is_behind(room) { room.obstacle } else { Obstacle::None };
            let length =
                if behind == Obstacle::None && room.obstacle != Obstacle::Moving { room.boom } else { f32::INFINITY };
            instants.push(Instant {
                slot: 1 << index,
                time,
                behind,
                eye: forecast.start_of(slot) + room.direction * boom.length.min(length),
            });
        }

        let is_blocked = |index: &usize| instants[*index].behind != Obstacle::None;
        let mut end = 1;
        for _ in 0..STRETCHES {
            let Some(first) = (end..instants.len()).find(is_blocked) else { break };
            end = (first..instants.len()).find(|index| !is_blocked(index)).unwrap_or(instants.len());
            let begins = if first == 1 && boom.is_broken { -boom.hidden_for } else { instants[first].time };
            // Nothing says when a stretch that runs off the end of the forecast will be over.
            let lasts = instants.get(end).map_or(f32::INFINITY, |after| after.time - begins);
            let is_brief = lasts <= tick.settings.calm.max_hidden_time
                || !tick.settings.collision.pull_in_for_occlusion
                || instants[first..end].iter().all(|instant| instant.behind == Obstacle::Thin);
            if !(is_brief && eye_gets_by(scene, &instants[first - 1..instants.len().min(end + 1)], boom)) {
                return passes;
            }
            instants[first..end].iter().for_each(|instant| passes.0 |= instant.slot);
        }
        // Poles beyond those will be examined when they are nearer.
        let poles = instants[end..].iter().filter(|instant| instant.behind == Obstacle::Thin);
        poles.for_each(|instant| passes.0 |= instant.slot);
        passes
    }
}

/// Whether the eye's own way is free, from the instant before a stretch to the one after.
fn eye_gets_by(scene: &mut Scene<'_>, instants: &[Instant], boom: Standing) -> bool {
    let mut eye = scene.walk_loosely(boom.eye, instants[0].eye);
    let (radius, last) = (boom.radius - scene.skin.margin, instants.len() - 1);
    // One sweep serves a straight way. A turning view swings the eye in an arc, which a chord would cut short.
    let bend = instants[last / 2].eye.distance(eye.at.lerp(instants[last].eye, (last / 2) as f32 / last as f32));
    let chords = if bend < radius { 1 } else { last.min(CHORDS) };
    (1..=chords).all(|chord| {
        let end = instants[chord * last / chords].eye;
        scene.travel(ProbeKind::Forecast, eye, end, radius).map(|spot| eye = spot).is_some()
    })
}
