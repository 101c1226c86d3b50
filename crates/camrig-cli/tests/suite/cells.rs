//! `camrig cells`: making a cells file from named meshes, and checking one.

use base64::Engine;
use camrig_cli::exact::Cuboid;
use camrig_cli::house::{self, DOORWAYS, ROOMS};
use camrig_cli::scenario::BoxKind;
use camrig_portal::CellGraph;
use glam::DVec3;
use serde_json::{Value, json};

use crate::support::{Desk, Outcome, case};

fn cells(desk: &Desk, level: &str, options: &[&str]) -> Outcome {
    desk.camrig(&[&["cells", case(&format!("cells/{level}")).to_str().unwrap()], options].concat())
}

fn point(value: &Value) -> DVec3 {
    DVec3::from_array(serde_json::from_value(value.clone()).unwrap())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn sorted_points(points: &Value) -> Vec<String> {
    let mut points: Vec<_> = list(points).iter().map(|at| point(at).to_string()).collect();
    points.sort();
    points
}

#[test]
fn named_meshes_give_the_graph_that_was_typed_by_hand() {
    let desk = Desk::new();
    assert_eq!(cells(&desk, "named.gltf", &["-o", "made.json"]).stdout, "made.json: 2 cells and 2 portals\n");
    let made: Value = serde_json::from_str(&desk.read("made.json")).unwrap();
    let typed: Value = serde_json::from_slice(&std::fs::read(case("cells/full.cells.json")).unwrap()).unwrap();
    for index in 0..2 {
        let [hull, polygon] = [format!("/cells/{index}/hulls/0"), format!("/portals/{index}/polygon")];
        for pointer in [hull, polygon] {
            assert_eq!(sorted_points(made.pointer(&pointer).unwrap()), sorted_points(typed.pointer(&pointer).unwrap()));
        }
        assert_eq!(made["portals"][index]["cells"], json!(["west", "East"]));
    }
    assert_eq!(made["cells"][0]["parts"], json!(["Shell", "Wall"]));
    assert_eq!(made["cells"][1]["parts"], json!(["Shell", "Wall", "Crate"]));

    assert_eq!(cells(&desk, "named.gltf", &["-o", "made.toml"]).code, Some(0));
    let graph = CellGraph::load(desk.path("made.toml")).unwrap();
    assert!(graph.portal("hatch").is_some() && graph.parts(graph.cell("East").unwrap()).len() == 3);
    assert_eq!(cells(&desk, "named.gltf", &["--check", "made.toml"]).code, Some(0));
    cells(&desk, "two.gltf", &["-o", "none.json"]).assert_refused("no mesh is named NAME-room");
    assert!(!desk.path("none.json").exists());
}

#[test]
fn meshes_that_mark_a_scenarios_cells_do_not_stop_its_camera() {
    let desk = Desk::new();
    cells(&desk, "named.gltf", &["-o", "made.json"]);
    let through_the_door = |more: &str| {
        let level = format!("[level]\nmesh = {:?}\n{more}", case("cells/named.gltf"));
        let tracks = "subject = [{t = 0, position = [1, 0, -2.5]}]\norbit = [{t = 0, yaw = -90}]";
        desk.write("s.toml", format!("version = 1\nduration = 0.1\n{tracks}\n{level}"))
            .camrig(&["run", "s.toml", "--json"])
    };
    let boom = |outcome: &Outcome| outcome.json()["scenarios"][0]["metrics"]["boom_min"].as_f64().unwrap();
    assert!(
        boom(&through_the_door("cells = 'made.json'")) > 3.9 && boom(&through_the_door("conventions = true")) > 3.9
    );
    let plain = through_the_door("");
    assert!(boom(&plain) < 1.0 && plain.stderr.contains("named as a room and a portal, but are solid"));
}

#[test]
fn the_check_places_a_forgotten_hatch_and_a_forgotten_room() {
    let desk = Desk::new();
    let check = |file: &std::path::Path| cells(&desk, "two.gltf", &["--check", file.to_str().unwrap(), "--json"]);
    assert_eq!(check(&case("cells/full.cells.json")).code, Some(0));

    let outcome = check(&case("cells/forgot-the-hatch.cells.json"));
    let report = outcome.json();
    let [hatch] = list(&report["openings"]) else { panic!("{report:#}") };
    assert!(point(&hatch["position"]).distance(DVec3::new(0.0, 1.6, 2.25)) < 0.1, "{hatch}");
    assert_eq!((outcome.code, &hatch["cells"]), (Some(1), &json!(["a", "b"])));

    let mut file: Value = serde_json::from_slice(&std::fs::read(case("cells/full.cells.json")).unwrap()).unwrap();
    (file["cells"], file["portals"]) = (json!([file["cells"][0]]), json!([]));
    let outcome = check(&desk.write("one.json", file.to_string()).path("one.json"));
    let report = outcome.json();
    let [floor] = list(&report["floors"]) else { panic!("{report:#}") };
    assert!(outcome.code == Some(1) && point(&floor["position"]).x > 2.0 && floor["area"].as_f64() > Some(30.0));
}

/// The built-in house as a designer would export it: its solids, a box in each room, and a box in each doorway.
fn house_as_gltf() -> String {
    let solids = house::pieces().into_iter().filter(|piece| piece.kind == BoxKind::Solid);
    let solids = solids.map(|piece| (piece.name.to_owned(), piece.min, piece.max));
    let rooms = ROOMS.iter().map(|room| (format!("{}-room", room.name), room.min, room.max));
    let doorways = DOORWAYS.iter().map(|doorway| (format!("{}_Portal", doorway.name), doorway.min, doorway.max));
    let node = |(name, min, max): (String, [f64; 3], [f64; 3])| {
        let (min, max) = (DVec3::from(min), DVec3::from(max));
        json!({"name": name, "mesh": 0, "translation": min.midpoint(max).to_array(), "scale": (max - min).to_array()})
    };
    let cube = Cuboid::upright(DVec3::ZERO, DVec3::ONE, 0.0).triangles();
    let numbers = cube.as_flattened().iter().flat_map(|corner| corner.as_vec3().to_array());
    let bytes = base64::engine::general_purpose::STANDARD.encode(Vec::from_iter(numbers.flat_map(f32::to_le_bytes)));
    let file = json!({
        "asset": {"version": "2.0"},
        "nodes": Vec::from_iter(solids.chain(rooms).chain(doorways).map(node)),
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 432}],
        "buffers": [{"byteLength": 432, "uri": format!("data:application/octet-stream;base64,{bytes}")}],
    });
    file.to_string()
}

#[test]
fn the_houses_cells_miss_nothing_and_each_portal_that_is_taken_out_is_found() {
    let desk = Desk::new();
    let made = desk.write("house.gltf", house_as_gltf()).camrig(&["cells", "house.gltf", "-o", "house.json"]);
    assert_eq!((made.code, made.stderr.as_str()), (Some(0), ""));
    let file: Value = serde_json::from_str(&desk.read("house.json")).unwrap();
    assert_eq!((list(&file["cells"]).len(), list(&file["portals"]).len()), (ROOMS.len() + 1, DOORWAYS.len()));
    let check = |name| desk.camrig(&["cells", "house.gltf", "--check", name, "--json"]);
    assert_eq!(check("house.json").code, Some(0), "{}", check("house.json").stdout);

    // A third of them at a time, to be quick.
    for third in 0..3 {
        let (out, kept): (Vec<_>, Vec<_>) =
            list(&file["portals"]).iter().enumerate().partition(|(n, _)| n % 3 == third);
        let kept = Vec::from_iter(kept.into_iter().map(|(_, portal)| portal));
        desk.write("fewer.json", json!({"version": 1, "cells": file["cells"], "portals": kept}).to_string());
        let report = check("fewer.json").json();
        assert_eq!(list(&report["openings"]).len(), out.len(), "{report:#}");
        for (_, portal) in out {
            let middle = list(&portal["polygon"]).iter().map(point).sum::<DVec3>() / 4.0;
            let is_it =
                |found: &Value| point(&found["position"]).distance(middle) < 0.5 && found["cells"] == portal["cells"];
            assert!(list(&report["openings"]).iter().any(is_it), "{portal}\n{report:#}");
        }
    }
}
