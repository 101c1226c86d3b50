//! Which cell a point is in, and which cells a sphere is in.

use camrig::CellId;
use glam::DVec3;

use super::CellGraph;
use super::index::Item;
use super::node::Node;
use crate::geometry::{Hull, widen};
use crate::tolerance::{INSIDE, touch};

/// A line through more portals than this is quicker to end with a search.
const LONGEST_WALK: usize = 16;

/// A cell's claim to a point. The least wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Claim {
    /// By the hull's size, so that a closet wins over the hall round it.
    Inside(f64),
    /// By the distance to the hull.
    Touching(f64),
    /// In the thickness of a wall, between two cells' hulls.
    InOpening,
    /// By the hull's size.
    Outdoors(f64),
}

impl CellGraph {
    /// The cell that holds a point. One in a doorway, between two rooms' hulls, is in the room on its side.
    pub fn locate(&self, point: impl Into<[f32; 3]>) -> Option<CellId> {
        self.search(widen(point))
    }

    /// Calls `found` with each cell that a sphere overlaps or nearly does, perhaps more than once. Use it to sort a
    /// level's things into cells. A sphere that starts in a room is outdoors only if it reaches an exit.
    pub fn overlaps(&self, center: impl Into<[f32; 3]>, radius: f32, mut found: impl FnMut(CellId)) {
        let (center, radius) = (widen(center), f64::from(radius).max(0.0));
        if !(center.is_finite() && radius.is_finite()) {
            return;
        }
        let mut in_a_room = false;
        self.index.near(center, radius, |item| match item {
            Item::Hull(cell, index) => {
                let node = self.node(cell);
                let distance = node.hulls[index].distance(center);
                in_a_room |= !node.outdoor && distance <= INSIDE;
                if distance <= radius {
                    found(cell);
                }
            }
            Item::Link(index) => {
                let link = &self.links[index];
                if link.meets(center, radius) {
                    found(link.from);
                    found(link.to);
                }
            }
        });
        if !in_a_room && let Some(cell) = self.search(center) {
            found(cell);
        }
    }

    /// Calls `found` with each hull whose box is within `margin` of this one.
    pub(crate) fn hulls_near(&self, [min, max]: [DVec3; 2], margin: f64, mut found: impl FnMut(CellId, &Hull)) {
        self.index.between(min - margin, max + margin, |item| {
            if let Item::Hull(cell, index) = item {
                found(cell, &self.node(cell).hulls[index]);
            }
        });
    }

    /// The cell at the end of a straight line, walls and doors ignored.
    pub(crate) fn walk(&self, start: Option<CellId>, from: DVec3, to: DVec3) -> Option<CellId> {
        let mut cell = start.filter(|&cell| self.get(cell).is_some());
        let mut progress = 0.0;
        for _ in 0..LONGEST_WALK {
            // The outdoors may have thousands of portals, so a search is quicker there.
            let Some(room) = cell.map(|cell| self.node(cell)).filter(|node| !node.outdoor) else { break };
            let crossings = self.links[room.links.clone()].iter().filter_map(|link| {
                let (before, after) = (link.near.plane.distance(from), link.near.plane.distance(to));
                let at = (before >= 0.0 && after < 0.0).then(|| before / (before - after))?;
                (at >= progress - INSIDE && link.near.spans(from.lerp(to, at), link.touch)).then_some((at, link.to))
            });
            let Some((at, next)) = crossings.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            (progress, cell) = (at, Some(next));
        }
        self.settle(cell, to)
    }

    /// The hinted cell if it holds the point, or else the cell that does.
    pub(crate) fn settle(&self, hint: Option<CellId>, point: DVec3) -> Option<CellId> {
        let holds = |node: &Node| !node.outdoor && node.hulls.iter().any(|hull| hull.holds(point, INSIDE));
        hint.filter(|&cell| self.get(cell).is_some_and(holds)).or_else(|| self.search(point))
    }

    fn search(&self, point: DVec3) -> Option<CellId> {
        if !point.is_finite() {
            return None;
        }
        let margin = touch(point.abs().max_element());
        let mut best = None;
        self.index.near(point, margin, |item| {
            if let Some(claim) = self.claim(item, point, margin)
                && best.is_none_or(|best| claim < best)
            {
                best = Some(claim);
            }
        });
        best.map(|(_, cell)| cell).or(self.elsewhere)
    }

    fn claim(&self, item: Item, point: DVec3, margin: f64) -> Option<(Claim, CellId)> {
        match item {
            Item::Hull(cell, index) => {
                let node = self.node(cell);
                let hull = &node.hulls[index];
                let size = (hull.bounds[1] - hull.bounds[0]).element_product();
                let claim = match hull.distance(point) {
                    distance if distance > margin => return None,
                    _ if node.outdoor => Claim::Outdoors(size),
                    distance if distance > INSIDE => Claim::Touching(distance),
                    _ => Claim::Inside(size),
                };
                Some((claim, cell))
            }
            Item::Link(index) => {
                let link = &self.links[index];
                let on_near_side = link.near.plane.distance(point) >= -link.thickness / 2.0;
                link.meets(point, 0.0).then_some((Claim::InOpening, if on_near_side { link.from } else { link.to }))
            }
        }
    }
}
