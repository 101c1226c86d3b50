//! `camrig check`

use std::path::PathBuf;

use super::{Printing, Verdict, doubts, print_reports, warn};
use crate::error::Result;
use crate::metrics::{Report, measure_with_progress};
use crate::progress;
use crate::scenario::Scenario;
use crate::scene::Scene;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scenario that the camera followed: TOML or JSON
    scenario: PathBuf,
    /// What the camera did: JSON Lines, one line a frame
    trace: PathBuf,
    #[command(flatten)]
    printing: Printing,
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let scenario = Scenario::load(&args.scenario)?;
    let trace = progress::load_trace(&args.trace)?;
    let scene = Scene::load(&scenario)?;
    doubts::of_level(&scenario, &scene).for_each(|doubt| warn(&doubt));
    let bar = progress::bar(trace.frames.len() as u64, "measuring");
    let samples = measure_with_progress(&scenario, &scene, &trace, &|| bar.inc(1));
    drop(bar);
    let samples = samples.map_err(|error| error.in_file(&args.trace))?;
    doubts::of_scenario(&scenario).for_each(|doubt| warn(&doubt));
    doubts::of_lens(&scenario, &trace).for_each(|doubt| warn(&doubt.in_file(&args.trace)));
    print_reports(&[Report::new(&scenario, &samples)], &args.printing)
}
