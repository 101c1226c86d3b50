//! For comparison, a model of the camera that most games start with: one ray, and no memory.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_camrig::prelude::*;

/// How far short of a wall the eye stops, in metres.
const MARGIN: f32 = 0.1;

/// While the camera has this, the rig only says which way to look.
#[derive(Component)]
pub struct SpringArm;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, toggle)
        .add_systems(PostUpdate, place.after(CamrigSystems::Rig).before(TransformSystems::Propagate));
}

fn toggle(
    mut commands: Commands,
    camera: Single<(Entity, Has<SpringArm>), With<CameraRig>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    match (keys.just_pressed(KeyCode::KeyC), *camera) {
        (true, (camera, true)) => _ = commands.entity(camera).remove::<SpringArm>().insert(CameraFade::default()),
        (true, (camera, false)) => _ = commands.entity(camera).insert((SpringArm, CameraFade::NONE)),
        (false, _) => {}
    }
}

fn place(
    camera: Single<(&CameraRig, &mut Transform), With<SpringArm>>,
    targets: Query<&Transform, Without<SpringArm>>,
    physics: SpatialQuery,
) {
    let (rig, mut transform) = camera.into_inner();
    let (Some(frame), Ok(target)) = (rig.frame(), targets.get(rig.target)) else { return };
    transform.rotation = Quat::from_array(frame.chase_pose().rotation);
    let pivot = target.translation + Vec3::Y * rig.live_settings().pivot_height;
    let boom = transform.back() * rig.distance() + transform.right() * rig.live_settings().shoulder;
    let (direction, length) = Dir3::new_and_length(boom).unwrap_or((Dir3::Z, 0.0));
    let hit =
        physics.cast_ray(pivot, direction, length, true, &SpatialQueryFilter::from_excluded_entities([rig.target]));
    transform.translation = pivot + direction * hit.map_or(length, |hit| (hit.distance - MARGIN).max(0.0));
}
