//! Which things are solid, and where.

use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::Game;

for_each_backend!(
    a_solid_is_met_where_it_is_drawn_from_its_first_frame,
    a_solid_that_leaves_is_forgotten,
    a_solid_that_leaves_while_the_systems_are_held_is_forgotten,
    scale_and_mirroring_are_followed,
    a_mirrored_volume_is_still_solid,
    a_solid_scaled_flat_is_met_and_one_scaled_away_is_not,
    the_subjects_own_solids_are_ignored,
);

/// How far a ball of radius 0.25 gets along +Z from the origin, within 10 m.
fn room(game: &mut Game) -> Option<f32> {
    game.sweep(Vec3::ZERO, Vec3::Z * 10.0, 0.25).map(|hit| (hit.distance * 1e3).round() / 1e3)
}

fn a_solid_is_met_where_it_is_drawn_from_its_first_frame(backend: Backend) {
    let mut game = Game::new(backend);
    let is_moving = |game: &mut Game| game.sweep(Vec3::ZERO, Vec3::Z * 10.0, 0.25).unwrap().moving;
    game.run_frames(2);
    let (parent, wall) = (game.spawn(Transform::from_xyz(0.0, 0.0, 1.0)), game.wall_at(2.0));
    game.entity(wall).insert(ChildOf(parent));
    // These frames are too short for a fixed step of physics.
    game.step(1e-4);
    assert_eq!((room(&mut game), is_moving(&mut game)), (Some(2.75), false));
    game.edit::<Transform>(parent).translation.z = 5.0;
    game.step(1e-4);
    assert_eq!((room(&mut game), is_moving(&mut game)), (Some(6.75), true));
    game.entity(wall).remove::<ChildOf>();
    game.run_frames(10);
    assert_eq!((room(&mut game), is_moving(&mut game)), (Some(1.75), false));
}

fn a_solid_that_leaves_is_forgotten(backend: Backend) {
    let mut game = Game::new(backend);
    let walls = [1.0, 3.0, 5.0, 7.0].map(|z| game.wall_at(z));
    game.run_frames(2);
    game.entity(walls[0]).despawn();
    game.entity(walls[1]).insert(Obstacle::Ignored);
    game.entity(walls[2]).insert(Disabled);
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(6.75));
    game.entity(walls[2]).remove::<Disabled>();
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(4.75));
    game.entity(walls[1]).remove::<Obstacle>();
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(2.75));
}

fn a_solid_that_leaves_while_the_systems_are_held_is_forgotten(backend: Backend) {
    #[derive(Resource)]
    struct Playing;
    let mut game = Game::with(backend, |app| {
        backend.add_physics(app);
        app.configure_sets(PostUpdate, CamrigSystems::Solids.run_if(resource_exists::<Playing>));
    });
    game.insert_resource(Playing);
    let unloaded = game.wall_at(1.0);
    game.run_frames(2);
    game.world_mut().remove_resource::<Playing>();
    game.entity(unloaded).despawn();
    game.wall_at(3.0);
    game.run_frames(10);
    game.insert_resource(Playing);
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(2.75));
}

fn a_mirrored_volume_is_still_solid(backend: Backend) {
    for scale in [vec3(-2.0, 2.0, 2.0), vec3(2.0, 2.0, -2.0), Vec3::splat(-2.0)] {
        let mut game = Game::new(backend);
        game.solid(&Form::Cuboid(vec3(3.0, 2.0, 1.0)), Transform::from_xyz(1.0, 0.5, 5.0).with_scale(scale));
        game.run_frames(4);
        assert_eq!(room(&mut game), Some(3.75), "at scale {scale}");
    }
}

fn scale_and_mirroring_are_followed(backend: Backend) {
    for (scale, expected) in [(vec3(2.0, 3.0, 4.0), 3.75), (vec3(1.0, 1.0, -2.0), 9.75), (vec3(-1.0, 1.0, 2.0), 5.75)] {
        let mut game = Game::new(backend);
        let sheet = Form::Triangles(vec![[[-1.0, -1.0, -1.0], [1.0, -1.0, -1.0], [0.0, 1.0, -1.0]]]);
        game.solid(&sheet, Transform::from_xyz(0.0, 0.0, 8.0).with_scale(scale));
        game.run_frames(4);
        assert_eq!(room(&mut game), Some(expected), "at scale {scale}");
    }
}

fn the_subjects_own_solids_are_ignored(backend: Backend) {
    let mut game = Game::new(backend);
    let (target, camera) = game.target_and_camera();
    let mut subject = CameraSubject::default();
    subject.origin_height = Some(0.0);
    game.entity(target).insert(subject);
    let (back, cape, carriage) =
        (game.spawn((Transform::IDENTITY, ChildOf(target))), game.wall_at(1.0), game.wall_at(2.0));
    game.entity(cape).insert(ChildOf(back));
    game.edit::<CameraRig>(camera).ignore.push(carriage);
    let stranger = game.wall_at(3.5);
    game.run_frames(2);
    assert_eq!(game.frame(camera).obstruction().map(|hit| hit.collider.0), Some(stranger.to_bits()));
}

#[test]
fn a_mesh_is_solid_once_it_loads_and_as_it_changes() {
    let mut game = Game::new(Backend::Meshes);
    let handle = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let level = game.spawn((Transform::from_xyz(0.0, 0.0, 5.0), CameraSolid::default()));
    game.spawn((Mesh3d(handle.clone()), ChildOf(level)));
    game.run_frames(3);
    assert_eq!(room(&mut game), None);
    for (size, expected) in [(2.0, 3.75), (4.0, 2.75)] {
        game.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, Cuboid::from_length(size).into()).unwrap();
        game.run_frames(1);
        assert_eq!(room(&mut game), Some(expected));
    }
    game.entity(level).remove::<CameraSolid>();
    game.run_frames(1);
    assert_eq!(room(&mut game), None);
}

#[test]
fn a_mesh_edited_in_place_is_solid_in_that_frame() {
    let mut game = Game::with(Backend::Meshes, |app| {
        // A game may have this, and then the plugin cannot wait for Bevy's asset events.
        app.add_systems(PostUpdate, (|| {}).after(CamrigSystems::Fade).before(bevy::asset::AssetEventSystems));
    });
    let wall = game.wall_at(5.0);
    game.run_frames(3);
    let mesh = game.get::<Mesh3d>(wall).0.clone();
    game.world_mut().resource_mut::<Assets<Mesh>>().get_mut(&mesh).unwrap().translate_by(Vec3::NEG_Z * 2.0);
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(2.75));
}

#[test]
fn a_skinned_solid_is_where_its_joints_put_it() {
    let mut game = Game::with(Backend::Meshes, |app| _ = app.init_asset::<SkinnedMeshInverseBindposes>());
    let sheet = Form::Triangles(vec![[[-1.0, -1.0, 1.0], [1.0, -1.0, 1.0], [0.0, 1.0, 1.0]]]).mesh();
    let sheet = sheet
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(vec![[0, 1, 0, 0]; 3]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[0.5, 0.5, 0.0, 0.0]; 3]);
    let bind_poses = SkinnedMeshInverseBindposes::from(vec![Mat4::from_translation(Vec3::NEG_Z); 2]);
    let joints = [4.0, 6.0].map(|z| game.spawn(Transform::from_xyz(0.0, 0.0, z)));
    let skin = SkinnedMesh { inverse_bindposes: game.world_mut().add_asset(bind_poses), joints: joints.into() };
    let mesh = Mesh3d(game.world_mut().add_asset(sheet));
    game.spawn((mesh, skin, CameraSolid::default(), Transform::from_xyz(0.0, 0.0, 1.0)));
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(4.75));
    game.edit::<Transform>(joints[1]).translation.z = 10.0;
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(6.75));
}

#[test]
fn a_solid_that_is_nowhere_is_not_met() {
    let mut game = Game::new(Backend::Meshes);
    game.solid(&Form::Cuboid(Vec3::ONE), Transform::from_xyz(0.0, 0.0, f32::NAN));
    game.wall_at(4.0);
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(3.75));
}

fn a_solid_scaled_flat_is_met_and_one_scaled_away_is_not(backend: Backend) {
    // The physics engines have their own trouble with a scale of zero.
    let mut game = Game::with(backend, |_| {});
    game.solid(&Form::Cuboid(Vec3::ONE), Transform::from_xyz(0.0, 0.0, 2.0).with_scale(Vec3::ZERO));
    game.solid(&Form::Cuboid(vec3(1.0, 1.0, 0.0)), Transform::from_xyz(0.0, 0.0, 4.0).with_scale(vec3(1.0, 1.0, 0.0)));
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(3.75));
}

#[cfg(feature = "avian")]
mod avian {
    use avian3d::prelude::*;

    use super::*;
    use crate::harness::assert_near;

    #[test]
    fn every_kind_of_collider_is_met() {
        let cube = Collider::cuboid(2.0, 2.0, 2.0);
        let corners = [vec3(-1.0, 1.0, -1.0), vec3(1.0, 1.0, -1.0), vec3(0.0, 1.0, 1.0), Vec3::NEG_Y];
        // Each has its top 1 m above its origin.
        let colliders = [
            Collider::cylinder(0.5, 2.0),
            Collider::cone(0.5, 2.0),
            Collider::round_cuboid(1.5, 1.5, 1.5, 0.25),
            Collider::convex_hull(corners.to_vec()).unwrap(),
            Collider::triangle(corners[0], corners[1], corners[2]),
            Collider::polyline(vec![vec3(-1.0, 1.0, 0.0), vec3(1.0, 1.0, 0.0)], None),
            Collider::heightfield(vec![vec![1.0; 4]; 4], vec3(10.0, 1.0, 10.0)),
            Collider::voxels(Vec3::ONE, &[IVec3::ZERO, IVec3::NEG_X, ivec3(5, 5, 5)]),
            Collider::compound(vec![
                (Vec3::X * 9.0, Quat::IDENTITY, cube.clone()),
                (Vec3::ZERO, Quat::from_rotation_y(1.0), cube),
            ]),
        ];
        let half_space = (Collider::half_space(Vec3::Y), 5.0);
        for (collider, depth) in colliders.into_iter().map(|collider| (collider, 6.0)).chain([half_space]) {
            let (mut game, kind) = (Game::new(Backend::Avian), collider.shape().shape_type());
            game.spawn((
                collider,
                Transform::from_xyz(0.0, 0.0, depth).with_rotation(Quat::from_rotation_arc(Vec3::Y, Vec3::NEG_Z)),
            ));
            game.run_frames(1);
            assert_eq!(room(&mut game), Some(4.75), "{kind:?}");
        }
    }

    #[test]
    fn sensors_and_disabled_colliders_are_not_solid() {
        let mut game = Game::new(Backend::Avian);
        let walls = [1.0, 3.0, 5.0].map(|z| game.wall_at(z));
        game.run_frames(2);
        game.entity(walls[0]).insert(Sensor);
        game.entity(walls[1]).insert(ColliderDisabled);
        game.run_frames(1);
        assert_eq!(room(&mut game), Some(4.75));
    }

    #[test]
    fn the_body_that_holds_a_target_is_ignored_but_a_room_that_holds_it_is_not() {
        let mut game = Game::new(Backend::Avian);
        let (model, camera) = game.target_and_camera();
        let room = game.wall_at(5.0);
        let body = game.spawn((Collider::capsule(0.4, 1.0), Transform::from_xyz(0.0, 0.9, -5.5), ChildOf(room)));
        game.entity(model).insert((ChildOf(body), Transform::from_xyz(0.0, -0.9, 0.0)));
        game.run_frames(2);
        assert_near(game.eye(camera), vec3(0.0, 1.5, 4.0));
        game.edit::<CameraRig>(camera).set_distance(8.0);
        game.run_frames(60);
        assert!(game.eye(camera).z < 5.0);
    }
}

#[cfg(feature = "rapier")]
#[test]
fn rapier_sensors_and_disabled_colliders_are_not_solid() {
    use bevy_rapier3d::prelude::*;
    let mut game = Game::new(Backend::Rapier);
    let walls = [1.0, 3.0, 5.0].map(|z| game.wall_at(z));
    game.run_frames(2);
    game.entity(walls[0]).insert(Sensor);
    game.entity(walls[1]).insert(ColliderDisabled);
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(4.75));
}

#[cfg(feature = "rapier")]
#[test]
fn the_colliders_of_a_disabled_rapier_body_are_not_solid() {
    use bevy_rapier3d::prelude::*;
    let mut game = Game::new(Backend::Rapier);
    let [body, part, _] = [1.0, 3.0, 5.0].map(|z| game.wall_at(z));
    game.edit::<Transform>(part).translation.z -= 1.5;
    game.entity(body).insert(RigidBody::Fixed).add_child(part);
    game.run_frames(2);
    game.entity(body).insert(RigidBodyDisabled);
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(4.75));
    game.entity(body).remove::<RigidBodyDisabled>();
    game.run_frames(1);
    assert_eq!(room(&mut game), Some(0.75));
}
