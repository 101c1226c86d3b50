//! Exact answers about a scene at a given time.

use glam::DVec3;

use crate::internal::exact::{Bounds, Cuboid, Pyramid, Soup, Tree, Triangle, segment_meets};
use crate::internal::scenario::BoxKind;
use crate::internal::scene::{Scene, SceneBox};

/// How many points of the subject, from its body to its pivot, are looked for.
const SUBJECT_POINTS: u8 = 5;

/// Knows a scene's solids. Foliage, and boxes that the subject owns, are not among them.
pub struct Oracle<'a> {
    level: &'a Soup,
    /// The quads, and the faces of the still boxes.
    props: Soup,
    still: Vec<Cuboid>,
    still_tree: Tree,
    moving: Vec<&'a SceneBox>,
}

impl<'a> Oracle<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let solid = scene.boxes.iter().filter(|block| block.kind == BoxKind::Solid);
        let (moving, still): (Vec<_>, Vec<_>) = solid.partition(|block| block.moves());
        let still: Vec<Cuboid> = still.into_iter().map(|block| block.pose_at(0.0)).collect();
        let faces = still.iter().flat_map(Cuboid::triangles);
        Self {
            level: scene.level.soup(),
            props: Soup::new(scene.sheets.iter().copied().chain(faces).collect()),
            still_tree: Tree::new(&still.iter().map(Cuboid::bounds).collect::<Vec<_>>()),
            still,
            moving,
        }
    }

    /// Whether the pyramid overlaps a solid, or its eye is inside a box.
    pub fn clips(&self, pyramid: &Pyramid, t: f64) -> bool {
        let eye = pyramid.eye();
        let overlaps = |block: Cuboid| {
            let distance = block.distance(eye);
            distance < 0.0 || distance < pyramid.reach() && block.triangles().iter().any(|face| pyramid.meets(face))
        };
        self.level.meets_pyramid(pyramid)
            || self.props.meets_pyramid(pyramid)
            || self.in_still_box(eye)
            || self.moving_in(pyramid.bounds(), t).any(overlaps)
    }

    /// Whether no point from the body to the pivot has a clear line both to the body and to the eye.
    pub fn hides(&self, body: DVec3, pivot: DVec3, eye: DVec3, t: f64) -> bool {
        (0..SUBJECT_POINTS).all(|index| {
            let point = pivot + (body - pivot) * (f64::from(index) / f64::from(SUBJECT_POINTS - 1));
            self.blocks(point, eye, t) || self.blocks(body, point, t)
        })
    }

    /// Whether the segment crosses a solid that does not move.
    pub fn tunnels(&self, from: DVec3, to: DVec3) -> bool {
        self.level.meets_segment(from, to) || self.props.meets_segment(from, to)
    }

    /// Where the segment first crosses a solid that does not move, and the triangle there.
    pub fn first_hit(&self, from: DVec3, to: DVec3) -> Option<(DVec3, &Triangle)> {
        let hits = [self.level, &self.props].into_iter().filter_map(|soup| Some((soup.first_hit(from, to)?, soup)));
        let ((distance, index), soup) = hits.min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0))?;
        Some((from.move_towards(to, distance), &soup.triangles()[index]))
    }

    /// Whether the segment crosses any solid.
    pub fn blocks(&self, from: DVec3, to: DVec3, t: f64) -> bool {
        let crosses = |block: Cuboid| block.triangles().iter().any(|face| segment_meets(from, to, face));
        self.level.blocks_sight(from, to)
            || self.props.blocks_sight(from, to)
            || self.moving_in(Bounds::of([from, to]), t).any(crosses)
    }

    /// Whether a sphere is clear of every solid.
    pub fn has_room(&self, center: DVec3, radius: f64, t: f64) -> bool {
        !(self.level.has_within(center, radius)
            || self.props.has_within(center, radius)
            || self.in_still_box(center)
            || self.moving_in(Bounds::around(center, radius), t).any(|block| block.distance(center) < radius))
    }

    fn in_still_box(&self, point: DVec3) -> bool {
        let region = Bounds::around(point, 0.0);
        self.still_tree.any(|bounds| bounds.overlaps(&region), |index| self.still[index].distance(point) < 0.0)
    }

    fn moving_in(&self, region: Bounds, t: f64) -> impl Iterator<Item = Cuboid> {
        self.moving.iter().map(move |block| block.pose_at(t)).filter(move |block| block.bounds().overlaps(&region))
    }
}
