//! The order in which to draw a frame.

use std::fmt;

use camrig::CellId;
use glam::DVec3;

use crate::flood::Layer;
use crate::tolerance::HAIR;
use crate::{CellGraph, PortalId, Region, Stage, Visibility};

/// One thing for a renderer to do. Unless it says otherwise, draw with the usual depth test and depth writes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// Draw the terrain of an outdoor cell. It may run through buildings, since punches cut it away.
    ///
    /// It comes a second time if the outdoors shows through a building, to put back the depth that a punch took. Keep
    /// that one to its regions.
    Landscape(Seen<'a>),
    /// Where the polygon passes the depth test, write the *far* depth, and no colour.
    Punch(Opening<'a>),
    /// Draw a room, and the still things in it.
    Room(Seen<'a>),
    /// Draw the rest of an outdoor cell: the outsides of its buildings, and the still things in it.
    Shell(Seen<'a>),
    /// Draw each moving thing for which [`Visibility::draws_in`] this stage.
    Dynamics(Stage),
    /// Clear the depth buffer, and keep the colour.
    ClearDepth,
    /// Where the polygon passes the depth test, write its own depth, and no colour.
    Seal(Opening<'a>),
}

/// A cell to draw, and where it shows.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    visibility: &'a Visibility,
    cell: CellId,
    layer: Layer,
}

impl<'a> Seen<'a> {
    /// The cell.
    pub fn cell(self) -> CellId {
        self.cell
    }

    /// The parts of the screen that this step has to cover. There is at least one.
    pub fn regions(self) -> impl Iterator<Item = Region<'a>> {
        self.visibility.regions_in(self.cell, self.layer)
    }
}

impl fmt::Debug for Seen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seen").field("cell", &self.cell).finish_non_exhaustive()
    }
}

/// An exit to seal or to punch.
///
/// It may be nearer than the near plane, so draw it with **depth clamping**, not near clipping.
#[derive(Clone, Copy, Debug)]
pub struct Opening<'a> {
    portal: PortalId,
    corners: &'a [DVec3],
    /// Keeps the polygon from passing through the eye, where it would cover no pixel.
    nudge: DVec3,
}

impl<'a> Opening<'a> {
    /// The portal.
    pub fn portal(self) -> PortalId {
        self.portal
    }

    /// A convex polygon in world space, counter-clockwise as the eye sees it.
    pub fn corners(self) -> impl ExactSizeIterator<Item = [f32; 3]> + use<'a> {
        self.corners.iter().map(move |corner| (corner + self.nudge).as_vec3().into())
    }
}

impl Visibility {
    /// The steps that draw this frame, in order.
    ///
    /// From outdoors: the landscape, a punch in each exit seen, the rooms behind them, the shell, and all that moves.
    ///
    /// From indoors, if the outdoors is seen, that same list comes first, as the outside stage. Then depth is cleared,
    /// and each exit is sealed. Last come the rooms on this side of the exits, and what moves in them.
    pub fn plan<'a>(&'a self, graph: &'a CellGraph) -> impl Iterator<Item = Step<'a>> {
        let seen = move |layer, outdoor| {
            let cells = self.cells().iter().filter(move |&&cell| graph.is_outdoor(cell) == outdoor);
            cells
                .map(move |&cell| Seen { visibility: self, cell, layer })
                .filter(|seen| seen.regions().next().is_some())
        };
        let has_outside_stage = self.is_indoors && seen(Layer::Outside, true).next().is_some();
        let change_of_stage = [Step::Dynamics(Stage::Outside), Step::ClearDepth];

        seen(Layer::Outside, true)
            .map(Step::Landscape)
            .chain(self.openings(graph, true).map(Step::Punch))
            .chain(seen(Layer::Outside, false).map(Step::Room))
            .chain(seen(Layer::Through, true).map(Step::Landscape))
            .chain(seen(Layer::Outside, true).map(Step::Shell))
            .chain(change_of_stage.into_iter().filter(move |_| has_outside_stage))
            .chain(self.openings(graph, false).map(Step::Seal))
            .chain(seen(Layer::Inside, false).map(Step::Room))
            .chain([Step::Dynamics(Stage::Last)])
    }

    fn openings<'a>(&'a self, graph: &'a CellGraph, from_outdoors: bool) -> impl Iterator<Item = Opening<'a>> {
        self.openings.iter().filter_map(move |&index| {
            let link = graph.links.get(index).filter(|link| graph.is_outdoor(link.from) == from_outdoors)?;
            let (plane, eye) = (link.far_side().plane, self.projection?.eye);
            let least = HAIR.max(2.0 * eye.abs().max_element() * f64::from(f32::EPSILON));
            let nudge = plane.normal * (plane.distance(eye) - least).min(0.0);
            Some(Opening { portal: link.portal, corners: link.cover.as_deref()?, nudge })
        })
    }
}
