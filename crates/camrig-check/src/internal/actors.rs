//! The members of a group, as they move.

use glam::{DVec3, DVec4};

use crate::internal::scenario::{self, Scenario};
use crate::internal::track::{Key, Track};

/// Each actor's radius, and the track of its centre and its weight.
#[derive(Clone, Debug)]
pub struct Actors(Vec<(f64, Track<DVec4>)>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    pub center: DVec3,
    pub radius: f64,
    pub weight: f64,
}

impl Actors {
    pub fn new(scenario: &Scenario) -> Self {
        Self(scenario.actors.iter().map(|actor| (actor.radius, track(actor))).collect())
    }

    /// In the scenario's order.
    pub fn at(&self, t: f64) -> impl Iterator<Item = Actor> {
        self.0.iter().map(move |(radius, track)| {
            let value = track.at(t);
            // A frame that only just reaches a key can fall a hair outside the weights on either side.
            Actor { center: value.truncate(), radius: *radius, weight: value.w.clamp(0.0, 1.0) }
        })
    }
}

fn track(actor: &scenario::Actor) -> Track<DVec4> {
    Track::new(DVec4::W, &actor.keys, |key, before| {
        let value = key.position.map_or(before.truncate(), DVec3::from).extend(key.weight.unwrap_or(before.w));
        Key { t: key.t, value, teleport: key.teleport }
    })
}
