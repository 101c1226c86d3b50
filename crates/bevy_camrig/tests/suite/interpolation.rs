//! A body stepped at 64 Hz and drawn at another rate must not judder on screen.
#![cfg(any(feature = "avian", feature = "rapier"))]

use bevy::camera::CameraProjection;
use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::backends::Backend;
use crate::harness::Game;

const SCREEN: UVec2 = uvec2(1920, 1080);
const VELOCITY: Vec3 = vec3(8.0, 0.0, -3.0);

/// The diagonal of the box, in pixels, that the target stays within over two seconds.
fn wander(mut game: Game, target: Entity, hz: u32) -> f32 {
    let camera = game.spawn(CameraRig::new(target));
    game.resize(camera, SCREEN);
    let mut covered = Rect::EMPTY;
    for frame in 0..3 * hz {
        game.step(1.0 / f64::from(hz));
        let [eye, body] = [camera, target].map(|entity| game.get::<GlobalTransform>(entity));
        let seen = eye.rotation().inverse() * (body.translation() - eye.translation());
        if frame >= hz {
            covered = covered
                .union_point(game.lens(camera).get_clip_from_view().project_point3(seen).xy() * SCREEN.as_vec2() / 2.0);
        }
    }
    let travelled = game.get::<GlobalTransform>(target).translation().length();
    assert!(travelled > 2.9 * VELOCITY.length(), "the body moved only {travelled} m");
    covered.size().length()
}

fn check(name: &str, start: impl Fn(bool) -> (Game, Entity)) {
    for hz in [50, 60, 144] {
        let [smooth, stepped] = [true, false].map(&start).map(|(game, target)| wander(game, target, hz));
        println!("{name} at {hz} Hz: {smooth:.4} px, and {stepped:.2} px with no interpolation");
        assert!(smooth < 0.5, "{smooth} px at {hz} Hz");
        assert!(stepped > 0.5, "the test cannot see judder: {stepped} px at {hz} Hz");
    }
}

#[test]
#[cfg(feature = "avian")]
fn avian() {
    use avian3d::prelude::*;
    check("Avian", |interpolates| {
        let mut game = Game::new(Backend::Avian);
        game.insert_resource(Time::<Fixed>::from_hz(64.0));
        let body = (RigidBody::Dynamic, Collider::sphere(0.4), GravityScale(0.0), LinearVelocity(VELOCITY));
        let target = game.spawn((Transform::IDENTITY, body));
        if interpolates {
            game.entity(target).insert(TransformInterpolation);
        }
        (game, target)
    });
}

#[test]
#[cfg(feature = "rapier")]
fn rapier() {
    use bevy_rapier3d::prelude::*;
    check("Rapier", |interpolates| {
        let mut game = Game::new(Backend::Rapier);
        game.insert_resource(TimestepMode::Interpolated { dt: 1.0 / 64.0, time_scale: 1.0, substeps: 1 });
        let body = (RigidBody::Dynamic, Collider::ball(0.4), GravityScale(0.0), Velocity::linear(VELOCITY));
        let target = game.spawn((Transform::IDENTITY, body));
        if interpolates {
            game.entity(target).insert(TransformInterpolation::default());
        }
        (game, target)
    });
}
