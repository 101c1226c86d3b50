#![no_main]

use camrig_cli::document::{Document, Syntax};
use camrig_cli::error::Result;
use camrig_cli::metrics::{Report, measure};
use camrig_cli::run::{CameraKind, run};
use camrig_cli::scenario::Scenario;
use camrig_cli::scene::Scene;
use camrig_cli::timeline::frame_times;
use camrig_fuzz::assert_explains;

/// A longer scenario is run in this many long frames, which still reach all of its keys.
const FRAMES: usize = 12;

fn read_and_run(bytes: &[u8]) -> Result<()> {
    let mut scenario = Scenario::parse(&Document::from_bytes(bytes)?)?;
    let saved = scenario.to_text(Syntax::Json).expect("what was read can be saved");
    Scenario::parse(&Document::from_text(&saved)?).expect("what was saved can be read");

    // The fuzzer must not open files whose names it made up.
    (scenario.level, scenario.setup) = (None, None);
    if frame_times(&scenario).nth(FRAMES).is_some() && scenario.duration > 0.0 {
        (scenario.hz, scenario.frame_times) = (Some(FRAMES as f64 / scenario.duration), None);
        scenario.expect.clear();
        scenario.validate()?;
    }
    let scene = Scene::load(&scenario)?;
    let trace = run(&scenario, &scene, CameraKind::default())?;
    assert!(trace.frames.iter().flat_map(|frame| frame.eye.iter().chain(&frame.rotation)).all(|part| part.is_finite()));
    Report::new(&scenario, &measure(&scenario, &scene, &trace)?);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read_and_run(bytes).unwrap_or_else(assert_explains));
