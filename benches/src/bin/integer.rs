//! Times a step of the integer camera, beside the float rig's update on the same route at the same 30 Hz.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::ExitCode;

use camrig_benches::{Stopwatch, geometric_mean};
use camrig_cli::commands::print;
use camrig_cli::commands::run::load;
use camrig_cli::error::Result;
use camrig_cli::integer::{Level, STEPS_PER_SECOND, Script};
use camrig_cli::run::RigCamera;
use camrig_cli::scenario::Scenario;
use camrig_cli::scene::Scene;
use camrig_cli::stage::Stage;
use camrig_cli::timeline::Timeline;
use camrig_fixed::{Hit, Line, Room, World};
use clap::Parser;

/// Times a step of the integer camera beside an update of the float rig
#[derive(Parser)]
struct Args {
    /// Files or folders. With none, the built-in walk
    scenarios: Vec<PathBuf>,
    /// How often each camera runs. The best time for each step is kept
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

fn main() -> ExitCode {
    let Err(error) = report(&Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::from(2)
}

fn report(args: &Args) -> Result<()> {
    let scenarios = load(&args.scenarios)?;
    print("scenario          step µs   99% µs   line tests   most   float update µs\n")?;
    let mut ratios = Vec::new();
    for scenario in scenarios {
        let scenario = Scenario { hz: Some(STEPS_PER_SECOND), frame_times: None, ..scenario };
        let Figures { step, update, line_tests } = measure(&scenario, args.rounds)?;
        print(&format!(
            "{:16} {:8.2} {:8.2} {:12.1} {:6} {:17.2}\n",
            scenario.name(),
            step.mean_micros(),
            step.percentile_micros(99),
            line_tests.iter().sum::<usize>() as f64 / line_tests.len() as f64,
            line_tests.iter().max().unwrap_or(&0),
            update.mean_micros(),
        ))?;
        ratios.push(step.mean_micros() / update.mean_micros());
    }
    print(&format!("integer step / float update: {:.2}\n", geometric_mean(ratios)))
}

struct Figures {
    step: Stopwatch,
    update: Stopwatch,
    /// For each step.
    line_tests: Vec<usize>,
}

struct Counted<'a>(&'a [Room<'a>], Cell<usize>);

impl World for Counted<'_> {
    fn line_test(&self, line: &Line) -> Option<Hit> {
        self.1.update(|count| count + 1);
        self.0.line_test(line)
    }
}

fn measure(scenario: &Scenario, rounds: u32) -> Result<Figures> {
    let (scene, script) = (Scene::load(scenario)?, Script::new(scenario)?);
    let orders: Vec<_> = script.orders().collect();
    let cues: Vec<_> = Timeline::new(scenario).cues().collect();
    // The rig cannot read the integer camera's settings, so it has its own defaults.
    let for_the_rig = Scenario { camera: Default::default(), ..scenario.clone() };

    Level::new(&scene)?.with_rooms(|rooms| {
        // This pass also meets any error, so the timed ones need not look.
        let (mut camera, mut line_tests) = (script.camera()?, Vec::new());
        for order in &orders {
            line_tests.push(rooms.at(order.t, |world| {
                let counted = Counted(world, Cell::new(0));
                order.give(&mut camera, &counted).map(|_| counted.1.get())
            })?);
        }
        let (mut step, mut update) = (Stopwatch::with_laps_of(1), Stopwatch::with_laps_of(1));
        for _ in 0..rounds {
            let (mut camera, mut rig, mut stage) =
                (script.camera()?, RigCamera::new(&for_the_rig)?, Stage::new(&scene));
            step.round(&orders, |order| rooms.at(order.t, |world| order.give(&mut camera, world)));
            update.round(&cues, |cue| {
                stage.advance(cue.t);
                rig.step(cue, stage.world())
            });
        }
        Ok(Figures { step, update, line_tests })
    })
}
