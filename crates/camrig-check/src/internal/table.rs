//! Reports, laid out for a terminal.

use std::collections::BTreeSet;

use crate::internal::metrics::{Check, Measure, Metric, Report, Totals};

/// What is shown of one scenario, unless all is asked for.
const ROWS: [Metric; 14] = [
    Metric::ClippedFrames,
    Metric::HiddenFrames,
    Metric::LongestHidden,
    Metric::OffscreenFrames,
    Metric::OffCentreMax,
    Metric::CoverMax,
    Metric::Cuts,
    Metric::Pops,
    Metric::Flickers,
    Metric::Jolt,
    Metric::Unrest,
    Metric::BoomMin,
    Metric::BoomMean,
    Metric::CloseShare,
];

/// What is shown of each of several.
const COLUMNS: [(&str, Metric); 11] = [
    ("clipped", Metric::ClippedFrames),
    ("hidden", Metric::HiddenFrames),
    ("longest", Metric::LongestHidden),
    ("offscreen", Metric::OffscreenFrames),
    ("cuts", Metric::Cuts),
    ("pops", Metric::Pops),
    ("flickers", Metric::Flickers),
    ("jolt", Metric::Jolt),
    ("unrest", Metric::Unrest),
    ("boom mean", Metric::BoomMean),
    ("close", Metric::CloseShare),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Pads cells into columns. A column past the end of `align` is set right.
pub fn columns(rows: &[Vec<String>], align: &[Align]) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let pad = |(column, cell): (usize, &String)| match (align.get(column), widths[column]) {
        (Some(Align::Left), width) => format!("{cell:<width$}"),
        (_, width) => format!("{cell:>width$}"),
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

/// The chief metrics, and the checks.
pub fn describe(reports: &[Report]) -> String {
    match reports {
        [report] => one(report, &ROWS),
        _ => several(reports, ""),
    }
}

/// The same with every metric: for several scenarios, in total.
pub fn describe_in_full(reports: &[Report]) -> String {
    let totals = Totals::new(reports);
    match reports {
        [report] => one(report, Metric::ALL),
        _ => several(reports, &(list(Metric::ALL, |metric| totals.value(metric)) + "\n")),
    }
}

fn list(metrics: &[Metric], value: impl Fn(Metric) -> f64) -> String {
    let row = |&metric: &Metric| {
        vec![format!("  {}", metric.name()), figure(metric, value(metric)), metric.unit().to_owned()]
    };
    columns(&metrics.iter().map(row).collect::<Vec<_>>(), &[Align::Left, Align::Right, Align::Left])
}

fn one(report: &Report, shown: &[Metric]) -> String {
    let metrics = list(shown, |metric| report.value(metric));
    let checks: String = report.checks.iter().map(|check| format!("  {:<4}  {check}\n", mark(check.holds))).collect();
    let (held, all) = (report.checks.len() - report.failures().count(), report.checks.len());
    format!("{}: {} frames\n\n{metrics}\n{checks}\n{held} of {all} checks hold\n", report.name, report.frames)
}

fn several(reports: &[Report], details: &str) -> String {
    let names: BTreeSet<&str> = reports.iter().map(|report| report.name.as_str()).collect();
    let name = |report: &Report| match &report.path {
        Some(path) if names.len() < reports.len() => path.with_extension("").display().to_string(),
        _ => report.name.clone(),
    };
    let row = |mark: &str, name: String, frames: usize, value: &dyn Fn(Metric) -> f64| {
        let figures = COLUMNS.map(|(_, metric)| figure(metric, value(metric)));
        [mark.to_owned(), name, frames.to_string()].into_iter().chain(figures).collect()
    };
    let headings = ["", "scenario", "frames"].into_iter().chain(COLUMNS.map(|(heading, _)| heading));
    let mut rows: Vec<Vec<String>> = vec![headings.map(str::to_owned).collect()];
    let mut failures = String::new();
    for report in reports {
        rows.push(row(mark(report.holds()), name(report), report.frames, &|metric| report.value(metric)));
        failures.extend(report.failures().map(|check| format!("{}: {check}\n", name(report))));
    }
    let totals = Totals::new(reports);
    rows.push(row("", "total".to_owned(), totals.frames, &|metric| totals.value(metric)));
    let held = reports.iter().filter(|report| report.holds()).count();
    format!("{}\n{details}{failures}{held} of {} scenarios hold\n", columns(&rows, &[Align::Left; 2]), reports.len())
}

fn mark(holds: bool) -> &'static str {
    if holds { "ok" } else { "FAIL" }
}

fn figure(metric: Metric, value: f64) -> String {
    if metric.is_count() { format!("{value:.0}") } else { format!("{value:.3}") }
}

impl std::fmt::Display for Check {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (expect, metric) = (&self.expect, self.expect.metric);
        // A near miss needs all its digits, or it would seem to meet its bound.
        let near_miss = [expect.min, expect.max].iter().flatten().any(|bound| (bound - self.value).abs() < 1e-3);
        let value = if near_miss && !self.holds { self.value.to_string() } else { figure(metric, self.value) };
        write!(f, "{} is {value}", metric.name())?;
        match (expect.from, expect.to) {
            (Some(from), Some(to)) => write!(f, " from {from} to {to} s")?,
            (Some(from), None) => write!(f, " from {from} s")?,
            (None, Some(to)) => write!(f, " up to {to} s")?,
            (None, None) => {}
        }
        match (expect.min, expect.max) {
            (Some(min), Some(max)) if min == max => write!(f, ", wanted {min}")?,
            (Some(min), Some(max)) => write!(f, ", wanted {min} to {max}")?,
            (Some(min), None) => write!(f, ", wanted at least {min}")?,
            (None, Some(max)) => write!(f, ", wanted at most {max}")?,
            (None, None) => {}
        }
        if !self.holds && !self.times.is_empty() {
            let times: Vec<String> = self.times.iter().map(|t| format!("{t:.3}")).collect();
            let more = if metric.is_count() && self.value > times.len() as f64 { ", ..." } else { "" };
            write!(f, " (at t = {}{more})", times.join(", "))?;
        }
        Ok(())
    }
}
