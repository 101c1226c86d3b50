//! A world that is given cells.

use camrig::{Place, Sweep, World};
use camrig_portal::{CellGraph, CellWorld, Portal};
use fastrand::Rng;
use glam::Vec3;

use crate::maze::Maze;
use crate::rooms::*;

#[test]
fn a_walk_ends_in_the_right_cell_through_walls_or_from_nowhere() {
    let mut rng = Rng::with_seed(5);
    for maze in (0..4).map(Maze::new) {
        let world = CellWorld::new(&maze.graph, ());
        for _ in 0..2000 {
            let from = maze.random_point(&mut rng);
            let to = from.lerp(maze.random_point(&mut rng), rng.f32());
            // Within a millimetre of a wall, either side of it will do.
            let round_the_end = Vec3::AXES.into_iter().flat_map(|axis| [to - axis * 0.002, to + axis * 0.002]);
            let wanted: Vec<_> = round_the_end.map(|point| Some(maze.cell_at(point))).collect();
            assert!(wanted.contains(&world.walk_cell(Place::new(from, Some(maze.cell_at(from))), to.into())), "{to}");
            assert!(wanted.contains(&world.sweep(&Sweep::new(from, to, 0.2)).unwrap().cell), "{to}");
        }
    }
}

#[test]
fn where_cells_overlap_the_portals_decide() {
    let cells = [room("hall", [-6.0, 6.0]), room("tent", [-2.0, 0.0])];
    let graph = CellGraph::new(cells, [Portal::new("hall", "tent", door(0.0))]).unwrap();
    let (hall, tent) = (graph.cell("hall"), graph.cell("tent"));
    let world = CellWorld::new(graph, ());
    assert_eq!(world.walk_cell(Place::new([0.0, 1.0, 2.0], hall), [0.0, 1.0, -1.0]), tent);
    assert_eq!(world.walk_cell(Place::new([0.0, 1.0, -1.0], tent), [0.0, 1.0, 2.0]), hall);
    assert_eq!(world.graph.locate([0.0, 1.0, -1.0]), tent);
}
