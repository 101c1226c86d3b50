//! A scenario's geometry, for a game to build in its own world.

use glam::DQuat;

use crate::internal::scenario::BoxKind;
use crate::internal::scene::{Scene, SceneBox, narrow};

/// One collider of a scenario.
#[derive(Clone, Debug)]
pub struct Solid {
    shape: Shape,
    /// Triangles have none: they are given where they stand.
    placed: Option<SceneBox>,
}

/// The form of a [`Solid`], about its own centre.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box, with its whole size along each axis.
    Cuboid([f32; 3]),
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
        let meshes = [scene.level.triangles().to_vec(), scene.sheets.iter().map(narrow).collect()];
        let meshes = meshes.into_iter().filter(|triangles| !triangles.is_empty());
        let meshes = meshes.map(|triangles| Self { shape: Shape::Triangles(triangles), placed: None });
        let placed =
            |block: &SceneBox| Self { shape: Shape::Cuboid(block.size.as_vec3().into()), placed: Some(block.clone()) };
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
        let yaw = self.placed.as_ref().map_or(0.0, |block| block.pose_at(time).yaw_degrees);
        DQuat::from_rotation_y(yaw.to_radians()).as_quat().into()
    }
}
