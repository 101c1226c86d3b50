//! What the character looks like, and how its limbs swing.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::player::Player;

/// Turns about its top. The number is how far, and which way, in radians at a full stride.
#[derive(Component)]
struct Limb(f32);

pub fn plugin(app: &mut App) {
    app.add_observer(dress).add_systems(Update, swing_limbs);
}

fn dress(
    player: On<Add, Player>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let [coat, trousers, skin, leather, straw] =
        [[214, 69, 56], [48, 62, 92], [240, 190, 150], [110, 72, 44], [238, 200, 104]].map(|[red, green, blue]| {
            materials.add(StandardMaterial { perceptual_roughness: 0.8, ..Color::srgb_u8(red, green, blue).into() })
        });
    let mut part = |parent: Entity, mesh: Mesh, material: &Handle<StandardMaterial>, at: Vec3| {
        let looks = (Mesh3d(meshes.add(mesh)), MeshMaterial3d(material.clone()));
        (looks, Transform::from_translation(at), ChildOf(parent))
    };
    let body = player.entity;
    commands.spawn_batch([
        part(body, Capsule3d::new(0.21, 0.32).into(), &coat, vec3(0.0, 1.06, 0.0)),
        part(body, Cylinder::new(0.215, 0.06).into(), &leather, vec3(0.0, 0.88, 0.0)),
        part(body, Cuboid::new(0.3, 0.34, 0.16).into(), &leather, vec3(0.0, 1.15, 0.24)),
        part(body, Sphere::new(0.165).into(), &skin, vec3(0.0, 1.56, 0.0)),
        part(body, Sphere::new(0.16).into(), &leather, vec3(0.0, 1.57, 0.03)),
        part(body, Sphere::new(0.022).into(), &trousers, vec3(-0.06, 1.58, -0.147)),
        part(body, Sphere::new(0.022).into(), &trousers, vec3(0.06, 1.58, -0.147)),
        part(body, Cylinder::new(0.27, 0.02).into(), &straw, vec3(0.0, 1.66, 0.0)),
        part(body, Cylinder::new(0.145, 0.11).into(), &straw, vec3(0.0, 1.72, 0.0)),
    ]);
    for side in [-1.0, 1.0] {
        let mut joint = |swing, at| {
            commands.spawn((Limb(swing), Transform::from_translation(at), Visibility::default(), ChildOf(body))).id()
        };
        let (hip, shoulder) =
            (joint(0.75 * side, vec3(0.1 * side, 0.8, 0.0)), joint(-0.6 * side, vec3(0.27 * side, 1.32, 0.0)));
        commands.spawn_batch([
            part(hip, Capsule3d::new(0.085, 0.6).into(), &trousers, vec3(0.0, -0.36, 0.0)),
            part(hip, Cuboid::new(0.16, 0.11, 0.27).into(), &leather, vec3(0.0, -0.745, -0.04)),
            part(shoulder, Capsule3d::new(0.065, 0.36).into(), &coat, vec3(0.0, -0.2, 0.0)),
            part(shoulder, Sphere::new(0.065).into(), &skin, vec3(0.0, -0.48, 0.0)),
        ]);
    }
}

fn swing_limbs(
    player: Single<&Player>,
    mut limbs: Query<(&Limb, &mut Transform)>,
    mut phase: Local<f32>,
    time: Res<Time>,
) {
    let speed = player.velocity.xz().length();
    *phase = (*phase + speed.sqrt() * 5.5 * time.delta_secs()) % TAU;
    let stride = if player.ground.is_some() { phase.sin() * (speed / 4.0).min(1.2) } else { 0.8 };
    for (limb, mut transform) in &mut limbs {
        transform.rotation.smooth_nudge(&Quat::from_rotation_x(limb.0 * stride), 25.0, time.delta_secs());
    }
}
