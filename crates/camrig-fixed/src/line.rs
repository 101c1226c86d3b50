use crate::error::require_in_world;
use crate::fraction::Fraction;
use crate::vector::Vector;
use crate::{Bounds, Error, Object, Triangle};

/// Which objects a line passes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Objects with any of these bits in their flags. By default `8 | 16`.
    pub skip_flags: u32,
    /// Characters. By default `true`.
    pub skip_characters: bool,
    /// Boxes that the line starts in, so that it can find its way out of one. By default `false`.
    pub skip_enclosing: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self { skip_flags: 8 | 16, skip_characters: true, skip_enclosing: false }
    }
}

/// Which hit wins when a line meets both an object and one of the world's triangles. The object wins a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The nearer. For new games.
    #[default]
    Nearer,
    /// The triangle, only if its hit is strictly nearer the start on all three axes. For ports: on any level line, an
    /// object behind a wall wins.
    ThreeAxes,
}

impl Rule {
    /// Whether a hit on the world replaces one on an object. For a [`World`](crate::World) that finds hits its own way.
    ///
    /// ```
    /// use camrig_fixed::Rule;
    /// assert!(Rule::ThreeAxes.world_wins([0; 3], [10, 10, 10], [20, 20, 20]));
    /// assert!(!Rule::ThreeAxes.world_wins([0; 3], [10, 30, 10], [20, 20, 20]));
    /// ```
    pub fn world_wins(self, start: [i32; 3], world: [i32; 3], object: [i32; 3]) -> bool {
        let [world, object] = [world, object].map(|point| Vector::from(point) - start.into());
        match self {
            Self::Nearer => world.wide_dot(world) < object.wide_dot(object),
            Self::ThreeAxes => (0..3).all(|axis| world.0[axis].abs() < object.0[axis].abs()),
        }
    }
}

/// The question in a line test: a segment, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    start: [i32; 3],
    end: [i32; 3],
    bounds: Bounds,
    /// What it passes over.
    pub filter: Filter,
    /// How it chooses between an object and a triangle.
    pub rule: Rule,
}

impl Line {
    /// A segment with the default filter and rule.
    ///
    /// # Errors
    /// [`Error::OutOfWorld`].
    pub fn new(start: [i32; 3], end: [i32; 3]) -> Result<Self, Error> {
        require_in_world!(start, end);
        Ok(Self::kept_in_world(start.into(), end.into()))
    }

    /// For the camera's own probes, which may reach past the edge from a place within it.
    pub(crate) fn kept_in_world(start: Vector, end: Vector) -> Self {
        let [start, end] = [start, end].map(|point| point.kept_in_world().narrow());
        Self { start, end, bounds: Bounds::spanning(start, end), filter: Filter::default(), rule: Rule::default() }
    }

    /// Where it starts.
    pub const fn start(&self) -> [i32; 3] {
        self.start
    }

    /// Where it ends.
    pub const fn end(&self) -> [i32; 3] {
        self.end
    }

    /// Whether any of it is in the box. It is exact and cheap: use it to leave out the rooms or nodes that it misses.
    #[inline]
    pub fn meets(&self, bounds: &Bounds) -> bool {
        self.bounds.overlaps(bounds) && self.passes_through(bounds)
    }

    /// The test of separating axes, for the three that are square to the line. Lengths are doubled to stay whole.
    fn passes_through(&self, bounds: &Bounds) -> bool {
        let (min, max) = (Vector::from(bounds.min), Vector::from(bounds.max));
        let (size, span) = ((max - min).0, self.span());
        let miss = span.cross(min + max - self.start.into() - self.end.into()).0;
        [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
            .into_iter()
            .all(|(axis, a, b)| miss[axis].abs() <= size[a] * span.0[b].abs() + size[b] * span.0[a].abs())
    }

    /// The nearest point to `point` in the box that the line spans.
    pub(crate) fn confine(&self, point: [i32; 3]) -> Vector {
        [0, 1, 2].map(|axis| point[axis].clamp(self.bounds.min[axis], self.bounds.max[axis])).into()
    }

    fn span(&self) -> Vector {
        Vector::from(self.end) - self.start.into()
    }

    fn point(&self, at: Fraction) -> [i32; 3] {
        (at.of(self.span()) + self.start.into()).narrow()
    }
}

/// The answer to a line test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// Where the line meets the solid, truncated toward the start on each axis.
    pub point: [i32; 3],
    /// The surface's unit normal in the world, facing against the line. A line that starts inside a box has none.
    pub normal: Option<[i32; 3]>,
    /// The [id](Object::with_id) of the object, or `None` for a triangle.
    pub object: Option<u32>,
}

impl Hit {
    /// A hit on no object, for a [`World`](crate::World) that finds hits its own way.
    pub const fn new(point: [i32; 3], normal: Option<[i32; 3]>) -> Self {
        Self { point, normal, object: None }
    }
}

/// A line test under way: show it everything along the line, then [`finish`](Self::finish).
///
/// Hits are ordered by exact fractions, and of two at the same place the one shown first wins.
#[derive(Clone, Debug)]
pub struct LineTest<'a> {
    line: &'a Line,
    object: Option<(Fraction, Option<Vector>, u32)>,
    triangle: Option<(Fraction, Vector)>,
}

impl<'a> LineTest<'a> {
    /// A test that has met nothing yet.
    pub const fn new(line: &'a Line) -> Self {
        Self { line, object: None, triangle: None }
    }

    /// Tests an object's boxes, unless the line's filter passes over it.
    pub fn object(&mut self, object: &Object<'_>) {
        let Line { start, end, filter, .. } = *self.line;
        if object.flags & filter.skip_flags != 0 || (object.is_character && filter.skip_characters) {
            return;
        }
        let local = |point: [i32; 3]| object.matrix.scaled_local(Vector::from(point) - object.position.into());
        let (start, end) = (local(start), local(end));
        for entry in object.boxes.iter().filter_map(|bounds| bounds.entry(start, end)) {
            let skipped = filter.skip_enclosing && entry.face.is_none();
            if !skipped && self.object.is_none_or(|(best, ..)| entry.at.is_before(best)) {
                let normal = entry.face.map(|(axis, side)| object.matrix.axis(axis).scaled(side, 1));
                self.object = Some((entry.at, normal, object.id));
            }
        }
    }

    /// Tests one of the world's triangles.
    #[inline]
    pub fn triangle(&mut self, triangle: &Triangle) {
        if self.line.bounds.overlaps(&triangle.bounds())
            && let Some((at, normal)) = triangle.crossing(self.line.start.into(), self.line.span())
            && self.triangle.is_none_or(|(best, _)| at.is_before(best))
        {
            self.triangle = Some((at, normal));
        }
    }

    /// The winning hit, if there is one.
    pub fn finish(self) -> Option<Hit> {
        let line = self.line;
        let beats_object = |&(at, _): &(Fraction, Vector)| match (self.object, line.rule) {
            (None, _) => true,
            (Some((object, ..)), Rule::Nearer) => at.is_before(object),
            (Some((object, ..)), rule) => rule.world_wins(line.start, line.point(at), line.point(object)),
        };
        if let Some((at, normal)) = self.triangle.filter(beats_object) {
            return Some(Hit::new(line.point(at), Some(normal.unit().narrow())));
        }
        let (at, normal, id) = self.object?;
        Some(Hit { point: line.point(at), normal: normal.map(Vector::narrow), object: Some(id) })
    }
}
