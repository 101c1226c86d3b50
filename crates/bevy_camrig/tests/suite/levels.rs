//! Roles and rooms from a glTF file's names.
#![cfg(feature = "gltf")]

use std::any::TypeId;

use bevy::camera::visibility::VisibleEntities;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::winit::WinitPlugin;
use bevy_camrig::camrig_mesh::{Role, Roles};
use bevy_camrig::prelude::*;
use bevy_camrig::{LevelRole, LevelRooms};

use crate::backends::Backend;
use crate::harness::Game;

/// An app with all of Bevy but a GPU and a window, once the level has spawned.
fn load(file: &str, level: CameraLevel) -> (Game, Entity) {
    let render_creation = WgpuSettings { backends: None, ..default() }.into();
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/assets").to_owned();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(false), ..default() };
    let plugins = DefaultPlugins.set(RenderPlugin { render_creation, ..default() }).set(assets);
    let mut app = App::new();
    app.add_plugins((plugins.disable::<WinitPlugin>().disable::<LogPlugin>(), CamrigPlugin, RoomCullingPlugin));
    app.finish();
    let mut game = Game { app, backend: Backend::Meshes };
    let scene = game.world().resource::<AssetServer>().load(format!("{file}#Scene0"));
    let root = game.spawn((WorldAssetRoot(scene.clone()), level));
    while !game.entity(root).contains::<Children>() {
        assert!(!game.world().resource::<AssetServer>().load_state(&scene).is_failed());
        game.run_frames(1);
    }
    game.run_frames(1);
    (game, root)
}

/// The mesh of the object with this name.
fn part(game: &mut Game, name: &str) -> Entity {
    let mut meshes = game.world_mut().query_filtered::<(Entity, &ChildOf), With<Mesh3d>>();
    let is_named = |(_, child_of): &(Entity, &ChildOf)| game.get::<Name>(child_of.parent()).as_str() == name;
    meshes.iter(game.world()).find(is_named).expect("the level has that object").0
}

fn role(game: &mut Game, name: &str) -> Role {
    let part = part(game, name);
    game.get::<LevelRole>(part).0
}

#[test]
fn roles_come_from_names_and_markers_are_neither_solid_nor_drawn() {
    let (mut game, _) = load("named.gltf", CameraLevel::new(Roles::new().rule(Role::PlayerOnly, "cr*")));
    assert_eq!(
        ["Wall", "Crate", "door-portal"].map(|name| role(&mut game, name)),
        [Role::Solid, Role::PlayerOnly, Role::Ignored]
    );
    let mut is_met = |from: [f32; 3], to: [f32; 3]| game.sweep(from.into(), to.into(), 0.1).is_some();
    assert!(is_met([-2.0, 1.0, 0.0], [2.0, 1.0, 0.0]), "the wall");
    assert!(!is_met([-2.0, 1.0, -2.5], [2.0, 1.0, -2.5]), "the doorway");
    assert!(!is_met([2.0, 1.0, 2.2], [5.0, 1.0, 2.2]), "the crate");
    let marker = part(&mut game, "west-room");
    assert!(!game.get::<InheritedVisibility>(marker).get());
}

#[test]
fn by_the_conventions_a_masked_material_is_foliage() {
    let (mut game, root) = load("tree.gltf", CameraLevel::default());
    let mut meshes = game.world_mut().query::<(&LevelRole, &MeshMaterial3d<StandardMaterial>, Option<&Obstacle>)>();
    let materials = game.world().resource::<Assets<StandardMaterial>>();
    let mut kinds: Vec<_> = meshes
        .iter(game.world())
        .map(|(role, material, obstacle)| {
            (role.0, materials.get(material).unwrap().alpha_mode == AlphaMode::Opaque, obstacle.copied())
        })
        .collect();
    kinds.sort_by_key(|&(role, ..)| role);
    kinds.dedup();
    assert_eq!(kinds, [(Role::Solid, true, None), (Role::Foliage, false, Some(Obstacle::Foliage))]);
    assert!(!game.entity(root).contains::<LevelRooms>());
}

#[test]
fn a_room_is_drawn_only_by_a_camera_that_sees_into_it() {
    let (mut game, root) = load("named.gltf", CameraLevel::default());
    let [hidden, shell] = ["Crate", "Shell"].map(|name| part(&mut game, name));
    // Both look east, at the crate: one from its room, and one from the other.
    let [west, east] = [-2.0, 2.5].map(|x| {
        let mut rig = CameraRig::new(game.spawn((Transform::from_xyz(x, 0.0, 2.2), ChildOf(root))));
        rig.set_yaw_degrees(-90.0);
        rig.set_distance(1.0);
        game.spawn(rig)
    });
    let draws = |game: &mut Game, camera: Entity, mesh: Entity| {
        game.run_frames(2);
        game.get::<VisibleEntities>(camera).get(TypeId::of::<Mesh3d>()).contains(&mesh)
    };
    assert!(draws(&mut game, west, hidden), "through the hatch");

    let mut rooms = game.edit::<LevelRooms>(root);
    for name in ["hatch", "door"] {
        let portal = rooms.portal(name).unwrap();
        rooms.set_open(portal, false);
    }
    for offset in [Vec3::ZERO, vec3(300.0, 0.0, 0.0)] {
        game.edit::<Transform>(root).translation = offset;
        assert!(!draws(&mut game, west, hidden) && draws(&mut game, west, shell) && draws(&mut game, east, hidden));
    }
    game.edit::<Transform>(hidden).translation.x -= 4.8;
    assert!(draws(&mut game, west, hidden), "it was pushed into this room");
}
