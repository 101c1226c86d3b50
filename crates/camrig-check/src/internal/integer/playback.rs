//! Shows the camera's fixed steps at a scenario's frame rate, as a game would.

use std::f64::consts::TAU;

use camrig_fixed::{Frame, TURN};
use glam::{DQuat, DVec3};

use super::{Level, STEPS_PER_SECOND, Script, Step, metres};
use crate::internal::error::{Error, Result};
use crate::internal::scenario::Scenario;
use crate::internal::scene::Scene;
use crate::internal::timeline::{END_SLACK, Timeline};
use crate::internal::trace::{Trace, TraceFrame};

/// More would not fit on a line of a trace.
const STEPS_PER_FRAME: usize = 3000;

#[derive(Clone, Copy, Default)]
struct Pose {
    eye: DVec3,
    rotation: DQuat,
}

impl Pose {
    fn of(frame: &Frame) -> Self {
        let [yaw, pitch] = [frame.yaw, frame.pitch].map(|angle| f64::from(angle) * TAU / f64::from(TURN));
        Self { eye: metres(frame.eye), rotation: DQuat::from_rotation_y(yaw) * DQuat::from_rotation_x(-pitch) }
    }

    fn toward(self, next: Self, share: f64) -> Self {
        let rotation =
            if self.rotation == next.rotation { next.rotation } else { self.rotation.lerp(next.rotation, share) };
        Self { eye: self.eye + (next.eye - self.eye) * share, rotation }
    }
}

/// Frames that all fall on steps show them as they are. Other frames show a blend of the last two, one step late.
pub fn run(scenario: &Scenario, scene: &Scene, on_frame: &dyn Fn()) -> Result<Trace> {
    let (script, frames) = (Script::new(scenario)?, Timeline::new(scenario));
    let is_on_a_step = |t: f64| (t - (t * STEPS_PER_SECOND).round() / STEPS_PER_SECOND).abs() < END_SLACK;
    let blends = !frames.cues().all(|cue| is_on_a_step(cue.t));
    let (mut camera, mut orders) = (script.camera()?, script.orders().peekable());
    let (mut before, mut latest, mut latest_time) = (Pose::default(), Pose::default(), 0.0);

    Level::new(scene)?.with_rooms(|rooms| {
        let mut trace = Trace::default();
        for cue in frames.cues() {
            let mut due: Vec<_> = std::iter::from_fn(|| orders.next_if(|order| order.t <= cue.t + END_SLACK)).collect();
            if cue.teleported && !due.iter().any(|order| order.teleported) {
                // The next step is taken early, so that no frame looks at where the subject was.
                orders.next();
                due.push(script.order(&cue));
            }
            if due.len() > STEPS_PER_FRAME {
                return Err(Error::new(format!("a frame spans over {STEPS_PER_FRAME} of the integer camera's steps")));
            }
            let (mut steps, mut cut) = (Vec::new(), false);
            for order in due {
                let frame = rooms.at(order.t, |world| order.give(&mut camera, world))?;
                let pose = Pose::of(&frame);
                (before, latest, latest_time) = (if frame.cut { pose } else { latest }, pose, order.t);
                cut |= frame.cut;
                steps.push(Step::new(order.subject, &frame));
            }
            let share = ((cue.t - latest_time) * STEPS_PER_SECOND).clamp(0.0, 1.0);
            let shown = if blends { before.toward(latest, share) } else { latest };
            trace.frames.push(TraceFrame {
                t: cue.t,
                eye: shown.eye.into(),
                rotation: shown.rotation.to_array(),
                fov: cue.fov_degrees,
                aspect: cue.aspect,
                near: scenario.lens.near,
                cut,
                integer: Some(steps),
                ..TraceFrame::default()
            });
            on_frame();
        }
        Ok(trace)
    })
}
