//! A game's own director.

use std::fmt;

use super::context::Context;
use super::helpers::lerp;
use super::route::Intent;
use crate::blend::{Around, Sides, Viewpoint};
use crate::{BadInput, Input, Pose};

/// Seconds. A weight that has not changed for this long is being held, and is no longer on its way anywhere.
const HELD_TIME: f32 = 0.15;
/// Seconds. How far ahead a changing weight is guessed at, to see solids coming.
const FORESIGHT_TIME: f32 = 1.0;
/// Handing the frame back from more weight than this is a cut.
const SEAMLESS_WEIGHT: f32 = 0.5;

/// A director of your own. It is called inside each update, with that same frame's chase pose.
///
/// Any closure that can be cloned is one. See [`Rig::set_director`](crate::Rig::set_director).
pub trait Director: Send + Sync + 'static {
    /// The pose to show, or none to hand the frame back.
    fn direct(&mut self, input: &Input, chase: Pose) -> Option<Override>;
}

impl<F: FnMut(&Input, Pose) -> Option<Override> + Send + Sync + 'static> Director for F {
    fn direct(&mut self, input: &Input, chase: Pose) -> Option<Override> {
        self(input, chase)
    }
}

/// A [`Director`]'s answer for one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Override {
    pose: Pose,
    weight: f32,
    snap: bool,
}

impl Override {
    /// Blends toward `pose`: not at all at weight 0, and wholly at 1. The eye goes round any solid on the way.
    pub fn new(pose: Pose, weight: f32) -> Self {
        Self { pose, weight, snap: false }
    }

    /// Cuts to `pose`. Give it for one frame, and [`new`](Self::new) with weight 1 for the frames that follow.
    pub fn snap(pose: Pose) -> Self {
        Self { pose, weight: 1.0, snap: true }
    }
}

/// A director that can be copied into a snapshot.
pub(crate) trait StoredDirector: Director {
    fn copy(&self) -> Box<dyn StoredDirector>;
}

impl<D: Director + Clone> StoredDirector for D {
    fn copy(&self) -> Box<dyn StoredDirector> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn StoredDirector> {
    fn clone(&self) -> Self {
        (**self).copy()
    }
}

impl fmt::Debug for dyn StoredDirector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Director")
    }
}

/// Reads a blend out of the weights that a director gives.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct OverrideBlend {
    given: f32,
    /// The same, except after a blend that was cut short.
    shown: f32,
    /// Of `shown`, a second. It is 0 while the weight is held.
    rate: f32,
    unchanged_for: f32,
    sides: Sides,
}

impl OverrideBlend {
    pub fn is_idle(&self) -> bool {
        self.shown == 0.0
    }

    /// Jumps to the end of the blend, and says whether there was one.
    pub fn finish(&mut self) -> bool {
        if self.rate != 0.0 {
            self.shown = f32::from(self.rate > 0.0);
        }
        self.rate != 0.0
    }

    /// Lays a director's `answer` over what would be shown without it.
    pub fn intent(
        &mut self,
        context: &Context<'_>,
        answer: Option<Override>,
        beneath: Intent,
    ) -> Result<Intent, BadInput> {
        let Some(answer) = answer else {
            let last = std::mem::take(self);
            return Ok(Intent { cut: beneath.cut || last.shown > SEAMLESS_WEIGHT, ..beneath });
        };
        if !answer.pose.is_sound() || !answer.weight.is_finite() {
            return Err(BadInput::Pose);
        }
        let (before, heading) = (self.shown, self.rate.partial_cmp(&0.0));
        self.follow(answer.weight.clamp(0.0, 1.0), context.tick.input.dt);
        if self.shown == 0.0 && before == 0.0 {
            self.rate = 0.0;
            return Ok(beneath);
        }

        let own = Viewpoint::of(answer.pose, context.tick.input.subject.feet);
        let around = Around::subject(context.tick, context.pivot);
        let mut intent =
            Intent::at(self.sides.mix(beneath.wanted, own, self.shown, false, around), beneath.known, around);
        intent.cut = answer.snap || (beneath.cut && self.shown < 1.0);
        intent.fresh = self.rate.partial_cmp(&0.0) != heading;
        if self.rate != 0.0 {
            (intent.goal, intent.progress) =
                if self.rate > 0.0 { (own, self.shown) } else { (beneath.wanted, 1.0 - self.shown) };
            let soon = (self.shown + self.rate * FORESIGHT_TIME).clamp(0.0, 1.0);
            let steps: u8 = if self.sides.is_straight() { 1 } else { 4 };
            for step in 1..=steps {
                let weight = lerp(self.shown, soon, f32::from(step) / f32::from(steps));
                intent.ahead.push({ self.sides }.mix(beneath.wanted, own, weight, false, around).eye);
            }
        }
        Ok(intent)
    }

    fn follow(&mut self, weight: f32, dt: f32) {
        let (given, shown) = (std::mem::replace(&mut self.given, weight), self.shown);
        self.unchanged_for += dt;
        if weight == given {
            if self.unchanged_for > HELD_TIME {
                self.rate = 0.0;
            }
            return;
        }
        // The same share of what is left, so that the two agree again at either end.
        self.shown = match () {
            () if shown == given => weight,
            () if weight > given => 1.0 - (1.0 - shown) * (1.0 - weight) / (1.0 - given),
            () => shown * weight / given,
        };
        self.rate = (weight - given) / std::mem::take(&mut self.unchanged_for).clamp(1e-3, HELD_TIME.max(dt));
    }
}
