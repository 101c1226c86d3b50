//! A fade leaves the game's materials alone.

use bevy::prelude::*;
use bevy_camrig::Faded;
use bevy_camrig::prelude::*;

use crate::backends::Backend;
use crate::harness::Game;

type Worn = MeshMaterial3d<StandardMaterial>;

fn paint(game: &mut Game) -> Handle<StandardMaterial> {
    game.world_mut().resource_mut::<Assets<StandardMaterial>>().add(StandardMaterial::default())
}

/// A faded bush, and its camera.
fn faded_bush(game: &mut Game, paint: &Handle<StandardMaterial>) -> (Entity, Entity) {
    let (_, camera) = game.target_and_camera();
    let bush = game.prop(Vec3::ONE, vec3(0.0, 1.5, 2.0));
    game.entity(bush).insert((MeshMaterial3d(paint.clone()), Obstacle::Foliage));
    game.run_frames(5);
    assert!(game.get::<Faded>(bush).opacity() < 0.9);
    (bush, camera)
}

#[test]
fn an_opaque_material_stays_opaque_so_its_textures_alpha_still_counts_for_nothing() {
    let mut game = Game::new(Backend::Meshes);
    let opaque = paint(&mut game);
    let (bush, _) = faded_bush(&mut game, &opaque);
    let worn = game.world().resource::<Assets<StandardMaterial>>().get(game.get::<Worn>(bush)).unwrap();
    assert_eq!(worn.alpha_mode, AlphaMode::Opaque);
}

#[test]
fn a_hit_flash_that_saves_and_restores_the_material_gets_the_games_own() {
    let mut game = Game::new(Backend::Meshes);
    let [own, flash] = [(); 2].map(|()| paint(&mut game));
    let (bush, camera) = faded_bush(&mut game, &own);
    let saved = std::mem::replace(&mut game.edit::<Worn>(bush).0, flash);
    game.edit::<CameraRig>(camera).set_yaw_degrees(180.0);
    game.run_frames(30);
    game.edit::<Worn>(bush).0 = saved;
    game.run_frames(2);
    assert_eq!(game.get::<Worn>(bush).0, own);
}
