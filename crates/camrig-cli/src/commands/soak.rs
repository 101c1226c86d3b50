//! `camrig soak`

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;

use super::{JSON_VERSION, Verdict, print, print_json, warn_of_level};
use crate::document::Syntax;
use crate::error::{Error, Result};
use crate::files::Save;
use crate::level_options::LevelOptions;
use crate::progress;
use crate::scenario::{Level, Scenario};
use crate::scene::{LevelMesh, Scene};
use crate::soak::{Case, FRAMES_PER_CASE, Fault, Site, Tally, inspect, shrink};

/// Seeds between one line of progress and the next.
const BATCH: u64 = 2000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Levels to play in as well: glTF, GLB or OBJ files, or scenarios (or folders of them) that name one
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The cases to run, as FIRST..END or one seed. Each has 1,000 frames
    #[arg(long, default_value = "0..1000", value_parser = parse_seeds)]
    seeds: Range<u64>,
    /// Where to save the faults, each cut down to a small scenario
    #[arg(long, value_name = "DIR", default_value = "soak-faults")]
    out: PathBuf,
    /// How many faults of each kind to cut down and save. The seeds of the rest are still told
    #[arg(long, value_name = "COUNT", default_value_t = 5)]
    keep: usize,
    /// Watch this scenario, in place of random ones
    #[arg(long, value_name = "SCENARIO", conflicts_with_all = ["levels", "seeds"])]
    replay: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: LevelOptions,
}

fn parse_seeds(text: &str) -> std::result::Result<Range<u64>, String> {
    let number = |text: &str| text.trim().replace(['_', ','], "").parse::<u32>().map(u64::from).ok();
    let seeds = match text.split_once("..") {
        Some((first, end)) => number(first).zip(number(end)).map(|(first, end)| first..end),
        None => number(text).map(|seed| seed..seed + 1),
    };
    seeds.filter(|seeds| !seeds.is_empty()).ok_or_else(|| "expected a seed, or a rising range such as 0..1000".into())
}

#[derive(Default, Serialize)]
struct Summary {
    version: u32,
    #[serde(flatten)]
    tally: Tally,
    seconds: f64,
    faults: Vec<Found>,
}

#[derive(Serialize)]
struct Found {
    seed: Option<u64>,
    #[serde(flatten)]
    fault: Fault,
    /// The scenario that shows it at that frame, if one was saved.
    scenario: Option<String>,
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let started = Instant::now();
    let mut summary = match &args.replay {
        Some(path) => replay(path, args)?,
        None => soak(args)?,
    };
    (summary.version, summary.seconds) = (JSON_VERSION, started.elapsed().as_secs_f64());
    if args.json {
        print_json(&summary)?;
    } else {
        print(&describe(&summary))?;
    }
    Ok(Verdict::of(summary.faults.is_empty()))
}

fn describe(summary: &Summary) -> String {
    let Tally { frames, obstructed, pushed_out, near_plane_in, reported_unsafe, most_queries, .. } = summary.tally;
    let Tally { due_at_rest, due_on_screen, due_in_sight, due_unblinded, .. } = summary.tally;
    format!(
        "{frames} frames in {:.1} s: {obstructed} obstructed, {pushed_out} pushed out, {near_plane_in} with the near \
         plane in, {reported_unsafe} with no room\n\
         frames checked for rest: {due_at_rest}; framing: {due_on_screen}; sight: {due_in_sight}; cover: {due_unblinded}\n\
         most queries in a frame: {most_queries}\nfaults: {}\n",
        summary.seconds,
        summary.faults.len(),
    )
}

fn replay(path: &Path, args: &Args) -> Result<Summary> {
    let scenario = Scenario::load(path)?;
    let (tally, faults) = inspect(&Case { level: Scene::load(&scenario)?.level, scenario })?;
    let found: Vec<_> = faults.into_iter().map(|fault| Found { seed: None, fault, scenario: None }).collect();
    found.iter().try_for_each(|found| tell(found, args))?;
    Ok(Summary { tally, faults: found, ..Summary::default() })
}

fn soak(args: &Args) -> Result<Summary> {
    let (sites, seeds) = (sites(args)?, &args.seeds);
    let bar = progress::bar((seeds.end - seeds.start) * FRAMES_PER_CASE, "soaking");
    let mut summary = Summary::default();
    for first in seeds.clone().step_by(BATCH as usize) {
        let batch = first..seeds.end.min(first + BATCH);
        let run = |seed| {
            let outcome = inspect(&Case::generate(seed, &sites));
            bar.inc(FRAMES_PER_CASE);
            outcome.map_err(|error| Error::new(format!("seed {seed}: {error}")))
        };
        let outcomes: Vec<_> = batch.clone().into_par_iter().map(run).collect::<Result<_>>()?;
        outcomes.iter().for_each(|(tally, _)| summary.tally += *tally);
        let faults = batch
            .clone()
            .zip(outcomes)
            .flat_map(|(seed, (_, faults))| faults.into_iter().map(move |fault| (seed, fault)));
        for (seed, fault) in faults {
            let is_rare = summary.faults.iter().filter(|found| found.fault.kind == fault.kind).take(args.keep).count()
                < args.keep;
            let found = if is_rare {
                save(seed, fault, &sites, args)?
            } else {
                Found { seed: Some(seed), fault, scenario: None }
            };
            bar.suspend(|| tell(&found, args))?;
            summary.faults.push(found);
        }
        if !args.json {
            // A soak that is stopped can be taken up again from here.
            bar.suspend(|| print(&format!("seeds {}..{} done\n", seeds.start, batch.end)))?;
        }
    }
    Ok(summary)
}

fn save(seed: u64, fault: Fault, sites: &[Site], args: &Args) -> Result<Found> {
    let (case, fault) = shrink(Case::generate(seed, sites), fault);
    std::fs::create_dir_all(&args.out)
        .map_err(|error| Error::new(format!("cannot make it: {error}")).in_file(&args.out))?;
    // A case stops at a fault that is unsafe, but may have one of each other kind.
    let kind = serde_json::to_value(fault.kind).map_err(Error::new)?;
    let suffix = kind.as_str().filter(|_| !fault.kind.is_unsafe()).map(|kind| format!("-{kind}")).unwrap_or_default();
    let path = args.out.join(format!("seed-{seed}{suffix}.toml"));
    case.scenario.save(&path)?;
    Ok(Found { seed: Some(seed), fault, scenario: Some(path.display().to_string()) })
}

fn tell(found: &Found, args: &Args) -> Result<()> {
    let seed = found.seed.map(|seed| format!("seed {seed}, ")).unwrap_or_default();
    let replay = match (&found.scenario, found.seed) {
        (Some(path), _) => format!("; replay with `camrig soak --replay {path}`"),
        (None, Some(seed)) => format!("; replay with `--seeds {seed}`"),
        (None, None) => String::new(),
    };
    let Fault { kind, frame, t } = found.fault;
    if args.json { Ok(()) } else { print(&format!("{seed}frame {frame} (t = {t:.3}): {kind}{replay}\n")) }
}

/// Each level once, named by its whole path so that a saved case finds it from anywhere.
fn sites(args: &Args) -> Result<Vec<Site>> {
    let mut named = Vec::new();
    for path in &args.levels {
        if !path.is_dir() && Syntax::of(path).is_none() {
            named.push((path.clone(), args.options.applied_to(Level::default())));
            continue;
        }
        for scenario in super::run::load(std::slice::from_ref(path))? {
            let mesh = scenario.level.as_ref().and_then(|level| Some((level.mesh.as_ref()?, level)));
            let (mesh, level) = mesh.ok_or_else(|| scenario.blame(Error::new("names no `level` to play in")))?;
            named.push((scenario.resolve(mesh), args.options.roles_added_to(level.clone())));
        }
    }
    let mut sites: Vec<Site> = Vec::new();
    for (path, level) in named {
        let whole_path = std::fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let level = Level { mesh: Some(whole_path), cells: None, ..level };
        if sites.iter().all(|site| site.level != level) {
            let mesh = LevelMesh::load(&path, &level, None)?;
            warn_of_level(&path, &mesh.warnings);
            if mesh.triangles().is_empty() {
                return Err(Error::new("no part of it stops the camera").in_file(&path));
            }
            sites.push(Site { level, mesh: mesh.into() });
        }
    }
    Ok(sites)
}
