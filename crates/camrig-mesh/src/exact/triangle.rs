//! A triangle, solid from both sides.

use glam::{DVec3, Vec3};

use super::capsule::{closest_on_segment, reach_segments};
use super::convex::{Closest, Convex, Line, Reach};
use crate::Triangle;

/// Below this ratio of width to length, rounding decides which side of an edge a point is on. The edges cover the face.
const LEAST_SLENDERNESS: f64 = 1e-9;

pub(crate) struct Sheet {
    pub corners: [DVec3; 3],
    /// Of unit length. A triangle of no area has none.
    pub normal: Option<DVec3>,
}

impl Sheet {
    #[inline]
    pub fn new(triangle: &Triangle) -> Self {
        let widen = |corner: usize| Vec3::from(triangle[corner]).as_dvec3();
        let (a, b, c) = (widen(0), widen(1), widen(2));
        let normal = (b - a).cross(c - a);
        let least_area = LEAST_SLENDERNESS * (a.distance_squared(b) + a.distance_squared(c));
        let area = normal.length();
        Self { corners: [a, b, c], normal: (area > least_area).then(|| normal * area.recip()) }
    }

    #[inline]
    pub fn edges(&self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// Whether the point is straight above or below the face.
    #[inline]
    fn covers(&self, normal: DVec3, point: DVec3) -> bool {
        self.edges().iter().all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0)
    }
}

impl Convex for Sheet {
    #[inline(always)]
    fn reach(&self, line: &Line, radius: f64) -> Option<Reach> {
        if let Some(normal) = self.normal {
            let (height, climb) = ((line.start - self.corners[0]).dot(normal), line.direction.dot(normal));
            let (gap, closing) = (height.abs() - radius, -climb * height.signum());
            if gap > 0.0 && gap > closing * line.length {
                return None;
            }
            let distance = if gap > 0.0 { gap / closing } else { 0.0 };
            let center = line.at(distance);
            if self.covers(normal, center) {
                return Some(Reach { distance, point: center - normal * (height + climb * distance) });
            }
        }
        reach_segments(self.edges(), line, radius)
    }

    fn closest(&self, point: DVec3) -> Closest {
        if let Some(normal) = self.normal.filter(|&normal| self.covers(normal, point)) {
            let height = (point - self.corners[0]).dot(normal);
            let outward = if height < 0.0 { -normal } else { normal };
            return Closest { distance: height.abs(), point: point - normal * height, outward };
        }
        let nearer = |a: DVec3, b: DVec3| if b.distance_squared(point) < a.distance_squared(point) { b } else { a };
        let [first, second, third] = self.edges().map(|ends| closest_on_segment(ends, point));
        let nearest = nearer(nearer(first, second), third);
        let outward = if nearest == point { self.normal.unwrap_or_default() } else { point - nearest };
        Closest { distance: point.distance(nearest), point: nearest, outward }
    }
}
