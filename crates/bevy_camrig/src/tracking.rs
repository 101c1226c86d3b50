//! What the plugin remembers of one camera.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use camrig::{Actor, OwnerId};

use crate::describe::Stance;
use crate::events::Reported;
use crate::measure::Measure;
use crate::solids::Nearby;
use crate::warnings::Warnings;

#[derive(Component, Default)]
pub(crate) struct Tracking {
    /// The target of the last frame, if there was one.
    pub target: Option<Entity>,
    /// That target, or the body that it is a part of.
    pub subject: Option<Entity>,
    /// The subject before that, until the blend away from it has landed.
    pub last_subject: Option<Entity>,
    /// The seconds of that blend that are left.
    pub handover: f32,
    /// What the rig passes through.
    pub owners: Vec<OwnerId>,
    pub measure: Measure,
    /// The target as it was last seen.
    pub stance: Option<Stance>,
    /// As the last frame left it. If the rig's has moved since, the world was rebased.
    pub pivot: Vec3,
    /// The frame's pose, relative to the camera's parent.
    pub local: Option<Transform>,
    /// The characters near the eye, each with the distance to one of its parts.
    pub characters: Vec<(Entity, f32)>,
    /// The box round the last frame's queries, relative to the subject's feet.
    pub asked: Option<Aabb3d>,
    /// Whether its first setup is still loading.
    pub is_waiting: bool,
    /// The flags that entities have set. Any others are the game's own.
    pub flags: Vec<String>,
    /// The zones that the subject is in.
    pub zones: EntityHashSet,
    /// The actors that entities stand for, each with the share of its weight that it has so far.
    pub actors: EntityHashMap<(Actor, f32)>,
    pub nearby: Nearby,
    pub reported: Reported,
    pub warnings: Warnings,
}
