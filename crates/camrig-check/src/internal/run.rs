//! Runs a camera through a scenario.

use camrig::{CellId, Frame, Rig, World};
use camrig_portal::{CellWorld, Visibility};

pub use crate::internal::camera::Camera;
use crate::internal::error::Result;
use crate::internal::feed::Feed;
use crate::internal::scenario::Scenario;
use crate::internal::scene::Scene;
use crate::internal::spring_arm::SpringArm;
use crate::internal::stage::Stage;
use crate::internal::timeline::{Cue, Timeline};
use crate::internal::trace::{Trace, TraceFrame, trace_frame};
use crate::internal::{integer, replay};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CameraKind {
    /// camrig's own
    #[default]
    Rig,
    /// A model of the usual spring arm: a lens-sized sphere, in at once and eased out
    SpringArm { ease_out: f64 },
    /// The integer camera, which a scenario can also choose with preset = "integer"
    Integer,
}

pub fn run(scenario: &Scenario, scene: &Scene, kind: CameraKind) -> Result<Trace> {
    run_with_progress(scenario, scene, kind, &|| {})
}

/// Calls `on_frame` once for each frame.
pub fn run_with_progress(scenario: &Scenario, scene: &Scene, kind: CameraKind, on_frame: &dyn Fn()) -> Result<Trace> {
    let trace = match kind {
        CameraKind::Integer => integer::run(scenario, scene, on_frame),
        CameraKind::Rig if let Some(recorded) = scenario.recording() => replay::trace(recorded),
        CameraKind::Rig if integer::is_chosen(scenario) => integer::run(scenario, scene, on_frame),
        CameraKind::Rig => RigCamera::new(scenario).and_then(|mut rig| record(scenario, scene, &mut rig, on_frame)),
        CameraKind::SpringArm { ease_out } => {
            record(scenario, scene, &mut SpringArm::new(scenario, ease_out), on_frame)
        }
    };
    trace.map_err(|error| scenario.blame(error))
}

pub fn record(scenario: &Scenario, scene: &Scene, camera: &mut dyn Camera, on_frame: &dyn Fn()) -> Result<Trace> {
    let mut stage = Stage::new(scene);
    let mut seen = Visibility::new();
    let frame = |cue: Cue| {
        on_frame();
        stage.advance(cue.t);
        let Some(graph) = scene.cells.as_deref() else { return camera.frame(&cue, stage.world()) };
        let mut frame = camera.frame(&cue, &CellWorld::new(graph, stage.world()))?;
        crate::internal::cells::annotate(&mut frame, camera.eye_cell(), graph, &mut seen);
        Ok(frame)
    };
    Ok(Trace { frames: Timeline::new(scenario).cues().map(frame).collect::<Result<_>>()? })
}

/// The rig, fed by a scenario.
pub struct RigCamera {
    feed: Feed,
    rig: Rig,
    eye_cell: Option<CellId>,
    has_setup: bool,
}

impl RigCamera {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let feed = Feed::new(scenario)?;
        let has_setup = scenario.has_setup() || scenario.events.iter().any(|event| !event.cameras.is_empty());
        Ok(Self { rig: feed.rig()?, feed, eye_cell: None, has_setup })
    }

    pub fn step(&mut self, cue: &Cue, world: &dyn World) -> Result<Frame> {
        self.feed.step(cue, &mut self.rig, world)
    }
}

impl Camera for RigCamera {
    fn frame(&mut self, cue: &Cue, world: &dyn World) -> Result<TraceFrame> {
        let frame = self.step(cue, world)?;
        self.eye_cell = frame.eye_cell();
        Ok(TraceFrame { camera: self.has_setup.then(|| frame.camera().to_owned()), ..trace_frame(cue.t, &frame) })
    }

    fn eye_cell(&self) -> Option<CellId> {
        self.eye_cell
    }
}
