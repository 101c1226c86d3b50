//! `camrig run`

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Printing, Verdict, doubts, print_reports, warn};
use crate::document::{Document, Syntax, tree_of};
use crate::error::{Error, Result};
use crate::files::Save;
use crate::metrics::{Report, measure_with_progress};
use crate::run::{CameraKind, run_with_progress};
use crate::scenario::{
    CameraTable, LEVEL_EXTENSIONS, Placement, RECORDING_EXTENSION, Scenario, SetupFile, read_settings,
};
use crate::scene::Scene;
use crate::trace::Trace;
use crate::{files, house, progress, timeline};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// TOML or JSON files, folders of them, or a game's .camrec recordings [default: a walk through a built-in house]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Write what the camera did on each frame, even if a check fails
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The camera to run
    #[arg(long, value_parser = crate::choices::camera(), default_value = "rig", ignore_case = true)]
    camera: CameraKind,
    /// The time constant with which the spring arm eases out, in seconds [default: 0.11]
    #[arg(long, value_name = "T", value_parser = crate::choices::seconds)]
    ease_out: Option<f64>,
    /// Use a game's stored settings, in TOML or JSON, in place of each scenario's `camera`
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Use a game's setup, in TOML or JSON, in place of each scenario's cameras
    #[arg(long, value_name = "FILE", conflicts_with = "settings")]
    setup: Option<PathBuf>,
    /// Change a setting in each scenario's `camera` or `lens`, as in --set preset=chase
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Run at this frame rate, whatever the scenario's
    #[arg(long, value_name = "RATE", allow_negative_numbers = true)]
    hz: Option<f64>,
    /// Turn each scenario by this many degrees about +Y
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    turn: Option<f64>,
    /// Then move it by this many metres
    #[arg(long = "move", value_name = "X,Y,Z", value_parser = crate::choices::point, allow_hyphen_values = true)]
    offset: Option<[f64; 3]>,
    #[command(flatten)]
    printing: Printing,
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let camera = match (args.camera, args.ease_out) {
        (CameraKind::SpringArm { .. }, Some(ease_out)) => CameraKind::SpringArm { ease_out },
        (_, Some(_)) => return Err(Error::new("--ease-out is for --camera spring-arm")),
        (camera, None) => camera,
    };
    let mut scenarios = load(&args.scenarios)?;
    let settings = args.settings.as_deref().map(read_settings).transpose()?;
    if let Some(setup) = args.setup.as_deref().map(SetupFile::load).transpose()? {
        scenarios.iter_mut().for_each(|scenario| scenario.replace_setup(&setup));
    }
    scenarios.iter_mut().try_for_each(|scenario| adjust(scenario, settings.as_ref(), args))?;
    scenarios.iter().flat_map(doubts::of_scenario).for_each(|doubt| warn(&doubt));
    if let Some(trace) = &args.trace {
        let [scenario] = scenarios.as_slice() else {
            return Err(Error::new(format!("--trace takes one scenario, not {}", scenarios.len())));
        };
        files::keep_inputs(trace, scenario.inputs().iter().chain(&args.settings))?;
        keep_authored(trace)?;
    }
    let frames: usize = scenarios.iter().map(|scenario| timeline::frame_times(scenario).count()).sum();
    // Each frame is run, and then measured.
    let bar = progress::bar(2 * frames as u64, "running");
    let report = |scenario| report(scenario, camera, args, &bar);
    // All are collected first, so that the error told is always the first scenario's.
    let reports: Vec<Result<Report>> = match scenarios.as_slice() {
        [only] => vec![report(only)],
        all => all.par_iter().map(report).collect(),
    };
    drop(bar);
    print_reports(&reports.into_iter().collect::<Result<Vec<_>>>()?, &args.printing)
}

fn report(scenario: &Scenario, camera: CameraKind, args: &Args, bar: &ProgressBar) -> Result<Report> {
    let scene = Scene::load(scenario)?;
    doubts::of_level(scenario, &scene).for_each(|doubt| bar.suspend(|| warn(&doubt)));
    let trace = run_with_progress(scenario, &scene, camera, &|| bar.inc(1))?;
    if let Some(path) = &args.trace {
        trace.save(path)?;
    }
    Ok(Report::new(scenario, &measure_with_progress(scenario, &scene, &trace, &|| bar.inc(1))?))
}

/// With the trace's name forgotten, `camrig run --trace a.toml` would write over a scenario.
fn keep_authored(trace: &Path) -> Result<()> {
    let by_name = files::has_extension(trace, LEVEL_EXTENSIONS)
        || files::has_extension(trace, &[RECORDING_EXTENSION])
        || Syntax::of(trace) == Some(Syntax::Toml);
    let is_a_document = || Document::open(trace).and_then(|file| tree_of(&file)).is_ok() && Trace::load(trace).is_err();
    if trace.is_file() && (by_name || Syntax::of(trace) == Some(Syntax::Json) && is_a_document()) {
        return Err(Error::new("is not a trace, and would be overwritten: give --trace another name").in_file(trace));
    }
    Ok(())
}

/// Applies what the command line overrides.
fn adjust(scenario: &mut Scenario, settings: Option<&CameraTable>, args: &Args) -> Result<()> {
    let is_placed = args.turn.is_some() || args.offset.is_some();
    if settings.is_none() && args.setup.is_none() && args.set.is_empty() && args.hz.is_none() && !is_placed {
        return Ok(());
    }
    if args.hz.is_some() {
        (scenario.hz, scenario.frame_times) = (args.hz, None);
    }
    settings.map_or(Ok(()), |settings| scenario.adopt(settings))?;
    args.set.iter().try_for_each(|assignment| scenario.set(assignment))?;
    let placement = Placement { yaw_degrees: args.turn.unwrap_or(0.0), offset: args.offset.unwrap_or_default() };
    let changed = if is_placed { scenario.place(placement) } else { scenario.validate() };
    changed.map_err(|error| Error::new(format!("{}, as the options change it: {error}", scenario.name())))
}

/// The scenarios that files and folders hold, or the built-in walk if there are none of either.
pub fn load(paths: &[PathBuf]) -> Result<Vec<Scenario>> {
    if paths.is_empty() {
        return Ok(vec![house::scenario()]);
    }
    let mut scenarios = Vec::new();
    for path in paths {
        let files = if path.is_dir() { scenario_files(path)? } else { vec![path.clone()] };
        let mut loaded = Vec::new();
        for file in files {
            loaded.push((Scenario::load(&file), file));
        }
        // A setup may stand in a folder beside the scenarios that name it.
        let real = |path: &PathBuf| path.canonicalize().ok();
        let named: Vec<_> =
            loaded.iter().filter_map(|(scenario, _)| real(scenario.as_ref().ok()?.setup_path.as_ref()?)).collect();
        for (scenario, _) in loaded.into_iter().filter(|(_, file)| real(file).is_none_or(|file| !named.contains(&file)))
        {
            scenarios.push(scenario?);
        }
    }
    Ok(scenarios)
}

fn scenario_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        entries.map_err(|error| Error::new(format!("cannot list it: {error}")).in_file(folder))?;
    let is_hidden = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_cells = |file: &Path| files::has_extension(&file.with_extension(""), &["cells"]);
    files.retain(|file| Syntax::of(file).is_some() && !is_hidden(file) && !is_cells(file));
    files.sort();
    if files.is_empty() {
        return Err(Error::new("this folder holds no scenario, in a .toml or .json file").in_file(folder));
    }
    Ok(files)
}
