//! The audit's result: `report.json`, and the lines printed.

use std::fmt::{self, Write};

use serde::Serialize;

use super::baseline::Accepted;
use super::findings::Kind;
use crate::floor::Character;
use crate::floor::Reach;
use crate::words::{coordinates, counted, tenths};

pub(super) const VERSION: u32 = 1;
/// Smaller islands, in square metres, are the tops of furniture and walls.
const NOTABLE_ISLAND: f32 = 4.0;
const MOST_ISLANDS: usize = 8;
/// To leave out this share of the floor is worth a warning.
const MUCH_LEFT_OUT: f32 = 0.25;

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
    /// The name of the level's part that causes it, if that has one.
    pub part: Option<String>,
    /// The live camera, in a setup.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<String>,
    /// The middle of a leak's gap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<[f32; 3]>,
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
    /// Ground that can be walked to, but is far from any wall.
    pub open_ground: f32,
    /// Of the islands that are neither small, nor roofs, nor a backdrop.
    #[serde(skip)]
    playable_area: f32,
}

#[derive(Serialize)]
pub(super) struct Unreached {
    pub area: f32,
    pub position: [f32; 3],
    pub roof: bool,
    pub backdrop: bool,
}

impl NotSampled {
    pub fn new(reach: &Reach) -> Self {
        let mut left: Vec<_> =
            reach.islands.iter().filter(|island| !island.is_reached && !island.is_underside).collect();
        left.retain(|island| island.area > 0.0);
        left.sort_by(|a, b| b.area.total_cmp(&a.area));
        let notable = left.iter().filter(|island| island.area >= NOTABLE_ISLAND).map(|island| Unreached {
            area: tenths(island.area),
            position: island.point.into(),
            roof: island.is_roof,
            backdrop: island.is_backdrop,
        });
        // A town's roofs must not crowd out its cellar.
        let (mut largest, scenery): (Vec<_>, Vec<_>) = notable.partition(Unreached::may_be_played_on);
        let playable_area = largest.iter().fold(0.0, |sum, island| sum + island.area);
        largest.extend(scenery);
        largest.truncate(MOST_ISLANDS);
        largest.sort_by(|a, b| b.area.total_cmp(&a.area));
        let area = tenths(left.iter().fold(0.0, |sum, island| sum + island.area));
        Self { area, islands: left.len(), largest, open_ground: reach.open_ground.round(), playable_area }
    }

    /// For an audit that sampled `area`, if that leaves out much floor that the player may be on.
    pub fn warning(&self, area: f32) -> Option<String> {
        let share = self.playable_area / (self.playable_area + area);
        (share >= MUCH_LEFT_OUT).then(|| {
            let (percent, starts) = (share * 100.0, self.starts(MOST_ISLANDS));
            format!("{percent:.0}% of the floor was not reached on foot, and so not audited: add it with {starts}")
        })
    }

    /// The options that add the largest floors.
    fn starts(&self, most: usize) -> String {
        let floors = || self.largest.iter().filter(|island| island.may_be_played_on());
        let least = floors().next().map_or(0.0, |largest| largest.area / 4.0);
        let large = floors().filter(|island| island.area >= least).take(most);
        large.map(|island| format!("--start={}", coordinates(island.position))).collect::<Vec<_>>().join(" ")
    }
}

impl Unreached {
    fn may_be_played_on(&self) -> bool {
        !self.roof && !self.backdrop
    }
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
        let left = &self.not_sampled;
        if left.open_ground > 0.0 {
            writeln!(f, "Passed over {:.0} m² of open ground, far from any wall.", left.open_ground)?;
        }
        if left.playable_area > 0.0 {
            writeln!(
                f,
                "Not reached on foot: {:.0} m². To add its largest part: {}",
                left.playable_area,
                left.starts(1)
            )?;
        }
        f.write_char('\n')?;
        for Entry { number, kind, position, summary, part, camera, .. } in &self.findings {
            // A name is quoted, so that it cannot steer the terminal.
            let part = part.as_ref().map(|name| format!(" Part: {name:?}")).unwrap_or_default();
            let camera = camera.as_ref().map(|name| format!(" Camera: {name:?}")).unwrap_or_default();
            writeln!(f, "{number:>3}  {:<8} {:<18} {summary}{part}{camera}", kind.name(), coordinates(*position))?;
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
