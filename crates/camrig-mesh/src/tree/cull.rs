//! Quick f32 tests that rule most things out. They err toward "maybe", so that they never change an answer.

use glam::{DVec3, Vec3A};

use super::lanes::{Aabb, Boxes, LANES, Lanes, Order, Orders, Packet, ROUNDING, Slabs, set_lanes, splat};
use crate::exact::{Ball, Line};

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

    #[inline]
    pub fn nearest_of(&self, mask: u32) -> Option<usize> {
        set_lanes(mask).reduce(|a, b| if self.no_nearer_than[b] < self.no_nearer_than[a] { b } else { a })
    }
}

/// A query, as a tree sees it. Whatever lies beyond `limit` is of no interest.
pub(crate) trait Cull {
    /// A distance in metres as a limit, rounded up.
    fn limit(&self, distance: f64) -> f32;
    /// All that it can reach.
    fn bounds(&self, limit: f32) -> Aabb;
    /// A node's lanes, roughly nearest first.
    fn order(&self, orders: &Orders, candidates: &Candidates) -> Order;
    fn boxes(&self, boxes: &Boxes, limit: f32) -> Candidates;
    fn packet(&self, packet: &Packet, limit: f32) -> Candidates;
}

#[inline]
fn per_axis(vector: Vec3A) -> [Lanes; 3] {
    [splat(vector.x), splat(vector.y), splat(vector.z)]
}

/// Culls for a swept sphere. It measures in shares of the line, so that it need not wait for a square root.
pub(crate) struct SweepCull {
    start: Vec3A,
    step: Vec3A,
    /// With `rounding` added.
    radius: f32,
    rounding: f32,
    length: f64,
    /// For each axis, whether a box's greater side is met first.
    backward: [bool; 3],
    /// The same, as three bits.
    octant: usize,
    /// The sphere's leading and trailing coordinates, at the start.
    front: Vec3A,
    back: Vec3A,
    inverse_step: Vec3A,
}

impl SweepCull {
    #[inline]
    pub fn new(ball: &Ball) -> Self {
        let Line { start, step, length, .. } = ball.line;
        let (start, step, radius) = (start.as_vec3a(), step.as_vec3a(), ball.radius as f32);
        let rounding = ROUNDING * (radius + step.abs().element_sum()) + 2.0 * f32::EPSILON * start.abs().max_element();
        let radius = radius + rounding;
        let lead = Vec3A::splat(radius).copysign(step);
        Self {
            start,
            step,
            radius,
            rounding,
            length,
            backward: [step.x.is_sign_negative(), step.y.is_sign_negative(), step.z.is_sign_negative()],
            octant: step.is_negative_bitmask() as usize,
            front: start + lead,
            back: start - lead,
            inverse_step: (step + Vec3A::splat(CRAWL).copysign(step)).recip(),
        }
    }
}

impl Cull for SweepCull {
    #[inline]
    fn limit(&self, distance: f64) -> f32 {
        if distance < self.length { (distance / self.length) as f32 * (1.0 + ROUNDING) } else { 1.0 }
    }

    #[inline]
    fn bounds(&self, _: f32) -> Aabb {
        let end = self.front + self.step;
        Aabb { min: self.back.min(end), max: self.back.max(end) }
    }

    /// Sorting by the real distances would make the processor wait for them, where now it can guess its way ahead.
    #[inline]
    fn order(&self, orders: &Orders, _: &Candidates) -> Order {
        orders[self.octant % orders.len()]
    }

    #[inline]
    fn boxes(&self, boxes: &Boxes, limit: f32) -> Candidates {
        let (front, back, inverse_step) = (per_axis(self.front), per_axis(self.back), per_axis(self.inverse_step));
        let (mut entry, mut exit) = (Lanes::ZERO, splat(limit));
        for (axis, sides) in boxes.sides.iter().enumerate() {
            let backward = self.backward[axis];
            entry = entry.fast_max((sides[usize::from(backward)] - front[axis]) * inverse_step[axis]);
            exit = exit.fast_min((sides[usize::from(!backward)] - back[axis]) * inverse_step[axis]);
        }
        Candidates::between(entry, exit)
    }

    #[inline]
    fn packet(&self, packet: &Packet, limit: f32) -> Candidates {
        let (start, step, radius) = (per_axis(self.start - packet.anchor), per_axis(self.step), splat(self.radius));
        let [face, sides @ ..] = &packet.slabs;
        let rise = Rise::through(face, &start, &step);
        let (mut entry, mut exit) = rise.clip(Lanes::ZERO, splat(limit), radius + face.half_thickness);
        if entry.simd_le(exit).to_bitmask() & packet.used != 0 {
            // Only the disc in which the sphere cuts the plane can touch the triangle. Once a wall has been met, that
            // disc is tiny for the wall's other triangles.
            let lowest = (rise.at(entry).fast_max(-rise.at(exit)) - face.half_thickness).fast_max(Lanes::ZERO);
            let disc = (radius * radius - lowest * lowest).fast_max(Lanes::ZERO).sqrt() + self.rounding;
            for side in sides {
                (entry, exit) = Rise::through(side, &start, &step).clip(entry, exit, disc + side.half_thickness);
            }
        }
        Candidates::between(entry, exit)
    }
}

/// A line's height above the middle of each slab, with up taken to be the way that it goes.
struct Rise {
    height: Lanes,
    rate: Lanes,
}

impl Rise {
    #[inline]
    fn through(slabs: &Slabs, start: &[Lanes; 3], step: &[Lanes; 3]) -> Self {
        let slope = slabs.slope(step);
        Self { height: slabs.height(start).flipsign(slope), rate: slope.abs() + CRAWL }
    }

    #[inline]
    fn at(&self, share: Lanes) -> Lanes {
        self.height + self.rate * share
    }

    /// Narrows a stretch of the line to the part that is within `reach` of the middle.
    #[inline]
    fn clip(&self, entry: Lanes, exit: Lanes, reach: Lanes) -> (Lanes, Lanes) {
        let inverse = Lanes::ONE / self.rate;
        (entry.fast_max((-reach - self.height) * inverse), exit.fast_min((reach - self.height) * inverse))
    }
}

/// Culls for a search about a point, by the distance from it.
pub(crate) struct PointCull {
    center: Vec3A,
    slack: f32,
}

impl PointCull {
    #[inline]
    pub fn new(center: DVec3) -> Self {
        let center = center.as_vec3a();
        Self { center, slack: 2.0 * f32::EPSILON * center.abs().max_element() }
    }

    #[inline]
    fn within(&self, distance_squared: Lanes, limit: f32) -> Candidates {
        Candidates::between(distance_squared.sqrt() * (1.0 - ROUNDING) - self.slack, splat(limit))
    }
}

impl Cull for PointCull {
    #[inline]
    fn limit(&self, distance: f64) -> f32 {
        (distance as f32 * (1.0 + ROUNDING)).min(f32::MAX)
    }

    #[inline]
    fn bounds(&self, limit: f32) -> Aabb {
        Aabb { min: self.center - (limit + self.slack), max: self.center + (limit + self.slack) }
    }

    #[inline]
    fn order(&self, _: &Orders, candidates: &Candidates) -> Order {
        Order::rising(candidates.no_nearer_than)
    }

    #[inline]
    fn boxes(&self, boxes: &Boxes, limit: f32) -> Candidates {
        let mut sum = Lanes::ZERO;
        for (center, &[min, max]) in per_axis(self.center).into_iter().zip(&boxes.sides) {
            let gap = (min - center).fast_max(center - max).fast_max(Lanes::ZERO);
            sum += gap * gap;
        }
        self.within(sum, limit)
    }

    #[inline]
    fn packet(&self, packet: &Packet, limit: f32) -> Candidates {
        let center = per_axis(self.center - packet.anchor);
        let gap = |slab: &Slabs| (slab.height(&center).abs() - slab.half_thickness).fast_max(Lanes::ZERO);
        let [face, sides @ ..] = &packet.slabs;
        let (above, aside) = (gap(face), sides.iter().fold(Lanes::ZERO, |most, slab| most.fast_max(gap(slab))));
        self.within(above * above + aside * aside, limit)
    }
}
