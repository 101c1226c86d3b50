//! One thing that cameras can meet.

use std::sync::Arc;

use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::math::{Affine3A, Vec3A};
use bevy::prelude::*;
use camrig::{ColliderId, OwnerId};

use super::marks::Obstacle;
use super::shape::{Body, Fit, Shape};
use crate::affine;

/// A solid that is long in one direction at most, and otherwise under this many metres, fades unasked.
const SLIM: f32 = 1.0;
/// A half-space is cut off here, so that the tree's costs stay finite.
const WORLD_EDGE: f32 = 1e8;

pub(crate) fn owner_of(entity: Entity) -> OwnerId {
    OwnerId(entity.to_bits())
}

pub(crate) fn entity_of(collider: ColliderId) -> Option<Entity> {
    Entity::try_from_bits(collider.0)
}

pub(super) struct Solid {
    pub entity: Entity,
    pub shape: Arc<dyn Shape>,
    pub fit: Fit,
    /// In the shape's own space.
    pub bounds: Aabb3d,
    pub layers: u32,
    /// False for foliage and characters.
    pub blocks: bool,
    pub fades: bool,
    /// The [`Obstacle::Character`] that it is a part of.
    pub character: Option<Entity>,
    /// The rigid body that it belongs to, if that can move.
    pub rigid_body: Option<Entity>,
}

impl Solid {
    /// `mark` is the nearest obstacle up the hierarchy, and who has it. None for what cameras never meet.
    pub fn new(entity: Entity, body: Body, drawn: Affine3A, mark: Option<(Entity, Obstacle)>) -> Option<Self> {
        let obstacle = mark.map(|(_, obstacle)| obstacle);
        let blocks = !obstacle.is_some_and(Obstacle::only_fades);
        if obstacle == Some(Obstacle::Ignored) || (body.is_sensor && blocks) {
            return None;
        }
        let Aabb3d { min, max } = body.shape.bounds();
        let [min, max] =
            [min.min(max), min.max(max)].map(|v| v.max(Vec3A::splat(-WORLD_EDGE)).min(Vec3A::splat(WORLD_EDGE)));
        let scale = if matches!(body.fit, Fit::Scaled) { affine::scale(drawn) } else { Vec3::ONE };
        let size = Vec3::from(max - min) * scale;
        let is_slim = size.to_array().iter().filter(|&&side| side > SLIM).count() <= 1;
        Some(Self {
            entity,
            shape: body.shape,
            fit: body.fit,
            bounds: Aabb3d { min, max },
            layers: body.layers,
            blocks,
            fades: obstacle.map_or(is_slim, |obstacle| obstacle != Obstacle::Opaque),
            character: mark.and_then(|(marked, obstacle)| (obstacle == Obstacle::Character).then_some(marked)),
            rigid_body: body.rigid_body,
        })
    }

    pub fn id(&self) -> ColliderId {
        ColliderId(self.entity.to_bits())
    }

    /// Where the shape is, for an entity that is drawn at `drawn`. None if nothing is drawn.
    pub fn pose(&self, drawn: Affine3A) -> Option<Affine3A> {
        match self.fit {
            Fit::World => Some(Affine3A::IDENTITY),
            _ if !drawn.is_finite() || drawn.matrix3 == Mat3A::ZERO => None,
            Fit::Scaled => Some(drawn),
            Fit::Unscaled => affine::unscaled(drawn),
        }
    }

    /// How far the shape can reach from its entity's origin, if the hierarchy scales lengths by up to `stretch`.
    pub fn radius(&self, stretch: f32) -> f32 {
        let radius = (self.bounds.center().abs() + self.bounds.half_size()).length();
        if matches!(self.fit, Fit::Scaled) { radius * stretch } else { radius }
    }
}

/// A solid where it is in this frame.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub solid: &'a Solid,
    pub pose: Affine3A,
    pub is_moving: bool,
}
