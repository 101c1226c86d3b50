//! All that is within a radius of a segment. A sphere is a capsule whose ends meet.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;

use super::pyramid::{CLIP_TOLERANCE, Pyramid};
use super::tree::Bounds;
use super::triangle::{Triangle, distance_to_triangle, segment_meets};

/// A drawn capsule has this many faces round it, and a quarter as many from its waist to each pole.
const SIDES: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub ends: [DVec3; 2],
    pub radius: f64,
}

impl Capsule {
    pub fn bounds(&self) -> Bounds {
        let Bounds { min, max } = Bounds::of(self.ends);
        Bounds { min: min - self.radius, max: max + self.radius }
    }

    /// The distance from a point to the surface. It is negative inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        distance_between_segments(self.ends, [point; 2]) - self.radius
    }

    /// Whether it reaches over [`CLIP_TOLERANCE`] into the pyramid.
    pub fn meets_pyramid(&self, pyramid: &Pyramid) -> bool {
        let [from, to] = self.ends;
        let is_near = |face: &Triangle| {
            let edges = [0, 1, 2].map(|n| distance_between_segments(self.ends, [face[n], face[(n + 1) % 3]]));
            let ends = self.ends.map(|end| distance_to_triangle(end, face));
            segment_meets(from, to, face) || edges.iter().chain(&ends).any(|&gap| gap < self.radius - CLIP_TOLERANCE)
        };
        pyramid.holds(from) || pyramid.faces().iter().any(is_near)
    }

    /// Faces just inside its surface, wound counter-clockwise as seen from outside.
    pub fn triangles(&self) -> Vec<Triangle> {
        let [low, high] = self.ends;
        let axis = (high - low).normalize_or(DVec3::Y);
        let across = axis.any_orthonormal_vector();
        let corner = |(end, latitude): (DVec3, f64), side: u32| {
            let (sin, cos) = (TAU * f64::from(side % SIDES) / f64::from(SIDES)).sin_cos();
            let outward = across * cos + axis.cross(across) * sin;
            end + (outward * latitude.cos() + axis * latitude.sin()) * self.radius
        };
        let latitudes = || (0..=SIDES / 4).map(|step| FRAC_PI_2 * f64::from(step) / f64::from(SIDES / 4));
        let rings: Vec<_> =
            latitudes().map(|up| (low, up - FRAC_PI_2)).chain(latitudes().map(|up| (high, up))).collect();
        let mut triangles = Vec::new();
        for (pair, side) in rings.windows(2).flat_map(|pair| (0..SIDES).map(move |side| (pair, side))) {
            let [a, b] = [side, side + 1].map(|side| corner(pair[0], side));
            let [d, c] = [side, side + 1].map(|side| corner(pair[1], side));
            triangles.extend([[a, b, c], [a, c, d]]);
        }
        // At the poles, and round a sphere's waist, there are faces with no area.
        triangles.retain(|&[a, b, c]| (b - a).cross(c - a).length() > 1e-9 * self.radius * self.radius);
        triangles
    }

    /// Whether any of the segment is inside.
    #[inline]
    pub fn meets_segment(&self, from: DVec3, to: DVec3) -> bool {
        // Most of a picture's rays miss even the endless cylinder, which takes no division to tell.
        let across = (self.ends[1] - self.ends[0]).cross(to - from);
        let misses = (from - self.ends[0]).dot(across).powi(2) > self.radius.powi(2) * across.length_squared();
        !misses && distance_between_segments(self.ends, [from, to]) < self.radius
    }
}

pub fn distance_between_segments([a, a_end]: [DVec3; 2], [b, b_end]: [DVec3; 2]) -> f64 {
    let (u, v) = (a_end - a, b_end - b);
    let share = |offset: DVec3, way: DVec3| {
        let length = way.length_squared();
        if length > 0.0 { (offset.dot(way) / length).clamp(0.0, 1.0) } else { 0.0 }
    };
    // Start where the two lines come nearest. One projection each way then allows for the segments' ends.
    let normal = u.cross(v);
    let on_a = a + u * share((b - a).cross(v), normal);
    let on_b = b + v * share(on_a - b, v);
    on_b.distance(a + u * share(on_b - a, u))
}
