//! Each cell's regions, with no repeats and none inside another.

use std::ops::Range;

use camrig::CellId;
use glam::{DVec2, I64Vec2};

use crate::geometry::outline;
use crate::region::Rect;
use crate::tolerance::{KEY_GRID, MERGE_GROWTH, ON_LINE};

/// When, in the draw plan, the things in a beam are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Seen from indoors without passing an exit.
    Inside,
    /// The outdoors, and all that is seen from it.
    Outside,
    /// The outdoors, seen again through a building that is itself seen from outside. It is a record, and goes no farther.
    Through,
}

/// What must match for one beam to stand in for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub layer: Layer,
    /// The link that the beam starts at. `None` if it starts at the eye, or if that makes no difference.
    pub entry: Option<usize>,
}

/// A region of the screen, and so a cone of sight into one cell.
#[derive(Clone, Debug)]
pub struct Beam {
    pub origin: Origin,
    corners: Range<usize>,
    bounds: Rect,
    /// Of the regions that were merged to make it.
    area: f64,
    /// The cell's next beam.
    next: Option<usize>,
    passed_on: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    first: Option<usize>,
    is_pending: bool,
    visits: u32,
}

/// The beams of one flood. Clearing keeps the memory, and costs only as much as the flood did.
#[derive(Clone, Debug, Default)]
pub struct Beams {
    /// In the order in which they were reached.
    cells: Vec<CellId>,
    slots: Vec<Slot>,
    beams: Vec<Beam>,
    corners: Vec<DVec2>,
    points: Vec<DVec2>,
    hull: Vec<DVec2>,
    keys: [Vec<I64Vec2>; 2],
}

impl Beams {
    pub fn reset(&mut self, cell_count: usize) {
        for cell in self.cells.drain(..) {
            self.slots[cell.0 as usize] = Slot::default();
        }
        self.slots.resize(cell_count, Slot::default());
        self.cells.reserve(cell_count);
        self.beams.clear();
        self.corners.clear();
    }

    pub fn cells(&self) -> &[CellId] {
        &self.cells
    }

    /// How often the flood has come to a cell.
    pub fn visits(&self, cell: CellId) -> u32 {
        self.slots.get(cell.0 as usize).map_or(0, |slot| slot.visits)
    }

    pub fn of(&self, cell: CellId) -> impl Iterator<Item = &Beam> {
        let first = self.slots.get(cell.0 as usize).and_then(|slot| slot.first);
        std::iter::successors(first, |&index| self.beams[index].next).map(|index| &self.beams[index])
    }

    pub fn corners(&self, beam: &Beam) -> &[DVec2] {
        &self.corners[beam.corners.clone()]
    }

    /// Gives a cell a region, unless it has that already. Returns whether the cell must now be queued.
    ///
    /// `starts_nearer(a, b, corners)` says whether a beam from entry `a` holds all that one from `b` does there.
    pub fn add(
        &mut self,
        cell: CellId,
        origin: Origin,
        corners: &[DVec2],
        starts_nearer: impl Fn(Option<usize>, Option<usize>, &[DVec2]) -> bool,
    ) -> bool {
        let mut slot = self.slots[cell.0 as usize];
        if slot.visits == 0 {
            self.cells.push(cell);
        }
        slot.visits += 1;

        let mut new = self.store(origin, corners);
        let covers = |beams: &Self, outer: &Beam, inner: &Beam| {
            outer.origin.layer == inner.origin.layer
                && outer.bounds.contains(&inner.bounds, ON_LINE)
                && outline::contains(beams.corners(outer), beams.corners(inner))
                && starts_nearer(outer.origin.entry, inner.origin.entry, beams.corners(inner))
        };
        if self.of(cell).any(|old| covers(self, old, &new)) {
            self.corners.truncate(new.corners.start);
            self.slots[cell.0 as usize] = slot;
            return false;
        }

        let mut rest = slot.first.take();
        while let Some(index) = rest {
            let old = self.beams[index].clone();
            rest = old.next;
            if self.repeats(&old, &new) {
                // Keys are snapped, so the two may differ by a sliver, and a cell may show in it.
                self.wrap(&old, &new);
                new = self.store_hull(origin);
            } else if !covers(self, &new, &old) {
                self.beams[index].next = slot.first.replace(index);
            }
        }
        new.next = slot.first.replace(self.beams.len());
        new.passed_on = origin.layer == Layer::Through;
        let must_queue = !new.passed_on && !slot.is_pending;
        slot.is_pending |= must_queue;
        self.beams.push(new);
        self.slots[cell.0 as usize] = slot;
        must_queue
    }

    /// Hands over the growth of a cell's view since the last call.
    ///
    /// An open space that is cut into many cells would shatter the view, and each piece would be clipped by every
    /// portal beyond. So pieces that fit together are handed over as one.
    pub fn take_growth(&mut self, cell: CellId, growth: &mut Vec<Beam>) {
        growth.clear();
        let slot = &mut self.slots[cell.0 as usize];
        slot.is_pending = false;
        let mut rest = slot.first;
        while let Some(index) = rest {
            rest = self.beams[index].next;
            if std::mem::replace(&mut self.beams[index].passed_on, true) {
                continue;
            }
            let mut piece = self.beams[index].clone();
            while let Some(other) = growth.iter().position(|other| self.fit_together(other, &piece)) {
                let area = piece.area + growth.swap_remove(other).area;
                piece = self.store_hull(piece.origin);
                piece.area = piece.area.min(area);
            }
            growth.push(piece);
        }
    }

    /// If they do, their hull is left in `self.hull`.
    fn fit_together(&mut self, a: &Beam, b: &Beam) -> bool {
        a.origin == b.origin && a.bounds.touches(&b.bounds, KEY_GRID) && {
            self.wrap(a, b);
            outline::area(&self.hull) <= (a.area + b.area) * MERGE_GROWTH
        }
    }

    fn repeats(&mut self, a: &Beam, b: &Beam) -> bool {
        a.origin == b.origin && a.bounds.contains(&b.bounds, KEY_GRID) && b.bounds.contains(&a.bounds, KEY_GRID) && {
            for (beam, key) in [a, b].into_iter().zip(&mut self.keys) {
                outline::key(&self.corners[beam.corners.clone()], key);
            }
            self.keys[0] == self.keys[1]
        }
    }

    /// Puts the convex hull of two beams in `self.hull`.
    fn wrap(&mut self, a: &Beam, b: &Beam) {
        self.points.clear();
        self.points.extend_from_slice(&self.corners[a.corners.clone()]);
        self.points.extend_from_slice(&self.corners[b.corners.clone()]);
        outline::hull(&mut self.points, &mut self.hull);
    }

    fn store_hull(&mut self, origin: Origin) -> Beam {
        let hull = std::mem::take(&mut self.hull);
        let beam = self.store(origin, &hull);
        self.hull = hull;
        beam
    }

    fn store(&mut self, origin: Origin, corners: &[DVec2]) -> Beam {
        let start = self.corners.len();
        self.corners.extend_from_slice(corners);
        let (bounds, area) = (Rect::round(corners), outline::area(corners));
        Beam { origin, corners: start..self.corners.len(), bounds, area, next: None, passed_on: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELL: CellId = CellId(0);

    fn strips(spans: &[(f64, f64)]) -> Beams {
        let mut beams = Beams::default();
        beams.reset(1);
        for &(left, right) in spans {
            let corners = [(left, 0.0), (right, 0.0), (right, 1.0), (left, 1.0)].map(DVec2::from);
            beams.add(CELL, Origin { layer: Layer::Inside, entry: None }, &corners, |_, _, _| true);
        }
        beams
    }

    fn areas(beams: &Beams) -> Vec<f32> {
        beams.of(CELL).map(|beam| outline::area(beams.corners(beam)) as f32).collect()
    }

    #[test]
    fn a_contained_region_is_dropped_whichever_comes_first() {
        assert_eq!(areas(&strips(&[(0.0, 0.5), (0.1, 0.2)])), [0.5]);
        assert_eq!(areas(&strips(&[(0.1, 0.2), (0.3, 0.4), (0.0, 0.5)])), [0.5]);
    }

    #[test]
    fn a_repeat_is_dropped_but_its_sliver_is_kept() {
        assert_eq!(areas(&strips(&[(0.0, 0.5), (0.0003, 0.5003)])), [0.5003]);
    }

    #[test]
    fn pieces_go_on_as_one_only_if_they_fit_together() {
        let mut growth = Vec::new();
        strips(&[(0.0, 0.1), (0.2, 0.3), (0.1, 0.2)]).take_growth(CELL, &mut growth);
        assert_eq!(growth.len(), 1);
        strips(&[(0.0, 0.1), (0.2, 0.3)]).take_growth(CELL, &mut growth);
        assert_eq!(growth.len(), 2);
    }
}
