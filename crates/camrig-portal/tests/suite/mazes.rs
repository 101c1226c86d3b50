//! The flood on generated levels with loops.

use std::collections::HashSet;

use camrig_portal::{CellId, View, Visibility};
use fastrand::Rng;
use glam::{Quat, Vec2, Vec3};

use crate::maze::Maze;
use crate::rooms::turned;

const FOV_DEGREES: f32 = 70.0;
const ASPECT: f32 = 16.0 / 9.0;

fn view(eye: Vec3, rotation: Quat) -> View {
    View::new(eye, rotation, FOV_DEGREES, ASPECT)
}

/// 8 yaws by 3 pitches.
fn all_round() -> impl Iterator<Item = Quat> + Clone {
    (0..8).flat_map(|turn| [-50.0, 0.0, 50.0].map(|pitch| turned(45.0 * turn as f32, pitch)))
}

/// Each cell that a ray reaches must have a region that holds the ray. Returns those cells.
#[track_caller]
fn assert_complete(
    maze: &Maze,
    seen: &Visibility,
    (eye, rotation): (Vec3, Quat),
    rays: usize,
    rng: &mut Rng,
) -> HashSet<CellId> {
    let spread = (FOV_DEGREES / 2.0).to_radians().tan() * Vec2::new(ASPECT, 1.0);
    let mut reached = HashSet::new();
    for _ in 0..rays {
        let point = Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0;
        for cell in maze.cast(eye, rotation * (point * spread).extend(-1.0)) {
            let is_covered = seen.regions(cell).any(|region| region.contains(point));
            assert!(is_covered, "{cell:?} is missing at {point} from {eye}, {rotation}");
            reached.insert(cell);
        }
    }
    reached
}

#[test]
fn no_cell_that_a_ray_reaches_is_missing_and_few_are_extra() {
    let (mut seen, mut rng) = (Visibility::new(), Rng::with_seed(1));
    let (mut listed, mut needed) = (0, 0);
    for maze in (0..20).map(Maze::new) {
        for _ in 0..25 {
            let eye = maze.random_point(&mut rng);
            let rotation = turned(360.0 * rng.f32(), 120.0 * rng.f32() - 60.0) * Quat::from_rotation_z(rng.f32());
            seen.flood(&maze.graph, &view(eye, rotation));
            assert_eq!(seen.cell(), Some(maze.cell_at(eye)));
            needed += assert_complete(&maze, &seen, (eye, rotation), 1500, &mut rng).len();
            listed += seen.cells().len();
        }
    }
    assert_eq!(seen.overruns(), 0, "{:?}", seen.last_overrun());
    assert!(needed > 2000 && 2 * listed < 3 * needed, "{listed} cells were listed, and {needed} needed");
}

#[test]
fn crossing_every_portal_rooted_on_either_side_is_complete_and_within_budget() {
    let (mut seen, mut rng) = (Visibility::new(), Rng::with_seed(2));
    for maze in (0..2).map(Maze::new) {
        assert!(maze.holes.len() > 2 * maze.graph.cells().len(), "the level must have loops");
        for hole in &maze.holes {
            for distance in [-0.06, -0.02, -0.003, -0.0005, 0.0, 0.0005, 0.003, 0.02, 0.06] {
                let (eye, rotation) = (maze.past(hole, distance), turned(360.0 * rng.f32(), 120.0 * rng.f32() - 60.0));
                for root in hole.cells {
                    seen.flood(&maze.graph, &view(eye, rotation).in_cell(Some(root)));
                    assert_complete(&maze, &seen, (eye, rotation), 10, &mut rng);
                }
            }
        }
    }
    assert_eq!(seen.overruns(), 0, "{:?}", seen.last_overrun());
}

/// The grid takes in the faces, edges and corners of the blocks, where many portals meet.
#[test]
fn a_grid_in_each_cell_is_within_budget_every_way_round() {
    let (maze, mut seen) = (Maze::new(2), Visibility::new());
    for place in 0..27_u8 {
        let fractions = [place % 3, place / 3 % 3, place / 9].map(|step| f32::from(step) * 0.4);
        for eye in maze.in_each_block(fractions.into()) {
            all_round().for_each(|rotation| seen.flood(&maze.graph, &view(eye, rotation)));
            assert!(seen.cell().is_some());
        }
    }
    assert_eq!(seen.overruns(), 0, "{:?}", seen.last_overrun());
}

#[test]
fn a_steady_flood_allocates_nothing() {
    let (maze, mut seen) = (Maze::new(3), Visibility::new());
    let mut lap = || {
        let mut work = 0;
        for (eye, rotation) in maze.in_each_block(Vec3::splat(0.3)).zip(all_round().cycle()) {
            seen.flood(&maze.graph, &view(eye, rotation));
            work += seen.plan(&maze.graph).count() + usize::from(seen.sees(&maze.graph, eye + 2.0, 1.0));
        }
        assert!(work > 500);
    };
    assert!(allocation_counter::measure(&mut lap).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut lap).count_total, 0);
}
