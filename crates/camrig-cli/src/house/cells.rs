//! The house as cells and portals.

use camrig_portal::{Cell, CellGraph, Portal};
use glam::{DVec3, Vec3};

use super::plan::{DOORWAYS, Doorway, OUTDOORS, ROOMS};

/// A cell for each room and one for the yard, and a portal for each doorway.
pub fn cells() -> CellGraph {
    let rooms = ROOMS.iter().map(|room| Cell::new(room.name).cuboid(narrow(room.min), narrow(room.max)));
    CellGraph::new(rooms.chain([Cell::outdoors(OUTDOORS)]), DOORWAYS.iter().map(portal)).expect("the plan is sound")
}

fn narrow(point: [f64; 3]) -> Vec3 {
    DVec3::from(point).as_vec3()
}

/// With a polygon on each face of the wall, so that the view narrows as the reveal does.
fn portal(doorway: &Doorway) -> Portal {
    let (min, size) = (narrow(doorway.min), narrow(doorway.max) - narrow(doorway.min));
    let [through, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(doorway.axis() + turn) % 3] * size);
    let first = ROOMS.iter().find(|room| room.name == doorway.rooms[0]);
    let is_first_above = first.is_some_and(|room| room.min[doorway.axis()] > doorway.min[doorway.axis()]);
    let (near, far, u, v) = if is_first_above { (min + through, min, u, v) } else { (min, min + through, v, u) };
    let face = |corner: Vec3| [corner, corner + u, corner + u + v, corner + v];
    Portal::new(doorway.rooms[0], doorway.rooms[1], face(near)).reciprocal(face(far)).named(doorway.name)
}
