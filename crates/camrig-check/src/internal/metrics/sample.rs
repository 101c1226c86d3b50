//! What is true of each frame.

use glam::DVec3;

use crate::internal::error::{Error, Result};
use crate::internal::leak;
use crate::internal::oracle::Oracle;
use crate::internal::scenario::Scenario;
use crate::internal::scene::Scene;
use crate::internal::timeline::{Cue, Timeline};
use crate::internal::trace::{Trace, TraceFrame};

/// A change of the boom is a pop if it is faster than this, in metres a second ...
const POP_SPEED: f64 = 15.0;
/// ... and longer than this, in metres. It is also the least swing of a flicker.
pub const NOTICEABLE: f64 = 0.05;
/// How far a trace's clock may be from the scenario's, in seconds. An `f32` clock is allowed its drift as well.
const CLOCK_SLACK: f64 = 1e-3;

/// One frame. A step is measured from the frame before, and is 0 on a cut and on the first frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    pub t: f64,
    pub dt: f64,
    pub cut: bool,
    pub clipped: bool,
    pub hidden: bool,
    pub tunnelled: bool,
    pub offscreen: bool,
    pub leaked: bool,
    /// From the authored pivot to the eye.
    pub boom: f64,
    /// The distance that the player chose.
    pub wished: f64,
    pub boom_step: f64,
    pub eye_step: f64,
    pub turn_step_degrees: f64,
    pub fov_degrees: f64,
    pub near: f64,
}

impl Sample {
    pub fn is_pop(&self) -> bool {
        self.boom_step.abs() > (POP_SPEED * self.dt).max(NOTICEABLE)
    }
}

/// Fails if the trace's frames are not the scenario's.
pub fn measure(scenario: &Scenario, scene: &Scene, trace: &Trace) -> Result<Vec<Sample>> {
    measure_with_progress(scenario, scene, trace, &|| {})
}

/// Calls `on_frame` once for each frame.
pub fn measure_with_progress(
    scenario: &Scenario,
    scene: &Scene,
    trace: &Trace,
    on_frame: &dyn Fn(),
) -> Result<Vec<Sample>> {
    let oracle = Oracle::new(scene);
    sample_frames(scenario, &oracle, trace, |pivot, eye| {
        on_frame();
        leak::gap(&oracle, pivot, eye).is_some()
    })
}

/// For a search of many runs: it shares an oracle, and leaves out the costly `leaked`.
pub fn measure_but_leaks(scenario: &Scenario, oracle: &Oracle, trace: &Trace) -> Result<Vec<Sample>> {
    sample_frames(scenario, oracle, trace, |_, _| false)
}

fn sample_frames(
    scenario: &Scenario,
    oracle: &Oracle,
    trace: &Trace,
    leaks: impl Fn(DVec3, DVec3) -> bool,
) -> Result<Vec<Sample>> {
    let timeline = Timeline::new(scenario);
    check_clock(&timeline, trace)?;
    let build = scenario.build();
    let mut samples: Vec<Sample> = Vec::with_capacity(timeline.len());
    for (cue, frame) in timeline.cues().zip(&trace.frames) {
        let (eye, pivot, pyramid) = (DVec3::from(frame.eye), build.pivot(&cue), frame.pyramid());
        let mut sample = Sample {
            t: cue.t,
            dt: cue.dt,
            cut: frame.cut && cue.index > 0,
            clipped: oracle.clips(&pyramid, cue.t),
            hidden: oracle.hides(build.body(&cue), pivot, eye, cue.t),
            offscreen: !pyramid.frames(pivot),
            leaked: leaks(pivot, eye),
            boom: eye.distance(pivot),
            wished: cue.orbit.unwrap_or_default().distance * build.scale(&cue),
            fov_degrees: frame.fov,
            near: frame.near,
            ..Sample::default()
        };
        if let Some(before) = samples.last().filter(|_| !sample.cut) {
            let last = &trace.frames[cue.index - 1];
            sample.tunnelled = oracle.tunnels(last.eye.into(), eye);
            sample.boom_step = sample.boom - before.boom;
            sample.eye_step = eye.distance(last.eye.into());
            sample.turn_step_degrees = turn_degrees(last, frame);
        }
        samples.push(sample);
    }
    Ok(samples)
}

/// By the arc tangent, since the arc cosine of a dot product loses small turns.
fn turn_degrees(from: &TraceFrame, to: &TraceFrame) -> f64 {
    if from.rotation == to.rotation {
        return 0.0;
    }
    let turn = from.orientation().conjugate() * to.orientation();
    (2.0 * turn.xyz().length().atan2(turn.w.abs())).to_degrees()
}

fn check_clock(timeline: &Timeline, trace: &Trace) -> Result<()> {
    let parted = |(cue, frame): &(Cue, &TraceFrame)| (cue.t - frame.t).abs() > CLOCK_SLACK + 1e-5 * cue.t;
    if let Some((cue, frame)) = timeline.cues().zip(&trace.frames).find(parted) {
        let cause = format!(
            "is at t = {}, but the scenario's is at {:.6}: its `hz` or `frame_times` must be those of the recording",
            frame.t, cue.t
        );
        return Err(Error::new(cause).at(format_args!("frame {}", cue.index)));
    }
    match (trace.frames.len(), timeline.len()) {
        (found, wanted) if found == wanted => Ok(()),
        (found, wanted) => Err(Error::new(format!("has {found} frames, but the scenario has {wanted}"))),
    }
}
