//! `camrig audit`, run as a user runs it.

mod ci;
mod faults;
mod floor;
mod level;
mod mending;
mod scenery;
mod setups;

use std::path::Path;

use glam::DVec3;
use serde_json::Value;

use self::level::Level;
use crate::support::{Desk, Outcome};

/// Audits `level.obj` into `out`.
fn audit_on(desk: &Desk, level: &Level, options: &[&str]) -> Outcome {
    desk.write("level.obj", level.obj()).camrig(&[&["audit", "level.obj", "--out", "out", "--json"], options].concat())
}

#[track_caller]
fn audit(level: &Level, options: &[&str]) -> Value {
    let desk = Desk::new();
    audit_file(&desk.write("level.obj", level.obj()).path("level.obj"), options)
}

/// The report, once its exit code is checked and each of its scenarios has failed from another folder.
#[track_caller]
fn audit_file(level: &Path, options: &[&str]) -> Value {
    let desk = Desk::new();
    let outcome = desk.camrig(&[&["audit", level.to_str().unwrap(), "--out", "out", "--json"], options].concat());
    let report = outcome.json();
    assert_eq!(outcome.stdout, desk.read("out/report.json"));
    assert_eq!(outcome.code, Some(i32::from(!findings(&report).is_empty())));
    for finding in findings(&report) {
        let scenario = desk.path("out").join(finding["scenario"].as_str().unwrap());
        let replay = Desk::new().camrig(&["run", scenario.to_str().unwrap(), "--json"]);
        let checks = replay.json()["scenarios"][0]["checks"].take();
        let failed: Vec<_> = checks.as_array().unwrap().iter().filter(|check| check["holds"] == false).collect();
        let metrics: &[&str] = match finding["kind"].as_str().unwrap() {
            "crushed" => &["boom_max"],
            "leak" => &["leaked_frames"],
            "hidden" => &["hidden_frames", "longest_hidden"],
            "popping" => &["pops", "flickers", "boom_range"],
            other => panic!("{other}: {finding}"),
        };
        assert_eq!((replay.code, failed.len()), (Some(1), 1), "{replay:?}");
        assert!(metrics.contains(&failed[0]["metric"].as_str().unwrap()), "{finding}: {}", failed[0]);
    }
    report
}

fn findings(report: &Value) -> &[Value] {
    report["findings"].as_array().unwrap()
}

fn position(entry: &Value) -> DVec3 {
    DVec3::from_array(serde_json::from_value(entry["position"].clone()).unwrap())
}

/// Where the one finding is, which must be of this kind.
#[track_caller]
fn only(report: &Value, kind: &str) -> DVec3 {
    match findings(report) {
        [finding] if finding["kind"] == kind => position(finding),
        other => panic!("wanted one {kind}, and found {other:#?}"),
    }
}
