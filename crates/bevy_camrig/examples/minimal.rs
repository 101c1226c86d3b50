//! Drag with the right mouse button, or use the arrows, to swing the camera into the wall.

use bevy::prelude::*;
use bevy_camrig::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, CamrigPlugin)).add_systems(Startup, setup).run();
}

fn setup(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let white = materials.add(Color::WHITE);
    let mut shape = |mesh: Mesh, at: Vec3| {
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(white.clone()), Transform::from_translation(at))
    };
    commands.spawn((PointLight::default(), Transform::from_xyz(-2.0, 4.0, 3.0)));
    commands.spawn((shape(Cuboid::new(20.0, 0.2, 20.0).into(), vec3(0.0, -0.1, 0.0)), CameraSolid::default()));
    commands.spawn((shape(Cuboid::new(0.3, 3.0, 8.0).into(), vec3(1.5, 1.5, 0.0)), CameraSolid::default()));
    let player = commands.spawn(shape(Capsule3d::new(0.3, 1.2).into(), vec3(0.0, 0.9, 0.0))).id();

    commands.spawn((CameraRig::new(player), CameraBindings::default()));
}
