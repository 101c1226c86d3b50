//! Every solid, at the pose at which it is drawn, in one tree.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::math::{Affine3A, Vec3A};
use bevy::prelude::*;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::Bvh;

use super::Obstacle;
use super::shape::{Body, Reach, Shape};

/// A solid that is long in one direction at most, and otherwise under this many metres, fades unasked.
const SLIM: f32 = 1.0;
/// How far a solid may move, in metres, before its place in the tree must change.
const SLACK: f32 = 0.25;
/// A half-space is cut off here, so that the tree's costs stay finite.
const WORLD_EDGE: f32 = 1e8;
/// A solid counts as moving for this long after it moved, which bridges the frames between two physics steps.
const SETTLING: Duration = Duration::from_millis(100);

pub(super) struct Solid {
    pub entity: Entity,
    pub shape: Arc<dyn Shape>,
    pub pose: Affine3A,
    pub layers: u32,
    /// False for foliage.
    pub blocks: bool,
    pub fades: bool,
    bounds: Aabb,
    moving_until: Duration,
}

impl Solid {
    /// None for what cameras never meet.
    pub fn new(entity: Entity, body: Body, drawn: Affine3A, obstacle: Option<Obstacle>) -> Option<Self> {
        let blocks = obstacle != Some(Obstacle::Foliage);
        let pose = body.pose(drawn);
        let is_drawn = pose.is_finite() && drawn.matrix3 != Mat3A::ZERO;
        if !is_drawn || obstacle == Some(Obstacle::Ignored) || (body.is_sensor && blocks) {
            return None;
        }
        let local = body.shape.bounds();
        let [min, max] = [local.min, local.max].map(|v| v.clamp(Vec3A::splat(-WORLD_EDGE), Vec3A::splat(WORLD_EDGE)));
        let half_size = (max - min).abs() / 2.0;
        let wide_axes = (0..3).filter(|&axis| 2.0 * half_size[axis] * pose.matrix3.col(axis).length() > SLIM).count();
        let (center, extent) = (pose.transform_point3a(min.midpoint(max)), pose.matrix3.abs() * half_size);
        Some(Self {
            entity,
            shape: body.shape,
            pose,
            layers: body.layers,
            blocks,
            fades: obstacle.map_or(wide_axes <= 1, |obstacle| obstacle != Obstacle::Opaque),
            bounds: Aabb::from_half_extents(center.to_array().into(), extent.to_array().into()),
            moving_until: Duration::ZERO,
        })
    }
}

#[derive(Resource, Default)]
pub(super) struct SolidIndex {
    /// In game time.
    pub now: Duration,
    tree: Bvh,
    /// By the tree's leaf number.
    solids: Vec<Option<Solid>>,
    free_leaves: Vec<u32>,
    leaves: EntityHashMap<u32>,
}

impl SolidIndex {
    pub fn insert(&mut self, mut solid: Solid) {
        if let Some(old) = self.get(solid.entity) {
            solid.moving_until = if old.pose == solid.pose { old.moving_until } else { self.now + SETTLING };
        }
        let leaf = *self.leaves.entry(solid.entity).or_insert_with(|| {
            self.free_leaves.pop().unwrap_or_else(|| {
                self.solids.push(None);
                self.solids.len() as u32 - 1
            })
        });
        if !self.tree.leaf_node(leaf).is_some_and(|node| node.aabb().contains(&solid.bounds)) {
            // Moving a leaf in place would only ever grow the boxes above it.
            self.tree.remove(leaf);
            self.tree.insert(solid.bounds.loosened(SLACK), leaf);
        }
        self.solids[leaf as usize] = Some(solid);
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(leaf) = self.leaves.remove(&entity) {
            self.tree.remove(leaf);
            self.solids[leaf as usize] = None;
            self.free_leaves.push(leaf);
        }
    }

    pub fn get(&self, entity: Entity) -> Option<&Solid> {
        self.solids[*self.leaves.get(&entity)? as usize].as_ref()
    }

    pub fn is_moving(&self, solid: &Solid) -> bool {
        self.now < solid.moving_until
    }

    pub fn all(&self) -> impl Iterator<Item = &Solid> {
        self.solids.iter().flatten()
    }

    pub fn within(&self, reach: Reach) -> impl Iterator<Item = &Solid> {
        let leaves = self.tree.leaves(move |node| reach.meets(node.mins(), node.maxs()));
        leaves.filter_map(|leaf| self.solids[leaf as usize].as_ref())
    }
}
