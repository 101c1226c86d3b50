//! `camrig check`

use std::path::PathBuf;

use super::{Verdict, doubts, print_reports, warn};
use crate::error::Result;
use crate::metrics::{Report, measure_with_progress};
use crate::progress;
use crate::scenario::Scenario;
use crate::scene::Scene;
use crate::trace::Trace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scenario that the camera followed: TOML or JSON
    scenario: PathBuf,
    /// What the camera did: JSON Lines, one line a frame
    trace: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let scenario = Scenario::load(&args.scenario)?;
    let trace = Trace::load(&args.trace)?;
    let scene = Scene::load(&scenario)?;
    let samples =
        measure_with_progress(&scenario, &scene, &trace, &progress::bar(trace.frames.len() as u64, "measuring"))
            .map_err(|error| error.in_file(&args.trace))?;
    doubts::of_scenario(&scenario).for_each(|doubt| warn(&doubt));
    doubts::of_lens(&scenario, &trace).for_each(|doubt| warn(&doubt.in_file(&args.trace)));
    print_reports(&[Report::new(&scenario, &samples)], args.json)
}
