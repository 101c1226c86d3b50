//! Cuts the level into bands of height, so that no floor hides another on a map.

use std::collections::HashMap;

use super::floor::Character;
use super::places::Places;

pub(super) struct Storeys {
    /// The height at which each storey but the lowest begins.
    cuts: Vec<f32>,
}

impl Storeys {
    /// Climbs through the places, and begins a storey at each that is over a place of the storey so far. Hills and
    /// split levels, which cover nothing, stay on one map.
    pub fn new(places: &Places, character: &Character) -> Self {
        let mut rising: Vec<_> = places.all.iter().collect();
        rising.sort_by(|a, b| a.feet.y.total_cmp(&b.feet.y));
        // Each is the height of a place, after that of the place that it covers.
        let mut last_height = HashMap::new();
        let covers =
            rising.iter().filter_map(|place| Some((last_height.insert(place.square, place.feet.y)?, place.feet.y)));
        let covers: Vec<_> = covers.filter(|(below, above)| above - below >= character.height).collect();

        let up_to = |y: f32| rising.partition_point(|place| place.feet.y < y);
        let crowd = |y: &f32| up_to(y + character.step / 2.0) - up_to(y - character.step / 2.0);
        let mut cuts: Vec<f32> = Vec::new();
        for &(below, above) in &covers {
            let base = cuts.last().copied().unwrap_or(f32::MIN);
            if below >= base {
                // Anywhere that parts the same pairs will do, and a stair is better cut than a floor.
                let lowers = covers.iter().map(|&(lower, _)| lower).filter(|&lower| lower < above);
                let least = lowers.fold(below, f32::max).min(above - character.step);
                cuts.extend((1..16).rev().map(|n| least + (above - least) * n as f32 / 16.0).min_by_key(crowd));
            }
        }
        Self { cuts }
    }

    pub fn count(&self) -> usize {
        self.cuts.len() + 1
    }

    /// The storey at a height, from 0.
    pub fn at(&self, y: f32) -> usize {
        self.cuts.partition_point(|&cut| cut <= y)
    }
}
