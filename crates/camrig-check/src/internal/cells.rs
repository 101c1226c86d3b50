//! A scenario's cells, and what a camera sees of them.

use std::sync::Arc;

use camrig::CellId;
use camrig_portal::{CellGraph, View, Visibility};
use glam::{DVec3, DVec4};

use crate::internal::error::{Error, Result};
use crate::internal::scenario::Scenario;
use crate::internal::trace::TraceFrame;

/// The scenario's cells, if it has any. They are in metres with Y up, whatever its mesh is in.
pub fn load(scenario: &Scenario) -> Result<Option<Arc<CellGraph>>> {
    let Some(path) = scenario.level.as_ref().and_then(|level| level.cells.as_ref()) else {
        return Ok(scenario.built_in_cells.clone().map(|cells| cells.0));
    };
    let graph = CellGraph::load(scenario.resolve(path));
    graph.map(|graph| Some(graph.into())).map_err(|error| scenario.blame(Error::new(error).at("level.cells")))
}

/// A frame's final pose and lens.
pub fn view(frame: &TraceFrame) -> View {
    let (eye, rotation) = (DVec3::from(frame.eye).as_vec3(), DVec4::from(frame.rotation).as_vec4());
    View::new(eye, rotation, frame.fov as f32, frame.aspect as f32)
}

/// Fills in a frame's `cell` and `visible`. `eye_cell` is where the camera says that its eye is.
pub fn annotate(frame: &mut TraceFrame, eye_cell: Option<CellId>, graph: &CellGraph, seen: &mut Visibility) {
    seen.flood(graph, &view(frame).in_cell(eye_cell));
    let name = |cell| graph.name(cell).map(str::to_owned);
    frame.cell = Some(seen.cell().and_then(name));
    frame.visible = Some(seen.cells().iter().copied().filter_map(name).collect());
}
