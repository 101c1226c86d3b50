#![no_main]

use camrig_cli::diff::compare;
use camrig_cli::document::decode;
use camrig_cli::error::Result;
use camrig_cli::metrics::{Report, measure};
use camrig_cli::scenario::{Block, Scenario};
use camrig_cli::scene::Scene;
use camrig_cli::trace::Trace;
use camrig_fuzz::assert_explains;

fn read_and_check(bytes: &[u8]) -> Result<()> {
    let trace = Trace::parse(&decode(bytes)?)?;
    assert_eq!(compare([&trace, &trace], None).parting, None);
    let reversed = Trace { frames: trace.frames.iter().rev().cloned().collect() };
    compare([&trace, &reversed], None);

    // A scenario with the trace's own clock and screen, so that it gets as far as being measured.
    let mut scenario = Scenario::new(trace.frames[trace.frames.len() - 1].t);
    scenario.frame_times = Some(trace.frames.windows(2).map(|pair| pair[1].t - pair[0].t).chain([1.0]).collect());
    scenario.lens.aspect = trace.frames[0].aspect;
    scenario.boxes.push(Block::new("wall", [0.0, 1.0, 3.0], [9.0, 9.0, 0.5]));
    scenario.validate()?;
    Report::new(&scenario, &measure(&scenario, &Scene::load(&scenario)?, &trace)?);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read_and_check(bytes).unwrap_or_else(assert_explains));
