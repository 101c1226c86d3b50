//! What each kind of camera wishes for.

mod chase;
mod custom;
mod lock_on;
mod sidescroll;

pub(crate) use custom::Hooks;
pub use custom::{Mode, Wish};
use glam::Vec3;

use crate::Preset;
use crate::aim::Aim;
use crate::look::Look;
use crate::tick::Tick;

/// What the preset in use remembers. The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modes {
    chase: chase::Chase,
    sidescroll: sidescroll::Sidescroll,
    lock_on: lock_on::LockOn,
}

impl Modes {
    /// The preset's wish, and how far the point that it follows moved this frame.
    pub fn wish(&mut self, tick: &Tick<'_>, look: &mut Look) -> (Aim, Vec3) {
        let settings = tick.settings;
        let distance = look.eased_distance() * tick.scale * settings.lens.stand_off(tick.lens.aspect);
        let angles = match settings.preset {
            Preset::Chase => self.chase.angles(tick, look),
            Preset::LockOn => self.lock_on.angles(tick, look),
            _ => look.angles(),
        };
        let rotation = angles.rotation(tick.motion.horizon);
        let mut aim = Aim {
            pivot: tick.pivot(),
            shoulder: settings.shoulder * look.eased_side() * tick.scale,
            boom: rotation * Vec3::Z * distance,
            angles,
            rotation,
            lens: tick.lens,
            min_radius: settings.collision.min_radius * tick.scale,
        };
        let mut followed = tick.motion.moved;
        match settings.preset {
            Preset::Chase => chase::place(tick, look.view, &mut aim),
            Preset::Sidescroll => followed = self.sidescroll.place(tick, &mut aim),
            Preset::LockOn => self.lock_on.place(tick, distance, &mut aim),
            _ => {}
        }
        (aim, followed)
    }
}
