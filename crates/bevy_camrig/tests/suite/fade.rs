//! What each camera fades, and that nothing else is touched. `rendering.rs` checks how it is drawn.

use bevy::prelude::*;
use bevy_camrig::prelude::*;
use bevy_camrig::{Faded, FadedMeshes};

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::Game;

for_each_backend!(
    foliage_in_the_way_fades_smoothly_and_comes_back,
    a_character_fades_whole_in_the_way_and_is_gone_at_the_eye,
);

fn opacity(game: &Game, camera: Entity, mesh: Entity) -> f32 {
    (game.get::<FadedMeshes>(camera).opacity(mesh) * 1e3).round() / 1e3
}

/// A camera whose subject is half faded at 0.325 m.
fn target_and_fading_camera(game: &mut Game) -> (Entity, Entity) {
    let mut settings = Settings::orbit();
    (settings.fade.invisible_within, settings.fade.opaque_beyond) = (0.125, 0.525);
    let target = game.spawn(Transform::IDENTITY);
    let mut subject = CameraSubject::default();
    subject.origin_height = Some(0.0);
    game.entity(target).insert(subject);
    (target, game.spawn(CameraRig::with_settings(target, settings).unwrap()))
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
    let (target, camera) = target_and_fading_camera(&mut game);
    let [body, sword, bystander, visor] = [(); 4].map(|()| game.prop(Vec3::ONE, Vec3::Y));
    for (child, parent) in [(body, target), (sword, body), (camera, target), (visor, camera)] {
        game.entity(child).insert(ChildOf(parent));
    }
    for (distance, expected) in [(0.325, 0.5), (0.225, 0.25), (0.1, 0.0)] {
        zoom(&mut game, camera, distance);
        let found = [body, sword, bystander, visor].map(|mesh| opacity(&game, camera, mesh));
        assert_eq!(found, [expected, expected, 1.0, 1.0]);
        assert!((game.get::<Faded>(sword).opacity() - expected).abs() < 1e-3);
    }
    zoom(&mut game, camera, 4.0);
    assert!(!game.entity(sword).contains::<Faded>());
}

#[test]
fn one_players_fade_does_not_hide_them_from_the_other() {
    let mut game = Game::new(Backend::Meshes);
    let [(first, near), (_, far)] = [(); 2].map(|()| target_and_fading_camera(&mut game));
    let body = game.prop(Vec3::ONE, Vec3::Y);
    game.entity(body).insert(ChildOf(first));
    zoom(&mut game, near, 0.1);
    assert_eq!([near, far].map(|camera| opacity(&game, camera, body)), [0.0, 1.0]);

    game.entity(near).despawn();
    game.run_frames(1);
    assert!(!game.entity(body).contains::<Faded>());
}

fn foliage_in_the_way_fades_smoothly_and_comes_back(backend: Backend) {
    let mut game = Game::new(backend);
    let (_, camera) = game.target_and_camera();
    let [bush, other] = [0.0, 5.0].map(|x| {
        let leaves = game.prop(Vec3::ONE, vec3(x, 1.5, 2.0));
        let collider = game.solid(&Form::Cuboid(Vec3::ONE), default());
        game.entity(leaves).insert(Obstacle::Foliage).add_child(collider).id()
    });
    game.run_frames(5);
    assert!((0.5..0.9).contains(&opacity(&game, camera, bush)));
    game.run_frames(20);
    assert_eq!([bush, other].map(|mesh| opacity(&game, camera, mesh)), [0.25, 1.0]);
    assert_eq!(game.eye(camera).z, 4.0);
    game.edit::<CameraRig>(camera).set_yaw_degrees(180.0);
    game.run_frames(20);
    assert_eq!(opacity(&game, camera, bush), 1.0);
}

fn a_character_fades_whole_in_the_way_and_is_gone_at_the_eye(backend: Backend) {
    let mut game = Game::new(backend);
    let (_, camera) = game.target_and_camera();
    let person = game.solid(&Form::Capsule { radius: 0.3, length: 1.2 }, Transform::from_xyz(5.0, 0.9, 2.0));
    let shoe = game.prop(Vec3::splat(0.1), Vec3::NEG_Y * 0.85);
    game.entity(person).insert(Obstacle::Character).add_child(shoe);
    let mut opacity_at = |x: f32, z: f32, frames: u32| {
        game.edit::<Transform>(person).translation = vec3(x, 0.9, z);
        game.run_frames(frames);
        assert_eq!(game.eye(camera), vec3(0.0, 1.5, 4.0));
        opacity(&game, camera, shoe)
    };
    assert_eq!(opacity_at(5.0, 2.0, 2), 1.0);
    assert_eq!(opacity_at(0.0, 4.0, 1), 0.0, "the eye is inside");
    assert!((0.3..0.7).contains(&opacity_at(0.83, 4.0, 30)), "it is beside the eye");
    assert_eq!(opacity_at(0.0, 2.0, 30), 0.25, "it is in the way");
    assert_eq!(opacity_at(2.0, 2.0, 30), 1.0);
}

#[test]
#[cfg(feature = "avian")]
fn a_bare_collider_fades_the_body_that_it_stands_for() {
    use avian3d::prelude::*;
    let mut game = Game::new(Backend::Avian);
    let mut settings = Settings::orbit();
    settings.collision.pull_in_for_occlusion = false;
    let target = game.spawn(Transform::IDENTITY);
    let camera = game.spawn(CameraRig::with_settings(target, settings).unwrap());
    game.run_frames(2);
    let body = game.spawn((RigidBody::Kinematic, Transform::from_xyz(0.0, 0.9, 2.0)));
    game.spawn((Collider::capsule(0.3, 1.2), Transform::IDENTITY, ChildOf(body)));
    let model = game.prop(vec3(0.5, 1.8, 0.3), Vec3::ZERO);
    game.entity(body).add_child(model);
    game.run_frames(30);
    assert_eq!(opacity(&game, camera, model), 0.25);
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
        let target = game.spawn(Transform::IDENTITY);
        let mut settings = Settings::orbit();
        settings.collision.pull_in_for_occlusion = false;
        let camera = game.spawn(CameraRig::with_settings(target, settings).unwrap());
        game.run_frames(2);
        let solid = game.prop(Vec3::ONE, vec3(0.0, 1.5, 2.0));
        game.entity(solid).insert(CameraSolid::default());
        game.edit::<Transform>(solid).scale = size;
        if let Some(obstacle) = obstacle {
            game.entity(solid).insert(obstacle);
        }
        game.run_frames(30);
        assert_eq!(opacity(&game, camera, solid), expected, "{size}, {obstacle:?}");
    }
}
