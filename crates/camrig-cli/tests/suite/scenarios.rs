//! The scenarios kept in `scenarios/`.

use std::path::Path;

use camrig::settings::Preset;
use camrig_cli::commands::run::load;
use camrig_cli::metrics::{Metric, Report, measure};
use camrig_cli::run::{CameraKind, run};
use camrig_cli::scenario::Scenario;
use camrig_cli::scene::Scene;
use camrig_cli::table::describe;
use camrig_cli::trace::Trace;
use glam::DVec3;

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
    assert!(reports.iter().all(Report::holds), "\n{}", describe(&reports));
}

#[test]
fn safe() {
    assert_all_hold(&folder("safe"));
}

#[test]
fn calm() {
    assert_all_hold(&folder("calm"));
}

#[test]
fn director() {
    assert_all_hold(&folder("director"));
}

/// Beyond what each scene expects, compares the camera with the same one in an empty world: the scene must really be
/// in its way, and afterwards it must be where it would have been.
fn assert_copes(preset: Preset) {
    let mut scenes = folder("presets");
    scenes.iter_mut().for_each(|scene| scene.set(&format!("preset={preset}")).unwrap());
    assert_all_hold(&scenes);
    for scene in &scenes {
        let (seeing, _) = play(scene, &Scene::load(scene).unwrap());
        let (blind, blind_report) = play(scene, &Scene::default());
        let pairs = || seeing.frames.iter().zip(&blind.frames);
        let gaps: Vec<f64> = pairs().map(|(a, b)| DVec3::from(a.eye).distance(b.eye.into())).collect();
        // A first-person lens points away from a wall at its back, so there it is only nudged.
        let is_tested = blind_report.value(Metric::ClippedFrames) + blind_report.value(Metric::HiddenFrames) > 0.0
            || preset == Preset::FirstPerson && gaps.iter().any(|&gap| gap > 0.02);
        assert!(is_tested, "{} is not in the way", scene.name());
        let last_gap = gaps[gaps.len() - 1];
        assert!(last_gap < 0.05, "{} leaves the camera {last_gap} m off", scene.name());
    }
}

macro_rules! each_preset {
    ($($test:ident: $preset:ident,)*) => {$(
        #[test]
        fn $test() {
            assert_copes(Preset::$preset);
        }
    )*};
}

each_preset! {
    orbit_copes: Orbit,
    chase_copes: Chase,
    shoulder_copes: Shoulder,
    sidescroll_copes: Sidescroll,
    lock_on_copes: LockOn,
    first_person_copes: FirstPerson,
}
