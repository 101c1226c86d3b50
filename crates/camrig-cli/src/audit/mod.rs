//! Finds where a level is bad for the camera. `docs/audit.md` is the manual.
//!
//! The level is surveyed for floor, the camera is tried all over it, and the sightings are merged into findings.

mod baseline;
mod findings;
mod floor;
mod options;
mod page;
mod places;
mod replay;
mod report;
mod sanity;
mod search;
mod storeys;
mod survey;
mod trial;
mod walks;

use std::io::Write;

use glam::Vec3;
use rayon::prelude::*;

use self::baseline::Baseline;
use self::findings::Finding;
pub use self::options::Args;
use self::replay::Replays;
use self::report::{Entry, NotSampled, Report, Sampled, tenths};
use self::survey::Survey;
use self::trial::{Player, thousandths};
use crate::commands::{Verdict, print};
use crate::error::{Error, Result};
use crate::{files, progress};

type Triangle = [Vec3; 3];

pub fn execute(args: &Args) -> Result<Verdict> {
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, |count| count.get().into())).build();
    let report =
        threads.map_err(|error| Error::new(format!("cannot start threads: {error}")))?.install(|| audit(args))?;
    print(&match args.json {
        true => json(&report)?,
        false => format!("{report}. See {}\n", args.out.join("report.html").display()),
    })?;
    Ok(Verdict::of(report.findings.is_empty()))
}

fn audit(args: &Args) -> Result<Report> {
    let game = args.game()?;
    let player = Player::new(&game)?;
    let mut baseline = args.baseline()?;
    let [page_path, json_path] = ["report.html", "report.json"].map(|name| args.out.join(name));
    [&page_path, &json_path].into_iter().try_for_each(|path| files::keep_inputs(path, args.inputs()))?;

    let scene = args.scene(&game)?;
    let triangles: Vec<Triangle> = scene.static_triangles().iter().map(|corners| corners.map(Vec3::from)).collect();
    let (survey, warnings) =
        survey(args, &triangles, sanity::warnings(&triangles, &args.character(), args.other_up(&game)))?;
    // Before the long part, so that a folder that cannot be made costs no wait.
    let replays = Replays::new(&args.out, &game, &scene, &player)?;

    let found = search::search(&scene, &survey, &player, args.speed)?;
    let mut findings = findings::merge(found.sightings);
    if args.accept {
        baseline.accept(&findings);
    }
    findings.sort_by_key(|finding| baseline.entry_for(finding).is_some());

    let bar = progress::bar(findings.len() as u64, "drawing");
    let exhibits = findings.par_iter().enumerate().map(|(index, finding)| replays.save(index + 1, &finding.worst));
    let exhibits = exhibits.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?;
    drop(bar);

    let mut entries: Vec<Entry> =
        (1..).zip(&findings).map(|(number, each)| entry(number, each, &survey, &baseline)).collect();
    let written: Vec<String> = entries.iter().map(|entry| entry.scenario.clone()).collect();
    let accepted = entries.split_off(findings.partition_point(|finding| baseline.entry_for(finding).is_none()));
    let report = Report {
        version: report::VERSION,
        level: args.level_name(),
        triangles: triangles.len(),
        character: survey.character,
        warnings,
        sampled: Sampled {
            area: tenths(survey.reach.area()),
            storeys: survey.storeys.count(),
            spacing: thousandths(survey.spacing().into()) as f32,
            places: survey.places.all.len(),
            walks: found.walks,
            walk_speed: args.speed,
            frames: found.frames,
        },
        not_sampled: NotSampled::new(&survey.reach),
        findings: entries,
        accepted,
        stale: baseline.stale(&findings),
    };
    let (page, json) = (page::page(&report, &exhibits, &survey, &triangles, &found.kept), json(&report)?);
    files::write_whole(&page_path, |out| out.write_all(page.as_bytes()))?;
    files::write_whole(&json_path, |out| out.write_all(json.as_bytes()))?;
    replays.tidy(&written);
    if let Some(path) = args.baseline.as_ref().filter(|_| args.accept) {
        baseline.save(path)?;
    }
    Ok(report)
}

/// Tells each warning as soon as it is known, since it may explain an error or save a long wait.
fn survey(args: &Args, triangles: &[Triangle], mut warnings: Vec<String>) -> Result<(Survey, Vec<String>)> {
    // With standard error closed, the report still has them.
    let tell = |warning: &String| drop(writeln!(std::io::stderr(), "warning: {warning}"));
    warnings.iter().for_each(tell);
    let survey = Survey::new(triangles, args.character(), &args.start, args.spacing);
    let survey =
        survey.map_err(|error| error.in_file(args.level.clone().unwrap_or_else(|| args.level_name().into())))?;
    if survey.floor.is_coarse {
        let column = survey.floor.column;
        warnings.push(format!(
            "the level is so large that its floor was mapped in {column:.2} m steps, which can miss doors and closets"
        ));
        warnings.last().map(tell);
    }
    Ok((survey, warnings))
}

fn entry(number: usize, finding: &Finding, survey: &Survey, baseline: &Baseline) -> Entry {
    let worst = &finding.worst;
    Entry {
        number,
        kind: worst.kind,
        position: finding.position(),
        storey: survey.storeys.at(worst.feet.y) + 1,
        summary: worst.summary.clone(),
        sightings: finding.feet.len(),
        t: thousandths(worst.t),
        scenario: replay::file_name(number, worst.kind),
        note: baseline.entry_for(finding).and_then(|entry| entry.note.clone()),
    }
}

fn json(report: &Report) -> Result<String> {
    serde_json::to_string_pretty(report).map(|text| text + "\n").map_err(Error::new)
}
