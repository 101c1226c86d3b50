//! A camera in a scene file, and a recording of one.
#![cfg(feature = "serde")]

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::world_serialization::serde::WorldDeserializer;
use bevy_camrig::prelude::*;
use camrig::setup::Camera;
use camrig::{Recording, Setup};
use serde::de::DeserializeSeed;

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::{Game, assert_near};

/// Loads a scene file's text, and returns its camera.
fn load(game: &mut Game, text: &str) -> Entity {
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let mut server = game.world().resource::<AssetServer>().clone();
    let reader = WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut server };
    let scene = reader.deserialize(&mut ron::Deserializer::from_str(text).unwrap()).unwrap();
    scene.write_to_world(game.world_mut(), &mut EntityHashMap::new()).unwrap();
    game.world_mut().query_filtered::<Entity, With<CameraRig>>().single(game.world()).unwrap()
}

fn walk(game: &mut Game, camera: Entity) -> Vec3 {
    let target = game.get::<CameraRig>(camera).target;
    game.edit::<Transform>(target).translation += vec3(0.03, 0.0, 0.05);
    game.run_frames(1);
    game.eye(camera)
}

#[test]
fn a_camera_saved_in_the_middle_of_a_blend_and_a_shake_carries_on_in_another_app() {
    let [mut first, mut second] = [(); 2].map(|()| {
        let mut game = Game::new(Backend::Meshes);
        game.wall_at(4.0);
        game.run_frames(2);
        game
    });
    // So that the saved entities must be mapped to others.
    second.spawn(Transform::IDENTITY);
    let aim = Camera::new("aim", Settings::shoulder()).when("aiming").priority(1).blend(1.0);
    let target = first.spawn(Transform::IDENTITY);
    let camera = first.spawn(CameraRig::with_setup(target, Setup::from(Settings::orbit()).with_camera(aim)).unwrap());
    walk(&mut first, camera);
    let mut rig = first.edit::<CameraRig>(camera);
    rig.look([200.0, 50.0]);
    rig.set_flag("aiming", true).unwrap();
    rig.shake(1.0).unwrap();
    (0..20).for_each(|_| _ = walk(&mut first, camera));

    let registry = first.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(first.world(), &registry).allow_component::<CameraRig>();
    let scene = builder.allow_component::<Transform>().extract_entities([target, camera].into_iter()).build();
    let text = scene.serialize(&registry).unwrap();
    drop(registry);
    let loaded = load(&mut second, &text);
    for _ in 0..60 {
        assert_eq!(walk(&mut second, loaded), walk(&mut first, camera));
        assert!(!second.frame(loaded).is_cut());
    }
    assert_eq!(second.frame(loaded).camera(), "aim");
}

#[test]
fn a_scene_file_from_the_first_release_still_loads() {
    let mut game = Game::new(Backend::Meshes);
    let camera = load(&mut game, include_str!("../samples/camera-0.1.0.scn.ron"));
    game.run_frames(1);
    let settings = game.get::<CameraRig>(camera).settings();
    assert_eq!((settings.preset, settings.look.invert_y, settings.distance), (Preset::Shoulder, true, 2.0));
    assert_eq!(game.get::<CameraFade>(camera).occluder_opacity, 0.5);
    assert_near(game.eye(camera), vec3(0.5, 1.5, 2.0));
}

for_each_backend!(one_command_writes_a_recording_that_replays_to_the_same_frames);

fn one_command_writes_a_recording_that_replays_to_the_same_frames(backend: Backend) {
    let mut game = Game::new(backend);
    let (target, camera) = game.target_and_camera();
    let wall = game.wall_at(5.0);
    let shield = game.solid(&Form::Sphere(0.4), Transform::from_xyz(0.0, 0.4, 0.0));
    game.entity(target).add_child(shield);
    game.entity(camera).insert(CameraRecorder::new(0.5));
    let mut eyes: Vec<_> = (0..80).map(|_| walk(&mut game, camera)).collect();
    let path = format!("{}/{backend:?}.camrec", env!("CARGO_TARGET_TMPDIR"));
    game.world_mut().write_message(CameraCommand::save_recording(&path));
    eyes.push(walk(&mut game, camera));

    let recording = Recording::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
    std::fs::remove_file(path).unwrap();
    let replayed: Vec<_> = recording.replay().unwrap().iter().map(|frame| Vec3::from(frame.eye())).collect();
    assert!(replayed.len() >= 30 && eyes.ends_with(&replayed));
    let lists = |entity: Entity| recording.solids().iter().any(|solid| solid.collider.0 == entity.to_bits());
    assert!(lists(wall) && !lists(shield));
}
