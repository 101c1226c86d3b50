//! What the tests share.

use camrig_check::internal::document::Document;
use camrig_check::internal::scenario::Scenario;
use camrig_check::{Report, Step, Trace, TraceFrame};

/// A scenario from TOML that leaves out its version.
pub fn scenario(toml: &str) -> Scenario {
    Scenario::parse(&Document::from_text(&format!("version = 1\n{toml}")).unwrap()).unwrap()
}

/// The same, as a game has it.
pub fn loaded(toml: &str) -> camrig_check::Scenario {
    camrig_check::Scenario::parse(&format!("version = 1\n{toml}")).unwrap()
}

/// Measures a camera that is a function of each step.
pub fn filmed(toml: &str, camera: impl Fn(&Step<'_>) -> TraceFrame) -> Report {
    let (scenario, mut trace) = (loaded(toml), Trace::new());
    scenario.steps().for_each(|step| trace.push(step.time(), camera(&step)));
    scenario.measure(&trace).unwrap()
}

/// A square view of 90°, along −Z.
pub fn view_from(eye: impl Into<[f32; 3]>) -> TraceFrame {
    TraceFrame::new(eye, [0.0, 0.0, 0.0, 1.0], 90.0, 1.0, 0.1)
}

#[track_caller]
pub fn assert_near(found: f64, wanted: f64) {
    assert_within(found, wanted, 1e-6);
}

#[track_caller]
pub fn assert_within(found: f64, wanted: f64, slack: f64) {
    assert!((found - wanted).abs() < slack, "found {found}, wanted {wanted}");
}
