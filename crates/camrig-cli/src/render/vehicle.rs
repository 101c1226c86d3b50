//! The subject as a buggy made of boxes, 3 m long for a pivot 1.5 m up.

use std::f32::consts::{FRAC_PI_6, TAU};

use glam::{Affine3A, Vec3};

use super::face::{Color, Thing};
use super::figure::{BEDROLL, DARK, Figure, JACKET, faces_of_parts};

const GLASS: Color = [120, 196, 226];
const TAIL_LIGHT: Color = [226, 40, 52];
const HUB: Color = [200, 204, 212];

/// The figure's stride turns the wheels.
pub fn thing(figure: &Figure, build: Affine3A) -> Thing {
    let body = figure.body(build);
    let mut parts = vec![
        (body, [0.0, 0.55, 0.0], [1.4, 0.45, 2.9], JACKET),
        (body, [0.0, 0.98, 0.2], [1.15, 0.42, 1.25], GLASS),
        (body, [0.0, 1.22, 0.2], [1.2, 0.07, 1.3], JACKET),
        (body, [0.0, 0.78, -0.95], [0.3, 0.02, 1.0], BEDROLL),
        (body, [0.0, 1.03, 1.35], [1.5, 0.06, 0.3], DARK),
        (body, [0.0, 0.36, 0.0], [1.2, 0.14, 3.0], DARK),
    ];
    for side in [-1.0, 1.0] {
        parts.extend([
            (body, [0.48 * side, 0.62, -1.45], [0.3, 0.16, 0.04], BEDROLL),
            (body, [0.48 * side, 0.62, 1.45], [0.32, 0.14, 0.04], TAIL_LIGHT),
            (body, [0.45 * side, 0.89, 1.35], [0.06, 0.24, 0.14], DARK),
        ]);
        for along in [-0.95, 0.95] {
            let axle = body * Affine3A::from_translation(Vec3::new(0.78 * side as f32, 0.36, along));
            let turned = |angle: f32| axle * Affine3A::from_rotation_x(angle - figure.stride * TAU);
            // Three boxes, each turned from the last, make a knobbly tyre.
            parts.extend([0.0, 1.0, 2.0].map(|step| (turned(step * FRAC_PI_6), [0.0; 3], [0.3, 0.53, 0.53], DARK)));
            parts.push((turned(0.0), [0.0; 3], [0.32, 0.24, 0.24], HUB));
        }
    }
    Thing { faces: faces_of_parts(parts), opacity: figure.opacity }
}
