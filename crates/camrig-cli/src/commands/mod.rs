//! The subcommands. Each has its `Args`, and an `execute` that prints and gives a [`Verdict`].

pub mod cells;
pub mod check;
pub mod diff;
mod doubts;
pub mod info;
pub mod render;
pub mod run;
pub mod soak;

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::metrics::{Report, Totals};
use crate::table;

/// The version of what `--json` prints.
pub const JSON_VERSION: u32 = 1;

/// How a command ended, when its input was good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Exit code 0.
    Held,
    /// Exit code 1.
    Failed,
}

impl Verdict {
    pub fn of(held: bool) -> Self {
        if held { Self::Held } else { Self::Failed }
    }
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::new(format!("cannot print: {error}"))),
        _ => Ok(()),
    }
}

/// Tells of input that can be used, but may not mean what its author thinks.
fn warn(doubt: &Error) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "warning: {doubt}");
}

fn warn_of_level(level: &Path, warnings: &[String]) {
    warnings.iter().for_each(|warning| warn(&Error::new(warning).in_file(level)));
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(value).map_err(Error::new)? + "\n"))
}

/// How `run` and `check` print.
#[derive(Debug, clap::Args)]
pub struct Printing {
    /// Print every metric, not only the chief ones
    #[arg(long)]
    all: bool,
    /// Print JSON, with every metric
    #[arg(long)]
    json: bool,
}

fn print_reports(scenarios: &[Report], printing: &Printing) -> Result<Verdict> {
    #[derive(Serialize)]
    struct Summary<'a> {
        version: u32,
        holds: bool,
        #[serde(flatten)]
        totals: Totals,
        scenarios: &'a [Report],
    }

    let holds = scenarios.iter().all(Report::holds);
    if printing.json {
        print_json(&Summary { version: JSON_VERSION, holds, totals: Totals::new(scenarios), scenarios })?;
    } else if printing.all {
        print(&table::describe_in_full(scenarios))?;
    } else {
        print(&table::describe(scenarios))?;
    }
    Ok(Verdict::of(holds))
}
