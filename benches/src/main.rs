//! Times camrig beside parry3d's ball cast and dolly, on the same frames.

mod large;
mod others;
mod routes;
mod tape;

use std::path::PathBuf;
use std::process::ExitCode;

use camrig_cli::commands::print;
use camrig_cli::commands::run::load;
use camrig_cli::error::Result;
use clap::Parser;

use camrig_benches::route::Route;

/// Times camrig's update beside one parry3d ball cast a frame, and on a level of a million triangles
#[derive(Parser)]
struct Args {
    /// Files, or folders of them. With none, the built-in walk
    scenarios: Vec<PathBuf>,
    /// How often each contestant runs. The best time for each stretch of frames is kept
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Leave out the million triangles
    #[arg(long)]
    skip_large: bool,
    /// Leave out the other presets, and the setup with zones
    #[arg(long)]
    skip_others: bool,
    /// Only load this level, and print the time and the memory that it took
    #[arg(long, value_name = "LEVEL", exclusive = true)]
    load: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args) -> Result<()> {
    if let Some(level) = &args.load {
        return print(&large::load_alone(level)?);
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: these times mean little without --release");
    }
    let scenarios = load(&args.scenarios)?;
    let figures = scenarios.iter().map(|scenario| routes::measure(&Route::new(scenario)?, args.rounds));
    let figures = figures.collect::<Result<Vec<_>>>()?;
    if !args.skip_large {
        print(&(large::describe(args.rounds)? + "\n"))?;
    }
    if !args.skip_others {
        print(&(others::describe(&scenarios, args.rounds.div_ceil(3))? + "\n"))?;
    }
    print(&routes::describe(&figures))
}
