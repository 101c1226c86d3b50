//! Segments and points against one triangle.

use glam::{DVec3, Vec3};

pub type Triangle = [DVec3; 3];

/// A crossing this far outside a triangle, as a share of its size, counts, so that no line slips through a shared edge.
const SLACK: f64 = 1e-9;
/// The sine of the angle under which a segment runs along a plane, and does not cross it.
const PARALLEL: f64 = 1e-12;

pub fn widen(triangle: &[[f32; 3]; 3]) -> Triangle {
    triangle.map(|corner| Vec3::from(corner).as_dvec3())
}

/// Whether the segment crosses the triangle, from either side. Ending on it counts, and starting on it does not.
pub fn segment_meets(from: DVec3, to: DVec3, triangle: &Triangle) -> bool {
    crossing(from, to, triangle).is_some()
}

/// How far along the segment it crosses the triangle, from 0 to 1.
pub fn crossing(from: DVec3, to: DVec3, triangle: &Triangle) -> Option<f64> {
    let way = to - from;
    let [a, b, c] = *triangle;
    let (ab, ac) = (b - a, c - a);
    let normal = ab.cross(ac);
    let closing = normal.dot(way);
    let scale = way.length_squared() * ab.length_squared() * ac.length_squared();
    if closing * closing <= PARALLEL * PARALLEL * scale {
        return None;
    }
    let share = normal.dot(a - from) / closing;
    if share <= SLACK || share > 1.0 + SLACK {
        return None;
    }
    // The crossing's weights on the corners, from the areas that it makes with the sides.
    let point = from - a + way * share;
    let on_b = point.cross(ac).dot(way) / closing;
    let on_c = ab.cross(point).dot(way) / closing;
    (on_b.min(on_c).min(1.0 - on_b - on_c) >= -SLACK).then_some(share)
}

pub fn distance_to_triangle(point: DVec3, triangle: &Triangle) -> f64 {
    let [a, b, c] = triangle.map(|corner| corner - point);
    let sides = [(a, b), (b, c), (c, a)];
    let normal = (b - a).cross(c - a);
    if sides.iter().all(|&(from, to)| from.cross(to).dot(normal) > 0.0) {
        return a.dot(normal).abs() / normal.length();
    }
    let to_side = |(from, to): (DVec3, DVec3)| {
        let side = to - from;
        let share = -from.dot(side) / side.length_squared().max(f64::MIN_POSITIVE);
        (from + side * share.clamp(0.0, 1.0)).length_squared()
    };
    sides.into_iter().map(to_side).fold(f64::INFINITY, f64::min).sqrt()
}
