//! The flood, on levels small enough to work out by hand.

use camrig_portal::{Cell, CellGraph, CellId, Portal, View, Visibility};

use crate::rooms::*;

#[test]
fn a_door_has_its_true_area_from_every_distance() {
    let graph = house();
    let wanted = [(4.0, 0.125), (2.0, 0.5), (1.0, 2.0), (0.8, 2.5), (0.5, 4.0), (0.05, 4.0), (0.003, 4.0), (0.0, 4.0)];
    for (distance, wanted) in wanted {
        assert_close(area(&graph, &flooded(&graph, view([0.0, 1.0, distance], 0.0, 0.0)), "far"), wanted);
    }
}

#[test]
fn nothing_strobes_on_the_way_through_a_doorway() {
    let graph = house();
    for (x, yaw) in [(0.0, 0.0), (0.3, 0.0), (0.2, 25.0), (-0.4, -35.0)] {
        let mut last = 0.0;
        for step in 0..61 {
            let z = 0.6 - 0.02 * step as f32;
            let seen = flooded(&graph, view([x, 1.0, z], yaw, 0.0));
            let far = area(&graph, &seen, "far");
            assert!(far >= last - 1e-6 && far > 0.0, "at z = {z} the far room shrank from {last} to {far}");
            assert!(z <= 0.0 || names(&graph, &seen).contains(&"near"));
            assert!(area(&graph, &seen, "yard") > 0.05, "at z = {z} the outdoors is lost");
            assert_eq!(seen.overruns(), 0);
            last = far;
        }
        assert_close(last, 4.0);
    }
}

#[test]
fn an_eye_in_a_doorway_sees_both_rooms_once_whichever_it_is_said_to_be_in() {
    let graph = house();
    for root in ["near", "far"] {
        let seen = flooded(&graph, view([0.2, 1.0, 0.0], 90.0, 0.0).in_cell(graph.cell(root)));
        assert_eq!(seen.cell(), graph.cell(root));
        assert_eq!([area(&graph, &seen, "near"), area(&graph, &seen, "far")], [4.0, 4.0]);
    }
}

#[test]
fn an_eye_on_the_plane_but_beside_the_opening_does_not_see_through() {
    let graph = house();
    let seen = flooded(&graph, view([3.0, 1.0, 0.0], 90.0, 0.0).in_cell(graph.cell("near")));
    assert_eq!(names(&graph, &seen), ["near"]);
}

#[test]
fn a_reciprocal_tightens_the_region_from_both_sides() {
    let half = rectangle([0.0, 0.5], [0.0, 2.0], 0.0);
    for reciprocal in [half, [half[3], half[2], half[1], half[0]]] {
        let graph = two_rooms([Portal::new("near", "far", door(0.0)).reciprocal(reciprocal)]);
        assert_close(area(&graph, &flooded(&graph, view([0.0, 1.0, 2.0], 0.0, 0.0)), "far"), 0.25);
        assert_close(area(&graph, &flooded(&graph, view([0.0, 1.0, -2.0], 180.0, 0.0)), "near"), 0.25);
    }
}

#[test]
fn a_thick_wall_narrows_the_view_and_holds_an_eye() {
    let cells = [room("near", [0.0, 6.0]), room("far", [-6.0, -2.0])];
    let graph = CellGraph::new(cells, [Portal::new("near", "far", door(0.0)).reciprocal(door(-2.0))]).unwrap();
    assert_close(area(&graph, &flooded(&graph, view([0.0, 1.0, 2.0], 0.0, 0.0)), "far"), 0.125);
    for (z, wanted) in [(-0.4, ["near", "far"]), (-1.6, ["far", "near"])] {
        assert_eq!(names(&graph, &flooded(&graph, view([0.0, 1.0, z], 0.0, 0.0))), wanted);
    }
}

#[test]
fn a_room_seen_through_two_doors_has_both_regions_and_passes_both_on() {
    let [left, right] = [[-1.5, -0.5], [0.5, 1.5]].map(|x| Portal::new("near", "far", rectangle(x, [0.0, 2.0], 0.0)));
    let back = |name: &str, x: [f32; 2]| {
        (
            Cell::new(name).cuboid([x[0], 0.0, -6.0], [x[1], 3.0, -4.0]),
            Portal::new("far", name, rectangle(x, [0.0, 2.0], -4.0)),
        )
    };
    let (cells, portals): (Vec<_>, Vec<_>) =
        [back("left", [-3.0, -2.0]), back("middle", [-0.5, 0.5]), back("right", [2.0, 3.0])].into_iter().unzip();
    let graph = CellGraph::new(
        [room("near", [0.0, 6.0]), room("far", [-4.0, 0.0])].into_iter().chain(cells),
        [left, right].into_iter().chain(portals),
    )
    .unwrap();
    let seen = flooded(&graph, view([0.0, 1.0, 4.0], 0.0, 0.0));
    let areas: Vec<_> = seen.regions(graph.cell("far").unwrap()).map(|region| region.area()).collect();
    assert_eq!(areas, [0.125, 0.125]);
    assert_eq!(names(&graph, &seen), ["near", "far", "left", "right"]);
}

#[test]
fn a_floor_hatch_shows_the_cellar() {
    let cellar = Cell::new("cellar").cuboid([-5.0, -3.0, -3.0], [5.0, 0.0, 3.0]);
    let hatch = [[-0.5, 0.0, 0.5], [0.5, 0.0, 0.5], [0.5, 0.0, -0.5], [-0.5, 0.0, -0.5]];
    let graph = CellGraph::new([room("hall", [-3.0, 3.0]), cellar], [Portal::new("hall", "cellar", hatch)]).unwrap();
    assert_close(area(&graph, &flooded(&graph, view([0.0, 2.0, 0.0], 0.0, -90.0)), "cellar"), 0.25);
    assert_close(area(&graph, &flooded(&graph, view([0.0, -1.0, 0.0], 0.0, 90.0)), "hall"), 1.0);
    assert_eq!(names(&graph, &flooded(&graph, view([0.0, 2.0, 0.0], 0.0, 0.0))), ["hall"]);
}

#[test]
fn a_portal_two_centimetres_off_its_wall_loses_nothing() {
    let exact = house();
    for offset in [-0.02, 0.02] {
        let graph = two_rooms([Portal::new("near", "far", door(offset))]);
        for (step, yaw) in (-40..=40).flat_map(|step| (0..12).map(move |turn| (step, 30.0 * turn as f32))) {
            let view = view([0.3, 1.0, 0.0025 + 0.005 * step as f32], yaw, 10.0);
            let (seen, truth) = (flooded(&graph, view), flooded(&exact, view));
            assert_eq!(seen.cell(), truth.cell());
            for &cell in truth.cells() {
                let mut corners = truth.regions(cell).flat_map(|region| {
                    let middle =
                        region.corners().map(glam::Vec2::from).sum::<glam::Vec2>() / region.corners().len() as f32;
                    region.corners().map(move |corner| middle.lerp(corner.into(), 0.999))
                });
                assert!(corners.all(|corner| seen.regions(cell).any(|region| region.contains(corner))), "{view:?}");
            }
        }
    }
}

#[test]
fn nothing_nearer_than_the_way_in_is_seen_through_it() {
    // The gallery is a U. Its near arm, in line with its door, is in front of that door and has a cupboard.
    let gallery =
        room("gallery", [-4.0, 0.0]).cuboid([3.0, 0.0, 0.0], [5.0, 3.0, 3.0]).cuboid([-1.0, 0.0, 2.0], [3.0, 3.0, 3.0]);
    let hall = Cell::new("hall").cuboid([-3.0, 0.0, 0.0], [3.0, 3.0, 1.0]).cuboid([-3.0, 0.0, 1.0], [-1.0, 3.0, 3.0]);
    let cells = [
        hall.cuboid([-3.0, 0.0, 3.0], [3.0, 3.0, 6.0]),
        gallery,
        Cell::new("cupboard").cuboid([-1.0, 0.0, 1.0], [1.0, 3.0, 2.0]),
    ];
    let portals = [Portal::new("hall", "gallery", door(0.0)), Portal::new("gallery", "cupboard", door(2.0))];
    let graph = CellGraph::new(cells, portals).unwrap();
    assert_eq!(names(&graph, &flooded(&graph, view([0.0, 1.0, 5.0], 0.0, 0.0))), ["hall", "gallery"]);
}

#[test]
fn a_closed_door_hides_what_is_behind_it() {
    let mut graph = house();
    let door = graph.portal("inner door").unwrap();
    for (open, wanted) in [(false, &["near"][..]), (true, &["near", "far", "yard"])] {
        graph.set_open(door, open);
        assert_eq!(graph.is_open(door), open);
        assert_eq!(names(&graph, &flooded(&graph, view([0.0, 1.0, 2.0], 0.0, 0.0))), wanted);
    }
}

#[test]
fn an_eye_outside_every_cell_sees_all_and_finds_its_cell_again_at_once() {
    let graph = CellGraph::new([room("near", [0.0, 6.0]), room("far", [-4.0, 0.0])], []).unwrap();
    let mut seen = flooded(&graph, view([0.0, 9.0, 2.0], 0.0, 0.0).in_cell(graph.cell("near")));
    assert_eq!((seen.cell(), names(&graph, &seen)), (None, vec!["near", "far"]));
    seen.flood(&graph, &view([0.0, 1.0, -2.0], 0.0, 0.0));
    assert_eq!((seen.cell(), names(&graph, &seen)), (graph.cell("far"), vec!["far"]));
}

#[test]
fn nonsense_is_safe() {
    let graph = house();
    let (eye, ahead) = ([0.0, 1.0, 2.0], [0.0, 0.0, 0.0, 1.0]);
    let views = [
        View::new([f32::NAN; 3], ahead, 60.0, 1.0),
        View::new(eye, [0.0; 4], 60.0, 1.0),
        View::new(eye, ahead, 180.0, 1.0),
        View::new(eye, ahead, 60.0, 0.0),
        View::new(eye, ahead, f32::NAN, f32::INFINITY),
    ];
    for view in views {
        let seen = flooded(&graph, view);
        assert_eq!((seen.cell(), seen.cells().len()), (None, 3));
        assert!(seen.sees(&graph, [f32::NAN; 3], 1.0));
    }
    let mut seen = flooded(&graph, view(eye, 0.0, 0.0).in_cell(Some(CellId(99))));
    assert_eq!(seen.cell(), graph.cell("near"));

    let empty = CellGraph::new([], []).unwrap();
    assert!(seen.plan(&empty).count() > 0, "a plan for the wrong graph is useless, but must not panic");
    seen.flood(&empty, &view(eye, 0.0, 0.0));
    assert_eq!(seen.cells(), []);
}

#[test]
fn past_its_budget_the_flood_sees_all_and_says_what_it_did() {
    let name = |index: u8| format!("room {index}");
    let cells = (0..40).map(|index| room(&name(index), [-f32::from(index) - 1.0, -f32::from(index)]));
    let portals = (1..35).map(|index| Portal::new(name(index - 1), name(index), door(-f32::from(index))));
    let graph = CellGraph::new(cells, portals).unwrap();
    let eye = [0.0, 1.0, -0.5];
    assert_eq!(flooded(&graph, view(eye, 0.0, 0.0)).cells().len(), 35);

    let mut seen = Visibility::new().with_budget(30);
    seen.flood(&graph, &view(eye, 0.0, 0.0));
    assert_eq!((seen.overruns(), seen.cells().len(), seen.cell()), (1, 40, Some(CellId(0))));
    let overrun = seen.last_overrun().unwrap();
    assert_eq!((overrun.root, overrun.eye, overrun.visits.len()), (CellId(0), eye, 31));
    assert!(overrun.last_steps.iter().map(|(_, cell)| cell.0).eq(7..=30));
    assert!(overrun.to_string().contains("portal 29 to cell 30"), "{overrun}");

    seen.flood(&graph, &view(eye, 180.0, 0.0));
    assert_eq!((seen.overruns(), seen.cells().len()), (1, 1));
}

#[test]
fn an_object_is_seen_if_it_meets_a_cone_of_a_cell_that_it_overlaps() {
    let graph = house();
    let seen = flooded(&graph, view([0.0, 1.0, 2.0], 0.0, 0.0));
    // At z = −2 the door's cone ends at x = 1, and x = 1.5 is 0.485 from its side.
    assert!(seen.sees(&graph, [1.5, 1.0, -2.0], 0.49));
    assert!(!seen.sees(&graph, [1.5, 1.0, -2.0], 0.48));
    assert!(seen.sees(&graph, [2.0, 1.0, -0.4], 0.5), "it pokes through the wall");
    assert!(!seen.sees(&graph, [2.0, 1.0, -0.6], 0.5));
    assert!(!seen.sees(&graph, [0.0, 1.0, 4.0], 0.5), "it is behind the eye");
}
