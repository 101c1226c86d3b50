//! A scenario's geometry, for a game to build in its own world.

use camrig_mesh::MeshWorld;

use crate::internal::scenario::BoxKind;
use crate::internal::scene::{Scene, SceneBox};
use crate::internal::stage::rotation;

/// One collider of a scenario.
#[derive(Clone, Debug)]
pub struct Solid {
    shape: Shape,
    layers: Option<u32>,
    /// Triangles have none: they are given where they stand.
    placed: Option<SceneBox>,
}

/// The form of a [`Solid`], about its own centre.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box, with its whole size along each axis.
    Cuboid([f32; 3]),
    /// A ball of this radius.
    Sphere(f32),
    /// A capsule that lies along its own Y.
    Capsule {
        /// Its radius.
        radius: f32,
        /// The distance between the centres of its two ends.
        length: f32,
    },
    /// Sheets with no thickness, which are met from both sides.
    Triangles(Vec<[[f32; 3]; 3]>),
}

/// What a [`Solid`] is to a camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolidKind {
    /// It stops the camera.
    Solid,
    /// It is faded, and never met.
    Foliage,
    /// It is the subject's own collider.
    Owned,
}

impl Solid {
    pub(crate) fn all_in(scene: &Scene) -> Vec<Self> {
        let meshes = [(None, scene.level.triangles().to_vec())].into_iter().chain(scene.sheets_by_layers());
        let meshes = meshes.filter(|(_, triangles)| !triangles.is_empty());
        let meshes =
            meshes.map(|(layers, triangles)| Self { shape: Shape::Triangles(triangles), layers, placed: None });
        let placed = |block: &SceneBox| {
            let shape = match block.radius_and_length() {
                Some((radius, 0.0)) => Shape::Sphere(radius as f32),
                Some((radius, length)) => Shape::Capsule { radius: radius as f32, length: length as f32 },
                None => Shape::Cuboid(block.size.as_vec3().into()),
            };
            Self { shape, layers: block.layers, placed: Some(block.clone()) }
        };
        meshes.chain(scene.boxes.iter().map(placed)).collect()
    }

    /// Its form.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// What it is to a camera.
    pub fn kind(&self) -> SolidKind {
        match self.placed.as_ref().map_or(BoxKind::Solid, |block| block.kind) {
            BoxKind::Solid => SolidKind::Solid,
            BoxKind::Foliage => SolidKind::Foliage,
            BoxKind::Owned => SolidKind::Owned,
        }
    }

    /// The layers that it is on, one bit each: the first alone, unless the scenario says otherwise.
    pub fn layers(&self) -> u32 {
        self.layers.unwrap_or(MeshWorld::DEFAULT_LAYERS)
    }

    /// Whether its pose changes with time.
    pub fn moves(&self) -> bool {
        self.placed.as_ref().is_some_and(SceneBox::moves)
    }

    /// Where its centre is at `time` seconds.
    pub fn position_at(&self, time: f64) -> [f32; 3] {
        self.placed.as_ref().map_or([0.0; 3], |block| block.pose_at(time).center.as_vec3().into())
    }

    /// Its rotation (x, y, z, w) at `time` seconds.
    pub fn rotation_at(&self, time: f64) -> [f32; 4] {
        let pose = self.placed.as_ref().map(|block| block.pose_at(time));
        pose.map(|pose| rotation(pose.yaw_degrees, pose.tilt_degrees)).unwrap_or_default().into()
    }
}
