//! What can be wrong, and how many sightings of it become one ranked finding.

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::trial::Trial;
use crate::scenario::Expect;

/// In the order of the report: first what breaks the picture, then what makes it unpleasant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Clipped,
    Leak,
    Crushed,
    Hidden,
    Popping,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Clipped, Self::Leak, Self::Crushed, Self::Hidden, Self::Popping];

    pub fn name(self) -> &'static str {
        match self {
            Self::Clipped => "clipped",
            Self::Leak => "leak",
            Self::Crushed => "crushed",
            Self::Hidden => "hidden",
            Self::Popping => "popping",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Clipped => "This is a fault in camrig, not in the level. Please report it, with the scenario.",
            Self::Leak => "The backs of faces are pink. Close the gap, or cover it with a camera-only part.",
            Self::Crushed => "Widen the space, keep the player out of it, or switch to a close camera here.",
            Self::Hidden => "Make what is in the way foliage, so that it fades, or thin it out.",
            Self::Popping => "Cover the row with one smooth camera-only part, or make it player-only or foliage.",
        }
    }

    /// In metres: how near two sightings must be to be the same trouble, and how far one finding may stretch.
    fn merging(self) -> (f32, f32) {
        match self {
            Self::Clipped | Self::Crushed => (2.0, 10.0),
            Self::Leak => (3.0, 10.0),
            Self::Hidden | Self::Popping => (5.0, 16.0),
        }
    }
}

/// One fault, in one trial.
#[derive(Clone, Debug)]
pub(super) struct Sighting {
    pub kind: Kind,
    pub feet: Vec3,
    /// Where the cause is, such as the gap or the pillar. Sightings from either side of it merge.
    pub cause: Vec3,
    /// The name of the level's part that causes it.
    pub part: Option<String>,
    /// Whether its cause is one thing however far it goes on, as a corridor or a crack is.
    pub is_long: bool,
    /// Greater is worse. It compares only within a kind.
    pub severity: f32,
    pub summary: String,
    /// The place in the setup of the camera that it was tried with.
    pub camera: usize,
    pub trial: Trial,
    /// The moment that shows it best.
    pub t: f64,
    /// The check that the trial fails.
    pub expect: Expect,
}

pub(super) struct Finding {
    pub worst: Sighting,
    /// Where the subject was at each sighting.
    pub feet: Vec<Vec3>,
}

impl Finding {
    pub fn kind(&self) -> Kind {
        self.worst.kind
    }

    /// The subject's feet at the worst sighting, to the centimetre.
    pub fn position(&self) -> [f32; 3] {
        to_centimetres(self.worst.feet)
    }

    /// The middle of a leak's gap, to the centimetre.
    pub fn gap(&self) -> Option<[f32; 3]> {
        (self.kind() == Kind::Leak).then(|| to_centimetres(self.worst.cause))
    }

    /// A fault that is met from many places ranks above one as bad that is met from few.
    fn weight(&self) -> f32 {
        self.worst.severity * (1.0 + (self.feet.len() as f32).ln())
    }
}

fn to_centimetres(point: Vec3) -> [f32; 3] {
    ((point * 100.0).round() / 100.0 + 0.0).into()
}

/// A camera that dives in a corridor that is too narrow for it does so for that one cause.
fn drop_dives_in_corridors(sightings: &mut Vec<Sighting>) {
    let is_corridor = |sighting: &&Sighting| sighting.kind == Kind::Crushed && sighting.is_long;
    let corridors: Vec<Vec3> = sightings.iter().filter(is_corridor).map(|sighting| sighting.feet).collect();
    let is_in_one = |feet: Vec3| corridors.iter().any(|place| place.distance(feet) <= Kind::Crushed.merging().0);
    sightings.retain(|sighting| sighting.kind != Kind::Popping || !is_in_one(sighting.feet));
}

/// Grows a finding from each worst sighting that is left, through its neighbours, and ranks the findings.
pub(super) fn merge(mut sightings: Vec<Sighting>) -> Vec<Finding> {
    drop_dives_in_corridors(&mut sightings);
    sightings.sort_by(|a, b| b.severity.total_cmp(&a.severity));
    // Height counts double, to keep storeys apart.
    let point = |sighting: &Sighting| sighting.cause * Vec3::new(1.0, 2.0, 1.0);
    let bucket = |sighting: &Sighting| (point(sighting) / sighting.kind.merging().0).floor().as_ivec3();
    let mut waiting = HashMap::<_, Vec<usize>>::new();
    for (index, sighting) in sightings.iter().enumerate() {
        waiting.entry((sighting.kind as u8, bucket(sighting))).or_default().push(index);
    }

    let mut is_merged = vec![false; sightings.len()];
    let mut findings = Vec::new();
    for (seed, worst) in sightings.iter().enumerate() {
        if std::mem::replace(&mut is_merged[seed], true) {
            continue;
        }
        let (link, stretch) = worst.kind.merging();
        let (mut feet, mut frontier) = (vec![worst.feet], vec![worst]);
        while let Some(member) = frontier.pop() {
            for offset in (0..27).map(|n| IVec3::new(n % 3, n / 3 % 3, n / 9) - 1) {
                let key = (worst.kind as u8, bucket(member).saturating_add(offset));
                let Some(indices) = waiting.get_mut(&key) else { continue };
                indices.retain(|&index| {
                    let other = &sightings[index];
                    let is_near = point(other).distance(point(member)) <= link;
                    let is_in_reach = other.is_long || point(other).distance(point(worst)) <= stretch;
                    if !is_merged[index] && is_near && is_in_reach {
                        is_merged[index] = true;
                        feet.push(other.feet);
                        frontier.push(other);
                    }
                    !is_merged[index]
                });
            }
        }
        findings.push(Finding { worst: worst.clone(), feet });
    }
    findings.sort_by(|a, b| a.kind().cmp(&b.kind()).then(b.weight().total_cmp(&a.weight())));
    findings
}
