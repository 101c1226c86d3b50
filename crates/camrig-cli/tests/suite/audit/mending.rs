//! A finding names its part, and its replay passes once the level is mended.

use glam::dvec3;

use super::level::{HALF, HEIGHT, Level};
use super::{audit_file, findings, only, position};
use crate::support::{Desk, case};

/// The exit code of the replay of each finding of this kind, after the level is replaced.
fn replays_after(kind: &str, name: &str, [faulty, mended]: [&str; 2], options: &[&str]) -> Vec<Option<i32>> {
    let desk = Desk::new();
    let report =
        desk.write(name, faulty).camrig(&[&["audit", name, "--out", "out", "--json"], options].concat()).json();
    desk.write(name, mended);
    let of_kind = findings(&report).iter().filter(|finding| finding["kind"] == kind);
    of_kind
        .map(|finding| desk.camrig(&["run", &format!("out/{}", finding["scenario"].as_str().unwrap())]).code)
        .collect()
}

#[test]
fn a_closets_replay_passes_once_it_is_gone_or_either_wall_is_moved() {
    let [faulty, mended] = ["door-open", "closet-removed"].map(|name| case(&format!("audit/{name}.gltf")));
    let [faulty, mended] = [faulty, mended].map(|path| std::fs::read_to_string(path).unwrap());
    assert_eq!(replays_after("crushed", "level.gltf", [&faulty, &mended], &[]), [Some(0)]);
    assert_eq!(replays_after("crushed", "level.gltf", [&faulty, &faulty], &[]), [Some(1)]);

    for moved in [[2.6, 5.0], [1.0, 3.4]] {
        let wider = Level::closet_between(moved, 1.6).obj();
        assert_eq!(
            replays_after("crushed", "level.obj", [&Level::closet().obj(), &wider], &[]),
            [Some(0)],
            "{moved:?}"
        );
    }
}

#[test]
fn a_leaks_replay_passes_once_the_hole_is_covered_for_the_camera() {
    let faulty = format!("o Cover\no Hall\n{}", Level::hole(1.0).roofed().obj());
    let cover = Level::default().wall(&[[-3.0, -HALF], [-1.0, -HALF]], [0.0, HEIGHT]);
    let mended = format!("{faulty}o Cover\n{}", cover.obj());
    assert_eq!(replays_after("leak", "level.obj", [&faulty, &mended], &["--role=camera-only=Cover"]), [Some(0)]);
}

#[test]
fn a_rows_replay_passes_once_it_is_gone() {
    let levels = [Level::pillars(0.8, 2.0).obj(), Level::hall().obj()];
    assert_eq!(replays_after("popping", "level.obj", [&levels[0], &levels[1]], &[]), [Some(0)]);
}

#[test]
fn a_leak_names_its_wall_and_places_its_gap() {
    let desk = Desk::new();
    desk.write("level.obj", format!("o Walls\n{}o Roof\n{}", Level::hole(1.0).obj(), Level::default().roofed().obj()));
    let report = audit_file(&desk.path("level.obj"), &[]);
    only(&report, "leak");
    let leak = &findings(&report)[0];
    assert_eq!(leak["part"], "Walls");
    assert!(position(&serde_json::json!({"position": leak["gap"]})).distance(dvec3(-2.0, 1.8, -HALF)) < 0.6, "{leak}");
}

#[test]
fn a_long_crack_is_one_leak() {
    let ends = [[-HALF, -HALF], [HALF, -HALF]];
    let cracked = Level::yard_with_opening([-HALF, HALF]).roofed().wall(&ends, [0.0, 1.4]).wall(&ends, [2.2, HEIGHT]);
    only(&super::audit(&cracked.map(|point| point * dvec3(3.0, 1.0, 1.0)), &[]), "leak");
}
