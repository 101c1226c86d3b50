//! Going to sleep, as a physics engine's bodies do.
//!
//! The legs and the slide each answer to the others, so in some corners they would creep or take turns for ever. Once
//! the eye has got nowhere for a while, their easing stops. The chain is still swept, and any change wakes it.

use glam::Vec3;

use crate::Status;
use crate::input::Tick;
use crate::state::{CameraState, Correction};

/// Metres. An eye that stays this near to one place, among solids that do, is getting nowhere.
const NOWHERE: f32 = 0.25;
/// Seconds. It sleeps after this long, the hold, and this many times the recovery time.
const DROWSY_TIME: f32 = 0.5;
const RECOVERIES: f32 = 3.0;
/// Metres. A greater change in what the sweeps met wakes it, and so does a greater step of the wished eye.
const WAKING_CHANGE: f32 = 0.01;
const WAKING_STEP: f32 = 1e-4;

/// A frame of sleep makes other sweeps than a waking one, so each is compared with its own kind. The two kinds overlap
/// on the way to sleep, or a solid that left at that very moment would be missed. Each holds what a frame of sleep met.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
enum Phase {
    #[default]
    Awake,
    Dozed(f32),
    Checked(f32),
    Asleep(f32),
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Sleep {
    place: Vec3,
    stayed_for: f32,
    /// What the sweeps met in the first two frames of that time, which differ if the eye trembles.
    first_met: (f32, Option<f32>),
    phase: Phase,
}

impl Sleep {
    pub fn is_due(&self, tick: &Tick<'_>) -> bool {
        let calm = &tick.settings.calm;
        self.stayed_for > DROWSY_TIME + calm.hold_time + RECOVERIES * calm.recovery_time
            && !matches!(self.phase, Phase::Dozed(_))
    }

    /// `met` is this frame's share of [`Scene::met`](crate::world::scene::Scene::met).
    pub fn note(&mut self, tick: &Tick<'_>, last: Option<&CameraState>, state: &CameraState, met: f32, slept: bool) {
        let (Correction { eye, status, hidden_for, .. }, nowhere) = (state.correction, NOWHERE * tick.scale);
        let (first, second) = (self.first_met.0, self.first_met.1.unwrap_or(met));
        let is_near = |before: f32| (met - before).abs() < nowhere;
        let (phase, is_same_world) = match (self.phase, slept) {
            (Phase::Dozed(before), false) => (Phase::Checked(before), is_near(first) || is_near(second)),
            (_, false) => (Phase::Awake, is_near(first) || is_near(second)),
            (Phase::Awake | Phase::Dozed(_), true) => (Phase::Dozed(met), true),
            (Phase::Checked(before), true) => (Phase::Asleep(met), is_near(before)),
            (Phase::Asleep(before), true) => (self.phase, (met - before).abs() < WAKING_CHANGE),
        };
        let is_idle = status != Status::Clear
            && hidden_for == 0.0
            && tick.motion.moved == Vec3::ZERO
            && is_same_world
            && eye.at.distance(self.place) < nowhere
            && last.is_some_and(|last| last.raw.eye().distance(state.raw.eye()) < WAKING_STEP);
        *self = if is_idle {
            Self { stayed_for: self.stayed_for + tick.input.dt, first_met: (first, Some(second)), phase, ..*self }
        } else {
            Self { place: eye.at, first_met: (met, None), ..Self::default() }
        };
    }
}
