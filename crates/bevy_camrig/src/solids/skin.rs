//! Skinned meshes, which are placed by their joints. Their own transforms play no part.

use std::sync::{Arc, OnceLock};

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use camrig::ColliderId;

use super::convex::Convex;
use super::shape::{Reach, Shape};
use super::triangles::{Faces, Triangles};
use crate::affine;
use crate::hierarchy::Hierarchy;

#[derive(SystemParam)]
pub(crate) struct Skins<'w, 's> {
    skins: Query<'w, 's, &'static SkinnedMesh>,
    bind_poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
}

impl Skins<'_, '_> {
    pub fn is_skinned(&self, entity: Entity) -> bool {
        self.skins.contains(entity)
    }

    /// For each joint, the transform from the mesh's rest shape to the world. None while they load.
    pub fn joint_poses(&self, entity: Entity, hierarchy: &Hierarchy) -> Option<Vec<Affine3A>> {
        let skin = self.skins.get(entity).ok()?;
        let bind_poses = self.bind_poses.as_ref()?.get(&skin.inverse_bindposes)?;
        let joints = skin.joints.iter().zip(bind_poses.iter());
        joints.map(|(&joint, &bind_pose)| Some(hierarchy.drawn_pose(joint)? * Affine3A::from_mat4(bind_pose))).collect()
    }

    /// Where a mesh's rest shape is: a skinned one goes with its first joint. None while it loads.
    pub fn rest_pose(&self, entity: Entity, hierarchy: &Hierarchy) -> Option<Affine3A> {
        match self.is_skinned(entity) {
            true => self.joint_poses(entity, hierarchy)?.first().copied(),
            false => hierarchy.drawn_pose(entity),
        }
    }
}

/// A mesh at rest, and the joints that pull on each vertex.
pub(super) struct RestShape {
    faces: Faces,
    joints: Vec<[u16; 4]>,
    weights: Vec<[f32; 4]>,
    /// By joint: the box round the vertices that it pulls on.
    bounds: Vec<Option<Aabb3d>>,
}

impl RestShape {
    /// None for a mesh with no joints.
    pub fn of(mesh: &Mesh, faces: Faces) -> Option<Self> {
        let (Ok(VertexAttributeValues::Uint16x4(joints)), Ok(VertexAttributeValues::Float32x4(weights))) =
            (mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_INDEX), mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT))
        else {
            return None;
        };
        let mut shape = Self { faces, joints: joints.clone(), weights: weights.clone(), bounds: Vec::new() };
        let mut bounds: Vec<Option<Aabb3d>> = Vec::new();
        for (vertex, &position) in shape.faces.positions.iter().enumerate() {
            let point = Aabb3d { min: position.into(), max: position.into() };
            for (joint, _) in shape.influences(vertex) {
                bounds.resize(bounds.len().max(joint + 1), None);
                bounds[joint] = Some(bounds[joint].map_or(point, |bounds| bounds.merge(&point)));
            }
        }
        shape.bounds = bounds;
        Some(shape)
    }

    fn influences(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        let joints = self.joints.get(vertex).into_iter().flatten().map(|&joint| usize::from(joint));
        joints.zip(self.weights.get(vertex).into_iter().flatten().copied()).filter(|&(_, weight)| weight > 0.0)
    }
}

/// A skinned mesh in world space. Its vertices are moved only if a query reaches it.
pub(super) struct PosedShape {
    rest: Arc<RestShape>,
    joint_poses: Vec<Affine3A>,
    bounds: Aabb3d,
    triangles: OnceLock<Option<Triangles>>,
}

impl PosedShape {
    pub fn new(rest: Arc<RestShape>, joint_poses: Vec<Affine3A>) -> Option<Self> {
        let boxes = rest
            .bounds
            .iter()
            .zip(&joint_poses)
            .filter_map(|(bounds, &pose)| Some(affine::moved_bounds((*bounds)?, pose)));
        let bounds =
            boxes.filter(|bounds| (bounds.max - bounds.min).is_finite()).reduce(|all, next| all.merge(&next))?;
        Some(Self { rest, joint_poses, bounds, triangles: OnceLock::new() })
    }

    fn skin(&self) -> Option<Triangles> {
        let posed = |(vertex, &position): (usize, &Vec3)| -> Vec3 {
            let pulls = self.rest.influences(vertex);
            pulls
                .filter_map(|(joint, weight)| Some(self.joint_poses.get(joint)?.transform_point3(position) * weight))
                .sum()
        };
        let positions: Vec<_> = self.rest.faces.positions.iter().enumerate().map(posed).collect();
        Triangles::new(self.rest.faces.indices.iter().map(|face| face.map(|index| positions[index])))
    }
}

impl Shape for PosedShape {
    fn bounds(&self) -> Aabb3d {
        self.bounds
    }

    fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex)) {
        if let Some(triangles) = self.triangles.get_or_init(|| self.skin()) {
            triangles.parts(pose, reach, visit);
        }
    }

    fn list(&self, id: ColliderId, pose: Affine3A, reach: &Reach, found: &mut dyn FnMut(camrig::RecordedSolid)) {
        if let Some(triangles) = self.triangles.get_or_init(|| self.skin()) {
            triangles.list(id, pose, reach, found);
        }
    }
}

/// A shape at a fixed offset from its entity.
pub(super) struct Offset {
    pub shape: Arc<dyn Shape>,
    pub offset: Affine3A,
}

impl Shape for Offset {
    fn bounds(&self) -> Aabb3d {
        affine::moved_bounds(self.shape.bounds(), self.offset)
    }

    fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex)) {
        self.shape.parts(pose * self.offset, reach, visit);
    }

    fn list(&self, id: ColliderId, pose: Affine3A, reach: &Reach, found: &mut dyn FnMut(camrig::RecordedSolid)) {
        self.shape.list(id, pose * self.offset, reach, found);
    }
}
