//! What every back end's geometry is reduced to: convex parts near a query.

use std::sync::Arc;

use bevy::math::bounding::Aabb3d;
use bevy::math::{Affine3A, Vec3A};
use bevy::prelude::*;

use super::convex::Convex;

/// Geometry in a space of its own.
pub(super) trait Shape: Send + Sync {
    fn bounds(&self) -> Aabb3d;

    /// Visits at least the parts within `reach`. `pose` leads to the query's space, which `reach` and the parts are in.
    fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex));
}

/// What a back end knows of one entity.
pub(super) struct Body {
    pub shape: Arc<dyn Shape>,
    /// The scale that a physics engine has already built into the shape.
    pub built_scale: Option<Vec3>,
    pub layers: u32,
    pub is_sensor: bool,
}

impl Body {
    /// Where the shape is, for an entity that is drawn at `drawn`.
    pub fn pose(&self, drawn: Affine3A) -> Affine3A {
        let Some(built_scale) = self.built_scale else { return drawn };
        // Of the scale, only a mirroring that the engine has not built in is left to do.
        let unmirrored = drawn * Affine3A::from_scale(built_scale.signum());
        let (scale, rotation, translation) = unmirrored.to_scale_rotation_translation();
        Affine3A::from_scale_rotation_translation(scale.signum(), rotation.normalize(), translation)
    }
}

/// A box moved along a line: all that a query can touch.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    from: Vec3A,
    step: Vec3A,
    half_size: Vec3A,
}

impl Reach {
    pub fn new(from: Vec3, step: Vec3, radius: f32) -> Self {
        // Rounding must not cull what the exact test would find.
        let slack = 1e-3 + from.abs().max_element() * 4.0 * f32::EPSILON;
        Self { from: from.into(), step: step.into(), half_size: Vec3A::splat(radius + slack) }
    }

    /// The same reach, in the space that `pose` leads from.
    pub fn local_to(&self, pose: Affine3A) -> Self {
        let inverse = pose.inverse();
        if !inverse.is_finite() {
            // Scaled flat: any part may be near.
            return Self { from: Vec3A::ZERO, step: Vec3A::ZERO, half_size: Vec3A::INFINITY };
        }
        Self {
            from: inverse.transform_point3a(self.from),
            step: inverse.matrix3 * self.step,
            half_size: inverse.matrix3.abs() * self.half_size + inverse.translation.abs() * 4.0 * f32::EPSILON,
        }
    }

    pub fn meets(&self, min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> bool {
        let min = Vec3A::from(min.into()) - self.half_size - self.from;
        let max = Vec3A::from(max.into()) + self.half_size - self.from;
        let step = Vec3A::select(self.step.cmpeq(Vec3A::ZERO), Vec3A::splat(f32::MIN_POSITIVE), self.step);
        let (a, b) = (min / step, max / step);
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
    }

    #[cfg(any(feature = "avian", feature = "rapier"))]
    pub fn corners(&self) -> [[f32; 3]; 2] {
        let to = self.from + self.step;
        [(self.from.min(to) - self.half_size).into(), (self.from.max(to) + self.half_size).into()]
    }
}
