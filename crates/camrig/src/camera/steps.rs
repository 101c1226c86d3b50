//! A yaw that the player turns in steps.

use crate::input::Tick;
use crate::math::damping::Spring;

/// Degrees of look input. A push this long makes the first step, and each whole step's worth after it makes another.
const NUDGE: f32 = 10.0;
/// Seconds with no look input that end a push.
const REST_TIME: f32 = 0.15;

/// Angles are degrees of yaw.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Steps {
    pushed: f32,
    rested_for: f32,
    /// From the chosen yaw to the one that is shown.
    behind: Spring,
}

impl Steps {
    /// The turn that this much look input makes: none, or some whole steps.
    pub fn push(&mut self, input: f32, step: f32) -> f32 {
        if step == 0.0 {
            return 0.0;
        }
        let stepped = |pushed: f32| ((pushed.abs() - NUDGE.min(step / 2.0)) / step).ceil().max(0.0).copysign(pushed);
        let turn = (stepped(self.pushed + input) - stepped(self.pushed)) * step;
        (self.pushed, self.rested_for) = (self.pushed + input, 0.0);
        self.behind.value -= turn % 360.0;
        turn % 360.0
    }

    pub fn advance(&mut self, tick: &Tick<'_>) {
        let real_dt = tick.input.real_dt;
        if self.rested_for > REST_TIME {
            self.pushed = 0.0;
        }
        self.rested_for += real_dt;
        self.behind.approach(0.0, if tick.restart { 0.0 } else { tick.settings.top_down.turn_time }, real_dt);
    }

    pub fn behind(&self) -> f32 {
        self.behind.value
    }
}
