//! Small levels, and ways to look at them. Doors lie across Z, and a view with no yaw looks toward −Z.

use camrig_portal::{Cell, CellGraph, Portal, View, Visibility};
use glam::{EulerRot, Quat};

/// A rectangle that faces +Z.
pub fn rectangle([left, right]: [f32; 2], [low, high]: [f32; 2], z: f32) -> [[f32; 3]; 4] {
    [[left, low, z], [right, low, z], [right, high, z], [left, high, z]]
}

/// 1 wide and 2 high, with its middle at a height of 1.
pub fn door(z: f32) -> [[f32; 3]; 4] {
    rectangle([-0.5, 0.5], [0.0, 2.0], z)
}

/// 10 wide and 3 high.
pub fn room(name: &str, [back, front]: [f32; 2]) -> Cell {
    Cell::new(name).cuboid([-5.0, 0.0, back], [5.0, 3.0, front])
}

/// The rooms "near" and "far" meet at z = 0, and "far" has an exit to "yard" at z = −4.
pub fn two_rooms(inner: impl IntoIterator<Item = Portal>) -> CellGraph {
    let cells = [room("near", [0.0, 6.0]), room("far", [-4.0, 0.0]), Cell::outdoors("yard")];
    CellGraph::new(cells, inner.into_iter().chain([Portal::new("far", "yard", door(-4.0))])).unwrap()
}

pub fn house() -> CellGraph {
    two_rooms([Portal::new("near", "far", door(0.0)).named("inner door")])
}

pub fn turned(yaw_degrees: f32, pitch_degrees: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw_degrees.to_radians(), pitch_degrees.to_radians(), 0.0)
}

/// With a square screen and a fov of 90°.
pub fn view(eye: [f32; 3], yaw_degrees: f32, pitch_degrees: f32) -> View {
    View::new(eye, turned(yaw_degrees, pitch_degrees), 90.0, 1.0)
}

pub fn flooded(graph: &CellGraph, view: View) -> Visibility {
    let mut seen = Visibility::new();
    seen.flood(graph, &view);
    seen
}

pub fn names<'a>(graph: &'a CellGraph, seen: &Visibility) -> Vec<&'a str> {
    seen.cells().iter().map(|&cell| graph.name(cell).unwrap()).collect()
}

pub fn area(graph: &CellGraph, seen: &Visibility, cell: &str) -> f32 {
    seen.regions(graph.cell(cell).unwrap()).map(|region| region.area()).sum()
}

#[track_caller]
pub fn assert_close(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 1e-5, "{found} is not {wanted}");
}
