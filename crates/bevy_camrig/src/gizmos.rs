//! Draws why a camera is where it is.

use bevy::color::palettes::css::{AQUA, GRAY, LIME, ORANGE, RED, VIOLET, WHITE, YELLOW};
use bevy::prelude::*;
use camrig::ProbeKind;

use crate::camera::CameraRig;
use crate::sets::CamrigSystems;

/// Draws this camera's sweeps, with a sphere where a solid stopped each. They show best from a second camera.
///
/// Green is the boom, yellow a look ahead, blue a line of sight, violet the eye's own move, and orange the last check.
/// A red arrow stands on what holds the boom short, and a white cross marks the pivot.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct CameraGizmos {}

pub(crate) fn plugin(app: &mut App) {
    let is_wanted = any_with_component::<CameraGizmos>.and_then(resource_exists::<GizmoConfigStore>);
    app.add_systems(PostUpdate, draw.run_if(is_wanted).after(CamrigSystems::Rig));
}

fn draw(mut gizmos: Gizmos, cameras: Query<&CameraRig, With<CameraGizmos>>) {
    for frame in cameras.iter().filter_map(|rig| rig.frame()) {
        gizmos.cross(Vec3::from(frame.pivot()), 0.1, WHITE);
        for probe in frame.probes() {
            let color = match probe.kind {
                ProbeKind::Chain => LIME,
                ProbeKind::Forecast => YELLOW,
                ProbeKind::Sight => AQUA,
                ProbeKind::Travel => VIOLET,
                ProbeKind::Guard => ORANGE,
                _ => GRAY,
            };
            gizmos.line(probe.from.into(), probe.to.into(), color);
            if probe.blocked {
                gizmos.sphere(Vec3::from(probe.to), probe.radius, color);
            }
        }
        if let Some(hit) = frame.obstruction() {
            let (point, normal) = (Vec3::from(hit.point), Vec3::from(hit.normal.unwrap_or([0.0, 1.0, 0.0])));
            gizmos.arrow(point, point + normal * 0.4, RED);
        }
    }
}
