//! What a graph refuses, and what it takes in its stride.

use camrig_portal::{Cell, CellGraph, Portal};
use fastrand::Rng;
use glam::Vec3;

use crate::rooms::*;

#[track_caller]
fn assert_refused(extra: Option<Cell>, portal: Portal, words: &[&str]) {
    let cells = [room("near", [0.0, 6.0]), room("far", [-4.0, 0.0]), Cell::outdoors("yard")];
    let message = CellGraph::new(cells.into_iter().chain(extra), [portal]).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_bad_portal_is_named_with_its_fault() {
    let [a, b, c, d] = door(0.0);
    let faults: [(&[[f32; 3]], &str); 9] = [
        (&[a, b, [0.5, 2.0, 0.05], d], "not flat"),
        (&[a, b, c, [0.0, 1.9, 0.0], d], "not convex"),
        (&[a, c, b, d], "not convex"),
        (&[a, b, c, d, a, b, c, d], "not convex"),
        (&[d, c, b, a], "clockwise"),
        (&door(1.0), r#"too far from cell "far""#),
        (&rectangle([7.0, 8.0], [0.0, 2.0], 0.0), r#"too far from cell "near""#),
        (&[a, b], "at least 3"),
        (&[a, b, [f32::NAN; 3]], "NaN"),
    ];
    for (polygon, cause) in faults {
        let portal = Portal::new("near", "far", polygon.iter().copied()).named("arch");
        assert_refused(None, portal, &[r#"portals[0] "arch", from "near" to "far""#, cause]);
    }
    assert_refused(None, Portal::new("near", "attic", door(0.0)), &[r#"no cell is named "attic""#]);
    assert_refused(None, Portal::new("near", "near", door(0.0)), &["two different cells"]);
    assert_refused(None, Portal::new("yard", "far", door(-4.0)), &["clockwise"]);
    assert_refused(None, Portal::new("near", "far", door(0.0)).reciprocal([a, c, b, d]), &["reciprocal", "not convex"]);
    assert_refused(None, Portal::new("far", "yard", door(-4.0)).reciprocal(door(-40.0)), &["reciprocal", "too far"]);
}

#[test]
fn a_bad_cell_is_named_with_its_fault() {
    let faults = [
        (room("far", [7.0, 8.0]), r#""far" is already taken"#),
        (Cell::new("attic"), r#"cell "attic": it has no hull"#),
        (Cell::new("attic").hull([[0.0; 3]; 3]), r#"cell "attic": hulls[0]: it has 3 points"#),
        (Cell::new("attic").hull([[0.0; 3]; 300]), "the limit is 256"),
        (room("attic", [7.0, f32::INFINITY]), "inf"),
        (Cell::outdoors("field"), r#""yard" and "field""#),
    ];
    for (cell, cause) in faults {
        assert_refused(Some(cell), Portal::new("near", "far", door(0.0)), &[cause]);
    }
}

#[test]
fn thin_cells_are_ordinary() {
    for thickness in [0.0, 1e-5, 0.002, 0.03] {
        let cells = [room("near", [0.0, 6.0]), room("sill", [-thickness, 0.0]), room("far", [-4.0, -thickness])];
        let portals = [Portal::new("near", "sill", door(0.0)), Portal::new("sill", "far", door(-thickness))];
        let graph = CellGraph::new(cells, portals).unwrap();
        assert_eq!(names(&graph, &flooded(&graph, view([0.2, 1.0, 2.0], 10.0, 0.0))), ["near", "sill", "far"]);
        assert_eq!(names(&graph, &flooded(&graph, view([0.2, 1.0, -2.0], 170.0, 0.0))), ["far", "sill", "near"]);
        assert!(names(&graph, &flooded(&graph, view([0.2, 1.0, -thickness / 2.0], 0.0, 0.0))).contains(&"far"));
    }
}

#[test]
fn slivers_and_untidy_corners_are_ordinary() {
    let [a, b, c, d] = door(0.0);
    let polygons: [(&[[f32; 3]], f32); 5] = [
        (&[a, [0.0, 0.0, 0.0], b, b, c, d, a], 0.5),
        (&[a, b, [0.499_999, 0.000_001, 0.0], c, d], 0.5),
        (&rectangle([0.0, 0.001], [0.0, 2.0], 0.0), 0.0005),
        (&rectangle([-0.5, 0.5], [1.0, 1.0], 0.0), 0.0),
        (&rectangle([-50.0, 50.0], [-50.0, 50.0], 0.0), 4.0),
    ];
    for (polygon, wanted) in polygons {
        let graph = two_rooms([Portal::new("near", "far", polygon.iter().copied())]);
        assert_close(area(&graph, &flooded(&graph, view([0.0, 1.0, 2.0], 0.0, 0.0)), "far"), wanted);
    }
}

#[test]
fn a_hull_holds_what_is_between_its_points_and_nothing_beyond_them() {
    let mut rng = Rng::with_seed(4);
    for round in 0..300 {
        // Points of a coarse lattice are often repeated, in line or in one plane.
        let scale = Vec3::new(1.0, [1.0, 0.01, 0.0][round % 3], [1.0, 30.0, 0.0, 0.5][round % 4]);
        let lattice = |rng: &mut Rng| Vec3::from([(); 3].map(|()| f32::from(rng.i8(-2..=2)))) * scale;
        let points: Vec<_> = (0..4 + round % 20).map(|_| lattice(&mut rng)).collect();
        let graph = CellGraph::new([Cell::new("blob").hull(points.iter().copied())], []).unwrap();
        for _ in 0..50 {
            let [p, q, r] = [(); 3].map(|()| points[rng.usize(..points.len())]);
            assert!(graph.locate(p.lerp(q, rng.f32()).lerp(r, rng.f32())).is_some(), "{points:?}");

            let out = (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize();
            let extreme = points.iter().max_by(|p, q| p.dot(out).total_cmp(&q.dot(out))).unwrap();
            assert_eq!(graph.locate(extreme + out * 0.5), None, "{points:?}, toward {out}");
        }
    }
}

#[test]
fn a_level_five_kilometres_out_works_as_well() {
    let far_out = |[x, y, z]: [f32; 3]| Vec3::new(5000.0, 300.0, -5000.0) + turned(33.0, 0.0) * Vec3::new(x, y, z);
    let room = |name, z: [f32; 2]| {
        Cell::new(name).hull(z.into_iter().flat_map(|z| rectangle([-5.0, 5.0], [0.0, 3.0], z)).map(far_out))
    };
    let portal = Portal::new("near", "far", door(0.0).map(far_out));
    let graph = CellGraph::new([room("near", [0.0, 6.0]), room("far", [-4.0, 0.0])], [portal]).unwrap();
    for step in -50..=50 {
        let seen = flooded(&graph, view(far_out([0.0, 1.0, 0.0005 * step as f32]).into(), 33.0, 0.0));
        assert!(seen.cell().is_some() && area(&graph, &seen, "far") >= 3.999, "at step {step}");
    }
}
