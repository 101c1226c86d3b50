//! The draw plan's steps, and which stage draws what.

use camrig_portal::{Cell, CellGraph, Portal, Stage, Step, Visibility};

use crate::rooms::*;

fn steps(graph: &CellGraph, seen: &Visibility) -> String {
    let name = |cell| graph.name(cell).unwrap();
    let describe = |step| match step {
        Step::Landscape(seen) => format!("land {}", name(seen.cell())),
        Step::Room(seen) => format!("room {}", name(seen.cell())),
        Step::Shell(seen) => format!("shell {}", name(seen.cell())),
        Step::Punch(opening) => format!("punch {}", opening.portal().0),
        Step::Seal(opening) => format!("seal {}", opening.portal().0),
        other => format!("{other:?}"),
    };
    seen.plan(graph).map(describe).collect::<Vec<_>>().join(", ")
}

fn stages(graph: &CellGraph, seen: &Visibility, center: [f32; 3]) -> Vec<Stage> {
    [Stage::Outside, Stage::Last].into_iter().filter(|&stage| seen.draws_in(stage, graph, center, 0.5)).collect()
}

#[test]
fn indoors_the_outside_comes_first_and_is_sealed() {
    let graph = house();
    assert_eq!(
        steps(&graph, &flooded(&graph, view([0.0, 1.0, 2.0], 0.0, 0.0))),
        "land yard, shell yard, Dynamics(Outside), ClearDepth, seal 1, room near, room far, Dynamics(Last)"
    );
    assert_eq!(steps(&graph, &flooded(&graph, view([0.0, 1.0, 2.0], 180.0, 0.0))), "room near, Dynamics(Last)");
}

#[test]
fn outdoors_exits_are_punched_and_all_dynamics_come_last() {
    let graph = house();
    let seen = flooded(&graph, view([0.0, 1.0, -8.0], 180.0, 0.0));
    assert_eq!(steps(&graph, &seen), "land yard, punch 1, room far, room near, shell yard, Dynamics(Last)");
    for z in [-6.0, -4.0, -2.0] {
        assert_eq!(stages(&graph, &seen, [0.0, 1.0, z]), [Stage::Last]);
    }
}

#[test]
fn what_straddles_an_exit_is_drawn_in_both_stages() {
    let hall = Cell::new("hall").cuboid([-6.0, 0.0, -3.0], [0.0, 3.0, 3.0]);
    let door = [[0.0, 0.0, -0.5], [0.0, 0.0, 0.5], [0.0, 2.0, 0.5], [0.0, 2.0, -0.5]];
    let graph = CellGraph::new([hall, Cell::outdoors("yard")], [Portal::new("hall", "yard", door)]).unwrap();
    let seen = flooded(&graph, view([-4.0, 1.0, 0.0], -90.0, 0.0));
    let at = |x, z| stages(&graph, &seen, [x, 1.0, z]);
    assert_eq!(at(-0.6, 0.0), [Stage::Last]);
    assert_eq!(at(-0.4, 0.0), [Stage::Outside, Stage::Last]);
    assert_eq!(at(0.4, 0.0), [Stage::Outside, Stage::Last]);
    assert_eq!(at(0.6, 0.0), [Stage::Outside]);
    assert_eq!(at(-0.4, 2.0), [Stage::Last], "it leans on the wall, not on the exit");
    assert_eq!(at(2.0, 3.0), [], "it is outside the exit's cone");
}

#[test]
fn a_second_building_is_drawn_in_the_outside_stage() {
    let cells = [room("home", [0.0, 6.0]), room("barn", [-12.0, -8.0]), Cell::outdoors("yard")];
    let ways = [("home", "yard", 0.0), ("yard", "barn", -8.0), ("barn", "yard", -12.0)];
    let graph = CellGraph::new(cells, ways.map(|(first, second, z)| Portal::new(first, second, door(z)))).unwrap();
    let seen = flooded(&graph, view([0.0, 1.0, 2.0], 0.0, 0.0));
    assert_eq!(
        steps(&graph, &seen),
        "land yard, punch 1, room barn, land yard, shell yard, Dynamics(Outside), ClearDepth, seal 0, room home, Dynamics(Last)"
    );
    assert_close(area(&graph, &seen, "barn"), 0.02);
    assert_eq!(stages(&graph, &seen, [0.0, 1.0, -10.0]), [Stage::Outside]);
}

#[test]
fn a_seal_or_a_punch_is_always_in_front_of_the_eye() {
    let graph = house();
    for (offset, yaw) in
        [-0.001, -1e-6, 0.0, 1e-6, 0.001].into_iter().flat_map(|offset| [(offset, 0.0), (offset, 180.0)])
    {
        let z = -4.0 + offset;
        let seen = flooded(&graph, view([0.0, 1.0, z], yaw, 0.0));
        let beyond = |step| match step {
            Step::Seal(opening) => Some(opening.corners().all(|corner| corner[2] < z)),
            Step::Punch(opening) => Some(opening.corners().all(|corner| corner[2] > z)),
            _ => None,
        };
        assert_eq!(seen.plan(&graph).filter_map(beyond).collect::<Vec<_>>(), [true], "at z = {z}");
    }
}
