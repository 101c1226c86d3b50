//! Plays the trials, on all cores, and notes each fault.

mod corridors;
mod nooks;
mod repeats;
mod standing;
mod trials;
mod walking;

use rayon::prelude::*;

use self::trials::Search;
use super::findings::Sighting;
use super::survey::Survey;
use super::trial::Player;
use super::walks::{self, Path};
use crate::error::Result;
use crate::oracle::Oracle;
use crate::progress;
use crate::scene::Scene;

pub(super) struct Found {
    /// In an order that does not depend on the threads.
    pub sightings: Vec<Sighting>,
    /// For each place, the share of its distance that the camera keeps, over all directions.
    pub kept: Vec<f32>,
    pub walks: usize,
    pub frames: usize,
}

pub(super) fn search(scene: &Scene, oracle: &Oracle, survey: &Survey, players: &[Player], speed: f32) -> Result<Found> {
    let Survey { floor, places, .. } = survey;
    let searches: Vec<_> = players.iter().map(|player| Search::new(scene, oracle, survey, player)).collect();
    let along = |path: &Path| &searches[survey.place_at(path[0]).map_or(0, |place| places.all[place].camera)];

    let mut walks = Vec::new();
    for lane in walks::lanes(floor, places) {
        // There and back, so that the camera passes along both sides.
        let back = lane.iter().rev().copied().collect();
        walks.extend([(lane, 90.0), (back, 90.0)]);
    }
    walks.extend(walks::routes(floor, places).into_iter().map(|route| (route, 0.0)));

    let bar = progress::bar(places.all.len() as u64, "standing");
    let stands = places.all.par_iter().map(|place| searches[place.camera].stand(place)).inspect(|_| bar.inc(1));
    let (kept, stood): (Vec<_>, Vec<_>) = stands.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    drop(bar);
    let bar = progress::bar(walks.len() as u64, "walking");
    let walked = walks.par_iter().with_max_len(8).map(|(path, aside)| along(path).walk(path, speed, *aside));
    let walked = walked.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?;

    let sightings = stood.into_iter().chain(walked).flatten().collect();
    let frames = searches.into_iter().map(|search| search.frames.into_inner()).sum();
    Ok(Found { sightings, kept, walks: walks.len(), frames })
}
