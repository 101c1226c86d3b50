//! The exact tests over many triangles.

use std::cell::Cell;

use glam::DVec3;

use super::{Bounds, Pyramid, Tree, Triangle, crossing, distance_to_triangle, segment_meets};

#[derive(Clone, Debug, Default)]
pub struct Soup {
    triangles: Vec<Triangle>,
    tree: Tree,
}

impl Soup {
    pub fn new(triangles: Vec<Triangle>) -> Self {
        let bounds: Vec<Bounds> = triangles.iter().copied().map(Bounds::of).collect();
        Self { tree: Tree::new(&bounds), triangles }
    }

    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    pub fn meets_segment(&self, from: DVec3, to: DVec3) -> bool {
        let near = |bounds: &Bounds| bounds.may_meet_segment(from, to);
        self.tree.any(near, |index| segment_meets(from, to, &self.triangles[index]))
    }

    /// Whether the segment crosses a triangle from the side on which its corners run counter-clockwise.
    pub fn meets_front(&self, from: DVec3, to: DVec3) -> bool {
        let meets = |triangle @ &[a, b, c]: &Triangle| {
            (b - a).cross(c - a).dot(to - from) < 0.0 && segment_meets(from, to, triangle)
        };
        self.tree.any(|bounds| bounds.may_meet_segment(from, to), |index| meets(&self.triangles[index]))
    }

    /// As [`meets_segment`](Self::meets_segment), but a wall that the segment misses only by rounding hides nothing.
    pub fn blocks_sight(&self, from: DVec3, to: DVec3) -> bool {
        let span = Bounds::of([from, to]);
        let blocks = |triangle: &Triangle| segment_meets(from, to, triangle) && Bounds::of(*triangle).overlaps(&span);
        self.tree.any(|bounds| bounds.may_meet_segment(from, to), |index| blocks(&self.triangles[index]))
    }

    /// The distance to the first triangle that the segment crosses, and that triangle's index.
    pub fn first_hit(&self, from: DVec3, to: DVec3) -> Option<(f64, usize)> {
        let (end, mut first) = (Cell::new(to), None);
        let near = |bounds: &Bounds| bounds.may_meet_segment(from, end.get());
        self.tree.any(near, |index| {
            if let Some(share) = crossing(from, end.get(), &self.triangles[index]) {
                end.set(from.lerp(end.get(), share));
                first = Some(index);
            }
            false
        });
        first.map(|index| (from.distance(end.get()), index))
    }

    pub fn meets_pyramid(&self, pyramid: &Pyramid) -> bool {
        self.any_in(&pyramid.bounds(), |triangle| pyramid.meets(triangle))
    }

    /// Whether a triangle is nearer to the point than `radius`.
    pub fn has_within(&self, point: DVec3, radius: f64) -> bool {
        self.any_in(&Bounds::around(point, radius), |triangle| distance_to_triangle(point, triangle) < radius)
    }

    fn any_in(&self, region: &Bounds, test: impl Fn(&Triangle) -> bool) -> bool {
        self.tree.any(|bounds| bounds.overlaps(region), |index| test(&self.triangles[index]))
    }
}
