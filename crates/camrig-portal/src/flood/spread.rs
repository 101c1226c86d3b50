//! The flood itself.
//!
//! A portal is never projected. Each of its edges and the eye make a plane, which is a line on the screen, and regions
//! are clipped by those lines. Nothing is divided by a depth, so a portal may be at the eye, or partly behind it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use camrig::CellId;
use glam::DVec2;

use super::beams::{Beam, Beams, Layer, Origin};
use super::overrun::{Budget, Spent};
use crate::CellGraph;
use crate::geometry::outline::{self, SCREEN};
use crate::geometry::{Plane, Polygon};
use crate::graph::Link;
use crate::tolerance::{NO_REGION, ON_LINE};
use crate::view::{Line, Projection};

/// Memory that is kept from one flood to the next.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    /// Cells whose view has grown, nearest first, so that most have all of their view before they pass it on.
    queue: BinaryHeap<Reverse<(u32, CellId)>>,
    growth: Vec<Beam>,
    lines: Vec<Line>,
    region: Vec<DVec2>,
    spare: Vec<DVec2>,
}

pub struct Flood<'a> {
    pub graph: &'a CellGraph,
    pub projection: Projection,
    pub beams: &'a mut Beams,
    pub budget: &'a mut Budget,
    pub openings: &'a mut Vec<usize>,
    pub scratch: &'a mut Scratch,
}

impl Flood<'_> {
    /// Returns the layer that the eye is in.
    pub fn spread_from(mut self, root: CellId) -> Result<Layer, Spent> {
        self.scratch.queue.clear();
        let layer = self.fill_cells_at_eye(self.side_of_exit(root));
        while let Some(Reverse((_, cell))) = self.scratch.queue.pop() {
            self.pass_on(cell)?;
        }
        self.openings.sort_unstable();
        self.openings.dedup();
        Ok(layer)
    }

    /// A seal or a punch must be in front of the eye. So at an exit its plane, not a hull, says which side the eye is on.
    fn side_of_exit(&self, root: CellId) -> CellId {
        let eye = self.projection.eye;
        let passed = |link: &Link| link.cover.is_some() && link.far_side().plane.distance(eye) < 0.0;
        self.graph
            .open_links(root)
            .find(|(_, link)| passed(link) && link.meets(eye, 0.0))
            .map_or(root, |(_, link)| link.to)
    }

    /// Gives the whole screen to the root, and to each cell whose opening the eye is in. Each is filled only once.
    fn fill_cells_at_eye(&mut self, root: CellId) -> Layer {
        let graph = self.graph;
        let root_layer = if graph.node(root).outdoor { Layer::Outside } else { Layer::Inside };
        self.fill(root, root_layer);
        let mut next = 0;
        while let Some(&cell) = self.beams.cells().get(next) {
            next += 1;
            let layer = self.beams.of(cell).next().map_or(root_layer, |beam| beam.origin.layer);
            for (index, link) in graph.open_links(cell) {
                if link.meets(self.projection.eye, 0.0) && self.beams.visits(link.to) == 0 {
                    self.note_opening(index, layer);
                    self.fill(link.to, self.layer_beyond(link, layer));
                }
            }
        }
        root_layer
    }

    fn fill(&mut self, cell: CellId, layer: Layer) {
        self.scratch.region.clear();
        self.scratch.region.extend(SCREEN);
        self.add_region(cell, Origin { layer, entry: None });
    }

    /// Passes the growth of a cell's view through each portal that faces the eye.
    fn pass_on(&mut self, cell: CellId) -> Result<(), Spent> {
        let (graph, eye) = (self.graph, self.projection.eye);
        let mut growth = std::mem::take(&mut self.scratch.growth);
        self.beams.take_growth(cell, &mut growth);
        for (index, link) in graph.open_links(cell).filter(|(_, link)| link.near.plane.distance(eye) > 0.0) {
            self.scratch.lines.clear();
            self.add_edges(&link.near);
            if let Some(far) = link.far.as_ref().filter(|far| far.plane.distance(eye) > 0.0) {
                self.add_edges(far);
            }
            for beam in &growth {
                self.budget.step(index)?;
                if self.narrow(beam, link) {
                    self.enter(index, beam.origin.layer);
                }
            }
        }
        self.scratch.growth = growth;
        Ok(())
    }

    fn add_edges(&mut self, polygon: &Polygon) {
        let Some(&last) = polygon.corners.last() else { return };
        let mut start = self.projection.point(last);
        self.scratch.lines.extend(polygon.corners.iter().map(|&corner| {
            let end = self.projection.point(corner);
            Line::through(std::mem::replace(&mut start, end), end)
        }));
    }

    /// Leaves the part of a beam that passes through a link in `scratch.region`. Returns whether there is any.
    fn narrow(&mut self, beam: &Beam, link: &Link) -> bool {
        let Scratch { lines, region, spare, .. } = &mut *self.scratch;
        region.clear();
        region.extend_from_slice(self.beams.corners(beam));
        let beyond_entry = beam.origin.entry.map(|entry| {
            let entry = &self.graph.links[entry];
            let lenience = entry.slack + link.slack + link.touch;
            let start = Plane { offset: entry.near.plane.offset + lenience, ..entry.near.plane };
            nearer(&self.projection, &start, &link.near.plane)
        });
        for line in lines.iter().chain(&beyond_entry) {
            outline::clip(region, spare, ON_LINE * line.0.abs().element_sum(), |corner| line.at(corner));
            if region.is_empty() {
                return false;
            }
        }
        outline::area(region) > NO_REGION
    }

    /// Gives `scratch.region` to the cell beyond a link.
    fn enter(&mut self, index: usize, layer: Layer) {
        let link = &self.graph.links[index];
        let beyond = self.graph.node(link.to);
        if link.cover.is_some() {
            self.note_opening(index, layer);
            if beyond.outdoor && layer == Layer::Outside {
                self.add_region(link.to, Origin { layer: Layer::Through, entry: None });
            }
        }
        let entry = (!beyond.is_convex()).then_some(index);
        self.add_region(link.to, Origin { layer: self.layer_beyond(link, layer), entry });
    }

    fn layer_beyond(&self, link: &Link, layer: Layer) -> Layer {
        if self.graph.node(link.to).outdoor { Layer::Outside } else { layer }
    }

    /// Records an exit to seal, if it leaves the eye's own building, or to punch, if it leads into one.
    fn note_opening(&mut self, index: usize, layer: Layer) {
        let link = &self.graph.links[index];
        let faces_eye = link.far_side().plane.distance(self.projection.eye) >= 0.0;
        if link.cover.is_some() && faces_eye && (layer == Layer::Inside || self.graph.node(link.from).outdoor) {
            self.openings.push(index);
        }
    }

    fn add_region(&mut self, cell: CellId, origin: Origin) {
        let (links, projection) = (&self.graph.links, &self.projection);
        let starts_nearer = |first: Option<usize>, second: Option<usize>, corners: &[DVec2]| match (first, second) {
            (None, _) => true,
            (_, None) => false,
            (Some(first), Some(second)) => {
                let line = nearer(projection, &links[first].near.plane, &links[second].near.plane);
                corners.iter().all(|&corner| line.at(corner) >= -ON_LINE)
            }
        };
        if self.beams.add(cell, origin, &self.scratch.region, starts_nearer) {
            let distance =
                self.graph.node(cell).center.map_or(f64::INFINITY, |center| center.distance_squared(projection.eye));
            // Floats that are not negative sort as their bits do.
            self.scratch.queue.push(Reverse(((distance as f32).to_bits(), cell)));
        }
    }
}

/// Positive where a ray from the eye meets the first plane before the second.
fn nearer(projection: &Projection, first: &Plane, second: &Plane) -> Line {
    let [to_first, to_second] = [first, second].map(|plane| plane.distance(projection.eye).max(0.0));
    Line(projection.approach(first.normal).0 * to_second - projection.approach(second.normal).0 * to_first)
}
