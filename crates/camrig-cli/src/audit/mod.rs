//! Finds where a level is bad for the camera. `docs/audit.md` is the manual.
//!
//! The level is surveyed for floor, the camera is tried all over it, and the sightings are merged into findings.

mod baseline;
mod findings;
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

use rayon::prelude::*;

use self::baseline::Baseline;
use self::findings::Finding;
pub use self::options::Args;
use self::replay::Replays;
use self::report::{Entry, NotSampled, Report, Sampled};
use self::survey::Survey;
use self::trial::Player;
use crate::commands::{Verdict, print};
use crate::error::{Error, Result};
use crate::floor::{Site, Solids, Starts};
use crate::oracle::Oracle;
use crate::scene::Scene;
use crate::stage::Stage;
use crate::words::{tenths, thousandths};
use crate::{files, progress};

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
    let players = Player::all(&game, &args.flag)?;
    let mut baseline = args.baseline()?;
    let [page_path, json_path] = ["report.html", "report.json"].map(|name| args.out.join(name));
    [&page_path, &json_path].into_iter().try_for_each(|path| files::keep_inputs(path, args.inputs()))?;

    let scene = args.scene(&game)?;
    let solids = Solids::of(&scene);
    let triangles = &solids.walked;
    let site = Site {
        solids: &solids,
        character: args.character(),
        camera_reach: players.iter().map(Player::reach).fold(0.0, f32::max),
        starts: &args.start,
        bounds: args.bounds(),
    };
    let mut warnings = Warnings::default();
    warnings.tell(game.setup_warnings().iter().map(Error::to_string));
    warnings.tell(scene.level.warnings.iter().cloned());
    warnings.tell(sanity::warnings(triangles, &site.character, args.other_up(&game)));
    let oracle = Oracle::new(&scene);
    let mut survey = survey(args, &site, &oracle, &mut warnings)?;
    assign_cameras(&mut survey, &players, &scene)?;
    let not_sampled = NotSampled::new(&survey.reach);
    warnings.tell(not_sampled.warning(survey.reach.area()).filter(|_| args.starts() == Starts::AddToMain));
    // Before the long part, so that a folder that cannot be made costs no wait.
    let replays = Replays::new(&args.out, &game, &scene, &players)?;

    let found = search::search(&scene, &oracle, &survey, &players, args.speed)?;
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
        (1..).zip(&findings).map(|(number, each)| entry(number, each, &survey, &players, &baseline)).collect();
    let written: Vec<String> = entries.iter().map(|entry| entry.scenario.clone()).collect();
    let accepted = entries.split_off(findings.partition_point(|finding| baseline.entry_for(finding).is_none()));
    let report = Report {
        version: report::VERSION,
        level: args.level_name(),
        triangles: triangles.len(),
        character: survey.character,
        warnings: warnings.0,
        sampled: Sampled {
            area: tenths(survey.reach.area()),
            storeys: survey.storeys.count(),
            spacing: thousandths(survey.spacing().into()) as f32,
            places: survey.places.all.len(),
            walks: found.walks,
            walk_speed: args.speed,
            frames: found.frames,
        },
        not_sampled,
        findings: entries,
        accepted,
        stale: baseline.stale(&findings),
    };
    let (page, json) = (page::page(&report, &exhibits, &survey, triangles, &found.kept), json(&report)?);
    files::write_whole(&page_path, |out| out.write_all(page.as_bytes()))?;
    files::write_whole(&json_path, |out| out.write_all(json.as_bytes()))?;
    replays.tidy(&written);
    if let Some(path) = args.baseline.as_ref().filter(|_| args.accept) {
        baseline.save(path)?;
    }
    Ok(report)
}

/// Each is told as soon as it is known, since it may explain an error or save a long wait.
#[derive(Default)]
struct Warnings(Vec<String>);

impl Warnings {
    fn tell(&mut self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            // With standard error closed, the report still has it.
            let _ = writeln!(std::io::stderr(), "warning: {warning}");
            self.0.push(warning);
        }
    }
}

fn survey(args: &Args, site: &Site<'_>, oracle: &Oracle, warnings: &mut Warnings) -> Result<Survey> {
    let survey = Survey::new(site, oracle, args.starts(), args.spacing);
    let survey =
        survey.map_err(|error| error.in_file(args.level.clone().unwrap_or_else(|| args.level_name().into())))?;
    let left_out = survey.floor.left_out;
    warnings.tell((left_out > 0.0).then(|| {
        format!(
            "the level is too large to map at once, so {left_out:.0} m² was left out: audit it in parts, with --bounds"
        )
    }));
    Ok(survey)
}

fn assign_cameras(survey: &mut Survey, players: &[Player], scene: &Scene) -> Result<()> {
    let stage = Stage::new(scene);
    survey.places.all.par_iter_mut().try_for_each(|place| {
        let player = Player::live_at(players, place.feet, stage.world())?;
        place.camera = player.index;
        // A placed camera may be far off, and so lose the subject behind anything.
        place.is_open &= !player.is_placed();
        Ok(())
    })
}

fn entry(number: usize, finding: &Finding, survey: &Survey, players: &[Player], baseline: &Baseline) -> Entry {
    let worst = &finding.worst;
    Entry {
        number,
        kind: worst.kind,
        position: finding.position(),
        storey: survey.place_at(worst.feet).map_or(0, |place| survey.storeys.of(place)) + 1,
        summary: worst.summary.clone(),
        part: worst.part.clone(),
        camera: players[worst.camera].name.clone(),
        gap: finding.gap(),
        sightings: finding.feet.len(),
        t: thousandths(worst.t),
        scenario: replay::file_name(number, worst.kind),
        note: baseline.entry_for(finding).and_then(|entry| entry.note.clone()),
    }
}

fn json(report: &Report) -> Result<String> {
    serde_json::to_string_pretty(report).map(|text| text + "\n").map_err(Error::new)
}
