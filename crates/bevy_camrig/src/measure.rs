//! The size of a camera's target, and where its feet are.

use bevy::camera::primitives::MeshAabb;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::prelude::*;

use crate::affine;
use crate::hierarchy::Hierarchy;
use crate::solids::{CameraWorld, Skins};

/// A mesh whose height is under this share of its width lies on the ground, as a blob shadow or a selection ring does.
const FLAT: f32 = 0.05;
/// New meshes are the model itself, and not something that it picked up, if they multiply its bulk by this much.
const ARRIVAL: f32 = 2.0;

/// In the target's own space, so it holds as the target turns or grows.
///
/// Once the model is there, a swinging limb or a drawn sword must not move the camera. So its meshes are measured only
/// as they arrive, and of its colliders only the main one is followed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measure {
    /// Identifies the meshes that were last looked at.
    meshes: u64,
    model: Option<Model>,
    /// The box round its colliders, when the model arrived.
    colliders: Option<Aabb3d>,
    /// Its largest collider that is not on a limb, and how low that reached then.
    main_collider: Option<(Entity, f32)>,
    /// How far the main collider's bottom has risen since, as in a crouch.
    rise: f32,
}

#[derive(Clone, Copy, Debug)]
struct Model {
    bounds: Aabb3d,
    /// The sum of the volumes of its meshes' boxes.
    bulk: f32,
    /// Whether it has only flat meshes.
    is_flat: bool,
}

impl Measure {
    pub fn span(&self, scale: Vec3) -> Option<f32> {
        let standing = self.model.filter(|model| !model.is_flat).map(|model| model.bounds);
        let bounds = standing.or(self.colliders).or(self.model.map(|model| model.bounds))?;
        Some((Vec3::from(bounds.max - bounds.min) * scale).max_element()).filter(|span| (1e-3..1e5).contains(span))
    }

    pub fn origin_height(&self, scale: Vec3) -> f32 {
        let bottom =
            self.colliders.map(|bounds| bounds.min.y + self.rise).or(self.model.map(|model| model.bounds.min.y));
        bottom.map_or(0.0, |bottom| (-bottom).max(0.0)) * scale.y
    }
}

#[derive(SystemParam)]
pub(crate) struct Ruler<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    world: CameraWorld<'w, 's>,
    skins: Skins<'w, 's>,
    drawn: Query<'w, 's, &'static Mesh3d>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
}

impl Ruler<'_, '_> {
    pub fn update(&self, measure: &mut Measure, target: Entity, pose: Affine3A) {
        let Some(to_target) = affine::inverse(pose) else { return };
        let has_arrived = self.update_model(measure, target, to_target);
        let collider_bounds = |entity| local_bounds(self.world.bounds(entity)?, to_target);

        let near_kin = std::iter::once(target).chain(self.hierarchy.children(target).iter().copied());
        let colliders = near_kin.filter_map(|entity| Some((entity, collider_bounds(entity)?)));
        let main = colliders.max_by(|(_, a), (_, b)| volume(a).total_cmp(&volume(b)));
        let main = main.map(|(entity, bounds)| (entity, bounds.min.y));
        let is_waiting = measure.model.is_none_or(|model| model.is_flat);
        let is_replaced = main.unzip().0 != measure.main_collider.unzip().0;
        if has_arrived || is_waiting || is_replaced {
            measure.colliders = enclose(self.hierarchy.family(target).filter_map(collider_bounds));
            measure.main_collider = main;
        }
        measure.rise = main.zip(measure.main_collider).map_or(0.0, |((_, now), (_, then))| now - then);
    }

    /// Whether the model is a new one.
    fn update_model(&self, measure: &mut Measure, target: Entity, to_target: Affine3A) -> bool {
        let meshes = || self.hierarchy.family(target).filter(|&entity| self.drawn.contains(entity));
        let identity = meshes().fold(0, |sum: u64, entity| sum.rotate_left(7) ^ entity.to_bits());
        if identity == measure.meshes {
            return false;
        }
        let is_loading =
            |entity| self.mesh(entity).is_none() || self.skins.rest_pose(entity, &self.hierarchy).is_none();
        if meshes().any(is_loading) {
            return false;
        }
        measure.meshes = identity;
        let boxes: Vec<_> = meshes().filter_map(|entity| local_bounds(self.mesh_bounds(entity)?, to_target)).collect();
        let standing = enclose(boxes.iter().copied().filter(|bounds| !is_flat(bounds)));
        let Some(bounds) = standing.or_else(|| enclose(boxes.iter().copied())) else { return false };
        let model = Model { bounds, bulk: boxes.iter().map(volume).sum(), is_flat: standing.is_none() };
        let is_new = measure.model.is_none_or(|old| old.is_flat || model.bulk > ARRIVAL * old.bulk);
        if is_new {
            measure.model = Some(model);
        }
        is_new
    }

    fn mesh(&self, entity: Entity) -> Option<&Mesh> {
        self.meshes.as_ref()?.get(self.drawn.get(entity).ok()?)
    }

    fn mesh_bounds(&self, entity: Entity) -> Option<(Aabb3d, Affine3A)> {
        let bounds = self.mesh(entity)?.compute_aabb()?;
        Some((Aabb3d { min: bounds.min(), max: bounds.max() }, self.skins.rest_pose(entity, &self.hierarchy)?))
    }
}

fn local_bounds((bounds, pose): (Aabb3d, Affine3A), to_target: Affine3A) -> Option<Aabb3d> {
    Some(affine::moved_bounds(bounds, to_target * pose)).filter(|bounds| (bounds.max - bounds.min).is_finite())
}

fn enclose(boxes: impl Iterator<Item = Aabb3d>) -> Option<Aabb3d> {
    boxes.reduce(|all, next| all.merge(&next))
}

fn volume(bounds: &Aabb3d) -> f32 {
    (bounds.max - bounds.min).element_product()
}

fn is_flat(bounds: &Aabb3d) -> bool {
    let size = bounds.max - bounds.min;
    size.y < FLAT * size.x.min(size.z)
}
