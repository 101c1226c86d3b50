//! The scenarios kept in `scenarios/`.

use std::path::Path;

use camrig::settings::Preset;
use camrig_cli::commands::run::load;
use camrig_cli::metrics::{Metric, Report, measure};
use camrig_cli::run::{CameraKind, run};
use camrig_cli::scenario::{Expect, Placement, Scenario};
use camrig_cli::scene::Scene;
use camrig_cli::table::describe;
use camrig_cli::trace::Trace;
use glam::DVec3;
use rayon::prelude::*;

fn folder(name: &str) -> Vec<Scenario> {
    load(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios").join(name)]).unwrap()
}

/// Lets the camera see `seen`, and measures it against the scenario's real scene.
fn play(scenario: &Scenario, seen: &Scene) -> (Trace, Report) {
    let trace = run(scenario, seen, CameraKind::Rig).unwrap();
    let report = Report::new(scenario, &measure(scenario, &Scene::load(scenario).unwrap(), &trace).unwrap());
    (trace, report)
}

fn assert_all_hold(scenarios: &[Scenario]) {
    let reports: Vec<Report> =
        scenarios.iter().map(|scenario| play(scenario, &Scene::load(scenario).unwrap()).1).collect();
    assert!(reports.iter().all(Report::holds), "{:?}\n{}", scenarios[0].camera.get("preset"), describe(&reports));
}

/// As they are written, and then at other rates and in other places.
fn assert_all_hold_anywhere(scenarios: &[Scenario]) {
    assert_all_hold(scenarios);
    for (hz, yaw_degrees, offset) in
        [(30.0, 123.0, [0.0; 3]), (144.0, -40.0, [300.0, -20.0, 70.0]), (240.0, 0.0, [-7.3, 2.1, 0.4])]
    {
        let vary = |mut scenario: Scenario| {
            // Uneven frames are the point of a scenario that has them.
            scenario.hz = scenario.frame_times.is_none().then_some(hz);
            scenario.place(Placement { yaw_degrees, offset }).unwrap();
            scenario
        };
        println!("at {hz} Hz, turned by {yaw_degrees} and moved by {offset:?}");
        assert_all_hold(&scenarios.iter().cloned().map(vary).collect::<Vec<_>>());
    }
}

/// All but those for other tests: `presets` is below, and `integer` is for the integer camera.
#[test]
fn every_folder_holds_turned_moved_and_at_any_rate() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios");
    let names = root.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names = names.filter(|name| !["presets", "integer"].contains(&name.as_str()));
    let scenarios: Vec<Scenario> = names.flat_map(|name| folder(&name)).collect();
    let (staying, placeable): (Vec<_>, Vec<_>) =
        scenarios.into_iter().partition(|scenario| scenario.clone().place(Placement::default()).is_err());
    assert!(placeable.len() > 30);
    assert_all_hold(&staying);
    assert_all_hold_anywhere(&placeable);
}

/// Beyond what each scene expects, compares the camera with the same one in an empty world: the scene must really be
/// in its way, and afterwards it must be where it would have been.
fn assert_copes(preset: Preset) {
    let mut scenes = folder("presets");
    scenes.iter_mut().for_each(|scene| scene.set(&format!("preset={preset}")).unwrap());
    if preset == Preset::Adventure {
        // It steers clear of what these scenes expect it to be crushed by, so it is also run with no will of its own.
        for scene in &scenes {
            let report = play(scene, &Scene::load(scene).unwrap()).1;
            let faults = [Metric::ClippedFrames, Metric::Tunnels, Metric::Cuts].map(|metric| report.value(metric));
            assert!(faults == [0.0; 3] && report.value(Metric::LongestHidden) <= 0.3, "{}", describe(&[report]));
        }
        for setting in ["enabled=false", "drift=0", "slope=0", "back_off_time=0"] {
            scenes.iter_mut().for_each(|scene| scene.set(&format!("steer.{setting}")).unwrap());
        }
    }
    assert_all_hold(&scenes);
    for scene in &scenes {
        let (seeing, _) = play(scene, &Scene::load(scene).unwrap());
        let (blind, blind_report) = play(scene, &Scene::default());
        let pairs = || seeing.frames.iter().zip(&blind.frames);
        let gaps: Vec<f64> = pairs().map(|(a, b)| DVec3::from(a.eye).distance(b.eye.into())).collect();
        // A first-person lens points away from a wall at its back, so there it is only nudged.
        let is_tested = blind_report.value(Metric::ClippedFrames) + blind_report.value(Metric::HiddenFrames) > 0.0
            || preset == Preset::FirstPerson && gaps.iter().any(|&gap| gap > 0.02);
        assert!(is_tested, "{} is not in the way of {preset}", scene.name());
        let last_gap = gaps[gaps.len() - 1];
        assert!(last_gap < 0.05, "{} leaves {preset} {last_gap} m off", scene.name());
    }
}

/// The scenes expect a boom that comes in. A camera with none must only keep out of the solids.
fn assert_stays_clear(preset: Preset) {
    let placing: &[&str] = match preset {
        Preset::Fixed => &["fixed.eye=[0.3, 2, 2.4]"],
        Preset::Rail => &["rail.points=[[0, 2, 6], [0.5, 1, 2], [-0.5, 3, -4], [0, 2, -12]]"],
        _ => &[],
    };
    let mut scenes = folder("presets");
    for scene in &mut scenes {
        // Where a solid bars its way, it may cut.
        scene.expect = vec![Expect::at_most(Metric::Cuts, 4.0), Expect::at_most(Metric::Tunnels, 0.0)];
        [format!("preset={preset}").as_str()].iter().chain(placing).for_each(|setting| scene.set(setting).unwrap());
    }
    assert_all_hold(&scenes);
    let is_in_the_way = |scene| {
        let (_, blind) = play(scene, &Scene::default());
        blind.value(Metric::ClippedFrames) + blind.value(Metric::HiddenFrames) > 0.0
    };
    assert!(scenes.iter().any(is_in_the_way), "nothing is in the way of {preset}");
}

/// It lets walls hide the subject, and is not brought in by them, so of what the scenes expect only safety applies.
fn assert_top_down_copes() {
    for mut scene in folder("presets") {
        scene.set("preset=top-down").unwrap();
        let (seeing, report) = play(&scene, &Scene::load(&scene).unwrap());
        let faults = [Metric::ClippedFrames, Metric::Tunnels, Metric::Cuts].map(|metric| report.value(metric));
        assert_eq!(faults, [0.0; 3], "{}", scene.name());
        let blind = play(&scene, &Scene::default()).0;
        let [seeing, blind] = [seeing, blind].map(|trace| DVec3::from(trace.frames[trace.frames.len() - 1].eye));
        assert!(seeing.distance(blind) < 0.05, "{} leaves the camera at {seeing}", scene.name());
    }
}

#[test]
fn every_preset_copes_with_the_seven_scenes() {
    Preset::ALL.par_iter().for_each(|&preset| match preset {
        Preset::TopDown => assert_top_down_copes(),
        Preset::Fixed | Preset::Rail | Preset::Free => assert_stays_clear(preset),
        _ => assert_copes(preset),
    });
}
