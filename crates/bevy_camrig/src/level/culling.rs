//! Leaves out of each camera's picture the rooms that it cannot see.

use std::any::TypeId;

use bevy::camera::visibility::{VisibilitySystems, VisibleEntities};
use bevy::prelude::*;
use camrig_portal::{View, Visibility};

use super::rooms::LevelRooms;
use crate::affine;
use crate::camera::CameraRig;

/// A mesh that has moved further than this, in metres, may have left its rooms.
const MOVED: f32 = 0.01;

/// Hides, from each [`CameraRig`], the meshes of the [`LevelRooms`] that it cannot see through any portal.
///
/// It changes no [`Visibility`](bevy::prelude::Visibility), so a hidden room still casts shadows, and other cameras
/// still see it. A mesh that has moved within its level, as a door does, is always drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoomCullingPlugin;

impl Plugin for RoomCullingPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, cull.after(VisibilitySystems::CheckVisibility).after(TransformSystems::Propagate));
    }
}

fn cull(
    mut cameras: Query<(&GlobalTransform, &Projection, &mut VisibleEntities), With<CameraRig>>,
    levels: Query<(&LevelRooms, &GlobalTransform)>,
    poses: Query<&GlobalTransform>,
    mut seen: Local<Visibility>,
) {
    for (rooms, root) in &levels {
        // The level may have been moved since, as with a floating origin.
        let Some(to_graph) = affine::inverse(root.affine()).map(|inverse| rooms.pose * inverse) else { continue };
        for (camera, projection, mut visible) in &mut cameras {
            let pose = to_graph * camera.affine();
            let (Projection::Perspective(lens), Some(rotation)) = (projection, affine::rotation(pose)) else {
                continue;
            };
            seen.flood(rooms, &View::new(pose.translation, rotation, lens.fov.to_degrees(), lens.aspect_ratio));
            visible.get_mut(TypeId::of::<Mesh3d>()).retain(|&mesh| {
                let Some(part) = rooms.parts.get(&mesh) else { return true };
                let has_moved = |now: &GlobalTransform| !(to_graph * now.affine()).abs_diff_eq(part.pose, MOVED);
                part.cells.iter().any(|cell| seen.cells().contains(cell)) || poses.get(mesh).is_ok_and(has_moved)
            });
        }
    }
}
