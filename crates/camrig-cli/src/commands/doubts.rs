//! Input that can be used, but that may not mean what its author thinks.

use crate::error::Error;
use crate::scenario::Scenario;
use crate::timeline::Timeline;
use crate::trace::Trace;

pub fn of_scenario(scenario: &Scenario) -> impl Iterator<Item = Error> {
    let overruled = scenario.hz.is_some() && scenario.frame_times.is_some();
    overruled.then(|| scenario.blame(Error::new("is not used, since there are `frame_times`").at("hz"))).into_iter()
}

/// A small lens passes every check, so a fov in radians would go unnoticed.
pub fn of_lens(scenario: &Scenario, trace: &Trace) -> impl Iterator<Item = Error> {
    let timeline = Timeline::new(scenario);
    let frames = || timeline.cues().zip(&trace.frames);
    let narrow = frames().all(|(cue, frame)| frame.fov < cue.fov_degrees / 10.0);
    let close = frames().all(|(_, frame)| frame.near < scenario.lens.near / 10.0);
    let reshaped = frames().find(|(cue, frame)| (frame.aspect / cue.aspect - 1.0).abs() > 0.01);
    let doubts = [
        narrow.then(|| Error::new("is always under a tenth of the scenario's; it should be in degrees").at("fov")),
        close.then(|| Error::new("is always under a tenth of the scenario's; it should be in metres").at("near")),
        reshaped.map(|(cue, frame)| {
            let cause = format!("is {} at t = {}, where the scenario's is {:.4}", frame.aspect, frame.t, cue.aspect);
            Error::new(cause).at("aspect")
        }),
    ];
    doubts.into_iter().flatten()
}
