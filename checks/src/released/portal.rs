//! `camrig-portal`, as it was released.

mod cell {
    fn new(name: impl Into<String>) -> camrig_portal::Cell { camrig_portal::Cell::new(name) }
    fn outdoors(name: impl Into<String>) -> camrig_portal::Cell { camrig_portal::Cell::outdoors(name) }
    fn hull(this: camrig_portal::Cell, points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> camrig_portal::Cell { camrig_portal::Cell::hull(this, points) }
    fn cuboid(this: camrig_portal::Cell, min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> camrig_portal::Cell { camrig_portal::Cell::cuboid(this, min, max) }
    fn triangles(this: camrig_portal::Cell, triangles: impl IntoIterator<Item = [[f32; 3]; 3]>) -> camrig_portal::Cell { camrig_portal::Cell::triangles(this, triangles) }
    fn traits(this: camrig_portal::Cell) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod cell_graph {
    fn load(path: impl AsRef<std::path::Path>) -> Result<camrig_portal::CellGraph, camrig_portal::Error> { camrig_portal::CellGraph::load(path) }
    fn from_bytes(bytes: &[u8]) -> Result<camrig_portal::CellGraph, camrig_portal::Error> { camrig_portal::CellGraph::from_bytes(bytes) }
    fn locate(this: &camrig_portal::CellGraph, point: impl Into<[f32; 3]>) -> Option<camrig::CellId> { camrig_portal::CellGraph::locate(this, point) }
    fn overlaps(this: &camrig_portal::CellGraph, center: impl Into<[f32; 3]>, radius: f32, found: impl FnMut(camrig::CellId)) { camrig_portal::CellGraph::overlaps(this, center, radius, found) }
    fn new(cells: impl IntoIterator<Item = camrig_portal::Cell>, portals: impl IntoIterator<Item = camrig_portal::Portal>) -> Result<camrig_portal::CellGraph, camrig_portal::Error> { camrig_portal::CellGraph::new(cells, portals) }
    fn cells(this: &camrig_portal::CellGraph) -> impl ExactSizeIterator<Item = camrig::CellId> + use<> { camrig_portal::CellGraph::cells(this) }
    fn cell(this: &camrig_portal::CellGraph, name: &str) -> Option<camrig::CellId> { camrig_portal::CellGraph::cell(this, name) }
    fn name<'s>(this: &'s camrig_portal::CellGraph, cell: camrig::CellId) -> Option<&'s str> { camrig_portal::CellGraph::name(this, cell) }
    fn is_outdoor(this: &camrig_portal::CellGraph, cell: camrig::CellId) -> bool { camrig_portal::CellGraph::is_outdoor(this, cell) }
    fn triangles<'s>(this: &'s camrig_portal::CellGraph, cell: camrig::CellId) -> &'s [[[f32; 3]; 3]] { camrig_portal::CellGraph::triangles(this, cell) }
    fn portal(this: &camrig_portal::CellGraph, name: &str) -> Option<camrig_portal::PortalId> { camrig_portal::CellGraph::portal(this, name) }
    fn is_open(this: &camrig_portal::CellGraph, portal: camrig_portal::PortalId) -> bool { camrig_portal::CellGraph::is_open(this, portal) }
    fn set_open(this: &mut camrig_portal::CellGraph, portal: camrig_portal::PortalId, open: bool) { camrig_portal::CellGraph::set_open(this, portal, open) }
    fn traits(this: camrig_portal::CellGraph) -> impl Clone + Send + Sync + std::fmt::Debug { this }
}

use camrig_portal::CellId as _;

mod cell_world {
    fn field_graph<G, W>(this: camrig_portal::CellWorld<G, W>) -> G { this.graph }
    fn field_world<G, W>(this: camrig_portal::CellWorld<G, W>) -> W { this.world }
    fn new<G: std::borrow::Borrow<camrig_portal::CellGraph>, W: camrig::World>(graph: G, world: W) -> camrig_portal::CellWorld<G, W> { camrig_portal::CellWorld::new(graph, world) }
    fn implements_3<G, W>(this: camrig_portal::CellWorld<G, W>) -> impl Send where G: Send, W: Send { this }
    fn implements_4<G, W>(this: camrig_portal::CellWorld<G, W>) -> impl Sync where G: Sync, W: Sync { this }
    fn implements_5<G: Clone, W: Clone>(this: camrig_portal::CellWorld<G, W>) -> impl Clone { this }
    fn implements_6<G: std::fmt::Debug, W: std::fmt::Debug>(this: camrig_portal::CellWorld<G, W>) -> impl std::fmt::Debug { this }
    fn implements_7<G: std::borrow::Borrow<camrig_portal::CellGraph>, W: camrig::World>(this: camrig_portal::CellWorld<G, W>) -> impl camrig::World { this }
}

mod error {
    fn traits(this: camrig_portal::Error) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { this }
}

mod opening {
    fn portal<'a>(this: camrig_portal::Opening<'a>) -> camrig_portal::PortalId { camrig_portal::Opening::portal(this) }
    fn corners<'a>(this: camrig_portal::Opening<'a>) -> impl ExactSizeIterator<Item = [f32; 3]> + use<'a> { camrig_portal::Opening::corners(this) }
    fn traits<'a>(this: camrig_portal::Opening<'a>) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { this }
}

mod overrun {
    fn field_root(this: camrig_portal::Overrun) -> camrig::CellId { this.root }
    fn field_eye(this: camrig_portal::Overrun) -> [f32; 3] { this.eye }
    fn field_visits(this: camrig_portal::Overrun) -> Vec<(camrig::CellId, u32)> { this.visits }
    fn field_last_steps(this: camrig_portal::Overrun) -> Vec<(camrig_portal::PortalId, camrig::CellId)> { this.last_steps }
    fn traits(this: camrig_portal::Overrun) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display { this }
}

mod portal {
    fn new(first: impl Into<String>, second: impl Into<String>, polygon: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> camrig_portal::Portal { camrig_portal::Portal::new(first, second, polygon) }
    fn reciprocal(this: camrig_portal::Portal, polygon: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> camrig_portal::Portal { camrig_portal::Portal::reciprocal(this, polygon) }
    fn named(this: camrig_portal::Portal, name: impl Into<String>) -> camrig_portal::Portal { camrig_portal::Portal::named(this, name) }
    fn traits(this: camrig_portal::Portal) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod portal_id {
    fn field_0(this: camrig_portal::PortalId) -> u32 { this.0 }
    fn literal(this: camrig_portal::PortalId) -> camrig_portal::PortalId { camrig_portal::PortalId(this.0) }
    fn traits(this: camrig_portal::PortalId) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod region {
    fn corners<'a>(this: camrig_portal::Region<'a>) -> impl ExactSizeIterator<Item = [f32; 2]> + use<'a> { camrig_portal::Region::corners(this) }
    fn area<'a>(this: camrig_portal::Region<'a>) -> f32 { camrig_portal::Region::area(this) }
    fn bounds<'a>(this: camrig_portal::Region<'a>) -> [[f32; 2]; 2] { camrig_portal::Region::bounds(this) }
    fn contains<'a>(this: camrig_portal::Region<'a>, point: impl Into<[f32; 2]>) -> bool { camrig_portal::Region::contains(this, point) }
    fn traits<'a>(this: camrig_portal::Region<'a>) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { this }
}

mod seen {
    fn cell<'a>(this: camrig_portal::Seen<'a>) -> camrig::CellId { camrig_portal::Seen::cell(this) }
    fn regions<'a>(this: camrig_portal::Seen<'a>) -> impl Iterator<Item = camrig_portal::Region<'a>> { camrig_portal::Seen::regions(this) }
    fn traits<'a>(this: camrig_portal::Seen<'a>) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { this }
}

mod stage {
    fn variants(this: camrig_portal::Stage) {
        match this {
            camrig_portal::Stage::Outside => {}
            camrig_portal::Stage::Last => {}
            _ => {}
        }
    }
    fn traits(this: camrig_portal::Stage) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod step {
    fn variants<'a>(this: camrig_portal::Step<'a>) {
        match this {
            camrig_portal::Step::Landscape(f0) => { let _: camrig_portal::Seen<'a> = f0; }
            camrig_portal::Step::Punch(f0) => { let _: camrig_portal::Opening<'a> = f0; }
            camrig_portal::Step::Room(f0) => { let _: camrig_portal::Seen<'a> = f0; }
            camrig_portal::Step::Shell(f0) => { let _: camrig_portal::Seen<'a> = f0; }
            camrig_portal::Step::Dynamics(f0) => { let _: camrig_portal::Stage = f0; }
            camrig_portal::Step::ClearDepth => {}
            camrig_portal::Step::Seal(f0) => { let _: camrig_portal::Opening<'a> = f0; }
            _ => {}
        }
    }
    fn traits<'a>(this: camrig_portal::Step<'a>) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { this }
}

mod view {
    fn new(eye: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>, fov_degrees: f32, aspect: f32) -> camrig_portal::View { camrig_portal::View::new(eye, rotation, fov_degrees, aspect) }
    fn in_cell(this: camrig_portal::View, cell: Option<camrig::CellId>) -> camrig_portal::View { camrig_portal::View::in_cell(this, cell) }
    fn implements_2(this: camrig_portal::View) -> impl From<&'static camrig::Frame> { this }
    fn traits(this: camrig_portal::View) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod visibility {
    fn new() -> camrig_portal::Visibility { camrig_portal::Visibility::new() }
    fn with_budget(this: camrig_portal::Visibility, steps: u32) -> camrig_portal::Visibility { camrig_portal::Visibility::with_budget(this, steps) }
    fn flood(this: &mut camrig_portal::Visibility, graph: &camrig_portal::CellGraph, view: &camrig_portal::View) { camrig_portal::Visibility::flood(this, graph, view) }
    fn cell(this: &camrig_portal::Visibility) -> Option<camrig::CellId> { camrig_portal::Visibility::cell(this) }
    fn cells<'s>(this: &'s camrig_portal::Visibility) -> &'s [camrig::CellId] { camrig_portal::Visibility::cells(this) }
    fn is_visible(this: &camrig_portal::Visibility, cell: camrig::CellId) -> bool { camrig_portal::Visibility::is_visible(this, cell) }
    fn regions<'s>(this: &'s camrig_portal::Visibility, cell: camrig::CellId) -> impl Iterator<Item = camrig_portal::Region<'s>> { camrig_portal::Visibility::regions(this, cell) }
    fn steps(this: &camrig_portal::Visibility) -> u32 { camrig_portal::Visibility::steps(this) }
    fn overruns(this: &camrig_portal::Visibility) -> u64 { camrig_portal::Visibility::overruns(this) }
    fn last_overrun<'s>(this: &'s camrig_portal::Visibility) -> Option<&'s camrig_portal::Overrun> { camrig_portal::Visibility::last_overrun(this) }
    fn sees(this: &camrig_portal::Visibility, graph: &camrig_portal::CellGraph, center: impl Into<[f32; 3]>, radius: f32) -> bool { camrig_portal::Visibility::sees(this, graph, center, radius) }
    fn draws_in(this: &camrig_portal::Visibility, stage: camrig_portal::Stage, graph: &camrig_portal::CellGraph, center: impl Into<[f32; 3]>, radius: f32) -> bool { camrig_portal::Visibility::draws_in(this, stage, graph, center, radius) }
    fn plan<'a>(this: &'a camrig_portal::Visibility, graph: &'a camrig_portal::CellGraph) -> impl Iterator<Item = camrig_portal::Step<'a>> { camrig_portal::Visibility::plan(this, graph) }
    fn traits(this: camrig_portal::Visibility) -> impl Clone + Default + Send + Sync + std::fmt::Debug { this }
}
