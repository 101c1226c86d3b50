//! What one view sees of a graph.

mod beams;
mod overrun;
mod spread;

use camrig::CellId;

pub(crate) use self::beams::Layer;
use self::beams::{Beams, Origin};
use self::overrun::Budget;
pub use self::overrun::Overrun;
use self::spread::{Flood, Scratch};
use crate::geometry::outline::SCREEN;
use crate::view::Projection;
use crate::{CellGraph, Region, View};

/// The cells that a view sees, and where on the screen.
///
/// Keep one for each camera, and [`flood`](Self::flood) it every frame. It reuses its memory, so it allocates only for a
/// view more tangled than any before it. Methods that take a graph expect the one last flooded.
#[derive(Clone, Debug, Default)]
pub struct Visibility {
    cell: Option<CellId>,
    pub(crate) projection: Option<Projection>,
    /// Whether the plan starts indoors, and so has an outside stage and seals.
    pub(crate) is_indoors: bool,
    /// The exits to seal or punch, as places in the graph's links.
    pub(crate) openings: Vec<usize>,
    beams: Beams,
    budget: Budget,
    overruns: u64,
    last_overrun: Option<Overrun>,
    scratch: Scratch,
}

impl Visibility {
    /// Sees nothing until it is flooded.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows each flood this many [`steps`](Self::steps). The default is 4,096, and 16 more for each portal.
    #[must_use]
    pub fn with_budget(mut self, steps: u32) -> Self {
        self.budget.limit = Some(steps);
        self
    }

    /// Finds what a view sees: from the eye's cell, through each open portal that faces it, ever narrower.
    ///
    /// Every cell is seen, on the whole screen, if the eye is in none of them, if the view's numbers are not a
    /// camera's, or if the budget runs out.
    pub fn flood(&mut self, graph: &CellGraph, view: &View) {
        self.projection = Projection::new(view);
        self.cell = self.projection.and_then(|projection| graph.settle(view.cell, projection.eye));
        self.budget.reset(graph);
        self.clear(graph);
        let (Some(projection), Some(root)) = (self.projection, self.cell) else { return self.see_all(graph) };

        let Self { beams, budget, openings, scratch, .. } = self;
        match (Flood { graph, projection, beams, budget, openings, scratch }).spread_from(root) {
            Ok(layer) => self.is_indoors = layer == Layer::Inside,
            Err(_) => {
                self.overruns += 1;
                self.last_overrun = Some(self.budget.report(graph, root, view.eye, &self.beams));
                self.clear(graph);
                self.see_all(graph);
            }
        }
    }

    fn clear(&mut self, graph: &CellGraph) {
        self.is_indoors = false;
        self.openings.clear();
        self.beams.reset(graph.nodes.len());
    }

    fn see_all(&mut self, graph: &CellGraph) {
        for cell in graph.cells() {
            self.beams.add(cell, Origin { layer: Layer::Outside, entry: None }, &SCREEN, |_, _, _| true);
        }
    }

    /// The cell that the eye is in. `None` if it is outside them all.
    pub fn cell(&self) -> Option<CellId> {
        self.cell
    }

    /// The visible cells, each once, near to far: each comes after a cell that it is seen through.
    pub fn cells(&self) -> &[CellId] {
        self.beams.cells()
    }

    /// Whether a cell is among the [`cells`](Self::cells).
    pub fn is_visible(&self, cell: CellId) -> bool {
        self.beams.visits(cell) > 0
    }

    /// Where on the screen a cell is seen. For the outdoors, from a room, those are the exits. Regions may overlap.
    pub fn regions(&self, cell: CellId) -> impl Iterator<Item = Region<'_>> {
        self.regions_in(cell, Layer::Inside).chain(self.regions_in(cell, Layer::Outside))
    }

    pub(crate) fn regions_in(&self, cell: CellId, layer: Layer) -> impl Iterator<Item = Region<'_>> {
        self.beams.of(cell).filter(move |beam| beam.origin.layer == layer).map(|beam| Region(self.beams.corners(beam)))
    }

    /// The work that the last flood did: how many times it tried a region against a portal.
    pub fn steps(&self) -> u32 {
        self.budget.spent
    }

    /// How many floods have run out of budget. Assert in your tests that it stays 0.
    pub fn overruns(&self) -> u64 {
        self.overruns
    }

    /// What the latest of those was doing.
    pub fn last_overrun(&self) -> Option<&Overrun> {
        self.last_overrun.as_ref()
    }
}
