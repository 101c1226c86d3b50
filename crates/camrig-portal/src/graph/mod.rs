//! A level's cells and the portals between them, checked and ready to search.

mod index;
mod link;
mod locate;
mod node;

use std::collections::HashMap;

use camrig::CellId;

use self::index::Index;
pub(crate) use self::link::Link;
pub use self::link::PortalId;
use self::node::Node;
use crate::error::{Error, at_most};
use crate::tolerance::MAX_PARTS;
use crate::{Cell, Portal};

/// A level's cells, and the portals that join them.
///
/// A [`CellId`] is a cell's place in the list that the graph was built from, counted from 0.
#[derive(Clone, Debug)]
pub struct CellGraph {
    pub(crate) nodes: Vec<Node>,
    /// Sorted by the cell that they lead from.
    pub(crate) links: Vec<Link>,
    open: Vec<bool>,
    cell_names: HashMap<String, CellId>,
    portal_names: HashMap<String, PortalId>,
    /// The outdoor cell that has no hull.
    elsewhere: Option<CellId>,
    index: Index,
}

impl CellGraph {
    /// Checks the cells and portals, and joins them. Every portal starts open.
    ///
    /// # Errors
    /// If a name is used twice or is unknown, or a room has no hull. If a portal is not flat, is not convex, is wound
    /// the wrong way, or is over 0.5 m from a room that it joins. If there are over 200,000 cells, hulls or portals,
    /// 256 hulls in a cell, 256 points in a hull or 64 corners to a portal.
    pub fn new(
        cells: impl IntoIterator<Item = Cell>,
        portals: impl IntoIterator<Item = Portal>,
    ) -> Result<Self, Error> {
        let (cells, portals) = (Vec::from_iter(cells), Vec::from_iter(portals));
        at_most(MAX_PARTS, cells.len(), "cells")?;
        at_most(MAX_PARTS, cells.iter().map(|cell| cell.hulls.len()).sum(), "hulls")?;
        at_most(MAX_PARTS, portals.len(), "portals")?;

        let cell_names = by_name("cells", cells.iter().map(|cell| Some(&cell.name)), CellId)?;
        let portal_names = by_name("portals", portals.iter().map(|portal| portal.name.as_ref()), PortalId)?;
        let mut nodes = cells.into_iter().map(Node::new).collect::<Result<Vec<_>, _>>()?;
        let elsewhere = find_elsewhere(&nodes)?;

        let mut links = Vec::new();
        for (id, portal) in (0..).map(PortalId).zip(&portals) {
            link::add(&mut links, id, portal, &nodes, &cell_names).map_err(|error| error.at(describe(id, portal)))?;
        }
        links.sort_by_key(|link| link.from);
        for (cell, node) in (0..).map(CellId).zip(&mut nodes) {
            node.links =
                links.partition_point(|link| link.from < cell)..links.partition_point(|link| link.from <= cell);
        }
        let index = Index::new(&nodes, &links);
        Ok(Self { nodes, links, open: vec![true; portals.len()], cell_names, portal_names, elsewhere, index })
    }

    /// Every cell.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellId> + use<> {
        (0..self.nodes.len() as u32).map(CellId)
    }

    /// The cell with this name.
    pub fn cell(&self, name: &str) -> Option<CellId> {
        self.cell_names.get(name).copied()
    }

    /// A cell's name, if the graph has that cell.
    pub fn name(&self, cell: CellId) -> Option<&str> {
        Some(&self.get(cell)?.name)
    }

    /// Whether a cell is outdoors.
    pub fn is_outdoor(&self, cell: CellId) -> bool {
        self.get(cell).is_some_and(|node| node.outdoor)
    }

    /// The triangles that a cell was given to draw.
    pub fn triangles(&self, cell: CellId) -> &[[[f32; 3]; 3]] {
        self.get(cell).map_or(&[], |node| &node.triangles)
    }

    /// The names of the level's meshes that can be seen in a cell. Draw a mesh if any cell that lists it is visible, or
    /// if none lists it.
    pub fn parts(&self, cell: CellId) -> &[String] {
        self.get(cell).map_or(&[], |node| &node.parts)
    }

    /// The portal with this name.
    pub fn portal(&self, name: &str) -> Option<PortalId> {
        self.portal_names.get(name).copied()
    }

    /// Whether sight passes through a portal.
    pub fn is_open(&self, portal: PortalId) -> bool {
        self.open.get(portal.0 as usize) == Some(&true)
    }

    /// Opens or closes a portal. Close it only once its door is fully shut. An id that the graph lacks is ignored.
    pub fn set_open(&mut self, portal: PortalId, open: bool) {
        if let Some(state) = self.open.get_mut(portal.0 as usize) {
            *state = open;
        }
    }

    fn get(&self, cell: CellId) -> Option<&Node> {
        self.nodes.get(cell.0 as usize)
    }

    /// For ids that came from this graph.
    pub(crate) fn node(&self, cell: CellId) -> &Node {
        &self.nodes[cell.0 as usize]
    }

    /// The open ways out of a cell, each with its place in `links`.
    pub(crate) fn open_links(&self, cell: CellId) -> impl Iterator<Item = (usize, &Link)> {
        let links = self.node(cell).links.clone();
        links.clone().zip(&self.links[links]).filter(|(_, link)| self.is_open(link.portal))
    }
}

fn by_name<'a, Id>(
    list: &str,
    names: impl Iterator<Item = Option<&'a String>>,
    id: fn(u32) -> Id,
) -> Result<HashMap<String, Id>, Error> {
    let mut ids = HashMap::new();
    for (index, name) in (0..).zip(names) {
        if let Some(name) = name
            && ids.insert(name.clone(), id(index)).is_some()
        {
            return Err(Error::new(format_args!("{list}[{index}]: the name {name:?} is already taken")));
        }
    }
    Ok(ids)
}

fn find_elsewhere(nodes: &[Node]) -> Result<Option<CellId>, Error> {
    let mut boundless = (0..).map(CellId).zip(nodes).filter(|(_, node)| node.hulls.is_empty());
    match (boundless.next(), boundless.next()) {
        (Some((_, first)), Some((_, second))) => Err(Error::new(format_args!(
            "cells {:?} and {:?} are both outdoors with no hull: merge them, or give one a hull",
            first.name, second.name
        ))),
        (first, _) => Ok(first.map(|(cell, _)| cell)),
    }
}

fn describe(id: PortalId, portal: &Portal) -> String {
    let [first, second] = &portal.cells;
    let name = portal.name.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
    format!("portals[{}]{name}, from {first:?} to {second:?}", id.0)
}
