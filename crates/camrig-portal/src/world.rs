//! Gives cells to a world that has none.

use std::borrow::Borrow;

use camrig::{
    Cache, CellId, ColliderId, Contact, Place, Probe, RecordedSolid, Region, Sweep, Swept, Unavailable, World,
};

use crate::CellGraph;
use crate::geometry::widen;

/// Any [`World`], with cells. Give it to the rig, and each frame names the cells of the eye and the subject.
///
/// It may own its two parts or borrow them; one that borrows costs nothing to make each frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CellWorld<G, W> {
    /// A [`CellGraph`], or a reference or an `Arc` to one.
    pub graph: G,
    /// The solids.
    pub world: W,
}

impl<G: Borrow<CellGraph>, W: World> CellWorld<G, W> {
    /// Lays a graph's cells over a world's solids.
    pub fn new(graph: G, world: W) -> Self {
        Self { graph, world }
    }
}

impl<G: Borrow<CellGraph>, W: World> World for CellWorld<G, W> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        let swept = self.world.sweep(sweep)?;
        let (from, to) = (widen(sweep.from.position), widen(sweep.to));
        let stop = swept.hit.map_or(to, |hit| from.move_towards(to, hit.distance.into()));
        Ok(swept.in_cell(self.graph.borrow().walk(sweep.from.cell, from, stop)))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        self.world.nearest(probe)
    }

    fn walk_cell(&self, from: Place, to: [f32; 3]) -> Option<CellId> {
        self.graph.borrow().walk(from.cell, widen(from.position), widen(to))
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        self.world.occluders(sweep, found);
    }

    fn gather(&self, region: &Region, cache: &mut Cache) {
        self.world.gather(region, cache);
    }

    fn solids(&self, region: &Region, found: &mut dyn FnMut(RecordedSolid)) {
        self.world.solids(region, found);
    }
}
