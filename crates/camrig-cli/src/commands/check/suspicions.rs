//! A trace can pass every check because it never shows the subject. This names the likely cause.

use glam::{DQuat, DVec3};

use super::engine::Engine;
use crate::error::Error;
use crate::metrics::Sample;
use crate::scenario::Scenario;
use crate::scene::Scene;
use crate::timeline::Timeline;
use crate::trace::{Trace, TraceFrame};

const NEARLY_ALWAYS: f64 = 0.9;
/// In metres, for a person. From further off it is a few pixels high, unless the lens is long.
const FAR: f64 = 60.0;

/// Gives the rotation that was meant by one that was written wrongly.
type Mend = fn(DQuat) -> DQuat;

const MISTAKES: [(Mend, &str); 3] = [
    (
        |wrong| DQuat::from_xyzw(wrong.y, wrong.z, wrong.w, wrong.x),
        "it seems to be written w, x, y, z, and must be x, y, z, w",
    ),
    (|wrong| wrong.conjugate(), "it seems to be the view's, which is the inverse of the camera's"),
    (
        |wrong| wrong * DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0),
        "the camera seems to look along +Z, as in Unity: see --from",
    ),
];

/// One cause brings on the later symptoms too, so only the first is told.
pub fn likeliest(
    scenario: &Scenario,
    scene: &Scene,
    trace: &Trace,
    samples: &[Sample],
    from: Option<Engine>,
) -> Option<Error> {
    let (timeline, build) = (Timeline::new(scenario), scenario.build());
    let is_usual = |count: usize| count as f64 >= NEARLY_ALWAYS * samples.len() as f64;
    let frames = || timeline.cues().zip(&trace.frames);

    let far = timeline.cues().zip(samples).filter(|(cue, sample)| sample.boom > FAR * build.stature(cue).max(1.0));
    if is_usual(far.count()) {
        let cause = match from {
            Some(_) => "check that --from names the right engine, and that the trace is in the level's space",
            None => "the trace may be in centimetres (cm), and must be in metres; --from unreal converts Unreal's",
        };
        let boom = samples[samples.len() / 2].boom;
        return Some(
            Error::new(format!("is nearly always far from the subject, by about {boom:.0} m: {cause}")).at("eye"),
        );
    }

    if is_usual(samples.iter().filter(|sample| sample.offscreen).count()) {
        let cures = |mend: Mend| {
            let shown = frames().filter(|(cue, frame)| {
                let rotation = mend(frame.orientation());
                let mended = TraceFrame { rotation: rotation.to_array(), ..(*frame).clone() };
                (rotation * DVec3::Y).dot(cue.up) > -0.1 && mended.pyramid().frames(build.pivot(cue))
            });
            is_usual(shown.count())
        };
        let cause = MISTAKES.into_iter().find(|&(mend, _)| cures(mend)).map(|(_, cause)| cause);
        let cause =
            cause.unwrap_or("a camera must look along its own −Z, with Y up; --from converts other engines' axes");
        return Some(Error::new(format!("nearly always leaves the subject off screen: {cause}")).at("rotation"));
    }

    is_usual(samples.iter().filter(|sample| sample.hidden).count()).then(|| {
        let advice = if scene.level.triangles().is_empty() { "" } else { ", or that wall needs another role" };
        Error::new(format!(
            "is nearly always behind a wall, which hides the subject: the camera goes through walls, or the trace's \
             axes are not the level's{advice}"
        ))
        .at("eye")
    })
}
