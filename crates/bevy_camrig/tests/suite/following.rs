//! What is written to the camera.

use bevy::camera::CameraProjection;
use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::backends::{Backend, Form};
use crate::harness::{Game, assert_near};

#[test]
fn parents_of_camera_and_target_make_no_difference() {
    let mut game = Game::new(Backend::Meshes);
    let turned = Transform::from_xyz(3.0, 1.0, -2.0).with_rotation(Quat::from_euler(EulerRot::YXZ, 1.0, 0.3, 0.2));
    let [cart, crane] = [turned, turned.with_scale(Vec3::splat(3.0))].map(|place| game.spawn(place));
    let rider = game.spawn((Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(cart)));
    let twin = game.spawn(Transform::IDENTITY);
    let plain = game.spawn(CameraRig::new(twin));
    let cameras = [crane, rider].map(|parent| game.spawn((CameraRig::new(rider), ChildOf(parent))));
    for _ in 0..30 {
        game.edit::<Transform>(crane).rotate_x(0.1);
        game.edit::<Transform>(cart).rotate_around(Vec3::ZERO, Quat::from_rotation_y(0.05));
        *game.edit(twin) = *game.get::<Transform>(cart) * *game.get::<Transform>(rider);
        game.run_frames(1);
        for camera in cameras {
            let [found, wanted] = [camera, plain].map(|camera| game.get::<GlobalTransform>(camera).affine());
            assert!(found.abs_diff_eq(wanted, 1e-4), "{found} is not {wanted}");
        }
    }
}

#[test]
fn a_despawned_target_holds_the_pose_and_a_new_one_is_a_cut() {
    let mut game = Game::new(Backend::Meshes);
    let (target, camera) = game.target_and_camera();
    let parent = game.spawn(Transform::IDENTITY);
    game.entity(camera).insert(ChildOf(parent));
    for _ in 0..10 {
        game.edit::<Transform>(target).translation.x += 0.2;
        game.run_frames(1);
    }
    let last = game.eye(camera);
    game.take_events(camera);
    game.entity(target).despawn();
    game.edit::<Transform>(parent).translation.y = 7.0;
    game.run_frames(30);
    assert_near(game.eye(camera), last);

    game.edit::<CameraRig>(camera).target = game.spawn(Transform::from_xyz(-1.0, 0.0, 0.0));
    game.run_frames(1);
    assert_near(game.eye(camera), vec3(-1.0, 1.5, 4.0));
    assert_eq!(game.take_events(camera), [CameraEventKind::Cut]);
}

#[test]
fn a_disabled_rig_leaves_the_camera_alone() {
    let mut game = Game::new(Backend::Meshes);
    let (_, camera) = game.target_and_camera();
    game.run_frames(2);
    game.edit::<CameraRig>(camera).enabled = false;
    game.edit::<Transform>(camera).translation = Vec3::ONE;
    game.run_frames(2);
    assert_eq!(game.eye(camera), Vec3::ONE);
    game.edit::<CameraRig>(camera).enabled = true;
    game.run_frames(1);
    assert!(game.frame(camera).is_cut());
}

#[test]
fn each_camera_of_a_split_screen_reads_its_own_viewport_in_the_same_frame() {
    let mut game = Game::new(Backend::Meshes);
    game.wall_at(2.0);
    let [narrow, wide] = [(); 2].map(|()| game.target_and_camera().1);
    game.resize(narrow, uvec2(540, 1080));
    game.resize(wide, uvec2(540, 1080));
    game.run_frames(5);
    game.resize(wide, uvec2(3840, 540));
    game.run_frames(1);
    assert_eq!([narrow, wide].map(|camera| game.frame(camera).lens().aspect), [0.5, 3840.0 / 540.0]);
    assert!(game.eye(wide).z < game.eye(narrow).z - 0.2);

    game.resize(wide, UVec2::ZERO);
    game.run_frames(1);
    assert!(game.frame(wide).status().is_safe());
}

#[test]
fn a_near_plane_brought_in_reaches_the_projection_and_its_matrix() {
    let mut game = Game::new(Backend::Meshes);
    for x in [-0.6, 0.6] {
        game.solid(&Form::Cuboid(vec3(1.0, 20.0, 20.0)), Transform::from_xyz(x, 0.0, 0.0));
    }
    let (_, camera) = game.target_and_camera();
    game.entity(camera).insert(Projection::Perspective(PerspectiveProjection { far: 77.0, ..default() }));
    game.resize(camera, uvec2(1920, 1080));
    game.run_frames(1);
    let lens = game.lens(camera);
    assert!(lens.near < 0.1 && lens.near == game.frame(camera).lens().near);
    assert_eq!(
        (lens.near_clip_plane, lens.fov, lens.far),
        (vec4(0.0, 0.0, -1.0, -lens.near), 60_f32.to_radians(), 77.0)
    );
    assert_eq!(game.get::<Camera>(camera).clip_from_view(), lens.get_clip_from_view());
}

#[test]
fn a_subject_can_name_its_front_and_its_pivot() {
    let mut game = Game::new(Backend::Meshes);
    let target = game.spawn(Transform::IDENTITY);
    let mut subject = CameraSubject::default();
    subject.forward = Dir3::Z;
    subject.pivot = Some(game.spawn((Transform::from_xyz(0.5, 1.0, 0.0), ChildOf(target))));
    game.entity(target).insert(subject);
    let camera = game.spawn(CameraRig::with_settings(target, Settings::chase()).unwrap());
    game.run_frames(1);
    assert_near(game.eye(camera), vec3(0.5, 1.75, -2.5));
}

#[test]
fn lock_on_faces_its_entity() {
    let mut game = Game::new(Backend::Meshes);
    let target = game.spawn(Transform::IDENTITY);
    let mut rig = CameraRig::with_settings(target, Settings::lock_on()).unwrap();
    rig.lock_on = Some(game.spawn(Transform::from_xyz(10.0, 1.5, 0.0)));
    let camera = game.spawn(rig);
    game.run_frames(120);
    assert!(game.get::<CameraRig>(camera).movement(Vec2::Y).dot(Vec3::X) > 0.9);
}

#[test]
fn a_held_camera_follows_a_rebase_and_still_keeps_out_of_solids() {
    let mut game = Game::new(Backend::Meshes);
    let (target, camera) = game.target_and_camera();
    game.run_frames(2);
    game.entity(target).despawn();
    game.run_frames(2);
    game.world_mut().write_message(CameraCommand::rebase(Vec3::X * 3.0));
    game.run_frames(2);
    assert_near(game.eye(camera), vec3(3.0, 1.5, 4.0));
    game.wall_at(3.95);
    game.run_frames(1);
    assert!(game.eye(camera).z < 3.85);
}

#[test]
fn a_platform_carries_the_camera_with_no_lag() {
    let mut game = Game::new(Backend::Meshes);
    let (target, camera) = game.target_and_camera();
    let mut subject = CameraSubject::default();
    let lift = *subject.platform.insert(game.spawn(Transform::IDENTITY));
    game.entity(target).insert((subject, ChildOf(lift)));
    game.run_frames(2);
    for _ in 0..20 {
        game.edit::<Transform>(lift).translation.y += 0.1;
        game.run_frames(1);
    }
    assert_near(game.eye(camera), vec3(0.0, 3.5, 4.0));
}

/// With `glam_assert` on, any of these would panic in an unchecked inverse.
#[test]
fn a_target_a_parent_or_a_platform_may_be_scaled_to_nothing() {
    let mut game = Game::new(Backend::Meshes);
    let nothing = Transform::from_scale(Vec3::ZERO);
    let [target, parent, platform] = [(); 3].map(|()| game.spawn(nothing));
    let mut subject = CameraSubject::default();
    subject.platform = Some(platform);
    game.entity(target).insert(subject);
    let (free, held) = (game.spawn(CameraRig::new(target)), game.spawn((CameraRig::new(target), ChildOf(parent))));
    game.run_frames(2);
    assert_near(game.eye(free), vec3(0.0, 1.5, 4.0));
    assert!(game.get::<Transform>(held).is_finite());
}

#[test]
fn the_eye_keeps_to_the_subjects_side_of_water_that_it_is_over() {
    let mut game = Game::new(Backend::Meshes);
    let (_, camera) = game.target_and_camera();
    game.edit::<CameraRig>(camera).set_pitch_degrees(-30.0);
    let pool = game.spawn((CameraWater::new(Vec2::splat(10.0)), Transform::from_xyz(0.0, 1.0, 0.0)));
    game.run_frames(60);
    assert!(game.eye(camera).y > 1.05 && !game.frame(camera).is_underwater());
    game.edit::<Transform>(pool).translation.x = 20.0;
    game.run_frames(240);
    assert!(game.eye(camera).y < 0.0);
}
