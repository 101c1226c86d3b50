//! Cells from meshes that a designer has named.

use camrig_portal::{CellGraph, Layout};
use glam::{Quat, Vec3};

use crate::rooms::{door, flooded, names, rectangle, view};

type Mesh = Vec<[[f32; 3]; 3]>;

fn sheet([a, b, c, d]: [[f32; 3]; 4]) -> Mesh {
    vec![[a, b, c], [a, c, d]]
}

fn cuboid(min: [f32; 3], max: [f32; 3]) -> Mesh {
    let corner = |bits: usize| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]);
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|face| sheet(face.map(corner))).collect()
}

fn room([back, front]: [f32; 2]) -> Mesh {
    cuboid([-5.0, 0.0, back], [5.0, 3.0, front])
}

fn layout(meshes: &[(&str, Mesh)]) -> Result<Layout, String> {
    Layout::from_meshes(meshes.iter().map(|(name, mesh)| (*name, mesh.as_slice()))).map_err(|error| error.to_string())
}

/// By way of the file, so that the writer is tested too.
fn graph(meshes: &[(&str, Mesh)]) -> CellGraph {
    let layout = layout(meshes).unwrap();
    assert_eq!(layout.warnings(), [""; 0]);
    CellGraph::from_bytes(layout.to_json().as_bytes()).unwrap()
}

#[test]
fn a_portal_finds_its_rooms_however_it_is_drawn_and_the_level_is_turned() {
    let mut reversed = door(0.0);
    reversed.reverse();
    let thick = |half: f32| cuboid([-0.5, 0.0, -half], [0.5, 2.0, half]);
    // Each has how far the rooms stop short of the wall's middle.
    let cases = [
        (0.0, sheet(door(0.0))),
        (0.0, sheet(reversed)),
        (0.0, sheet(door(0.03))),
        (0.2, sheet(door(-0.2))),
        (-0.1, sheet(door(0.0))),
        (0.15, thick(0.05)),
        (0.0, thick(0.4)),
        (0.9, thick(0.9)),
        (0.0, sheet(rectangle([-0.5, 0.5], [-1.0, 2.0], 0.0))),
    ];
    for (index, (gap, portal)) in cases.into_iter().enumerate() {
        for (degrees, shift) in [(0.0, 0.0), (37.0, 0.0), (200.0, 900.0)] {
            let place = |point| Quat::from_rotation_y(f32::to_radians(degrees)) * Vec3::from(point) + shift;
            let placed = |mesh: Mesh| mesh.into_iter().map(|corners| corners.map(|at| place(at).into())).collect();
            let meshes = [
                ("near-room", room([gap, 6.0])),
                ("far_ROOM.003", room([-4.0, -gap])),
                ("door-portal", portal.clone()),
            ];
            let graph = graph(&meshes.map(|(name, mesh)| (name, placed(mesh))));
            let seen = |z, yaw| names(&graph, &flooded(&graph, view(place([0.0, 1.0, z]).into(), degrees + yaw, 0.0)));
            assert_eq!(graph.cells().len(), 2, "case {index} at {degrees}°");
            assert_eq!((seen(3.0, 0.0), seen(3.0, 180.0)), (vec!["near", "far"], vec!["near"]), "case {index}");
            assert_eq!(seen(-3.0, 180.0), ["far", "near"], "case {index} at {degrees}°");
        }
    }
}

#[test]
fn exits_lead_outdoors_and_each_cell_lists_its_scenery() {
    let graph = graph(&[
        ("hall-room", room([0.0, 6.0])),
        ("store-room", room([-4.0, 0.0])),
        ("door-portal.001", sheet(door(6.0))),
        ("door-portal", sheet(door(0.0))),
        ("Shell", cuboid([-5.2, -0.2, -4.2], [5.2, 3.2, 6.2])),
        ("Crate", cuboid([1.0, 0.0, -3.0], [2.0, 1.0, -2.0])),
        ("Tree", cuboid([0.0, 0.0, 9.0], [1.0, 5.0, 10.0])),
    ]);
    let parts = |cell| graph.parts(graph.cell(cell).unwrap()).join(" ");
    assert_eq!(["hall", "store", "outdoors"].map(parts), ["Shell", "Shell Crate", "Shell Tree"]);

    let mut graph = graph;
    let from_the_store = view([0.0, 1.0, -3.0], 180.0, 0.0);
    assert_eq!(names(&graph, &flooded(&graph, from_the_store)), ["store", "hall", "outdoors"]);
    graph.set_open(graph.portal("door.001").unwrap(), false);
    assert_eq!(names(&graph, &flooded(&graph, from_the_store)), ["store", "hall"]);
}

#[test]
fn meshes_of_one_name_make_one_room_and_a_closet_may_stand_in_it() {
    let wing = cuboid([5.0, 0.0, 0.0], [9.0, 3.0, 2.0]);
    for name in ["hall-room", "hall-room.001"] {
        let graph = graph(&[
            ("hall-room", room([0.0, 6.0])),
            (name, wing.clone()),
            ("closet-room", cuboid([-1.0, 0.0, 1.0], [1.0, 2.5, 3.0])),
            ("door-portal", sheet(door(3.0))),
        ]);
        let at = |point| graph.locate(point).and_then(|cell| graph.name(cell));
        assert_eq!([[8.0, 1.0, 1.0], [0.0, 1.0, 2.0], [6.0, 1.0, 3.0]].map(at), [Some("hall"), Some("closet"), None]);
        assert_eq!(names(&graph, &flooded(&graph, view([0.0, 1.0, 5.0], 0.0, 0.0))), ["hall", "closet"]);
    }
}

#[test]
fn mistakes_name_the_mesh() {
    let hall = || ("hall-room", room([0.0, 6.0]));
    let error = |meshes: &[(&str, Mesh)]| layout(meshes).unwrap_err();
    assert!(error(&[("Walls", room([0.0, 6.0]))]).starts_with("no mesh is named NAME-room"));
    assert!(error(&[("plan-room", sheet(door(0.0)))]).starts_with("\"plan-room\": it is flat"));
    assert!(error(&[hall(), ("a-portal", sheet(door(3.0)))]).starts_with("\"a-portal\": at 0.0, 1.0, 3.0 it leads"));
    assert!(error(&[hall(), ("a-portal", sheet(door(9.0)))]).contains("a room must end within 0.5 m"));
    assert!(error(&[hall(), ("a-portal", vec![[[0.0; 3]; 3]])]).contains("no area"));
    assert!(error(&[hall(), ("a-portal", vec![[[f32::NAN; 3]; 3]])]).contains("is not a point"));

    let warnings = |meshes: &[(&str, Mesh)]| layout(meshes).unwrap().warnings().join("\n");
    let bent = [room([0.0, 6.0]), cuboid([5.0, 0.0, 0.0], [9.0, 3.0, 2.0])].concat();
    assert!(warnings(&[("hall-room", bent)]).starts_with("\"hall-room\" is not convex"));
    let apart = warnings(&[hall(), ("far-room", room([-4.0, -1.2])), ("door-portal", sheet(door(0.0)))]);
    assert!(
        apart.contains("the room \"far\" is 1.2 m beyond it") && apart.contains("no portal leads to the room \"far\"")
    );
}
