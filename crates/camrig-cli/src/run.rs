//! Runs a camera through a scenario.

use camrig::{CellId, Frame, Rig, World};
use camrig_portal::{CellWorld, Visibility};
use glam::{Vec3, Vec4};
use indicatif::ProgressBar;

use crate::error::Result;
use crate::feed::Feed;
use crate::integer;
use crate::progress;
use crate::scenario::Scenario;
use crate::scene::Scene;
use crate::spring_arm::SpringArm;
use crate::stage::Stage;
use crate::timeline::{Cue, Timeline};
use crate::trace::{Trace, TraceFrame};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum CameraKind {
    /// camrig's own
    #[default]
    Rig,
    /// A model of the usual spring arm: a lens-sized sphere, in at once and eased out
    SpringArm,
    /// The integer camera, which a scenario can also choose with preset = "integer"
    Integer,
}

/// Anything that can follow a scenario. It is given each cue once, in order.
pub trait Camera {
    fn frame(&mut self, cue: &Cue, world: &dyn World) -> Result<TraceFrame>;

    /// The cell of the last frame's eye, if the camera keeps track.
    fn eye_cell(&self) -> Option<CellId> {
        None
    }
}

pub fn run(scenario: &Scenario, scene: &Scene, kind: CameraKind) -> Result<Trace> {
    run_with_progress(scenario, scene, kind, &progress::hidden())
}

/// Moves the bar on by one for each frame.
pub fn run_with_progress(scenario: &Scenario, scene: &Scene, kind: CameraKind, bar: &ProgressBar) -> Result<Trace> {
    let trace = match kind {
        CameraKind::Integer => integer::run(scenario, scene, bar),
        CameraKind::Rig if integer::is_chosen(scenario) => integer::run(scenario, scene, bar),
        CameraKind::Rig => RigCamera::new(scenario).and_then(|mut rig| record(scenario, scene, &mut rig, bar)),
        CameraKind::SpringArm => record(scenario, scene, &mut SpringArm::new(scenario), bar),
    };
    trace.map_err(|error| scenario.blame(error))
}

pub fn record(scenario: &Scenario, scene: &Scene, camera: &mut dyn Camera, bar: &ProgressBar) -> Result<Trace> {
    let mut stage = Stage::new(scene);
    let mut seen = Visibility::new();
    let frame = |cue: Cue| {
        bar.inc(1);
        stage.advance(cue.t);
        let Some(graph) = scene.cells.as_deref() else { return camera.frame(&cue, stage.world()) };
        let mut frame = camera.frame(&cue, &CellWorld::new(graph, stage.world()))?;
        crate::cells::annotate(&mut frame, camera.eye_cell(), graph, &mut seen);
        Ok(frame)
    };
    Ok(Trace { frames: Timeline::new(scenario).cues().map(frame).collect::<Result<_>>()? })
}

/// The rig, fed by a scenario.
pub struct RigCamera {
    feed: Feed,
    rig: Rig,
    eye_cell: Option<CellId>,
}

impl RigCamera {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let feed = Feed::new(scenario)?;
        Ok(Self { rig: feed.rig()?, feed, eye_cell: None })
    }

    pub fn step(&mut self, cue: &Cue, world: &dyn World) -> Result<Frame> {
        self.feed.step(cue, &mut self.rig, world)
    }
}

impl Camera for RigCamera {
    fn frame(&mut self, cue: &Cue, world: &dyn World) -> Result<TraceFrame> {
        let frame = self.step(cue, world)?;
        self.eye_cell = frame.eye_cell();
        Ok(trace_frame(cue.t, &frame))
    }

    fn eye_cell(&self) -> Option<CellId> {
        self.eye_cell
    }
}

/// A rig's frame as a line of a trace.
pub fn trace_frame(t: f64, frame: &Frame) -> TraceFrame {
    // Positions are widened exactly: 5 km out, the shortest decimal of an f32 can be 0.2 mm off it.
    let exact = |point: [f32; 3]| Vec3::from(point).as_dvec3().to_array();
    // A lens is given as it was typed, so that a near distance of 0.1 meets `max = 0.1`.
    let decimal = |value: f32| value.to_string().parse().unwrap_or(value.into());
    let (lens, obstruction) = (frame.lens(), frame.obstruction());
    TraceFrame {
        t,
        eye: exact(frame.eye()),
        rotation: Vec4::from(frame.rotation()).as_dvec4().to_array(),
        fov: decimal(lens.fov_degrees),
        aspect: decimal(lens.aspect),
        near: decimal(lens.near),
        cut: frame.is_cut(),
        chase_eye: Some(exact(frame.chase_pose().eye)),
        obstruction: obstruction.map(|hit| exact(hit.point)),
        normal: obstruction.and_then(|hit| hit.normal).map(|normal| normal.map(decimal)),
        opacity: Some(decimal(frame.subject_opacity())),
        status: Some(frame.status().name().to_owned()),
        ..TraceFrame::default()
    }
}
