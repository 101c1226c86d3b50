//! Parts of a setup that follow entities.

use bevy::prelude::*;

use crate::affine;
use crate::camera::CameraRig;
use crate::hierarchy::Hierarchy;

/// Makes whatever a setup calls by this name follow the entity.
///
/// - A shot's [mark](camrig::director::Mark::actor), such as its `eye` or `look_at`, is the entity's origin.
/// - A camera whose [`mount`](camrig::Settings::mount) it is has its `fixed.eye` and `rail.points` relative to the
///   entity, unscaled: an eye of `[0, 0, 0]` stands on it.
/// - A zone is centred on the entity, and takes its yaw.
///
/// If the entity goes, they stay where they last were.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraMark {
    /// As it is in the setup.
    pub name: String,
}

impl CameraMark {
    /// A mark of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// Gives the `rail` camera of a setup its points, which move and turn with this entity.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraRail {
    /// The camera's name.
    pub camera: String,
    /// Relative to the entity, in metres. They replace the camera's `rail.points`, and its `mount` becomes its own name.
    pub points: Vec<Vec3>,
}

impl CameraRail {
    /// A rail for the camera of this name.
    pub fn new(camera: impl Into<String>, points: impl IntoIterator<Item = Vec3>) -> Self {
        Self { camera: camera.into(), points: points.into_iter().collect() }
    }
}

pub(super) fn lay_rails(mut cameras: Query<(Entity, &mut CameraRig)>, rails: Query<Ref<CameraRail>>) {
    for (entity, mut rig) in &mut cameras {
        let has_new_setup = !std::mem::replace(&mut rig.applied.has_rails, true);
        for rail in rails.iter().filter(|rail| has_new_setup || rail.is_changed()) {
            let Some(mut camera) = rig.setup().camera(&rail.camera).cloned() else { continue };
            camera.settings.rail.points = rail.points.iter().map(Vec3::to_array).collect();
            camera.settings.mount = Some(rail.camera.clone());
            if let Err(error) = rig.set_camera(camera) {
                warn!("camera {entity} refused a rail: {error}");
            }
        }
    }
}

pub(super) fn follow(
    mut rigs: Query<&mut CameraRig>,
    marks: Query<(Entity, &CameraMark)>,
    rails: Query<(Entity, &CameraRail)>,
    hierarchy: Hierarchy,
) {
    let marks = marks.iter().map(|(entity, mark)| (entity, &mark.name, true));
    let rails = rails.iter().map(|(entity, rail)| (entity, &rail.camera, false));
    for (entity, name, moves_zones) in marks.chain(rails) {
        let Some(pose) = hierarchy.drawn_pose(entity) else { continue };
        let rotation = affine::rotation(pose).unwrap_or_default();
        for mut rig in &mut rigs {
            if let Err(error) = rig.move_mount(name, pose.translation, rotation) {
                warn_once!("cameras do not follow {entity}: {error}");
            } else if moves_zones {
                // Most marks name no zone.
                _ = rig.move_zone(name, pose.translation, rotation.to_euler(EulerRot::YXZ).0.to_degrees());
            }
        }
    }
}
