//! Segments, and the capsules and spheres around them.

use glam::DVec3;

use super::convex::{Closest, Convex, Line, Reach};

/// All that is within `radius` of a segment. The ends may coincide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    pub ends: [DVec3; 2],
    pub radius: f64,
}

impl Convex for Capsule {
    fn reach(&self, line: &Line, radius: f64) -> Option<Reach> {
        let Reach { distance, point } = reach_segment(self.ends, line, radius + self.radius)?;
        Some(Reach { distance, point: point + (line.at(distance) - point).normalize_or_zero() * self.radius })
    }

    fn closest(&self, point: DVec3) -> Closest {
        let on_axis = closest_on_segment(self.ends, point);
        let sideways = || (self.ends[1] - self.ends[0]).normalize_or(DVec3::X).any_orthonormal_vector();
        let outward = (point - on_axis).try_normalize().unwrap_or_else(sideways);
        Closest { distance: point.distance(on_axis) - self.radius, point: on_axis + outward * self.radius, outward }
    }
}

#[inline]
pub(super) fn closest_on_segment([a, b]: [DVec3; 2], point: DVec3) -> DVec3 {
    let axis = b - a;
    a + axis * ((point - a).dot(axis) * inverse_square(axis)).clamp(0.0, 1.0)
}

/// The earliest of the segments to be reached.
#[inline]
pub(super) fn reach_segments(
    segments: impl IntoIterator<Item = [DVec3; 2]>,
    line: &Line,
    radius: f64,
) -> Option<Reach> {
    let (mut line, mut first) = (*line, None);
    for ends in segments {
        if let Some(reach) = reach_segment(ends, &line, radius) {
            (line.length, first) = (reach.distance, Some(reach));
        }
    }
    first
}

#[inline(always)]
fn reach_segment([a, b]: [DVec3; 2], line: &Line, radius: f64) -> Option<Reach> {
    let (axis, offset) = (b - a, line.start - a);
    // Most edges are ruled out, with no division, by the distance between the two endless lines.
    let across = axis.cross(line.direction);
    if offset.dot(across).powi(2) > radius * radius * across.length_squared() {
        return None;
    }
    let scale = inverse_square(axis);
    let (along, rate) = (offset.dot(axis) * scale, line.direction.dot(axis) * scale);
    let distance = enter(offset - axis * along, line.direction - axis * rate, radius, line.length)?;
    let fraction = along + rate * distance;
    if (0.0..=1.0).contains(&fraction) {
        return Some(Reach { distance, point: a + axis * fraction });
    }
    // It enters the endless cylinder beyond one end, so it can only arrive through that end's cap.
    let point = if fraction < 0.0 { a } else { b };
    Some(Reach { distance: enter(line.start - point, line.direction, radius, line.length)?, point })
}

/// The least `t` up to `limit` at which `offset + velocity * t` is no longer than `radius`.
#[inline]
fn enter(offset: DVec3, velocity: DVec3, radius: f64, limit: f64) -> Option<f64> {
    let excess = offset.length_squared() - radius * radius;
    if excess <= 0.0 {
        return Some(0.0);
    }
    let closing = -offset.dot(velocity);
    // The textbook discriminant cancels when the radius is small beside the offset. This form does not.
    let discriminant = velocity.length_squared() * radius * radius - offset.cross(velocity).length_squared();
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    Some(excess / (closing + discriminant.sqrt())).filter(|&t| t <= limit)
}

/// Zero for a segment of no length, which then acts as its first end.
#[inline]
fn inverse_square(axis: DVec3) -> f64 {
    let square = axis.length_squared();
    if square > 0.0 { square.recip() } else { 0.0 }
}
