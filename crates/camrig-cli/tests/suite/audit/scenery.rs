//! Levels as artists make them: with backdrops, trees, beams and hills.

use glam::{DVec3, dvec3};
use serde_json::Value;

use super::level::{HEIGHT, Level};
use super::{audit, audit_file, findings, only, position};
use crate::support::{Desk, case};

fn of_kind<'a>(report: &'a Value, kind: &str) -> Vec<&'a Value> {
    findings(report).iter().filter(|finding| finding["kind"] == kind).collect()
}

fn area(report: &Value) -> f64 {
    report["sampled"]["area"].as_f64().unwrap()
}

#[test]
fn a_backdrop_neither_hides_a_hut_nor_is_taken_for_the_floor() {
    for options in [&["--start=-3,0,0"][..], &[], &["--role", "ignored=Backdrop*"]] {
        let report = audit_file(&case("audit/hut-backdrop.gltf"), options);
        assert!(only(&report, "crushed").length() < 1.0, "{options:?}");
        assert_eq!(findings(&report)[0]["part"], "Hut");
        assert!((360.0..390.0).contains(&area(&report)) && report["warnings"][0].is_null(), "{report:#}");
    }
}

/// Huts 0.9 m wide inside, each open toward −X.
fn huts(places: &[[f64; 2]]) -> Level {
    let tall = [0.0, HEIGHT];
    let hut = Level::default().block([-1.0, 1.0], tall, [-0.65, -0.45]).block([-1.0, 1.0], tall, [0.45, 0.65]);
    let hut = hut.block([1.0, 1.2], tall, [-0.65, 0.65]).block([-1.2, 1.2], [HEIGHT, 3.2], [-0.65, 0.65]);
    places.iter().fold(Level::default(), |all, &[x, z]| all.and(hut.clone().map(|point| point + dvec3(x, 0.0, z))))
}

#[test]
fn a_village_on_a_vast_plane_has_the_findings_of_the_village_alone() {
    let village = |half: f64| huts(&[[-7.0, 3.0], [6.3, -5.2]]).floor([-half, half], 0.0, [-half, half]);
    let [alone, on_a_plane] = [20.0, 1000.0].map(|half| audit(&village(half), &[]));
    assert_eq!(of_kind(&alone, "crushed").len(), 2);
    assert_eq!(findings(&alone), findings(&on_a_plane));
    assert!(on_a_plane["sampled"]["frames"].as_u64() <= alone["sampled"]["frames"].as_u64());
    assert!(on_a_plane["not_sampled"]["open_ground"].as_f64() > Some(3.99e6));
}

#[test]
fn open_ground_joins_huts_that_are_far_apart_and_bounds_choose_among_them() {
    let level = huts(&[[0.0, 0.0], [700.0, -300.0]]).block([-1000.0, 1000.0], [-0.3, 0.0], [-1000.0, 1000.0]);
    assert_eq!(of_kind(&audit(&level, &[]), "crushed").len(), 2);
    for bounds in ["--bounds=690,-310,710,-290", "--bounds=710,5,-290,690,-1,-310"] {
        let report = audit(&level, &[bounds]);
        assert!(only(&report, "crushed").distance(dvec3(700.0, 0.0, -300.0)) < 1.0);
        assert!((380.0..=400.0).contains(&area(&report)), "{report:#}");
    }
    super::audit_on(&Desk::new(), &level, &["--bounds=0,9,0,5,20,5"]).assert_refused("no floor within --bounds");
}

#[test]
fn a_two_sided_card_has_no_back() {
    assert_eq!(of_kind(&audit_file(&case("audit/tree.gltf"), &[]), "leak"), [&Value::Null; 0]);

    // The same cards, each modelled twice, as OBJ must have them.
    let cards = camrig_mesh::Import::new().load(case("audit/tree.gltf")).unwrap();
    let corners = |[a, b, c]: [[f32; 3]; 3]| [a, b, c].map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat();
    let obj: String = cards.into_iter().map(|card| corners(card) + "f -3 -2 -1\nf -1 -2 -3\n").collect();
    let desk = Desk::new();
    desk.write("tree.obj", obj);
    assert_eq!(of_kind(&audit_file(&desk.path("tree.obj"), &[]), "leak"), [&Value::Null; 0]);
}

#[test]
fn beams_make_a_raised_camera_pop() {
    let report = audit_file(&case("audit/beams.gltf"), &[]);
    let popping = of_kind(&report, "popping");
    assert!(!popping.is_empty() && popping.iter().all(|finding| finding["part"] == "Beams"), "{report:#}");
    assert!(findings(&audit_file(&case("audit/beams.gltf"), &["--role", "player-only=Beams"])).is_empty());
}

#[test]
fn roles_decide_what_the_camera_meets_and_where_the_character_walks() {
    let hedge = case("audit/foliage.gltf");
    assert_eq!(findings(&audit_file(&hedge, &[]))[0]["part"], "Foliage-noimp");
    for options in [&["--conventions"][..], &["--role", "foliage=Leaves"]] {
        assert!(findings(&audit_file(&hedge, options)).is_empty(), "{options:?}");
    }

    let desk = Desk::new();
    let gate = Level::default().wall(&[[2.0, -6.0], [4.0, -6.0]], [0.0, HEIGHT]);
    desk.write("level.obj", format!("{}o Gate\n{}", Level::closet().obj(), gate.obj()));
    assert!(findings(&audit_file(&desk.path("level.obj"), &["--role", "player-only=Gate"])).is_empty());
    only(&audit_file(&desk.path("level.obj"), &["--role", "camera-only=Gate"]), "crushed");
}

#[test]
fn a_ramp_is_climbed_by_its_slope_however_small_the_step() {
    for step in ["0.1", "0.02"] {
        let report = audit_file(&case("audit/ramp30.obj"), &["--step", step]);
        assert!((141.0..=151.0).contains(&area(&report)), "{step}: {report:#}");
    }
    assert!(area(&audit_file(&case("audit/ramp30.obj"), &["--step", "0.1", "--slope", "25"])) < 62.0);
}

#[test]
fn a_long_narrow_corridor_is_one_finding_and_a_wide_or_short_one_is_none() {
    for (width, length, degrees) in [(1.1, 30.0, 0.0), (1.2, 12.0, 37.0), (0.8, 25.0, 90.0)] {
        let report = audit(&Level::closet_of(width, length).turned(degrees), &[]);
        only(&report, "crushed");
        assert!(findings(&report)[0]["summary"].as_str().unwrap().contains(&format!("corridor {width} m wide")));
    }
    for (width, length) in [(2.2, 20.0), (1.3, 2.0)] {
        assert!(findings(&audit(&Level::closet_of(width, length), &[])).is_empty(), "{width} by {length}");
    }
}

#[test]
fn a_hillside_is_one_map_and_all_its_bridges_another() {
    let terrace =
        |n: i32| {
            let (x, y) = (8.0 * f64::from(n), 2.5 * f64::from(n));
            let ramp = Level::default().floor([x + 4.0, x + 8.0], y, [-3.0, 0.0]);
            ramp.map(|point| point + DVec3::Y * (point.x - x - 4.0) * 2.5 / 4.0)
                .floor([x, x + 4.0], y, [-3.0, 3.0])
                .floor([x + 4.0, x + 8.0], y, [0.0, 3.0])
        };
    let hill = (0..6).map(terrace).fold(Level::default(), Level::and);
    assert_eq!(audit(&hill, &["--spacing", "3"])["sampled"]["storeys"], 1);

    let bridge = |n: i32| {
        Level::default().floor([8.0 * f64::from(n) + 2.0, 8.0 * f64::from(n) + 8.0], 2.5 * f64::from(n + 1), [1.0, 3.0])
    };
    let report = audit(&(0..5).map(bridge).fold(hill, Level::and), &[]);
    assert!(report["sampled"]["storeys"] == 2 && report["not_sampled"]["area"] == 0.0, "{report:#}");
}

#[test]
fn much_floor_left_out_is_told_with_the_start_that_adds_it() {
    let desk = Desk::new();
    desk.write("level.obj", Level::hall().and(Level::hall().map(|point| point * 0.9 + DVec3::X * 20.0)).obj());
    let said = desk.camrig(&["audit", "level.obj", "--out", "out"]).stderr;
    assert!(said.contains("% of the floor was not reached on foot"), "{said}");
    let report = audit_file(&desk.path("level.obj"), &[said.split_whitespace().last().unwrap()]);
    assert!(area(&report) > 230.0 && report["warnings"][0].is_null(), "{report:#}");

    let report = audit_file(&desk.path("level.obj"), &["--start=20,0,0", "--starts-only"]);
    assert!(area(&report) < 110.0 && position(&report["not_sampled"]["largest"][0]).length() < 1.0);
}

#[test]
#[cfg(unix)]
fn a_level_may_have_a_backslash_in_its_name_or_its_folders() {
    for name in ["my\\level.obj", "C:\\new/level.obj"] {
        let desk = Desk::new();
        desk.write(name, Level::closet().obj());
        only(&audit_file(&desk.path(name), &[]), "crushed");
    }
}
