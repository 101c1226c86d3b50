//! Exact answers about a scene at a given time.

use glam::DVec3;

use crate::internal::exact::{Bounds, Pyramid, Soup, Tree, Triangle, Volume};
use crate::internal::level_mesh::{LevelMesh, Part};
use crate::internal::scene::{Scene, SceneBox};

/// How many points of the subject, from its body to its pivot, are looked for.
const SUBJECT_POINTS: u8 = 5;

/// Knows a scene's solids. Foliage, what the subject owns, and masked layers are not among them.
pub struct Oracle<'a> {
    mesh: &'a LevelMesh,
    level: &'a Soup,
    /// The quads, and the faces of the still boxes.
    props: Soup,
    still: Vec<Volume>,
    still_tree: Tree,
    /// Whether any of those is round, and so is not among the props.
    has_rounds: bool,
    /// Each with its index among the scene's boxes.
    moving: Vec<(usize, &'a SceneBox)>,
}

impl<'a> Oracle<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let still: Vec<_> = scene.solid_boxes().filter(|block| !block.moves()).collect();
        let moving =
            scene.boxes.iter().enumerate().filter(|(_, block)| block.moves() && scene.is_solid(block)).collect();
        let faces = still.iter().filter(|block| !block.is_round).flat_map(|block| block.pose_at(0.0).triangles());
        let props = Soup::new(scene.solid_sheets().chain(faces).collect());
        let has_rounds = still.iter().any(|block| block.is_round);
        let still: Vec<Volume> = still.into_iter().map(|block| block.volume_at(0.0)).collect();
        Self {
            mesh: &scene.level,
            level: scene.level.soup(),
            props,
            still_tree: Tree::new(&still.iter().map(Volume::bounds).collect::<Vec<_>>()),
            has_rounds,
            still,
            moving,
        }
    }

    /// Whether the pyramid overlaps a solid, or its eye is inside a box.
    pub fn clips(&self, pyramid: &Pyramid, t: f64) -> bool {
        let overlaps = |volume: Volume| volume.meets_pyramid(pyramid);
        self.level.meets_pyramid(pyramid)
            || self.props.meets_pyramid(pyramid)
            || self.in_still_box(pyramid.eye())
            || self.any_still_round(pyramid.bounds(), overlaps)
            || self.moving_in(pyramid.bounds(), t).any(|(_, volume)| overlaps(volume))
    }

    /// See [`is_hidden`].
    pub fn hides(&self, body: DVec3, pivot: DVec3, eye: DVec3, t: f64) -> bool {
        is_hidden(body, pivot, eye, |from, to| self.blocks(from, to, t))
    }

    /// Whether the segment crosses a solid that does not move.
    pub fn tunnels(&self, from: DVec3, to: DVec3) -> bool {
        self.level.meets_segment(from, to)
            || self.props.meets_segment(from, to)
            || self.any_still_round(Bounds::of([from, to]), |volume| volume.is_crossed(from, to))
    }

    /// Where the segment first crosses a flat face that does not move, and the triangle there.
    pub fn first_hit(&self, from: DVec3, to: DVec3) -> Option<(DVec3, &Triangle)> {
        let hits = [self.level, &self.props].into_iter().filter_map(|soup| Some((soup.first_hit(from, to)?, soup)));
        let ((distance, index), soup) = hits.min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0))?;
        Some((from.move_towards(to, distance), &soup.triangles()[index]))
    }

    /// The part of the level that a triangle from [`first_hit`](Self::first_hit) is in, unless it is a box's or a quad's.
    pub fn part_of(&self, face: &Triangle) -> Option<&'a Part> {
        self.level.triangles().element_offset(face).map(|index| self.mesh.part_at(index))
    }

    /// Whether the segment crosses a flat face that does not move, from its front.
    pub fn meets_front(&self, from: DVec3, to: DVec3) -> bool {
        self.level.meets_front(from, to) || self.props.meets_front(from, to)
    }

    /// Whether the segment crosses any solid.
    pub fn blocks(&self, from: DVec3, to: DVec3, t: f64) -> bool {
        self.blocks_but_for(from, to, t, |_| false)
    }

    /// The same, less the moving boxes whose indices in the scene are `excused`.
    pub fn blocks_but_for(&self, from: DVec3, to: DVec3, t: f64, excused: impl Fn(usize) -> bool) -> bool {
        let crosses = |volume: Volume| volume.is_crossed(from, to);
        self.level.blocks_sight(from, to)
            || self.props.blocks_sight(from, to)
            || self.any_still_round(Bounds::of([from, to]), crosses)
            || self.moving_in(Bounds::of([from, to]), t).any(|(index, volume)| crosses(volume) && !excused(index))
    }

    /// Whether a sphere is clear of every solid.
    pub fn has_room(&self, center: DVec3, radius: f64, t: f64) -> bool {
        !(self.level.has_within(center, radius)
            || self.props.has_within(center, radius)
            || self.in_still_box(center)
            || self.any_still_round(Bounds::around(center, radius), |volume| volume.distance(center) < radius)
            || self.moving_in(Bounds::around(center, radius), t).any(|(_, volume)| volume.distance(center) < radius))
    }

    fn in_still_box(&self, point: DVec3) -> bool {
        let region = Bounds::around(point, 0.0);
        self.still_tree.any(|bounds| bounds.overlaps(&region), |index| self.still[index].distance(point) < 0.0)
    }

    fn any_still_round(&self, region: Bounds, test: impl Fn(Volume) -> bool) -> bool {
        let passes = |index: usize| matches!(self.still[index], Volume::Capsule(_)) && test(self.still[index]);
        self.has_rounds && self.still_tree.any(|bounds| bounds.overlaps(&region), passes)
    }

    fn moving_in(&self, region: Bounds, t: f64) -> impl Iterator<Item = (usize, Volume)> {
        self.moving
            .iter()
            .map(move |&(index, block)| (index, block.volume_at(t)))
            .filter(move |(_, volume)| volume.bounds().overlaps(&region))
    }
}

/// Whether no point from the body to the pivot has a line both to the body and to the eye that nothing `blocks`.
pub fn is_hidden(body: DVec3, pivot: DVec3, eye: DVec3, blocks: impl Fn(DVec3, DVec3) -> bool) -> bool {
    (0..SUBJECT_POINTS).all(|index| {
        let point = pivot + (body - pivot) * (f64::from(index) / f64::from(SUBJECT_POINTS - 1));
        blocks(point, eye) || blocks(body, point)
    })
}
