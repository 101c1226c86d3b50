//! Gives each mesh of a level its role.

use bevy::ecs::system::SystemParam;
use bevy::gltf::{GltfMaterialName, GltfMeshName};
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use camrig_mesh::{Marker, Role, Roles};

use super::rooms::{LevelMesh, LevelRooms};
use crate::hierarchy::Hierarchy;
use crate::solids::{CameraSolid, Obstacle};

/// Reads the names in the glTF scene that this entity's [`WorldAssetRoot`] spawns, as `camrig audit` does.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_camrig::camrig_mesh::{Role, Roles};
/// # use bevy_camrig::prelude::*;
/// # fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
/// let roles = Roles::new().conventions(true).rule(Role::Ignored, "Backdrop*");
/// commands.spawn((WorldAssetRoot(assets.load("town.glb#Scene0")), CameraLevel::new(roles)));
/// # }
/// ```
///
/// Each mesh gets a [`LevelRole`], and the [`CameraSolid`] or [`Obstacle`] that goes with it. Meshes named `NAME-room`
/// and `NAME-portal` are hidden, and this entity gets the [`LevelRooms`] that they describe.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct CameraLevel {
    /// By default, the conventions of Godot and Unreal, with masked and blended materials as foliage.
    pub roles: Roles,
}

impl CameraLevel {
    /// A level whose names have these meanings.
    pub fn new(roles: Roles) -> Self {
        Self { roles }
    }
}

impl Default for CameraLevel {
    fn default() -> Self {
        Self::new(Roles::new().conventions(true))
    }
}

/// On each mesh of a [`CameraLevel`]. Give a collider to those that [stop the player](Role::stops_player).
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct LevelRole(pub Role);

type Primitive = (
    &'static Mesh3d,
    Option<&'static GltfMeshName>,
    Option<&'static GltfMaterialName>,
    Option<&'static MeshMaterial3d<StandardMaterial>>,
);

#[derive(SystemParam)]
pub(super) struct Level<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    names: Query<'w, 's, &'static Name>,
    primitives: Query<'w, 's, Primitive>,
    meshes: Res<'w, Assets<Mesh>>,
    materials: Option<Res<'w, Assets<StandardMaterial>>>,
}

impl Level<'_, '_> {
    /// The names of a primitive's object and that object's parents. Bevy spawns primitives as children of their object.
    fn objects(&self, primitive: Entity, root: Entity) -> impl Iterator<Item = &str> {
        let objects = self.hierarchy.lineage(primitive).skip(1).take_while(move |&entity| entity != root);
        // Bevy puts an entity with the scene's name between the root and the objects.
        let objects = objects.filter(move |&entity| self.hierarchy.parent(entity) != Some(root));
        objects.map(|entity| self.names.get(entity).map_or("", Name::as_str))
    }

    fn is_see_through(&self, material: Option<&MeshMaterial3d<StandardMaterial>>) -> bool {
        let material = self.materials.as_ref().zip(material).and_then(|(materials, material)| materials.get(material));
        material.is_some_and(|material| material.alpha_mode != AlphaMode::Opaque)
    }
}

pub(super) fn read_names(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    roots: Query<&CameraLevel>,
    level: Level,
) {
    let root = ready.entity;
    let Ok(CameraLevel { roles }) = roots.get(root) else { return };
    let object_of = |primitive| level.objects(primitive, root).next().unwrap_or_default();
    let primitives =
        level.hierarchy.family(root).filter_map(|entity| Some((entity, level.primitives.get(entity).ok()?)));
    let primitives: Vec<_> = primitives.collect();
    let roles = roles.clone().among(primitives.iter().map(|&(entity, _)| object_of(entity)));

    let mut meshes = Vec::new();
    for (entity, (mesh, mesh_name, material_name, material)) in primitives {
        let name = object_of(entity);
        let others = mesh_name.map(|name| name.0.as_str()).into_iter().chain(material_name.map(|name| name.0.as_str()));
        let others = others.chain(level.objects(entity, root).skip(1));
        let is_marker = Marker::of(name).is_some();
        let role = if is_marker { Role::Ignored } else { roles.of(name, others, level.is_see_through(material)) };

        let mut primitive = commands.entity(entity);
        primitive.insert(LevelRole(role)).insert_if(Visibility::Hidden, || is_marker);
        match role {
            Role::Foliage => primitive.insert_if_new(Obstacle::Foliage),
            _ if role.stops_camera() => primitive.insert_if_new(CameraSolid::default()),
            _ => primitive.insert_if_new(Obstacle::Ignored),
        };
        let placed = level.meshes.get(mesh).zip(level.hierarchy.drawn_pose(entity));
        meshes.extend(placed.map(|(mesh, pose)| LevelMesh { entity, name, mesh, pose }));
    }

    // A scene that is edited is spawned again.
    commands.entity(root).remove::<LevelRooms>();
    if meshes.iter().any(|mesh| Marker::of(mesh.name).is_some()) {
        match LevelRooms::new(&meshes, level.hierarchy.drawn_pose(root).unwrap_or_default()) {
            Ok(rooms) => _ = commands.entity(root).insert(rooms),
            Err(error) => warn!("level {root} has no rooms: {error}"),
        }
    }
}
