//! A trace with no scenario: its own lines say where the subject was, and when.

use glam::{DQuat, DVec3};

use crate::error::{Error, Result};
use crate::limits;
use crate::oracle::Oracle;
use crate::scenario::{Scenario, SubjectKey};
use crate::scene::Scene;
use crate::trace::Trace;

/// A person's body is at this share of its pivot's height.
const BODY_SHARE: f64 = 0.6;
/// The ground is looked for from this far above the feet to this far below, in metres.
const GROUND: [f64; 2] = [0.5, 1.5];
/// So many frames are enough to tell whether the subject is on the level.
const FRAMES_TRIED: usize = 200;

/// The scenario that has just the trace's frames. The trace's clock must start near 0, and is made to start there.
pub fn scenario_of(trace: &mut Trace, pivot_height: Option<f64>) -> Result<Scenario> {
    let (mut scenario, mut steps) = (Scenario::new(0.0), Vec::new());
    let mut before = trace.frames[0].t;
    for (index, frame) in trace.frames.iter_mut().enumerate() {
        let refuse = |cause: &str| Err(Error::new(cause).at(format_args!("frame {index}")));
        let Some(feet) = frame.subject else {
            return refuse("has no `subject`: with a level and no scenario, each line needs the feet, as [x, y, z]");
        };
        if !feet.iter().all(|coordinate| coordinate.abs() <= limits::MAGNITUDE) {
            return refuse(&format!("its `subject` is beyond the limit of ±{:e}", limits::MAGNITUDE));
        }
        let step = frame.t - std::mem::replace(&mut before, frame.t);
        if step < 0.0 {
            return refuse("is earlier than the frame before it");
        }
        // The times are summed as a scenario sums them, so that each key falls just on its frame.
        scenario.duration += step;
        frame.t = scenario.duration;
        if scenario.duration > limits::DURATION {
            return refuse(&format!("is over {} s after the first: `t` must be in seconds", limits::DURATION));
        }
        steps.extend((index > 0).then_some(step));
        let repeated = scenario.subject.pop_if(|last| last.t == frame.t);
        let teleport = frame.cut && index > 0 || repeated.is_some_and(|key| key.teleport);
        scenario.subject.push(SubjectKey { teleport, ..SubjectKey::at(frame.t, feet) });
    }
    // The steps repeat, so one more must pass the end.
    steps.push(1.0);
    scenario.frame_times = Some(steps);
    if let Some(height) = pivot_height {
        scenario
            .camera
            .extend([("pivot_height".into(), height.into()), ("body_height".into(), (BODY_SHARE * height).into())]);
    }
    Ok(scenario)
}

/// With no scenario to compare it with, a trace in the wrong place or units meets nothing, and so passes.
pub fn doubts(scene: &Scene, trace: &Trace) -> impl Iterator<Item = Error> {
    let frames = &trace.frames;
    let in_radians = frames.iter().all(|frame| frame.fov < std::f64::consts::PI);
    let is_slow = frames.len() > 1 && frames.windows(2).all(|pair| pair[1].t - pair[0].t > 1.0);
    let doubts = [
        in_radians.then(|| Error::new("is always under 3.2; it should be in degrees").at("fov")),
        is_slow.then(|| Error::new("rises by over 1 on every frame; it should be in seconds").at("t")),
        off_the_ground(scene, trace).map(|cause| Error::new(cause).at("subject")),
    ];
    doubts.into_iter().flatten()
}

fn off_the_ground(scene: &Scene, trace: &Trace) -> Option<String> {
    let oracle = Oracle::new(scene);
    let tried = trace.frames.iter().step_by(trace.frames.len().div_ceil(FRAMES_TRIED));
    let feet: Vec<DVec3> = tried.filter_map(|frame| frame.subject).map(DVec3::from).collect();
    let share_on_ground = |degrees: f64| {
        let turned = feet.iter().map(|&feet| DQuat::from_rotation_y(degrees.to_radians()) * feet);
        let grounded = turned.filter(|feet| oracle.tunnels(feet + DVec3::Y * GROUND[0], feet - DVec3::Y * GROUND[1]));
        grounded.count() as f64 / feet.len() as f64
    };
    let as_given = share_on_ground(0.0);
    match [180.0, 90.0, -90.0].into_iter().find(|&degrees| share_on_ground(degrees) > 0.9) {
        Some(degrees) if as_given < 0.7 => {
            Some(format!("is often off the level's floor, and would be on it if turned by {degrees}° more: see --turn"))
        }
        _ => (as_given < 0.1).then(|| "is nearly never on the level's floor: check --scale, --up and --from".into()),
    }
}
