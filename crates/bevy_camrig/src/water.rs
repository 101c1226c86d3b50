//! Water, whose surface the near plane never straddles.

use bevy::math::Affine3A;
use bevy::prelude::*;

use crate::affine;

/// A level surface at this entity's origin, which a camera keeps to one side of while its subject is over or under it.
///
/// [`Frame::is_underwater`](camrig::Frame::is_underwater) says which side is shown.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraWater {
    /// Its extent along the entity's own X and Z. Take in the bank, so that the eye is clear before the subject swims.
    /// By default it has no edge.
    pub size: Vec2,
    /// How far down it goes. A cave below that is dry. By default it has no bottom.
    pub depth: f32,
}

impl CameraWater {
    /// A pool of this extent.
    pub fn new(size: Vec2) -> Self {
        Self { size, depth: f32::INFINITY }
    }

    /// The point of the surface that is straight over or under this one, if it reaches that far.
    pub(crate) fn surface_at(&self, pose: Affine3A, point: Vec3) -> Option<Vec3> {
        let axes = affine::unscaled(pose)?.matrix3;
        let local = axes.transpose() * (point - Vec3::from(pose.translation));
        let half_size = self.size * affine::scale(pose).xz() / 2.0;
        let is_reached = local.xz().abs().cmple(half_size).all() && -local.y <= self.depth;
        is_reached.then(|| point - Vec3::from(axes.y_axis) * local.y)
    }
}

impl Default for CameraWater {
    fn default() -> Self {
        Self::new(Vec2::INFINITY)
    }
}
