//! A mesh's triangles, in a tree.

use bevy::math::Affine3A;
use bevy::math::bounding::Aabb3d;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use camrig::ColliderId;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::convex::{Convex, nearest_on_triangle};
use super::shape::{Reach, Shape};

/// A mesh's vertices, and the three that make each face.
pub(crate) struct Faces {
    pub positions: Vec<Vec3>,
    pub indices: Vec<[usize; 3]>,
}

/// The mesh has no positions, or they have left the main world.
pub(crate) struct Unreadable;

impl Faces {
    /// Lines and points have no faces.
    pub fn of(mesh: &Mesh) -> Result<Self, Unreadable> {
        let indices_per_face = match mesh.primitive_topology() {
            PrimitiveTopology::TriangleList => 3,
            PrimitiveTopology::TriangleStrip => 1,
            _ => return Ok(Self { positions: Vec::new(), indices: Vec::new() }),
        };
        let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(|_| Unreadable)?;
        let positions: Vec<_> = positions.as_float3().ok_or(Unreadable)?.iter().copied().map(Vec3::from).collect();
        let list: Vec<usize> = match mesh.try_indices_option().map_err(|_| Unreadable)? {
            Some(list) => list.iter().collect(),
            None => (0..positions.len()).collect(),
        };
        let faces = list.windows(3).step_by(indices_per_face).map(|three| [three[0], three[1], three[2]]);
        let indices = faces.filter(|face| face.iter().all(|&index| index < positions.len())).collect();
        Ok(Self { positions, indices })
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices.iter().map(|face| face.map(|index| self.positions[index]))
    }
}

pub(super) struct Triangles {
    corners: Vec<[Vec3; 3]>,
    tree: Bvh,
}

impl Triangles {
    /// None if there are none.
    pub fn new(corners: impl Iterator<Item = [Vec3; 3]>) -> Option<Self> {
        let corners: Vec<_> = corners.filter(|corners| corners.iter().all(|corner| corner.is_finite())).collect();
        let boxes = corners.iter().map(|corners| Aabb::from_points(corners.map(|corner| corner.to_array().into())));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
        (!corners.is_empty()).then_some(Self { corners, tree })
    }

    fn within(&self, pose: Affine3A, reach: &Reach) -> impl Iterator<Item = [Vec3; 3]> {
        let local = reach.local_to(pose);
        let leaves = self.tree.leaves(move |node| local.meets(node.mins(), node.maxs()));
        leaves.map(move |index| self.corners[index as usize].map(|corner| pose.transform_point3(corner)))
    }
}

impl Shape for Triangles {
    fn bounds(&self) -> Aabb3d {
        let bounds = self.tree.root_aabb();
        Aabb3d { min: bounds.mins.to_array().into(), max: bounds.maxs.to_array().into() }
    }

    fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex)) {
        self.within(pose, reach).for_each(|corners| visit(&|from| nearest_on_triangle(corners, from)));
    }

    fn list(&self, id: ColliderId, pose: Affine3A, reach: &Reach, found: &mut dyn FnMut(camrig::RecordedSolid)) {
        self.within(pose, reach).for_each(|corners| found(camrig::RecordedSolid::triangle(id, corners)));
    }
}
