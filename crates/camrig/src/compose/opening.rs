//! Opening the lens for a group that the eye is too near to.

use super::spheres::{Spheres, presence};
use crate::Lens;
use crate::input::Tick;
use crate::math::damping::Spring;
use crate::math::lens::fov_degrees;
use crate::settings::ComposeSettings;

/// The share of the screen that a group is held within at once, if easing would be too late.
pub(super) const EDGE: f32 = 0.99;
/// Seconds.
const OPEN_TIME: f32 = 0.2;
/// Seconds. Slower, so that the lens does not breathe with every lunge.
const CLOSE_TIME: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Opening {
    /// Degrees.
    added: Option<Spring>,
}

impl Opening {
    /// A lens that holds the spheres within `reach` of the screen's middle, or the widest that is allowed.
    pub fn apply(
        &mut self,
        tick: &Tick<'_>,
        settings: &ComposeSettings,
        spheres: &Spheres<'_>,
        lens: Lens,
        reach: f32,
    ) -> Lens {
        let half_size = spheres.half_size();
        let needed = (half_size.x / lens.aspect).max(half_size.y);
        let most = settings.widest_now(tick, lens).fov_degrees - lens.fov_degrees;
        let added_for = |reach: f32| (fov_degrees(needed / reach) - lens.fov_degrees).max(0.0).min(most);

        let goal = added_for(reach.min(EDGE));
        let added = self.added.get_or_insert(Spring::at(goal));
        added.approach(goal, if goal > added.value { OPEN_TIME } else { CLOSE_TIME }, tick.input.dt);
        added.value = added.value.max(added_for(EDGE));
        Lens { fov_degrees: (lens.fov_degrees + added.value).min(settings.widest(lens).fov_degrees), ..lens }
    }
}

impl ComposeSettings {
    /// The lens opens only as the actors fade in, so that a camera with none keeps its own.
    pub(super) fn widest_now(&self, tick: &Tick<'_>, lens: Lens) -> Lens {
        let added = (self.widest(lens).fov_degrees - lens.fov_degrees) * presence(tick);
        Lens { fov_degrees: lens.fov_degrees + added, ..lens }
    }

    pub(super) fn widest(&self, lens: Lens) -> Lens {
        Lens { fov_degrees: lens.fov_degrees.max(self.max_fov_degrees), ..lens }
    }
}
