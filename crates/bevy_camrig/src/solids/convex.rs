//! Exact queries on a convex part, from its nearest point alone.
//!
//! The physics engines' sphere casts can be millimetres late, and disagree on what touching means.

use bevy::math::DVec3;
use bevy::prelude::*;

/// An overlap up to this deep, in metres, is only a touch.
const TOUCH: f32 = 1e-4;
/// A gap this small, in metres, is closed.
const CLOSED: f32 = 1e-5;
/// A flat face takes one step, and a graze halves its error with each.
const MAX_STEPS: usize = 32;

/// A convex part: gives the surface nearest to any point.
pub(super) type Convex<'a> = &'a dyn Fn(Vec3) -> Surface;

#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub point: Vec3,
    /// Negative inside a volume.
    pub distance: f32,
}

impl Surface {
    /// The way in which the distance grows, at the point that was asked about.
    pub fn outward(&self, from: Vec3) -> Option<Vec3> {
        (self.distance.abs() > CLOSED).then(|| ((from - self.point) / self.distance).try_normalize())?
    }
}

pub(super) enum Meeting {
    AtStart,
    After { distance: f32, point: Vec3, normal: Vec3 },
}

/// Moves a sphere from the origin.
pub(super) fn cast(part: Convex, direction: Vec3, length: f32, radius: f32) -> Option<Meeting> {
    let core = (radius - TOUCH).max(radius / 2.0);
    let start = part(Vec3::ZERO);
    if start.distance < core {
        return Some(Meeting::AtStart);
    }
    // A sphere meets only what it would sink into, but stops where it first touches.
    let (sunk, _) = advance(part, start, direction, length, core)?;
    let (distance, surface) = advance(part, start, direction, sunk, radius).unwrap_or((sunk, part(direction * sunk)));
    let normal = surface.outward(direction * distance).unwrap_or(-direction);
    Some(Meeting::After { distance, point: surface.point, normal })
}

/// Newton's method. The distance to a convex part is convex along a line, so no step passes the first root.
fn advance(part: Convex, mut surface: Surface, direction: Vec3, length: f32, radius: f32) -> Option<(f32, Surface)> {
    let mut travelled = 0.0;
    for _ in 0..MAX_STEPS {
        let gap = surface.distance - radius;
        let closing = surface.outward(direction * travelled).map_or(1.0, |outward| -outward.dot(direction));
        if gap <= CLOSED && (closing > 0.0 || travelled > 0.0) {
            break;
        }
        travelled += gap / closing;
        let is_ahead = closing > 0.0 && travelled <= length;
        if !is_ahead {
            return None;
        }
        surface = part(direction * travelled);
    }
    Some((travelled, surface))
}

/// The way off the surface, for an origin that lies on it.
pub(super) fn way_off(part: Convex) -> Option<Vec3> {
    let around = [Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X, Vec3::NEG_Z].map(|axis| axis * 10.0 * TOUCH);
    let (from, surface) =
        around.into_iter().map(|from| (from, part(from))).max_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
    surface.outward(from)
}

/// Slivers and triangles of no area come out as their edges. In f64, since a level's triangles can be huge.
pub(super) fn nearest_on_triangle(corners: [Vec3; 3], from: Vec3) -> Surface {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3() - from.as_dvec3());
    let edges = [(a, b), (b, c), (c, a)];
    let normal = (b - a).cross(c - a);
    let offset = if edges.iter().all(|(start, end)| start.cross(*end).dot(normal) > 0.0) {
        a.project_onto(normal)
    } else {
        let [first, second, third] = edges.map(|(start, end)| nearest_on_edge(start, end));
        let nearer = |p: DVec3, q: DVec3| if p.length_squared() <= q.length_squared() { p } else { q };
        nearer(nearer(first, second), third)
    };
    Surface { point: from + offset.as_vec3(), distance: offset.length() as f32 }
}

fn nearest_on_edge(start: DVec3, end: DVec3) -> DVec3 {
    let edge = end - start;
    start + edge * (-start.dot(edge) / edge.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
