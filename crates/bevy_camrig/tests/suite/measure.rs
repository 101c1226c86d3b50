//! Where the target's feet are, how large it is, and which colliders are its own.

use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::{Game, assert_near};

for_each_backend!(the_feet_are_found_under_a_centred_origin, the_feet_stay_on_the_ground_through_a_crouch);

const STANDING: Form = Form::Capsule { radius: 0.3, length: 1.2 };

fn the_feet_are_found_under_a_centred_origin(backend: Backend) {
    let mut game = Game::new(backend);
    let target = game.solid(&STANDING, Transform::from_xyz(0.0, 0.9, 0.0));
    let camera = game.spawn(CameraRig::new(target));
    game.run_frames(1);
    assert_near(game.eye(camera), vec3(0.0, 1.5, 4.0));
}

fn the_feet_stay_on_the_ground_through_a_crouch(backend: Backend) {
    let mut game = Game::new(backend);
    let target = game.solid(&STANDING, Transform::from_xyz(0.0, 0.9, 0.0));
    let model = game.prop(vec3(0.5, 1.8, 0.3), Vec3::ZERO);
    game.entity(target).add_child(model);
    let camera = game.spawn(CameraRig::new(target));
    game.run_frames(3);
    for (form, height) in [(Form::Capsule { radius: 0.3, length: 0.4 }, 0.5), (STANDING, 0.9)] {
        backend.make_solid(game.entity(target), &form, 1);
        game.edit::<Transform>(target).translation.y = height;
        game.run_frames(60);
        assert_near(game.frame(camera).pivot().into(), vec3(0.0, 1.5, 0.0));
    }
}

/// A target with no meshes, whose camera was tuned for one 2 m long.
fn target_and_scaling_camera(game: &mut Game, place: Transform) -> (Entity, Entity) {
    let mut settings = Settings::orbit();
    settings.authored_span = Some(2.0);
    let target = game.spawn(place);
    (target, game.spawn(CameraRig::with_settings(target, settings).unwrap()))
}

fn attach(game: &mut Game, target: Entity, size: Vec3, at: Vec3) {
    let part = game.prop(size, at);
    game.entity(target).add_child(part);
}

#[test]
fn the_span_is_measured_from_meshes_that_arrive_late() {
    let mut game = Game::new(Backend::Meshes);
    let place = Transform::from_rotation(Quat::from_rotation_y(0.7)).with_scale(Vec3::splat(2.0));
    let (target, camera) = target_and_scaling_camera(&mut game, place);
    game.run_frames(3);
    for z in [-2.0, 2.0] {
        attach(&mut game, target, Vec3::ONE, vec3(0.0, 0.5, z));
    }
    game.run_frames(400);
    // It is 10 m long: five times what the settings were written for.
    assert_near(game.eye(camera), vec3(0.0, 1.5, 4.0) * 5.0);
}

#[test]
fn the_model_is_measured_and_not_what_came_before_it_or_what_it_picks_up() {
    let (blob_shadow, lantern) = (vec3(1.0, 0.0, 1.0), Vec3::splat(0.3));
    for early in [blob_shadow, lantern] {
        let mut game = Game::new(Backend::Meshes);
        let (target, camera) = target_and_scaling_camera(&mut game, Transform::from_xyz(0.0, 2.0, 0.0));
        attach(&mut game, target, early, Vec3::ZERO);
        game.run_frames(5);
        attach(&mut game, target, vec3(1.0, 4.0, 1.0), Vec3::ZERO);
        game.run_frames(400);
        assert_near(game.eye(camera), vec3(0.0, 1.5, 4.0) * 2.0);

        attach(&mut game, target, vec3(0.1, 6.0, 0.1), Vec3::NEG_Y);
        game.run_frames(30);
        assert_near(game.eye(camera), vec3(0.0, 1.5, 4.0) * 2.0);
    }
}

#[cfg(any(feature = "avian", feature = "rapier"))]
fn a_model_beside_its_capsule_is_not_inside_a_stranger(backend: Backend, rigid_body: impl Bundle, parts: usize) {
    let mut game = Game::new(backend);
    let (model, camera) = game.target_and_camera();
    let level = game.spawn(Transform::IDENTITY);
    let body = game.spawn((rigid_body, Transform::IDENTITY, ChildOf(level)));
    let (capsule, pack) = (vec3(0.0, 0.9, 0.0), vec3(0.0, 1.2, 0.6));
    for at in [capsule, pack].into_iter().take(parts) {
        let collider = game.solid(&STANDING, Transform::from_translation(at));
        game.entity(body).add_child(collider);
    }
    let wall = game.wall_at(5.0);
    game.entity(level).add_child(wall);
    game.entity(body).add_child(model);
    game.run_frames(1);
    assert_near(game.eye(camera), vec3(0.0, 1.5, 4.0));
    game.edit::<CameraRig>(camera).set_distance(8.0);
    game.run_frames(60);
    assert!((4.5..5.0).contains(&game.eye(camera).z), "the level is still solid");
}

#[test]
#[cfg(feature = "avian")]
fn avian_bodies_hold_their_models() {
    a_model_beside_its_capsule_is_not_inside_a_stranger(Backend::Avian, avian3d::prelude::RigidBody::Kinematic, 2);
    a_model_beside_its_capsule_is_not_inside_a_stranger(Backend::Avian, (), 1);
}

#[test]
#[cfg(feature = "rapier")]
fn rapier_bodies_hold_their_models() {
    let body = bevy_rapier3d::prelude::RigidBody::KinematicPositionBased;
    a_model_beside_its_capsule_is_not_inside_a_stranger(Backend::Rapier, body, 2);
}
