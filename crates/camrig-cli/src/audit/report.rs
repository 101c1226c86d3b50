//! The audit's result: `report.json`, and the lines printed.

use std::fmt::{self, Write};

use serde::Serialize;

use super::baseline::Accepted;
use super::findings::Kind;
use super::floor::{Character, Reach};

pub(super) const VERSION: u32 = 1;
/// Smaller islands, in square metres, are the tops of furniture and walls.
const NOTABLE_ISLAND: f32 = 4.0;
const MOST_ISLANDS: usize = 8;

#[derive(Serialize)]
pub(super) struct Report {
    pub version: u32,
    pub level: String,
    pub triangles: usize,
    pub character: Character,
    pub warnings: Vec<String>,
    pub sampled: Sampled,
    pub not_sampled: NotSampled,
    /// Worst first. Any of them makes the exit code 1.
    pub findings: Vec<Entry>,
    /// Findings that the baseline accepts.
    pub accepted: Vec<Entry>,
    /// The baseline's entries that matched nothing.
    pub stale: Vec<Accepted>,
}

#[derive(Serialize)]
pub(super) struct Entry {
    pub number: usize,
    pub kind: Kind,
    pub position: [f32; 3],
    /// From 1, the lowest.
    pub storey: usize,
    pub summary: String,
    pub sightings: usize,
    /// The moment of the scenario that the picture shows.
    pub t: f64,
    /// Relative to the report.
    pub scenario: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Sampled {
    pub area: f32,
    pub storeys: usize,
    pub spacing: f32,
    pub places: usize,
    pub walks: usize,
    pub walk_speed: f32,
    pub frames: usize,
}

/// Floor that a character fits on, but cannot walk to.
#[derive(Serialize)]
pub(super) struct NotSampled {
    pub area: f32,
    pub islands: usize,
    pub largest: Vec<Unreached>,
}

#[derive(Serialize)]
pub(super) struct Unreached {
    pub area: f32,
    pub position: [f32; 3],
    pub roof: bool,
}

impl NotSampled {
    pub fn new(reach: &Reach) -> Self {
        let mut left: Vec<_> =
            reach.islands.iter().filter(|island| !island.is_reached && !island.is_underside).collect();
        left.sort_by(|a, b| b.area.total_cmp(&a.area));
        let largest = left
            .iter()
            .take(MOST_ISLANDS)
            .filter(|island| island.area >= NOTABLE_ISLAND)
            .map(|island| Unreached { area: tenths(island.area), position: island.point.into(), roof: island.is_roof });
        let area = tenths(left.iter().fold(0.0, |sum, island| sum + island.area));
        Self { area, islands: left.len(), largest: largest.collect() }
    }
}

pub(super) fn tenths(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

/// A position as `--start` takes it.
pub(super) fn coordinates([x, y, z]: [f32; 3]) -> String {
    format!("{},{},{}", tenths(x) + 0.0, tenths(y) + 0.0, tenths(z) + 0.0)
}

/// "1 place", "2 places".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Sampled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (storeys, places) = (counted(self.storeys, "storey"), counted(self.places, "place"));
        write!(f, "{:.0} m² of floor on {storeys}: {places}, {}", self.area, counted(self.walks, "walk"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Sampled {}.", self.sampled)?;
        if let Some(largest) = self.not_sampled.largest.first() {
            let (area, start) = (self.not_sampled.area, coordinates(largest.position));
            writeln!(f, "Not reached on foot: {area:.0} m². The largest part is at {start}; see --start.")?;
        }
        f.write_char('\n')?;
        for Entry { number, kind, position, summary, .. } in &self.findings {
            writeln!(f, "{number:>3}  {:<8} {:<18} {summary}", kind.name(), coordinates(*position))?;
        }
        for entry in &self.stale {
            writeln!(f, "The baseline's {} at {} is no longer found.", entry.kind.name(), coordinates(entry.position))?;
        }
        if !(self.findings.is_empty() && self.stale.is_empty()) {
            f.write_char('\n')?;
        }
        f.write_str(&self.verdict())
    }
}

impl Report {
    pub fn verdict(&self) -> String {
        match (self.findings.len(), self.accepted.len()) {
            (0, 0) => "No findings".into(),
            (new, 0) => counted(new, "finding"),
            (new, accepted) => format!("{}, and {accepted} accepted", counted(new, "new finding")),
        }
    }
}
