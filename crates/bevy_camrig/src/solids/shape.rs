//! What every back end's geometry is reduced to: convex parts near a query.

use std::sync::Arc;

use bevy::math::bounding::Aabb3d;
use bevy::math::{Affine3A, Vec3A};
use bevy::prelude::*;
use camrig::ColliderId;

use super::convex::Convex;
use crate::affine;

/// Geometry in a space of its own.
pub(super) trait Shape: Send + Sync {
    fn bounds(&self) -> Aabb3d;

    /// Visits at least the parts within `reach`. `pose` leads to the query's space, which `reach` and the parts are in.
    fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex));

    /// Lists at least what is within `reach`, in world space, for a recording.
    fn list(&self, id: ColliderId, pose: Affine3A, reach: &Reach, found: &mut dyn FnMut(camrig::RecordedSolid));

    /// How much of a sweep to ask about at a time. A grid is searched by boxes, and a long sweep's box is mostly empty.
    fn stride(&self) -> f32 {
        f32::INFINITY
    }
}

/// What a back end knows of one entity.
pub(super) struct Body {
    pub shape: Arc<dyn Shape>,
    pub fit: Fit,
    pub layers: u32,
    pub is_sensor: bool,
    /// The rigid body that it belongs to, if that can move.
    pub rigid_body: Option<Entity>,
}

/// How a shape follows its entity's transform.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    /// By all of it, as a mesh does.
    Scaled,
    /// By all but its size, which a physics engine has built into the shape.
    #[cfg_attr(not(any(feature = "avian", feature = "rapier")), expect(dead_code))]
    Unscaled,
    /// Not at all: the shape is in world space.
    World,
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

    pub fn of_box(min: Vec3A, max: Vec3A) -> Self {
        Self { from: min.midpoint(max), step: Vec3A::ZERO, half_size: (max - min) / 2.0 }
    }

    /// The same reach, in the space that `pose` leads from.
    pub fn local_to(&self, pose: Affine3A) -> Self {
        let Some(inverse) = affine::inverse(pose) else {
            // Scaled flat: any part may be near.
            return Self { from: Vec3A::ZERO, step: Vec3A::ZERO, half_size: Vec3A::INFINITY };
        };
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
    pub fn start(&self) -> Vec3A {
        self.from
    }

    pub fn bounds(&self) -> Aabb3d {
        let to = self.from + self.step;
        Aabb3d { min: self.from.min(to) - self.half_size, max: self.from.max(to) + self.half_size }
    }
}
