//! Input that can be used, but that may not mean what its author thinks.

use std::collections::BTreeSet;

use crate::document::{nearest, same_name};
use crate::error::Error;
use crate::replay;
use crate::scenario::Scenario;
use crate::scene::Scene;
use crate::timeline::Timeline;
use crate::trace::Trace;

pub fn of_scenario(scenario: &Scenario) -> impl Iterator<Item = Error> {
    let overruled = scenario.hz.is_some() && scenario.frame_times.is_some();
    let clock = overruled.then(|| scenario.blame(Error::new("is not used, since there are `frame_times`").at("hz")));
    let authored = clock.into_iter().chain(scenario.setup_warnings()).chain(unheard_flags(scenario));
    authored.filter(|_| scenario.recorded.is_none()).chain(of_recording(scenario))
}

pub fn of_recording(scenario: &Scenario) -> impl Iterator<Item = Error> {
    let afresh = "the options change the recording, so it is run afresh among its solids, without its kicks and shots";
    let doubts = match scenario.recording() {
        Some(recorded) => replay::doubts(recorded),
        None => Vec::from_iter(scenario.recorded.is_some().then(|| afresh.to_owned())),
    };
    doubts.into_iter().map(|doubt| scenario.blame(Error::new(doubt)))
}

/// A misspelt flag would only leave its camera unused.
fn unheard_flags(scenario: &Scenario) -> Option<Error> {
    let cameras = scenario.cameras.iter().chain(scenario.events.iter().flat_map(|event| &event.cameras));
    let known: BTreeSet<&str> =
        cameras.flatten().filter(|(name, _)| same_name(name, "when")).filter_map(|(_, flag)| flag.as_str()).collect();
    let mut flags =
        scenario.events.iter().enumerate().flat_map(|(index, event)| event.flags.keys().map(move |flag| (index, flag)));
    let (index, flag) = flags.find(|(_, flag)| !known.contains(flag.as_str()))?;
    let advice = nearest(flag, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
    let cause = format!("no camera's `when` is `{flag}`{advice}");
    Some(scenario.blame(Error::new(cause).at(format_args!("event[{index}].flags"))))
}

pub fn of_level(scenario: &Scenario, scene: &Scene) -> impl Iterator<Item = Error> {
    scene.level.warnings.iter().map(|warning| scenario.blame(Error::new(warning).at("level.mesh")))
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
