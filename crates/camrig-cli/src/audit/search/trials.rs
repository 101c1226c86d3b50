//! Plays one trial, and notes the faults that any trial can have.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{DQuat, DVec3, Vec3};

use crate::audit::findings::{Kind, Sighting};
use crate::audit::survey::Survey;
use crate::audit::trial::{Player, Trial};
use crate::error::Result;
use crate::exact::Triangle;
use crate::metrics::{Measure, Metric, Sample, measure_but_leaks};
use crate::oracle::Oracle;
use crate::run::{Camera, RigCamera};
use crate::scenario::Expect;
use crate::scene::Scene;
use crate::stage::Stage;
use crate::timeline::Timeline;
use crate::trace::Trace;

/// The camera always passes a thin thing within this many seconds, unless the settings allow it longer.
const BRIEF_HIDING: f64 = 0.3;
/// In metres. A point that a ray found on a box is no further from it.
const ON_SURFACE: f64 = 1e-3;

pub(super) struct Search<'a> {
    pub survey: &'a Survey,
    pub player: &'a Player,
    pub oracle: &'a Oracle<'a>,
    scene: &'a Scene,
    stage: Stage,
    pub frames: AtomicUsize,
}

/// A trial that has been played.
pub(super) struct Take {
    camera: usize,
    pub trial: Trial,
    pub trace: Trace,
    pub samples: Vec<Sample>,
    pub feet: Vec<Vec3>,
}

impl Take {
    pub fn eye(&self, frame: usize) -> DVec3 {
        self.trace.frames[frame].eye.into()
    }

    /// The way from the pivot to where the eye wishes to be.
    pub fn back(&self, frame: usize) -> DVec3 {
        DQuat::from_array(self.trace.frames[frame].rotation) * DVec3::Z
    }

    pub fn sighting(&self, frame: usize, kind: Kind, severity: f64, expect: Expect, summary: String) -> Sighting {
        let (feet, t, trial) = (self.feet[frame], self.samples[frame].t, self.trial.clone());
        let severity = severity as f32;
        Sighting {
            kind,
            feet,
            cause: feet,
            part: None,
            is_long: false,
            severity,
            summary,
            camera: self.camera,
            trial,
            t,
            expect,
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(scene: &'a Scene, oracle: &'a Oracle<'a>, survey: &'a Survey, player: &'a Player) -> Self {
        Self { survey, player, oracle, scene, stage: Stage::new(scene), frames: AtomicUsize::new(0) }
    }

    /// Runs and measures a trial just as `camrig run` would.
    pub fn play(&self, trial: Trial) -> Result<Take> {
        let scenario = self.player.scenario(&trial);
        let (timeline, mut camera) = (Timeline::new(&scenario), RigCamera::new(&scenario)?);
        let frames = timeline.cues().map(|cue| camera.frame(&cue, self.stage.world())).collect::<Result<_>>()?;
        let trace = Trace { frames };
        let samples = measure_but_leaks(&scenario, self.oracle, &trace)?;
        self.frames.fetch_add(samples.len(), Ordering::Relaxed);
        let feet = timeline.cues().map(|cue| cue.feet.as_vec3()).collect();
        Ok(Take { camera: self.player.index, trial, trace, samples, feet })
    }

    /// The name of the level's part, or of the scenario's box, that the oracle found a point on.
    pub fn name_at(&self, (point, face): (DVec3, &Triangle)) -> Option<&'a str> {
        let of_box = || self.scene.boxes.iter().find(|block| block.volume_at(0.0).distance(point).abs() < ON_SURFACE);
        let name = self.oracle.part_of(face).map(|part| &part.name).or_else(|| of_box().map(|block| &block.name));
        name.map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The part that, on these frames, most often lies between the pivot and where the eye wishes to be.
    pub fn blocker(&self, take: &Take, frames: impl Iterator<Item = usize>) -> Option<String> {
        let mut counts = BTreeMap::<&str, usize>::new();
        for frame in frames {
            let pivot = self.player.pivot(take.feet[frame]);
            let wish = pivot + take.back(frame) * f64::from(self.player.settings.distance);
            if let Some(name) = self.oracle.first_hit(pivot, wish).and_then(|hit| self.name_at(hit)) {
                *counts.entry(name).or_default() += 1;
            }
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(name, _)| name.to_owned())
    }

    /// The faults that any trial can have.
    pub fn broken_promises(&self, take: &Take) -> Vec<Sighting> {
        [self.clipped(take), self.long_hidden(take)].into_iter().flatten().collect()
    }

    fn clipped(&self, take: &Take) -> Option<Sighting> {
        let frame = take.samples.iter().position(|sample| sample.clipped)?;
        let expect = Expect { to: Some(take.samples[frame].t + 0.5), ..Expect::at_most(Metric::ClippedFrames, 0.0) };
        let frames = Metric::ClippedFrames.of(&take.samples);
        let sighting = take.sighting(frame, Kind::Clipped, frames, expect, "The near plane crosses a solid.".into());
        Some(Sighting { part: self.blocker(take, frame..frame + 1), ..sighting })
    }

    fn long_hidden(&self, take: &Take) -> Option<Sighting> {
        let allowed = BRIEF_HIDING.max(f64::from(self.player.settings.calm.max_hidden_time) + 0.02);
        let hidden = Metric::LongestHidden.read(&take.samples);
        let [start] = hidden.times[..] else { return None };
        if hidden.value <= allowed || matches!(take.trial, Trial::Glance { .. }) {
            return None;
        }
        let frame = take.samples.partition_point(|sample| sample.t < start + hidden.value / 2.0);
        let frame = frame.min(take.samples.len() - 1);
        let expect = Expect { to: Some(start + hidden.value + 0.5), ..Expect::at_most(Metric::LongestHidden, allowed) };
        let summary = format!("The subject is out of sight for {:.2} s.", hidden.value);
        let sighting = take.sighting(frame, Kind::Hidden, hidden.value, expect, summary);
        Some(Sighting { part: self.blocker(take, frame..frame + 1), ..sighting })
    }
}
