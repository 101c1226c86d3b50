//! `camrig diff`

use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use super::{JSON_VERSION, Verdict, print, print_json};
use crate::diff::{Comparison, Parting, compare};
use crate::error::Result;
use crate::progress::load_trace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A trace: JSON Lines, one line a frame
    first: PathBuf,
    /// The trace to hold against it
    second: PathBuf,
    /// How far two numbers may differ. The integer camera's steps never may [default: 0.0001; 0 for integer traces]
    #[arg(long, value_parser = tolerance, allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn tolerance(text: &str) -> std::result::Result<f64, &'static str> {
    let value = text.parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.ok_or("it must be a number from 0 up, such as 0.001")
}

pub fn execute(args: &Args) -> Result<Verdict> {
    #[derive(Serialize)]
    struct Summary<'a> {
        version: u32,
        same: bool,
        #[serde(flatten)]
        comparison: &'a Comparison,
    }

    let comparison = compare([&load_trace(&args.first)?, &load_trace(&args.second)?], args.tolerance);
    let same = comparison.parting.is_none();
    if args.json {
        print_json(&Summary { version: JSON_VERSION, same, comparison: &comparison })?;
    } else {
        print(&describe(&comparison, args))?;
    }
    Ok(Verdict::of(same))
}

fn describe(comparison: &Comparison, args: &Args) -> String {
    let Comparison { frames: [frames, _], tolerance, .. } = *comparison;
    let mut text = match &comparison.parting {
        Some(parting) => describe_parting(parting, args),
        None if tolerance == 0.0 => format!("The traces agree exactly on all {frames} frames.\n"),
        None => format!("The traces agree on all {frames} frames, to within {tolerance}.\n"),
    };
    if !comparison.not_compared.is_empty() {
        text += &format!("Not compared, as only one trace has them: {}.\n", comparison.not_compared.join(", "));
    }
    text
}

fn describe_parting(parting: &Parting, args: &Args) -> String {
    let Parting { frame, t, field, .. } = parting;
    let stage = parting.step.zip(parting.stage).map(|(step, stage)| format!(": step {step}, stage {stage}"));
    let mut text =
        format!("The traces part at frame {frame} (t = {t:.4} s), in `{field}`{}.\n", stage.unwrap_or_default());
    let names = [&args.first, &args.second].map(|path| path.display().to_string());
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for (name, value) in names.iter().zip(&parting.values) {
        text += &format!("  {name:width$}  {}\n", show(value));
    }
    text
}

fn show(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::Array(parts) => format!("[{}]", parts.iter().map(show).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}
