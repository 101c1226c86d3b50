//! The metrics, each a number taken from a run of frames.

use super::flicker::flickers;
use super::sample::Sample;
use crate::metric::Metric;

/// A boom under this, in metres, is close.
const CLOSE: f64 = 1.0;

/// A metric's value, and the times that gave it: each one counted, or that of the least or the greatest.
pub struct Reading {
    pub value: f64,
    pub times: Vec<f64>,
}

/// How each metric is worked out. A trait keeps this out of the public API.
pub trait Measure: Copy {
    fn is_count(self) -> bool;

    fn read(self, samples: &[Sample]) -> Reading;

    fn of(self, samples: &[Sample]) -> f64 {
        self.read(samples).value
    }

    /// Its value over several scenarios, from its value in each.
    fn total(self, values: impl ExactSizeIterator<Item = f64>) -> f64;
}

impl Measure for Metric {
    fn is_count(self) -> bool {
        use Metric::{Cuts, Flickers, Pops, Switches, Tunnels};
        self.name().ends_with("_frames") || matches!(self, Tunnels | Cuts | Pops | Flickers | Switches)
    }

    fn read(self, samples: &[Sample]) -> Reading {
        let counted = |times: Vec<f64>| Reading { value: times.len() as f64, times };
        let count = |test: fn(&Sample) -> bool| counted(samples.iter().filter(|s| test(s)).map(|s| s.t).collect());
        let overall = |value: f64| Reading { value, times: Vec::new() };
        let mean =
            |value: &dyn Fn(&Sample) -> f64| samples.iter().map(value).sum::<f64>() / samples.len().max(1) as f64;
        let share =
            |test: fn(&Sample) -> bool| Reading { value: mean(&|s| f64::from(u8::from(test(s)))), ..count(test) };
        let greatest = |value: fn(&Sample) -> f64| peak(samples.iter().map(|s| (value(s), s.t)));
        let least = |value: fn(&Sample) -> f64| {
            let negated = peak(samples.iter().map(|s| (-value(s), s.t)));
            Reading { value: -negated.value, ..negated }
        };
        match self {
            Self::ClippedFrames => count(|s| s.clipped),
            Self::HiddenFrames => count(|s| s.hidden),
            Self::LongestHidden => longest_hidden(samples),
            Self::OffscreenFrames => count(|s| s.offscreen),
            Self::LeakedFrames => count(|s| s.leaked),
            Self::Tunnels => count(|s| s.tunnelled),
            Self::Cuts => count(|s| s.cut),
            Self::Pops => count(Sample::is_pop),
            Self::Flickers => counted(flickers(samples)),
            Self::BoomMin => least(|s| s.boom),
            Self::BoomMean => overall(mean(&|s| s.boom.min(s.wished))),
            Self::BoomMax => greatest(|s| s.boom),
            Self::BoomRange => overall(Self::BoomMax.of(samples) - Self::BoomMin.of(samples)),
            Self::OutwardSpeed => greatest(|s| rate(s.boom_step, s)),
            Self::EyeSpeed => greatest(|s| rate(s.eye_step, s)),
            Self::TurnSpeed => greatest(|s| rate(s.turn_step_degrees, s)),
            Self::EyeTravel => overall(samples.iter().map(|s| s.eye_step).sum()),
            Self::FovMin => least(|s| s.fov_degrees),
            Self::FovMax => greatest(|s| s.fov_degrees),
            Self::NearMin => least(|s| s.near),
            Self::Jolt => Reading { value: mean(&|s| s.jolt.powi(2)).sqrt(), ..greatest(|s| s.jolt) },
            Self::Unrest => Reading { value: mean(&|s| s.unrest.powi(2)).sqrt(), ..greatest(|s| s.unrest) },
            Self::CloseShare => share(|s| s.boom < CLOSE),
            Self::TurnTravel => overall(samples.iter().map(|s| s.turn_step_degrees).sum()),
            Self::OffCentreMax => greatest(|s| s.picture.off_centre),
            Self::OffCentreShare => share(|s| s.picture.off_centre > 0.5),
            Self::FeetOffscreenFrames => count(|s| s.picture.feet_offscreen),
            Self::CoverMax => greatest(|s| s.picture.cover),
            Self::TargetLostFrames => count(|s| s.picture.target_lost),
            Self::AheadLostShare => share(|s| s.picture.ahead_lost),
            Self::GroupReachMin => least(|s| s.picture.group_reach),
            Self::GroupReachMax => greatest(|s| s.picture.group_reach),
            Self::Switches => count(|s| s.switched),
        }
    }

    fn total(self, values: impl ExactSizeIterator<Item = f64>) -> f64 {
        let scenarios = values.len().max(1) as f64;
        match self {
            Self::BoomMean
            | Self::Jolt
            | Self::Unrest
            | Self::CloseShare
            | Self::OffCentreShare
            | Self::AheadLostShare => values.sum::<f64>() / scenarios,
            Self::BoomMin | Self::FovMin | Self::NearMin | Self::GroupReachMin => {
                values.reduce(f64::min).unwrap_or_default()
            }
            _ if self.is_count() || matches!(self, Self::EyeTravel | Self::TurnTravel) => values.sum(),
            _ => values.reduce(f64::max).unwrap_or_default(),
        }
    }
}

/// A frame that takes no time has no speed.
fn rate(step: f64, sample: &Sample) -> f64 {
    if sample.dt > 0.0 { step / sample.dt } else { 0.0 }
}

/// The first of the greatest values, and its time.
fn peak(readings: impl Iterator<Item = (f64, f64)>) -> Reading {
    let best = readings.reduce(|best, next| if next.0 > best.0 { next } else { best });
    Reading { value: best.map_or(0.0, |(value, _)| value), times: best.map(|(_, t)| t).into_iter().collect() }
}

fn longest_hidden(samples: &[Sample]) -> Reading {
    let spells = samples.chunk_by(|a, b| a.hidden == b.hidden).filter(|spell| spell[0].hidden);
    // Rounded to a microsecond, so that 18 frames at 60 Hz are 0.3 s and not a hair more.
    peak(spells.map(|spell| ((spell.iter().map(|s| s.dt).sum::<f64>() * 1e6).round() / 1e6, spell[0].t)))
}
