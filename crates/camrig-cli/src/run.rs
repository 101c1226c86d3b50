//! Runs a camera through a scenario.

use camrig::World;
use indicatif::ProgressBar;

use crate::error::Result;
use crate::progress;
use crate::scenario::Scenario;
use crate::scene::Scene;
use crate::spring_arm::SpringArm;
use crate::stage::Stage;
use crate::timeline::{Cue, Timeline};
use crate::trace::{Trace, TraceFrame};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum CameraKind {
    /// A model of the usual spring arm: a lens-sized sphere, in at once and eased out
    #[default]
    SpringArm,
}

/// Anything that can follow a scenario. It is given each cue once, in order.
pub trait Camera {
    fn frame(&mut self, cue: &Cue, world: &dyn World) -> Result<TraceFrame>;
}

pub fn run(scenario: &Scenario, scene: &Scene, kind: CameraKind) -> Result<Trace> {
    run_with_progress(scenario, scene, kind, &progress::hidden())
}

/// Moves the bar on by one for each frame.
pub fn run_with_progress(scenario: &Scenario, scene: &Scene, kind: CameraKind, bar: &ProgressBar) -> Result<Trace> {
    let trace = match kind {
        CameraKind::SpringArm => record(scenario, scene, &mut SpringArm::new(scenario), bar),
    };
    trace.map_err(|error| scenario.blame(error))
}

pub fn record(scenario: &Scenario, scene: &Scene, camera: &mut dyn Camera, bar: &ProgressBar) -> Result<Trace> {
    let mut stage = Stage::new(scene);
    let frame = |cue: Cue| {
        bar.inc(1);
        stage.advance(cue.t);
        camera.frame(&cue, stage.world())
    };
    Ok(Trace { frames: Timeline::new(scenario).cues().map(frame).collect::<Result<_>>()? })
}
