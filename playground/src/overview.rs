//! An inset from above, with the camera's gizmos: from the camera itself, its sweeps would be seen end on.

use bevy::camera::Viewport;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_camrig::prelude::*;

/// The main view leaves out this layer.
const GIZMO_LAYER: usize = 1;
/// Above the pivot, in metres.
const HEIGHT: f32 = 11.0;
/// Ceilings and roofs are cut away this far above the pivot.
const CUTAWAY: f32 = 0.7;

#[derive(Component)]
struct Overview;

pub fn plugin(app: &mut App) {
    let config = GizmoConfig { render_layers: RenderLayers::layer(GIZMO_LAYER), depth_bias: -1.0, ..default() };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, config).add_systems(Update, (toggle, follow).chain());
}

fn toggle(
    mut commands: Commands,
    camera: Single<Entity, With<CameraRig>>,
    overview: Option<Single<Entity, With<Overview>>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    if !keys.just_pressed(KeyCode::KeyG) {
        return;
    }
    if let Some(overview) = overview {
        commands.entity(*overview).despawn();
        commands.entity(*camera).remove::<CameraGizmos>();
    } else {
        let near = HEIGHT - CUTAWAY;
        let lens = PerspectiveProjection { fov: 0.9, near, near_clip_plane: vec4(0.0, 0.0, -1.0, -near), ..default() };
        commands.spawn((
            (Overview, Camera3d::default(), Camera { order: 1, ..default() }),
            (Projection::from(lens), RenderLayers::default().with(GIZMO_LAYER)),
        ));
        commands.entity(*camera).insert(CameraGizmos::default());
    }
}

fn follow(
    overview: Single<(&mut Camera, &mut Transform), With<Overview>>,
    rig: Single<&CameraRig>,
    window: Single<&Window>,
) {
    let (mut camera, mut transform) = overview.into_inner();
    let Some(frame) = rig.frame() else { return };
    let above = Vec3::from(frame.pivot()) + Vec3::Y * HEIGHT;
    *transform = Transform::from_translation(above).looking_to(Vec3::NEG_Y, rig.movement(Vec2::Y));

    let screen = window.physical_size();
    let side = (screen.min_element() / 2).max(1);
    let physical_position = uvec2(screen.x.saturating_sub(side), 0);
    camera.viewport = Some(Viewport { physical_position, physical_size: UVec2::splat(side), ..default() });
}
