//! `camrig check`

mod bare;
mod engine;
mod suspicions;

use std::path::PathBuf;

use self::engine::Engine;
use super::{Printing, Verdict, doubts, print_reports, warn, warn_of_level};
use crate::error::{Error, Result};
use crate::level_options::LevelOptions;
use crate::metrics::{Report, measure_with_progress};
use crate::progress;
use crate::scenario::{LEVEL_EXTENSIONS, Level, Scenario, has_extension};
use crate::scene::{LevelMesh, Scene};
use crate::trace::Trace;

/// A trace that starts later than this, in seconds, is on a clock of its own.
const LATE_START: f64 = 1e-3;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scenario that the camera followed; or a glTF, GLB or OBJ file, if each line of the trace has a `subject`
    #[arg(value_name = "SCENARIO|LEVEL")]
    scenario: PathBuf,
    /// What the camera did: JSON Lines, one line a frame
    trace: PathBuf,
    /// The engine whose axes and units the trace is in. They are converted as its glTF exporter converts a level
    #[arg(long, value_name = "ENGINE", value_enum, ignore_case = true)]
    from: Option<Engine>,
    /// Then turn the trace about the Y axis, if the level was exported facing another way
    #[arg(long, value_name = "DEGREES", value_parser = degrees, allow_negative_numbers = true)]
    turn: Option<f64>,
    /// With a level: metres from the subject's feet to what the camera looks at [default: 1.5]
    #[arg(long, value_name = "METRES", value_parser = height)]
    pivot_height: Option<f64>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    options: LevelOptions,
}

fn degrees(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("must be a number")
}

fn height(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1000.0).contains(number)).ok_or("must be a number from 0 to 1000")
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let is_bare = has_extension(&args.scenario, LEVEL_EXTENSIONS);
    let authored = if is_bare { None } else { Some(load_scenario(args)?) };
    let mut trace = progress::load_trace(&args.trace)?;
    let in_trace = |error: Error| error.in_file(&args.trace);
    engine::convert(&mut trace, args.from, args.turn.unwrap_or(0.0));
    let start = restart_clock(&mut trace);

    let (scenario, scene) = match authored {
        Some(scenario) => {
            let scene = Scene::load(&scenario)?;
            doubts::of_level(&scenario, &scene).for_each(|doubt| warn(&doubt));
            (scenario, scene)
        }
        None => {
            let scenario = bare::scenario_of(&mut trace, args.pivot_height).map_err(in_trace)?;
            let level = LevelMesh::load(&args.scenario, &args.options.applied_to(Level::default()), None)?;
            warn_of_level(&args.scenario, &level.warnings);
            let scene = Scene::with_level(&scenario, level.into());
            (Scenario { path: Some(args.trace.clone()), ..scenario }, scene)
        }
    };
    let bar = progress::bar(trace.frames.len() as u64, "measuring");
    let samples = measure_with_progress(&scenario, &scene, &trace, &|| bar.inc(1));
    drop(bar);
    let mut samples = samples.map_err(in_trace)?;

    let mut of_trace = Vec::from_iter(suspicions::likeliest(&scenario, &scene, &trace, &samples, args.from));
    if is_bare {
        of_trace.extend(bare::doubts(&scene, &trace));
        // A fault is looked for in the game's own log, so its time is told by the game's clock.
        samples.iter_mut().for_each(|sample| sample.t += start);
    } else {
        doubts::of_scenario(&scenario).for_each(|doubt| warn(&doubt));
        of_trace.extend(doubts::of_lens(&scenario, &trace));
        of_trace.extend((start != 0.0).then(|| Error::new(format!("starts at {start}, which is taken as 0")).at("t")));
    }
    of_trace.into_iter().for_each(|doubt| warn(&in_trace(doubt)));
    print_reports(&[Report::new(&scenario, &samples)], &args.printing)
}

fn load_scenario(args: &Args) -> Result<Scenario> {
    if args.pivot_height.is_some() {
        return Err(Error::new("--pivot-height is for a level: a scenario has `camera.pivot_height`"));
    }
    let mut scenario = Scenario::load(&args.scenario)?;
    match scenario.level.as_mut().filter(|level| level.mesh.is_some()) {
        Some(level) => *level = args.options.applied_to(level.clone()),
        None => args.options.refuse_any()?,
    }
    Ok(scenario)
}

/// Makes the first frame's time 0, and gives what it was.
fn restart_clock(trace: &mut Trace) -> f64 {
    let start = trace.frames.first().map(|frame| frame.t).filter(|t| t.abs() > LATE_START).unwrap_or(0.0);
    trace.frames.iter_mut().for_each(|frame| frame.t -= start);
    start
}
