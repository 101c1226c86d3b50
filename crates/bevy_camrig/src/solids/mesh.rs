//! The back end that needs no physics crate: the triangles of marked meshes.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;

use super::asset_events::send_mesh_events;
use super::marks::CameraSolid;
use super::shape::{Body, Fit, Shape};
use super::skin::{Offset, PosedShape, RestShape, Skins};
use super::stale::{Carrier, Stale, Watch, watch_presence, watch_value};
use super::triangles::{Faces, Triangles};
use crate::affine;
use crate::hierarchy::Hierarchy;
use crate::sets::CamrigSystems;

pub(super) fn plugin(app: &mut App) {
    let has_shapes = |shapes: Res<MeshShapes>| !shapes.rigid.is_empty() || !shapes.skinned.is_empty();
    let send_events = send_mesh_events().run_if(resource_exists::<Assets<Mesh>>.and_then(has_shapes));
    app.init_resource::<MeshShapes>()
        .add_message::<AssetEvent<Mesh>>()
        .add_systems(PostUpdate, watch_joints.in_set(Watch).ambiguous_with(Watch))
        // Outside the set, so that a run condition on it loses no event.
        .add_systems(
            PostUpdate,
            (send_events, watch_assets).chain().after(CamrigSystems::Bindings).before(CamrigSystems::Solids),
        );
    watch_value::<Mesh3d, With<Carrier>>(app);
    watch_value::<CameraSolid, ()>(app);
    watch_presence::<SkinnedMesh>(app);
}

/// One shape for each mesh asset, shared by all its instances.
#[derive(Resource, Default)]
struct MeshShapes {
    rigid: HashMap<AssetId<Mesh>, Option<Arc<Triangles>>>,
    skinned: HashMap<AssetId<Mesh>, Option<Arc<RestShape>>>,
    loading: HashSet<AssetId<Mesh>>,
    /// Skinned meshes that wait for their joints, or follow them, and the poses that they were last given.
    joint_poses: EntityHashMap<Option<Vec<Affine3A>>>,
}

impl MeshShapes {
    /// Whether there was anything to forget.
    fn forget(&mut self, id: AssetId<Mesh>) -> bool {
        self.rigid.remove(&id).is_some() | self.skinned.remove(&id).is_some()
    }
}

fn watch_assets(
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut shapes: ResMut<MeshShapes>,
    mut stale: ResMut<Stale>,
    assets: Option<Res<Assets<Mesh>>>,
    users: Query<(Entity, &Mesh3d)>,
) {
    let mut changed: HashSet<_> =
        shapes.loading.extract_if(|&id| assets.as_ref().is_some_and(|a| a.contains(id))).collect();
    for event in events.read() {
        match *event {
            AssetEvent::Modified { id } | AssetEvent::Removed { id } if shapes.forget(id) => _ = changed.insert(id),
            AssetEvent::Unused { id } => {
                shapes.forget(id);
                shapes.loading.remove(&id);
            }
            _ => {}
        }
    }
    if !changed.is_empty() {
        stale.extend(users.iter().filter(|(_, mesh)| changed.contains(&mesh.id())).map(|(entity, _)| entity));
    }
}

fn watch_joints(shapes: Res<MeshShapes>, skins: Skins, hierarchy: Hierarchy, mut stale: ResMut<Stale>) {
    for (&entity, poses) in &shapes.joint_poses {
        if skins.joint_poses(entity, &hierarchy) != *poses {
            stale.insert(entity);
        }
    }
}

#[derive(SystemParam)]
pub(super) struct MeshBodies<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: Query<'w, 's, (&'static Mesh3d, Has<Carrier>)>,
    marks: Query<'w, 's, &'static CameraSolid>,
    skins: Skins<'w, 's>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    shapes: ResMut<'w, MeshShapes>,
}

impl MeshBodies<'_, '_> {
    /// What only fades is met with no mark, and need not be exact.
    pub fn get(&mut self, entity: Entity, hierarchy: &Hierarchy, only_fades: bool) -> Option<Body> {
        self.shapes.joint_poses.remove(&entity);
        let (mesh, is_watched) = self.meshes.get(entity).ok()?;
        let marked = hierarchy.lineage(entity).find_map(|entity| self.marks.get(entity).ok());
        let layers = marked.map(|solid| solid.layers).or(only_fades.then_some(u32::MAX))?;
        if !is_watched {
            // Even if this mesh is of no use, the next one that it is given may be.
            self.commands.entity(entity).try_insert(Carrier::default());
        }
        let (id, shapes) = (mesh.id(), &mut *self.shapes);
        let Some(mesh) = self.assets.as_ref()?.get(id) else {
            shapes.loading.insert(id);
            return None;
        };
        let body = |shape: Arc<dyn Shape>, fit| Body { shape, fit, layers, is_sensor: false, rigid_body: None };
        let mut rigid = || {
            let build = || Triangles::new(faces_of(mesh, entity)?.corners()).map(Arc::new);
            shapes.rigid.entry(id).or_insert_with(build).clone()
        };
        if !self.skins.is_skinned(entity) {
            return Some(body(rigid()?, Fit::Scaled));
        }
        let joint_poses = self.skins.joint_poses(entity, hierarchy);
        if let Some(poses) = joint_poses.as_ref().filter(|_| only_fades) {
            // A crowd is not skinned again on every frame: its rest shape goes with the entity.
            let offset = affine::inverse(hierarchy.drawn_pose(entity)?)? * *poses.first()?;
            return Some(body(Arc::new(Offset { shape: rigid()?, offset }), Fit::Scaled));
        }
        shapes.joint_poses.insert(entity, joint_poses.clone());
        let build = || RestShape::of(mesh, faces_of(mesh, entity)?).map(Arc::new);
        let rest = shapes.skinned.entry(id).or_insert_with(build).clone()?;
        Some(body(Arc::new(PosedShape::new(rest, joint_poses?)?), Fit::World))
    }
}

fn faces_of(mesh: &Mesh, user: Entity) -> Option<Faces> {
    let faces = Faces::of(mesh).ok();
    if faces.is_none() {
        warn!("cameras will pass through {user}: its mesh has no positions, or lacks RenderAssetUsages::MAIN_WORLD");
    }
    faces
}
