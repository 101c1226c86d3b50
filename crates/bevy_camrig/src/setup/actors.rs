//! Entities that cameras frame along with their subject.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use camrig::{Actor, ActorId};

use super::marks::CameraMark;
use crate::affine;
use crate::camera::CameraRig;
use crate::hierarchy::Hierarchy;
use crate::tracking::Tracking;

/// How long an actor takes to gain its weight as it arrives, or to lose it as it leaves, in seconds.
const EASE_TIME: f32 = 0.6;
/// What a shot keeps on screen round a mark, in metres.
const MARK_RADIUS: f32 = 0.3;
/// As many as a rig takes.
const MOST: usize = 64;

/// Makes this entity an [`Actor`]: a ball that a group camera keeps on screen, and that a shot can track.
///
/// Its weight eases in and out as it spawns, despawns, and comes in and out of range. While any is in range, or there is a
/// [`CameraMark`], the plugin writes that rig's [actors](camrig::Rig::set_actors): the 64 that are nearest.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraActor {
    /// In the entity's own space. Default 0.5.
    pub radius: f32,
    /// Its centre, in the entity's own space.
    pub center: Vec3,
    /// From 0 to 1. At 1, the default, it stays whole on screen.
    pub weight: f32,
    /// It counts for cameras whose target is within this many metres. Default 30.
    pub range: f32,
    /// What a stored shot calls it. With none, its [`ActorId`] holds the entity's [bits](Entity::to_bits).
    pub name: Option<String>,
}

impl CameraActor {
    /// A ball about the entity's origin.
    pub fn new(radius: f32) -> Self {
        Self { radius, center: Vec3::ZERO, weight: 1.0, range: 30.0, name: None }
    }

    /// Moves its centre, as up to the head of a character whose origin is at its feet.
    #[must_use]
    pub fn at(self, center: Vec3) -> Self {
        Self { center, ..self }
    }

    /// Gives it a name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

impl Default for CameraActor {
    fn default() -> Self {
        Self::new(0.5)
    }
}

pub(super) fn update(
    mut cameras: Query<(Entity, &mut CameraRig, &mut Tracking)>,
    actors: Query<(Entity, &CameraActor)>,
    marks: Query<(Entity, &CameraMark), Without<CameraActor>>,
    hierarchy: Hierarchy,
    time: Res<Time>,
) {
    for (camera, mut rig, mut tracking) in &mut cameras {
        let Some(target) = hierarchy.drawn_pose(rig.target).map(|pose| Vec3::from(pose.translation)) else { continue };
        let known = &mut tracking.actors;
        let had_actors = !known.is_empty();
        // Those that are there from the start need no easing.
        let step = if rig.frame().is_some() { time.delta_secs() / EASE_TIME } else { 1.0 };
        let mut present = EntityHashSet::new();
        for (entity, about) in &actors {
            let Some(pose) = hierarchy.drawn_pose(entity) else { continue };
            let center = pose.transform_point3(about.center);
            let is_in_range = center.distance(target) <= about.range;
            present.extend(is_in_range.then_some(entity));
            if is_in_range || known.contains_key(&entity) {
                let id = about.name.as_deref().map_or(ActorId(entity.to_bits()), ActorId::named);
                let radius = about.radius * affine::scale(pose).max_element();
                let actor = Actor::new(center, radius).weight(about.weight).id(id);
                known.entry(entity).or_insert((actor, 0.0)).0 = actor;
            }
        }
        // To a shot, a mark is an actor that no group frames.
        for (entity, mark) in &marks {
            let Some(pose) = hierarchy.drawn_pose(entity) else { continue };
            let actor = Actor::new(pose.translation, MARK_RADIUS).weight(0.0).id(ActorId::named(&mark.name));
            known.insert(entity, (actor, 1.0));
            present.insert(entity);
        }
        known.retain(|entity, (_, share)| {
            let is_present = present.contains(entity);
            *share = if is_present { (*share + step).min(1.0) } else { *share - step };
            is_present || *share > 0.0
        });
        if known.is_empty() && !had_actors {
            continue;
        }

        let mut nearest: Vec<_> = known.iter().collect();
        let distance = |actor: &Actor| target.distance(actor.center.into());
        if nearest.len() > MOST {
            nearest.sort_by(|(_, (a, _)), (_, (b, _))| distance(a).total_cmp(&distance(b)));
            nearest.truncate(MOST);
        }
        // The order of a map must not reach the rig, or a replay could differ in its last bits.
        nearest.sort_by_key(|(entity, _)| entity.index());
        let eased = nearest.into_iter().map(|(_, (actor, share))| actor.weight(actor.weight * share));
        if let Err(error) = rig.set_actors(eased) {
            warn_once!("camera {camera} keeps its actors: {error}");
        }
    }
}
