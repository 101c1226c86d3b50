//! The `camrig` command.

use std::io::Write;
use std::process::ExitCode;

use camrig_cli::commands::{self, Verdict};
use clap::{Parser, Subcommand};

/// Runs and checks third-person game cameras
#[derive(Parser)]
#[command(
    name = "camrig",
    version,
    after_help = "Exit codes: 0 all held, 1 a check failed, traces differ or faults were found, 2 bad input."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the camera through scenarios, print its metrics, and check what they expect
    Run(commands::run::Args),
    /// Measure and check a trace from any camera, in any engine
    Check(commands::check::Args),
    /// Find the first frame and field at which two traces part
    Diff(commands::diff::Args),
    /// Show what a level file holds
    Info(commands::info::Args),
    /// Draw what the camera sees, as a PNG or a GIF, with no GPU
    Render(commands::render::Args),
    /// Find where a level is bad for the camera, and write a report
    Audit(camrig_cli::audit::Args),
    /// Make a cells file from named meshes, or check one against its level
    Cells(commands::cells::Args),
    /// Run random scenarios against exact tests, and save each fault
    Soak(commands::soak::Args),
    /// Print a JSON Schema for setups and settings, for completion in an editor
    Schema,
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(args) => commands::run::execute(&args),
        Command::Check(args) => commands::check::execute(&args),
        Command::Diff(args) => commands::diff::execute(&args),
        Command::Info(args) => commands::info::execute(&args),
        Command::Render(args) => commands::render::execute(&args),
        Command::Audit(args) => camrig_cli::audit::execute(&args),
        Command::Cells(args) => commands::cells::execute(&args),
        Command::Soak(args) => commands::soak::execute(&args),
        Command::Schema => commands::print(include_str!("../setup.schema.json")).map(|()| Verdict::Held),
    };
    match outcome {
        Ok(Verdict::Held) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            // With standard error closed there is nobody left to tell.
            let _ = writeln!(std::io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
    }
}
