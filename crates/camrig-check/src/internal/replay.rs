//! The trace of a recording.

use camrig::RecordedFrame;
use glam::{DVec3, Vec3, Vec4};

use crate::internal::error::Result;
use crate::internal::scenario::{Moment, Recorded};
use crate::internal::trace::{Trace, TraceFrame, decimal, trace_frame};

/// The frames that the game had: from running the rig again if that gives the same bits, and otherwise as they are stored.
pub fn trace(recorded: &Recorded) -> Result<Trace> {
    let (stored, replayed) = (recorded.recording.frames(), recorded.recording.replay().ok());
    let frame = |&Moment { index, t, shift }: &Moment| {
        let frame =
            replayed.as_ref().map_or_else(|| stored_frame(t, &stored[index]), |all| trace_frame(t, &all[index]));
        let shifted = |point: [f64; 3]| if shift == DVec3::ZERO { point } else { (DVec3::from(point) + shift).into() };
        TraceFrame {
            eye: shifted(frame.eye),
            chase_eye: frame.chase_eye.map(shifted),
            obstruction: frame.obstruction.map(shifted),
            camera: Some(stored[index].camera.clone()),
            ..frame
        }
    };
    let trace = Trace { frames: recorded.moments.iter().map(frame).collect() };
    trace.validate().map(|()| trace)
}

/// What to tell someone who runs it.
pub fn doubts(recorded: &Recorded) -> Vec<String> {
    let (recording, mut doubts) = (&recorded.recording, Vec::new());
    if let Err(error) = recording.replay() {
        doubts.push(format!("the {} {}; its stored frames are played", error.field(), error.problem()));
    }
    if recording.solids().is_empty() {
        doubts.push("the game's world listed no solids, so the frames are checked against nothing".to_owned());
    }
    if recording.solids().iter().any(|solid| solid.is_moving) {
        doubts.push("solids that moved are drawn where they ended, and no frame is checked against them".to_owned());
    }
    let refused = recording.frames().len() - recorded.moments.len();
    if refused > 0 {
        doubts.push(format!("frames that the rig refused as bad input are left out: {refused}"));
    }
    doubts
}

fn stored_frame(t: f64, frame: &RecordedFrame) -> TraceFrame {
    TraceFrame {
        t,
        eye: Vec3::from(frame.eye).as_dvec3().into(),
        rotation: Vec4::from(frame.rotation).as_dvec4().into(),
        fov: decimal(frame.lens.fov_degrees),
        aspect: decimal(frame.lens.aspect),
        near: decimal(frame.lens.near),
        cut: frame.is_cut,
        opacity: Some(decimal(frame.subject_opacity)),
        status: Some(frame.status.clone()),
        ..TraceFrame::default()
    }
}
