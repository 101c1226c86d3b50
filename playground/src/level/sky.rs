//! Daylight, and a dome to hold the sky's colour.

use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster};
use bevy::prelude::*;

// Brighter than white, since tone mapping dims them.
const HORIZON: Color = Color::srgb(1.02, 1.15, 1.25);
const ZENITH: Color = Color::srgb(0.25, 0.62, 1.2);
const RADIUS: f32 = 900.0;

pub fn plugin(app: &mut App) {
    let ambient = GlobalAmbientLight { color: Color::srgb(0.92, 0.94, 1.0), brightness: 750.0, ..default() };
    app.insert_resource(ambient)
        .insert_resource(ClearColor(HORIZON))
        .add_systems(Startup, spawn)
        .add_observer(add_haze);
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let color = Color::srgb(1.0, 0.94, 0.82);
    commands.spawn((
        DirectionalLight { color, illuminance: 6_500.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 12.0,
            maximum_distance: 50.0,
            ..default()
        }
        .build(),
        Transform::from_xyz(4.5, 6.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));

    let dome = Sphere::new(RADIUS).mesh().uv(24, 48);
    let corners = dome.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|values| values.as_float3()).unwrap_or_default();
    let shade = |height: f32| HORIZON.mix(&ZENITH, (2.2 * height / RADIUS).clamp(0.0, 1.0)).to_linear().to_f32_array();
    let colors: Vec<_> = corners.iter().map(|corner| shade(corner[1])).collect();
    commands.spawn((
        Mesh3d(meshes.add(dome.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors))),
        MeshMaterial3d(materials.add(StandardMaterial {
            unlit: true,
            fog_enabled: false,
            cull_mode: None,
            ..default()
        })),
        NotShadowCaster,
    ));
}

fn add_haze(camera: On<Add, Camera3d>, mut commands: Commands) {
    let falloff = FogFalloff::Linear { start: 28.0, end: 330.0 };
    commands.entity(camera.entity).insert(DistanceFog { color: HORIZON, falloff, ..default() });
}
