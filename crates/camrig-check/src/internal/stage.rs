//! A scene as the camera's world.

use camrig::{ColliderId, OwnerId};
use camrig_mesh::{Collider, Mesh, MeshWorld, Pose};

use crate::internal::scenario::BoxKind;
use crate::internal::scene::{Scene, SceneBox, narrow};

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
        if !scene.sheets.is_empty() {
            let sheets: Vec<_> = scene.sheets.iter().map(narrow).collect();
            world.add(Collider::mesh(Mesh::new(&sheets)).fadeable(false));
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
    let collider = Collider::cuboid(block.size.as_vec3().to_array()).at(pose(block, 0.0));
    match block.kind {
        BoxKind::Solid => collider,
        BoxKind::Foliage => collider.foliage(),
        BoxKind::Owned => collider.owner(SUBJECT),
    }
}

fn pose(block: &SceneBox, t: f64) -> Pose {
    let pose = block.pose_at(t);
    Pose::at(pose.center.as_vec3().to_array()).yaw_radians(radians(pose.yaw_degrees))
}

/// Wrapped before it is narrowed, so that many turns cost no precision.
pub fn radians(degrees: f64) -> f32 {
    (degrees % 360.0).to_radians() as f32
}
