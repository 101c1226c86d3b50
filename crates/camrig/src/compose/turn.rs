//! Composing by turning the view, with the eye where it is.

use glam::{Vec2, Vec3};

use super::composer::Composer;
use super::opening::Opening;
use super::screen::{project, set_angles, turn_to};
use super::spheres::{Spheres, presence};
use crate::input::Tick;
use crate::math::angles::Angles;
use crate::math::damping::SmoothPoint;
use crate::math::portable::Portable;
use crate::settings::ComposeSettings;
use crate::state::RawPose;

/// Seconds. Eases the turn from the pivot to the middle of a group.
const GROUP_TIME: f32 = 0.3;
/// Screen units. A point that is further off than this has been lost from view.
const FAR_OFF: f32 = 100.0;

/// The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Turn {
    composer: Composer,
    /// Last frame's.
    angles: Option<Angles>,
    /// From the pivot to the middle of the group.
    middle: Option<SmoothPoint>,
    opening: Opening,
}

impl Turn {
    /// Turns a pose that looks at its pivot. For a group, it may open the lens too.
    pub fn apply(&mut self, tick: &Tick<'_>, settings: &ComposeSettings, raw: &mut RawPose) {
        if !settings.composes() && !settings.group {
            *self = Self::default();
            return;
        }
        let (horizon, dt) = (tick.motion.horizon, tick.input.dt);
        let way = raw.pivot + self.group_offset(tick, settings, raw) - raw.eye();
        let lead = self.composer.lead(tick, settings);
        let stayed = self.angles.filter(|last| {
            let into_view = last.rotation(horizon).inverse();
            let place = |way: Vec3| project(into_view * way, raw.lens).clamp_length_max(FAR_OFF);
            let lead = (into_view * lead).truncate() / (raw.lens.half_size() * way.length().max(1.0));
            self.composer.follow(settings, place(way), lead, dt)
        });
        match stayed {
            Some(angles) => set_angles(raw, angles, horizon),
            None => turn_to(raw, way, self.composer.place(settings), horizon),
        }
        self.angles = Some(raw.angles);
        if settings.group {
            let spheres = Spheres::seen_from(tick, raw.eye(), raw.rotation);
            raw.lens = self.opening.apply(tick, settings, &spheres, raw.lens, settings.fill);
        }
    }

    fn group_offset(&mut self, tick: &Tick<'_>, settings: &ComposeSettings, raw: &RawPose) -> Vec3 {
        if !settings.group {
            return Vec3::ZERO;
        }
        let [least, most] = Spheres::seen_from(tick, raw.eye(), raw.rotation).angles();
        // The subject stays within the widest lens, however the others spread.
        let widest = settings.widest(raw.lens).half_size() * settings.fill;
        let limit = Vec2::new(widest.x.arctangent(), widest.y.arctangent());
        let middle = least.midpoint(most).max(-limit).min(limit).map(f32::tangent) * presence(tick);
        let offset = raw.rotation * (middle * raw.pivot.distance(raw.eye())).extend(0.0);
        let eased = self.middle.get_or_insert(SmoothPoint::at(offset));
        eased.approach(offset, GROUP_TIME, tick.input.dt);
        eased.value
    }
}
