//! The size of a camera's target, and where its feet are.

use bevy::camera::primitives::MeshAabb;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;

use crate::CameraWorld;
use crate::hierarchy::Hierarchy;

/// In the target's own space, so it holds as the target turns or grows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measure {
    size: Vec3,
    /// How far the target reaches below its origin.
    depth: f32,
    /// False until the meshes have loaded. After that, a swinging limb or a drawn sword must not move the camera.
    pub is_final: bool,
}

impl Measure {
    pub fn span(&self, scale: Vec3) -> Option<f32> {
        Some((self.size * scale.abs()).max_element()).filter(|span| (1e-3..1e5).contains(span))
    }

    pub fn origin_height(&self, scale: Vec3) -> f32 {
        self.depth * scale.y.abs()
    }
}

#[derive(SystemParam)]
pub(crate) struct Ruler<'w, 's> {
    drawn: Query<'w, 's, (&'static Mesh3d, Option<&'static SkinnedMesh>)>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    bind_poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
}

impl Ruler<'_, '_> {
    pub fn measure(&self, target: Entity, pose: Affine3A, hierarchy: &Hierarchy, world: &CameraWorld) -> Measure {
        let to_target = pose.inverse();
        let meshes = hierarchy.family(target).filter(|&entity| self.drawn.contains(entity));
        let meshes: Option<Vec<_>> = meshes.map(|entity| self.mesh_bounds(entity, hierarchy)).collect();
        let drawn = enclose(meshes.into_iter().flatten(), to_target);
        let solid = enclose(hierarchy.family(target).filter_map(|entity| world.bounds(entity)), to_target);
        Measure {
            size: drawn.or(solid).map_or(Vec3::ZERO, |bounds| (bounds.max - bounds.min).into()),
            depth: solid.or(drawn).map_or(0.0, |bounds| (-bounds.min.y).max(0.0)),
            is_final: drawn.is_some(),
        }
    }

    /// None while it loads.
    fn mesh_bounds(&self, entity: Entity, hierarchy: &Hierarchy) -> Option<(Aabb3d, Affine3A)> {
        let (mesh, skin) = self.drawn.get(entity).ok()?;
        let bounds = self.meshes.as_ref()?.get(mesh)?.compute_aabb()?;
        let pose = match skin {
            // A skinned mesh is placed by its joints, and its own transform plays no part.
            Some(skin) => {
                let bind_pose = self.bind_poses.as_ref()?.get(&skin.inverse_bindposes)?.first()?;
                hierarchy.drawn_pose(*skin.joints.first()?)? * Affine3A::from_mat4(*bind_pose)
            }
            None => hierarchy.drawn_pose(entity)?,
        };
        Some((Aabb3d { min: bounds.min(), max: bounds.max() }, pose))
    }
}

fn enclose(boxes: impl Iterator<Item = (Aabb3d, Affine3A)>, to_target: Affine3A) -> Option<Aabb3d> {
    let placed = boxes.map(|(bounds, pose)| {
        let pose = to_target * pose;
        let (center, extent) = (pose.transform_point3a(bounds.center()), pose.matrix3.abs() * bounds.half_size());
        Aabb3d { min: center - extent, max: center + extent }
    });
    placed.filter(|bounds| bounds.min.is_finite() && bounds.max.is_finite()).reduce(|all, next| all.merge(&next))
}
