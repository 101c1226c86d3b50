//! What is true of each frame.

use glam::DVec3;

use super::motion::{self, Offset};
use super::picture::{Picture, Sights};
use crate::internal::actors::Actors;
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
    /// The speed and the acceleration of the eye's unasked offset.
    pub unrest: f64,
    pub jolt: f64,
    /// The live camera is not the last frame's.
    pub switched: bool,
    pub picture: Picture,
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
    let (oracle, timeline, build) = (Oracle::new(scene), Timeline::new(scenario), scenario.build());
    let mut samples = sample_frames(scenario, &timeline, &oracle, trace)?;
    let sights = Sights { timeline: &timeline, build, actors: Actors::new(scenario) };
    let (mut offsets, follows_orbit) = (Vec::with_capacity(samples.len()), !scenario.has_preset("chase"));
    for ((cue, frame), sample) in timeline.cues().zip(&trace.frames).zip(&mut samples) {
        let (eye, pivot) = (DVec3::from(frame.eye), build.pivot(&cue));
        sample.leaked = leak::gap(&oracle, pivot, eye).is_some();
        sample.picture = sights.picture(&cue, &frame.pyramid(), frame.opacity.unwrap_or(1.0).clamp(0.0, 1.0));
        offsets.push(Offset::new(&cue, eye - pivot, build.scale(&cue), follows_orbit));
        on_frame();
    }
    add_motion(&mut samples, &offsets);
    Ok(samples)
}

/// For a search of many runs: it shares an oracle, and leaves out `leaked`, `picture`, `unrest` and `jolt`.
pub fn measure_but_leaks(scenario: &Scenario, oracle: &Oracle, trace: &Trace) -> Result<Vec<Sample>> {
    sample_frames(scenario, &Timeline::new(scenario), oracle, trace)
}

fn add_motion(samples: &mut [Sample], mut offsets: &[Offset]) {
    for stretch in samples.chunk_by_mut(|_, next| !next.cut) {
        let (own, rest) = offsets.split_at(stretch.len());
        for (sample, motion) in stretch.iter_mut().zip(motion::of_stretch(own)) {
            (sample.unrest, sample.jolt) = (motion.speed, motion.acceleration);
        }
        offsets = rest;
    }
}

fn sample_frames(scenario: &Scenario, timeline: &Timeline, oracle: &Oracle, trace: &Trace) -> Result<Vec<Sample>> {
    check_clock(timeline, trace)?;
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
            boom: eye.distance(pivot),
            wished: cue.orbit.unwrap_or_default().distance * build.scale(&cue),
            fov_degrees: frame.fov,
            near: frame.near,
            switched: cue.index > 0 && frame.camera != trace.frames[cue.index - 1].camera,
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
