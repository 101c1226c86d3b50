//! A scene as the camera's world.

use camrig::{ColliderId, OwnerId};
use camrig_mesh::{Collider, Mesh, MeshWorld, Pose};
use glam::Quat;

use crate::internal::scenario::BoxKind;
use crate::internal::scene::{Scene, SceneBox};

/// The owner of the boxes whose kind is `owned`.
pub const SUBJECT: OwnerId = OwnerId(1);

#[derive(Clone, Debug)]
pub struct Stage {
    world: MeshWorld,
    /// One for each of the scene's boxes.
    ids: Vec<ColliderId>,
    moving: Vec<(ColliderId, SceneBox)>,
}

impl Stage {
    /// The scene at time 0.
    pub fn new(scene: &Scene) -> Self {
        let mut world = scene.level.world().clone();
        for (layers, sheets) in scene.sheets_by_layers() {
            let layers = layers.unwrap_or(MeshWorld::DEFAULT_LAYERS);
            world.add(Collider::mesh(Mesh::new(&sheets)).layers(layers).fadeable(false));
        }
        let ids: Vec<_> = scene.boxes.iter().map(|block| world.add(collider(block))).collect();
        let moving = ids.iter().zip(&scene.boxes).filter(|(_, block)| block.moves());
        Self { world, moving: moving.map(|(&id, block)| (id, block.clone())).collect(), ids }
    }

    /// Puts the moving boxes where they are at time `t`.
    pub fn advance(&mut self, t: f64) {
        for (id, block) in &self.moving {
            self.world.set_pose(*id, pose(block, t));
        }
    }

    pub fn world(&self) -> &MeshWorld {
        &self.world
    }

    /// Which of the scene's boxes a collider is.
    pub fn box_index(&self, id: ColliderId) -> Option<usize> {
        self.ids.iter().position(|&known| known == id)
    }
}

fn collider(block: &SceneBox) -> Collider {
    let shape = match block.radius_and_length() {
        Some((radius, length)) => Collider::capsule(radius as f32, length as f32),
        None => Collider::cuboid(block.size.as_vec3().to_array()),
    };
    let collider = shape.at(pose(block, 0.0)).layers(block.layers.unwrap_or(MeshWorld::DEFAULT_LAYERS));
    match block.kind {
        BoxKind::Solid => collider,
        BoxKind::Foliage => collider.foliage(),
        BoxKind::Owned => collider.owner(SUBJECT),
    }
}

fn pose(block: &SceneBox, t: f64) -> Pose {
    let pose = block.pose_at(t);
    Pose::at(pose.center.as_vec3().to_array()).rotated(rotation(pose.yaw_degrees, pose.tilt_degrees))
}

pub fn rotation(yaw_degrees: f64, tilt_degrees: [f64; 2]) -> Quat {
    let (yaw, [pitch, roll]) = (Quat::from_rotation_y(radians(yaw_degrees)), tilt_degrees.map(radians));
    if tilt_degrees == [0.0; 2] { yaw } else { yaw * Quat::from_rotation_x(pitch) * Quat::from_rotation_z(roll) }
}

/// Wrapped before it is narrowed, so that many turns cost no precision.
pub fn radians(degrees: f64) -> f32 {
    (degrees % 360.0).to_radians() as f32
}
