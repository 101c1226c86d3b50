//! Quick f32 tests that rule most things out. They err toward "maybe", so that they never change an answer.

use glam::{DVec3, Vec3};

use super::lanes::{Boxes, LANES, Lanes, Packet, ROUNDING};
use crate::exact::Ball;

/// Stands in for a speed of zero, so that dividing by it never gives NaN.
const CRAWL: f32 = 1e-20;

/// The lanes that a query may reach, and a distance before which it cannot.
pub(crate) struct Candidates {
    pub mask: u32,
    pub no_nearer_than: [f32; LANES],
}

impl Candidates {
    #[inline]
    fn between(near: Lanes, far: Lanes) -> Self {
        Self { mask: near.simd_le(far).to_bitmask(), no_nearer_than: near.to_array() }
    }
}

/// A query, as a tree sees it. Whatever lies beyond `limit` is of no interest.
pub(crate) trait Cull {
    fn boxes(&self, boxes: &Boxes, limit: f32) -> Candidates;
    fn packet(&self, packet: &Packet, limit: f32) -> Candidates;
}

/// A distance as an f32 that is not below it.
#[inline]
pub(crate) fn limit_of(distance: f64) -> f32 {
    (distance as f32 * (1.0 + ROUNDING)).min(f32::MAX)
}

#[inline]
fn splat(vector: Vec3) -> [Lanes; 3] {
    [Lanes::splat(vector.x), Lanes::splat(vector.y), Lanes::splat(vector.z)]
}

/// Culls for a swept sphere, by the distance along its line.
pub(crate) struct SweepCull {
    start: Vec3,
    direction: [Lanes; 3],
    radius: Lanes,
    axes: [Axis; 3],
}

struct Axis {
    /// Whether a box's greater side is met first.
    backward: bool,
    /// The sphere's leading and trailing coordinates, at the start.
    front: Lanes,
    back: Lanes,
    inverse_speed: Lanes,
}

impl SweepCull {
    #[inline]
    pub fn new(ball: &Ball) -> Self {
        let (start, direction) = (ball.line.start.as_vec3(), ball.line.direction.as_vec3());
        let radius = ball.radius as f32;
        let radius =
            radius + ROUNDING * (radius + ball.line.length as f32) + 2.0 * f32::EPSILON * start.abs().max_element();
        let axis = |start: f32, speed: f32| Axis {
            backward: speed.is_sign_negative(),
            front: Lanes::splat(start + radius.copysign(speed)),
            back: Lanes::splat(start - radius.copysign(speed)),
            inverse_speed: Lanes::splat((speed + CRAWL.copysign(speed)).recip()),
        };
        let axes = [axis(start.x, direction.x), axis(start.y, direction.y), axis(start.z, direction.z)];
        Self { start, direction: splat(direction), radius: Lanes::splat(radius), axes }
    }
}

impl Cull for SweepCull {
    #[inline]
    fn boxes(&self, boxes: &Boxes, limit: f32) -> Candidates {
        let (mut entry, mut exit) = (Lanes::ZERO, Lanes::splat(limit));
        for (axis, sides) in self.axes.iter().zip(&boxes.sides) {
            entry = entry.fast_max((sides[usize::from(axis.backward)] - axis.front) * axis.inverse_speed);
            exit = exit.fast_min((sides[usize::from(!axis.backward)] - axis.back) * axis.inverse_speed);
        }
        Candidates::between(entry, exit)
    }

    #[inline]
    fn packet(&self, packet: &Packet, limit: f32) -> Candidates {
        let start = splat(self.start - packet.anchor);
        let climb = packet.face.slope(&self.direction);
        let height = packet.face.height(&start).flipsign(climb);
        let reach = self.radius + packet.half_thickness;
        let inverse_climb = Lanes::ONE / (climb.abs() + CRAWL);
        let mut entry = ((-reach - height) * inverse_climb).fast_max(Lanes::ZERO);
        let mut exit = ((reach - height) * inverse_climb).fast_min(Lanes::splat(limit));
        if entry.simd_le(exit).to_bitmask() & packet.used != 0 {
            for wall in &packet.walls {
                let speed = wall.slope(&self.direction);
                let inward = speed.simd_lt(Lanes::ZERO);
                let spare = (self.radius - wall.height(&start)) / (speed.abs() + CRAWL);
                entry = entry.fast_max(inward & -spare);
                exit = inward.select(exit, exit.fast_min(spare));
            }
        }
        Candidates::between(entry, exit)
    }
}

/// Culls for a search about a point, by the distance from it.
pub(crate) struct PointCull {
    center: Vec3,
    slack: f32,
}

impl PointCull {
    #[inline]
    pub fn new(center: DVec3) -> Self {
        let center = center.as_vec3();
        Self { center, slack: 2.0 * f32::EPSILON * center.abs().max_element() }
    }

    #[inline]
    fn within(&self, distance_squared: Lanes, limit: f32) -> Candidates {
        Candidates::between(distance_squared.sqrt() * (1.0 - ROUNDING) - self.slack, Lanes::splat(limit))
    }
}

impl Cull for PointCull {
    #[inline]
    fn boxes(&self, boxes: &Boxes, limit: f32) -> Candidates {
        let mut sum = Lanes::ZERO;
        for (center, &[min, max]) in splat(self.center).into_iter().zip(&boxes.sides) {
            let gap = (min - center).fast_max(center - max).fast_max(Lanes::ZERO);
            sum += gap * gap;
        }
        self.within(sum, limit)
    }

    #[inline]
    fn packet(&self, packet: &Packet, limit: f32) -> Candidates {
        let center = splat(self.center - packet.anchor);
        let above = (packet.face.height(&center).abs() - packet.half_thickness).fast_max(Lanes::ZERO);
        let aside = packet.walls.iter().fold(Lanes::ZERO, |most, wall| most.fast_max(wall.height(&center)));
        self.within(above * above + aside * aside, limit)
    }
}
