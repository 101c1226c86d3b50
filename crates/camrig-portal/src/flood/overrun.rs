//! The flood's budget, and its account of running out.

use std::fmt;

use camrig::CellId;

use super::beams::Beams;
use crate::{CellGraph, PortalId};

const STEPS_KEPT: usize = 24;

/// Counts a flood's steps, and remembers the last few. A step is one region tried against one portal.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub limit: Option<u32>,
    pub spent: u32,
    allowed: u32,
    /// Places in the graph's links, as a ring.
    trail: [usize; STEPS_KEPT],
}

/// The budget is spent.
pub struct Spent;

impl Budget {
    pub fn reset(&mut self, graph: &CellGraph) {
        self.spent = 0;
        self.allowed = self.limit.unwrap_or(4096 + 8 * graph.links.len() as u32);
    }

    #[inline]
    pub fn step(&mut self, link: usize) -> Result<(), Spent> {
        if self.spent == self.allowed {
            return Err(Spent);
        }
        self.trail[self.spent as usize % STEPS_KEPT] = link;
        self.spent += 1;
        Ok(())
    }

    pub fn report(&self, graph: &CellGraph, root: CellId, eye: [f32; 3], beams: &Beams) -> Overrun {
        let mut visits: Vec<_> = beams.cells().iter().map(|&cell| (cell, beams.visits(cell))).collect();
        visits.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let kept = (self.spent as usize).saturating_sub(STEPS_KEPT)..self.spent as usize;
        let links = kept.map(|step| &graph.links[self.trail[step % STEPS_KEPT]]);
        Overrun { root, eye, visits, last_steps: links.map(|link| (link.portal, link.to)).collect() }
    }
}

/// What a flood was doing when its budget ran out. Print it in a bug report.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overrun {
    /// The cell that it started in.
    pub root: CellId,
    /// Where the eye was.
    pub eye: [f32; 3],
    /// How often it came to each cell, the most often first.
    pub visits: Vec<(CellId, u32)>,
    /// The last 24 portals that it tried, oldest first, each with the cell beyond.
    pub last_steps: Vec<(PortalId, CellId)>,
}

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the flood ran out of steps, from cell {} with the eye at {:?}\nvisits:", self.root.0, self.eye)?;
        for (cell, count) in &self.visits {
            write!(f, " cell {} × {count};", cell.0)?;
        }
        write!(f, "\nlast steps:")?;
        self.last_steps.iter().try_for_each(|(portal, cell)| write!(f, " portal {} to cell {};", portal.0, cell.0))
    }
}
