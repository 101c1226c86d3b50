//! Runs the rig through a case, with the oracle watching every frame.

use std::panic::{self, AssertUnwindSafe};

use super::clarity::Clarity;
use super::duties::Duties;
use super::fault::{Fault, FaultKind};
use super::generate::Case;
use super::rest::Rest;
use super::safety::Safety;
use super::staging::Steps;
use super::tally::Tally;
use crate::error::Result;
use crate::feed::Feed;
use crate::oracle::Oracle;
use crate::stage::Stage;
use crate::timeline::{Timeline, sorted_events};

/// Gives the first fault of each kind, in order. It stops at one that is unsafe.
pub fn inspect(case: &Case) -> Result<(Tally, Vec<Fault>)> {
    let (scene, feed, events) = (case.scene(), Feed::new(&case.scenario)?, sorted_events(&case.scenario));
    let (mut stage, mut rig, oracle) = (Stage::new(&scene), feed.rig()?, Oracle::new(&scene));
    let safety = Safety { oracle: &oracle, build: case.scenario.build() };
    let (mut clarity, mut rest) = (Clarity::new(&safety), Rest::new(&case.scenario, &scene));
    let (mut setup, mut duties) = (rig.setup(), Duties::of(rig.settings()));
    let (mut tally, mut steps, mut faults) = (Tally::default(), Steps::default(), Vec::<Fault>::new());

    for cue in Timeline::new(&case.scenario).cues() {
        let fault = |kind| Fault { kind, frame: cue.index, t: cue.t };
        stage.advance(cue.t);
        let Ok(frame) = panic::catch_unwind(AssertUnwindSafe(|| feed.step(&cue, &mut rig, stage.world()))) else {
            faults.push(fault(FaultKind::Panicked));
            break;
        };
        let frame = frame?;
        tally.count(&frame);
        let due = cue.due(&events, |event| event.t);
        let has_event = !due.is_empty();
        // A camera that is replaced within the frame is never live in one, but is in the blend.
        for camera in due.iter().filter_map(|event| event.camera.as_ref()) {
            duties = duties.and(Duties::of(&case.scenario.settings_from(camera)?));
        }
        if has_event {
            setup = rig.setup();
        }
        let live = setup.camera(frame.camera()).map_or(rig.settings(), |camera| &camera.settings);
        duties = if rig.is_blending() { duties.and(Duties::of(live)) } else { Duties::of(live) };

        let is_routed = rig.is_directed() || rig.is_blending() && duties.is_placed;
        let tunnelled = steps.tunnels(&oracle, &frame, is_routed).then_some(FaultKind::Tunnelled);
        if let Some(kind) = safety.fault_in(&frame, &live.lens, &cue).or(tunnelled) {
            faults.push(fault(kind));
            break;
        }
        let is_busy = has_event || rig.is_blending() || rig.is_directed();
        let restless = rest.fault_in(&frame, &cue, is_busy, duties.settling_time, &mut tally);
        let unclear = clarity.faults_in(&frame, &cue, &rig, &duties, &stage, &mut tally);
        for kind in unclear.into_iter().chain([restless]).flatten() {
            if faults.iter().all(|known| known.kind != kind) {
                faults.push(fault(kind));
            }
        }
    }
    Ok((tally, faults))
}
