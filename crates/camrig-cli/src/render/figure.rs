//! The subject, as a hiker made of boxes.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};

use super::face::{Color, Face, Thing};
use crate::exact::Cuboid;

pub const JACKET: Color = [255, 122, 41];
const TROUSERS: Color = [52, 66, 104];
const SKIN: Color = [244, 196, 160];
const HAIR: Color = [92, 56, 40];
pub const DARK: Color = [44, 40, 48];
const PACK: Color = [34, 160, 170];
pub const BEDROLL: Color = [250, 228, 150];
/// How far the limbs swing, in radians.
const SWING: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub feet: [f32; 3],
    /// About +Y. At 0 it looks toward −Z.
    pub facing_degrees: f32,
    pub opacity: f32,
    /// How far through its walk it is. It stands upright at each whole number.
    pub stride: f32,
}

impl Figure {
    pub fn at(feet: [f32; 3]) -> Self {
        Self { feet, facing_degrees: 0.0, opacity: 1.0, stride: 0.0 }
    }

    /// Takes its own space to the world. `build` scales and tilts it about its feet.
    pub(super) fn body(&self, build: Affine3A) -> Affine3A {
        Affine3A::from_translation(self.feet.into())
            * build
            * Affine3A::from_rotation_y(self.facing_degrees.to_radians())
    }

    pub(super) fn thing(&self, build: Affine3A) -> Thing {
        let body = self.body(build);
        let swing = SWING * (self.stride * TAU).sin();
        let hinge = |x: f32, y: f32, angle: f32| {
            body * Affine3A::from_translation(Vec3::new(x, y, 0.0)) * Affine3A::from_rotation_x(angle)
        };

        let mut parts = vec![
            (body, [0.0, 1.1, 0.0], [0.42, 0.58, 0.24], JACKET),
            (body, [0.0, 1.54, -0.01], [0.26, 0.28, 0.26], SKIN),
            (body, [0.0, 1.69, 0.0], [0.3, 0.1, 0.31], HAIR),
            (body, [0.0, 1.56, 0.09], [0.29, 0.18, 0.12], HAIR),
            (body, [0.0, 1.08, 0.19], [0.3, 0.36, 0.14], PACK),
            (body, [0.0, 1.31, 0.19], [0.36, 0.1, 0.12], BEDROLL),
        ];
        for side in [-1.0_f32, 1.0] {
            let (leg, arm) = (hinge(0.105 * side, 0.84, swing * side), hinge(0.275 * side, 1.32, -swing * side));
            parts.extend([
                (body, [0.06 * f64::from(side), 1.56, -0.14], [0.04, 0.05, 0.01], DARK),
                (leg, [0.0, -0.36, 0.0], [0.17, 0.72, 0.19], TROUSERS),
                (leg, [0.0, -0.78, -0.03], [0.18, 0.12, 0.27], DARK),
                (arm, [0.0, -0.19, 0.0], [0.12, 0.48, 0.15], JACKET),
                (arm, [0.0, -0.48, 0.0], [0.1, 0.1, 0.11], SKIN),
            ]);
        }
        Thing { faces: faces_of_parts(parts), opacity: self.opacity }
    }
}

/// A box on a joint: its centre there, its size and its colour.
pub type Part = (Affine3A, [f64; 3], [f64; 3], Color);

pub fn faces_of_parts(parts: Vec<Part>) -> Vec<Face> {
    let faces = parts.into_iter().flat_map(|(joint, center, size, color)| {
        let triangles = Cuboid::upright(center.into(), size.into(), 0.0).triangles();
        let place = move |corner: glam::DVec3| joint.transform_point3(corner.as_vec3()).into();
        triangles.map(|corners| Face::solid(corners.map(place), Some(color)))
    });
    faces.collect()
}
