//! A cell, checked.

use std::ops::Range;

use glam::DVec3;

use crate::Cell;
use crate::error::{Error, at_most};
use crate::geometry::{Hull, check_points};
use crate::tolerance::MAX_CELL_HULLS;

/// A cell, as the graph keeps it.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub name: String,
    pub hulls: Box<[Hull]>,
    pub triangles: Vec<[[f32; 3]; 3]>,
    pub parts: Vec<String>,
    pub outdoor: bool,
    /// The middle of a room. The outdoors has none.
    pub center: Option<DVec3>,
    /// The ways out, in the graph's links.
    pub links: Range<usize>,
}

impl Node {
    pub fn new(cell: Cell) -> Result<Self, Error> {
        let hulls = hulls_of(&cell).map_err(|error| error.at(format_args!("cell {:?}", cell.name)))?;
        let center = (!cell.outdoor).then(|| hulls.iter().map(|hull| hull.center).sum::<DVec3>() / hulls.len() as f64);
        let Cell { name, triangles, parts, outdoor, .. } = cell;
        Ok(Self { name, hulls, triangles, parts, outdoor, center, links: 0..0 })
    }

    /// Whether every way out that faces an eye lies beyond every way in that does.
    pub fn is_convex(&self) -> bool {
        !self.outdoor && self.hulls.len() == 1
    }
}

fn hulls_of(cell: &Cell) -> Result<Box<[Hull]>, Error> {
    at_most(MAX_CELL_HULLS, cell.hulls.len(), "hulls")?;
    check_points(cell.triangles.as_flattened()).map_err(|error| error.at("triangles"))?;
    if cell.hulls.is_empty() && !cell.outdoor {
        return Err(Error::new("it has no hull, and only an outdoor cell can do without"));
    }
    let hull = |(index, points): (usize, &Vec<_>)| Hull::new(points).map_err(|e| e.at(format_args!("hulls[{index}]")));
    cell.hulls.iter().enumerate().map(hull).collect()
}
