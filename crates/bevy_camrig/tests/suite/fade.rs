//! The fade is applied, and stays where it belongs.

use bevy::prelude::*;
use bevy_camrig::Faded;
use bevy_camrig::prelude::*;

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::Game;

type Worn = MeshMaterial3d<StandardMaterial>;

fn paint(game: &mut Game) -> Handle<StandardMaterial> {
    game.world_mut().resource_mut::<Assets<StandardMaterial>>().add(StandardMaterial::default())
}

fn cube(game: &mut Game, paint: &Handle<StandardMaterial>, at: Vec3) -> Entity {
    let mesh = game.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::from_length(1.0));
    game.spawn((Mesh3d(mesh), MeshMaterial3d(paint.clone()), Transform::from_translation(at)))
}

fn material(game: &Game, entity: Entity) -> &StandardMaterial {
    game.world().resource::<Assets<StandardMaterial>>().get(game.get::<Worn>(entity)).unwrap()
}

/// As it would be drawn: an opaque material's alpha counts for nothing.
fn opacity(game: &Game, entity: Entity) -> f32 {
    let material = material(game, entity);
    if material.alpha_mode == AlphaMode::Opaque { 1.0 } else { (material.base_color.alpha() * 1e3).round() / 1e3 }
}

fn zoom(game: &mut Game, camera: Entity, distance: f32) {
    let mut rig = game.edit::<CameraRig>(camera);
    rig.set_distance(distance);
    rig.teleport();
    game.run_frames(1);
}

#[test]
fn the_subject_fades_with_all_it_carries_and_nothing_else() {
    let mut game = Game::new(Backend::Meshes);
    let (target, camera) = game.target_and_camera();
    let shared = paint(&mut game);
    let [body, sword, bystander, visor] = [(); 4].map(|()| cube(&mut game, &shared, Vec3::Y));
    for (child, parent) in [(body, target), (sword, body), (camera, target), (visor, camera)] {
        game.entity(child).insert(ChildOf(parent));
    }
    for (distance, expected) in [(0.325, 0.5), (0.25, 0.2), (0.1, 0.0)] {
        zoom(&mut game, camera, distance);
        assert_eq!([body, sword, bystander, visor].map(|mesh| opacity(&game, mesh)), [expected, expected, 1.0, 1.0]);
        assert!((game.get::<Faded>(sword).opacity() - expected).abs() < 1e-3);
    }
    zoom(&mut game, camera, 4.0);
    assert_eq!(game.get::<Worn>(sword).0, shared);
    game.run_frames(3);
    assert_eq!(game.world().resource::<Assets<StandardMaterial>>().len(), 1, "the copies are freed");
}

#[test]
fn the_game_may_change_or_swap_a_material_during_a_fade() {
    let mut game = Game::new(Backend::Meshes);
    let (target, camera) = game.target_and_camera();
    let [first, second] = [(); 2].map(|()| paint(&mut game));
    let body = cube(&mut game, &first, Vec3::Y);
    game.entity(body).insert(ChildOf(target));
    zoom(&mut game, camera, 0.325);
    game.world_mut().resource_mut::<Assets<StandardMaterial>>().get_mut(&first).unwrap().metallic = 0.75;
    game.run_frames(2);
    assert_eq!((material(&game, body).metallic, opacity(&game, body)), (0.75, 0.5));

    game.edit::<Worn>(body).0 = second.clone();
    game.run_frames(1);
    assert_eq!(opacity(&game, body), 0.5);
    game.entity(camera).despawn();
    game.run_frames(1);
    assert_eq!(game.get::<Worn>(body).0, second);
}

for_each_backend!(foliage_in_the_way_fades_smoothly_and_comes_back);

fn foliage_in_the_way_fades_smoothly_and_comes_back(backend: Backend) {
    let mut game = Game::new(backend);
    let (_, camera) = game.target_and_camera();
    let shared = paint(&mut game);
    let [bush, other] = [0.0, 5.0].map(|x| {
        let (leaves, collider) =
            (cube(&mut game, &shared, vec3(x, 1.5, 2.0)), game.solid(&Form::Cuboid(Vec3::ONE), default()));
        game.entity(leaves).insert(Obstacle::Foliage).add_child(collider).id()
    });
    game.run_frames(5);
    assert!((0.5..0.9).contains(&opacity(&game, bush)));
    game.run_frames(20);
    assert_eq!((opacity(&game, bush), opacity(&game, other), game.eye(camera).z), (0.25, 1.0, 4.0));
    game.edit::<CameraRig>(camera).set_yaw_degrees(180.0);
    game.run_frames(20);
    assert_eq!(game.get::<Worn>(bush).0, shared);
}

#[test]
fn of_solids_only_the_slim_and_the_marked_fade() {
    let wall = vec3(3.0, 3.0, 0.2);
    let pole = vec3(0.2, 3.0, 0.2);
    for (size, obstacle, expected) in [
        (pole, None, 0.25),
        (wall, None, 1.0),
        (pole, Some(Obstacle::Opaque), 1.0),
        (wall, Some(Obstacle::Fading), 0.25),
    ] {
        let mut game = Game::new(Backend::Meshes);
        let (target, shared) = (game.spawn(Transform::IDENTITY), paint(&mut game));
        let mut settings = Settings::orbit();
        settings.collision.pull_in_for_occlusion = false;
        game.spawn(CameraRig::with_settings(target, settings).unwrap());
        game.run_frames(2);
        let solid = cube(&mut game, &shared, vec3(0.0, 1.5, 2.0));
        game.entity(solid).insert(CameraSolid::default());
        game.edit::<Transform>(solid).scale = size;
        if let Some(obstacle) = obstacle {
            game.entity(solid).insert(obstacle);
        }
        game.run_frames(30);
        assert_eq!(opacity(&game, solid), expected, "{size}, {obstacle:?}");
    }
}
