//! Plays the trials, on all cores, and notes each fault.

mod nooks;
mod repeats;
mod standing;
mod walking;

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{DQuat, DVec3, Vec3};
use rayon::prelude::*;

use super::findings::{Kind, Sighting};
use super::survey::Survey;
use super::trial::{Player, Trial};
use super::walks;
use crate::error::Result;
use crate::metrics::{Measure, Metric, Sample, measure_but_leaks};
use crate::oracle::Oracle;
use crate::progress;
use crate::run::{Camera, RigCamera};
use crate::scenario::Expect;
use crate::scene::Scene;
use crate::stage::Stage;
use crate::timeline::Timeline;
use crate::trace::Trace;

/// The camera always passes a thin thing within this many seconds, unless the settings allow it longer.
const BRIEF_HIDING: f64 = 0.3;

pub(super) struct Found {
    /// In an order that does not depend on the threads.
    pub sightings: Vec<Sighting>,
    /// For each place, the share of its distance that the camera keeps, over all directions.
    pub kept: Vec<f32>,
    pub walks: usize,
    pub frames: usize,
}

pub(super) fn search(scene: &Scene, survey: &Survey, player: &Player, speed: f32) -> Result<Found> {
    let Survey { floor, places, .. } = survey;
    let (oracle, stage) = (Oracle::new(scene), Stage::new(scene));
    let search = Search { survey, player, oracle, stage, frames: AtomicUsize::new(0) };

    let mut walks = Vec::new();
    for lane in walks::lanes(floor, places) {
        // There and back, so that the camera passes along both sides.
        let back = lane.iter().rev().copied().collect();
        walks.extend([(lane, 90.0), (back, 90.0)]);
    }
    walks.extend(walks::routes(floor, places).into_iter().map(|route| (route, 0.0)));

    let bar = progress::bar(places.all.len() as u64, "standing");
    let stands = places.all.par_iter().map(|place| search.stand(place)).inspect(|_| bar.inc(1));
    let (kept, stood): (Vec<_>, Vec<_>) = stands.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    drop(bar);
    let bar = progress::bar(walks.len() as u64, "walking");
    let walked = walks.par_iter().with_max_len(8).map(|(path, aside)| search.walk(path, speed, *aside));
    let walked = walked.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?;

    let sightings = stood.into_iter().chain(walked).flatten().collect();
    Ok(Found { sightings, kept, walks: walks.len(), frames: search.frames.into_inner() })
}

struct Search<'a> {
    survey: &'a Survey,
    player: &'a Player,
    oracle: Oracle<'a>,
    stage: Stage,
    frames: AtomicUsize,
}

/// A trial that has been played.
struct Take {
    trial: Trial,
    trace: Trace,
    samples: Vec<Sample>,
    feet: Vec<Vec3>,
}

impl Take {
    fn eye(&self, frame: usize) -> DVec3 {
        self.trace.frames[frame].eye.into()
    }

    /// The way from the pivot to where the eye wishes to be.
    fn back(&self, frame: usize) -> DVec3 {
        DQuat::from_array(self.trace.frames[frame].rotation) * DVec3::Z
    }

    fn sighting(&self, frame: usize, kind: Kind, severity: f64, expect: Expect, summary: String) -> Sighting {
        let (feet, t) = (self.feet[frame], self.samples[frame].t);
        Sighting { kind, feet, cause: feet, severity: severity as f32, summary, trial: self.trial.clone(), t, expect }
    }
}

impl Search<'_> {
    /// Runs and measures a trial just as `camrig run` would.
    fn play(&self, trial: Trial) -> Result<Take> {
        let scenario = self.player.scenario(&trial);
        let (timeline, mut camera) = (Timeline::new(&scenario), RigCamera::new(&scenario)?);
        let frames = timeline.cues().map(|cue| camera.frame(&cue, self.stage.world())).collect::<Result<_>>()?;
        let trace = Trace { frames };
        let samples = measure_but_leaks(&scenario, &self.oracle, &trace)?;
        self.frames.fetch_add(samples.len(), Ordering::Relaxed);
        let feet = timeline.cues().map(|cue| cue.feet.as_vec3()).collect();
        Ok(Take { trial, trace, samples, feet })
    }

    /// The faults that any trial can have.
    fn broken_promises(&self, take: &Take) -> Vec<Sighting> {
        let mut sightings = Vec::new();
        if let Some(frame) = take.samples.iter().position(|sample| sample.clipped) {
            let expect =
                Expect { to: Some(take.samples[frame].t + 0.5), ..Expect::at_most(Metric::ClippedFrames, 0.0) };
            let frames = Metric::ClippedFrames.of(&take.samples);
            sightings.push(take.sighting(
                frame,
                Kind::Clipped,
                frames,
                expect,
                "The near plane crosses a solid.".into(),
            ));
        }
        let allowed = BRIEF_HIDING.max(f64::from(self.player.settings.calm.max_hidden_time) + 0.02);
        let hidden = Metric::LongestHidden.read(&take.samples);
        if let [start] = hidden.times[..]
            && hidden.value > allowed
            && !matches!(take.trial, Trial::Glance { .. })
        {
            let frame = take.samples.partition_point(|sample| sample.t < start + hidden.value / 2.0);
            let expect =
                Expect { to: Some(start + hidden.value + 0.5), ..Expect::at_most(Metric::LongestHidden, allowed) };
            let summary = format!("The subject is out of sight for {:.2} s.", hidden.value);
            sightings.push(take.sighting(
                frame.min(take.samples.len() - 1),
                Kind::Hidden,
                hidden.value,
                expect,
                summary,
            ));
        }
        sightings
    }
}
