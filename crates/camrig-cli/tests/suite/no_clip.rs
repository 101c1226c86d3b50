//! The guarantee, over random worlds, lenses, frame times, presets, blends, shots and kicks.

use std::path::Path;
use std::sync::Arc;

use camrig_cli::commands::run::load;
use camrig_cli::document::{Document, Syntax};
use camrig_cli::files::Save;
use camrig_cli::house;
use camrig_cli::metrics::{Measure, Metric, measure};
use camrig_cli::run::record;
use camrig_cli::scenario::{Level, Scenario, UpAxis};
use camrig_cli::scene::{LevelMesh, Scene};
use camrig_cli::soak::{Case, FaultKind, Site, Tally, inspect, shrink};
use camrig_cli::spring_arm::{EASE_OUT, SpringArm};
use rayon::prelude::*;

use crate::support::Desk;

/// Fails with the first fault, cut down to a scenario that `camrig soak --replay` takes.
fn soak(seeds: std::ops::Range<u64>, sites: &[Site]) -> Tally {
    let run = |seed| (seed, inspect(&Case::generate(seed, sites)).unwrap());
    let mut total = Tally::default();
    for (seed, (tally, faults)) in seeds.into_par_iter().map(run).collect::<Vec<_>>() {
        if let Some(&fault) = faults.first() {
            let (case, fault) = shrink(Case::generate(seed, sites), fault);
            panic!("seed {seed} {} at t = {}:\n{}", fault.kind, fault.t, case.scenario.to_text(Syntax::Toml).unwrap());
        }
        total += tally;
    }
    total
}

#[test]
fn the_guarantee_holds_in_random_worlds() {
    let tally = soak(0..600, &[]);
    // The cases must reach every step of the guarantee, and the rig may not pass by calling them unsafe.
    let share = |count: u64| count as f64 / tally.frames as f64;
    assert!(
        [tally.obstructed, tally.pushed_out, tally.near_plane_in].map(share).iter().all(|&share| share > 0.01),
        "{tally:?}"
    );
    assert!(tally.frames >= 600_000 && share(tally.reported_unsafe) < 0.03, "{tally:?}");
    // Within the sum of the bounds in docs/architecture.md.
    assert!(tally.most_queries <= 1626, "{tally:?}");
}

/// Cases that come once in millions of frames, as a long soak cut them down.
#[test]
fn the_guarantee_holds_in_the_rare_cases() {
    let scenarios = load(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults")]).unwrap();
    assert!(!scenarios.is_empty());
    for (index, scenario) in scenarios.into_iter().enumerate() {
        let (_, faults) = inspect(&Case { scenario, level: Arc::default() }).unwrap();
        assert!(faults.is_empty(), "file {index}: {faults:?}");
    }
}

#[test]
fn the_guarantee_holds_in_a_level_of_triangles() {
    let triangles = Scene::load(&house::scenario()).unwrap().static_triangles();
    let site = Site { level: Level::new("house.obj", 1.0, UpAxis::Y), mesh: Arc::new(LevelMesh::new(triangles)) };
    assert!(soak(1000..1120, &[site]).obstructed > 10_000);
}

#[test]
fn the_oracle_catches_a_ray_camera_that_keeps_its_eye_clear() {
    let scenario = house::scenario();
    let scene = Scene::load(&scenario).unwrap();
    let count = |mut arm: SpringArm| {
        let samples = measure(&scenario, &scene, &record(&scenario, &scene, &mut arm, &|| {}).unwrap()).unwrap();
        (Metric::ClippedFrames.of(&samples), Metric::HiddenFrames.of(&samples))
    };
    let (clipped, hidden) = count(SpringArm::ray(&scenario));
    assert!(clipped > 100.0 && hidden == 0.0, "{clipped} clipped, {hidden} hidden");
    assert_eq!(count(SpringArm::new(&scenario, EASE_OUT)), (0.0, 0.0));
}

#[test]
fn a_saved_case_replays_exactly() {
    for seed in 0..40 {
        let scenario = Case::generate(seed, &[]).scenario;
        let saved = Document::from_text(&scenario.to_text(Syntax::Toml).unwrap()).unwrap();
        let read = Scenario::parse(&saved).unwrap();
        // A whole number in `camera` comes back as an integer.
        assert_eq!(read.rig_setup().unwrap(), scenario.rig_setup().unwrap());
        let tracks = |scenario: Scenario| {
            (scenario.frame_times, scenario.subject, scenario.orbit, scenario.boxes, scenario.quads)
        };
        assert_eq!(tracks(read), tracks(scenario));
    }
}

#[test]
fn a_fault_is_found_and_cut_down_to_its_cause() {
    // On a layer of its own the rig meets nothing, and calls every frame safe.
    let mut scenario = house::scenario();
    scenario.set("collision.layers=2").unwrap();
    let case = Case { scenario, level: Arc::default() };
    let fault = *inspect(&case).unwrap().1.last().unwrap();
    let (case, fault) = shrink(case, fault);
    assert_eq!((fault.kind, case.scenario.boxes.len(), case.scenario.duration), (FaultKind::Clipped, 1, fault.t));

    let desk = Desk::new();
    case.scenario.save(desk.path("fault.toml")).unwrap();
    let replayed = desk.camrig(&["soak", "--replay", "fault.toml", "--json"]);
    assert_eq!(
        (replayed.code, &replayed.json()["faults"].as_array().unwrap().last().unwrap()["frame"]),
        (Some(1), &fault.frame.into())
    );
    assert_eq!(desk.camrig(&["run", "fault.toml", "--json"]).json()["metrics"]["clipped_frames"], 1);
}
