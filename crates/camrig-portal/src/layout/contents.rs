//! Which cells a piece of scenery may be seen in.

use std::collections::BTreeSet;

use camrig_mesh::Triangle;

use crate::CellGraph;
use crate::geometry::{bounds, widen};
use crate::tolerance::{LINING, MISPLACED};

/// The rooms by their number, and then one more number for the outdoors. In doubt, a cell is counted.
pub fn cells_touched<'a>(rooms: &CellGraph, triangles: impl Iterator<Item = &'a Triangle>) -> BTreeSet<usize> {
    let mut cells = BTreeSet::new();
    for corners in triangles.map(|triangle| triangle.map(widen)) {
        let [a, b, c] = corners;
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
        // A wall with no thickness has its outside on the room's edge. So has a crate's bottom, which nobody sees.
        let lift = if normal.y > -0.9 { 2.0 * MISPLACED } else { 0.0 };
        let mut is_indoors = false;
        rooms.hulls_near(bounds(&corners), LINING, |cell, hull| {
            is_indoors |= corners.iter().all(|corner| hull.holds(corner + normal * lift, MISPLACED));
            let cell = cell.0 as usize;
            if !cells.contains(&cell) && !hull.part_of(&corners, LINING).is_empty() {
                cells.insert(cell);
            }
        });
        if !is_indoors {
            cells.insert(rooms.cells().len());
        }
    }
    cells
}
