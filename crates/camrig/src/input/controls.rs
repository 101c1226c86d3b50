//! The player's mouse, stick and keys.

use glam::{Vec2, Vec3};

use super::{Mouse, Tick};
use crate::math::portable::Portable;
use crate::settings::LookSettings;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Controls {
    pub mouse: Mouse,
    pub stick: Vec2,
    /// Right, up and in.
    pub keys: Vec3,
    /// Right, up and forward, for a free camera.
    pub fly: Vec3,
}

/// What the stick and the keys did in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Held {
    /// Degrees to the right and down.
    pub turn: Vec2,
    /// The zoom's rate, times the frame's time. Positive is in.
    pub zoom: f32,
    pub fly: Vec3,
}

impl Controls {
    /// Spends what is held down, on real time so that it works in a pause.
    pub fn take(&mut self, tick: &Tick<'_>) -> Held {
        let (look, real_dt) = (&tick.settings.look, tick.input.real_dt);
        let (stick, keys) = (std::mem::take(&mut self.stick), std::mem::take(&mut self.keys));
        self.mouse.wait(real_dt);
        let rate = stick_rate(stick, look) + keys.truncate() * look.key_degrees_per_second;
        Held {
            turn: Vec2::new(rate.x, -rate.y) * real_dt,
            zoom: keys.z * look.key_zoom_rate * real_dt,
            fly: std::mem::take(&mut self.fly),
        }
    }
}

/// Degrees a second, to the right and up. The dead zone is round, so that a diagonal is not bent toward an axis.
fn stick_rate(stick: Vec2, look: &LookSettings) -> Vec2 {
    let tilt = stick.length();
    if tilt <= look.stick_dead_zone {
        return Vec2::ZERO;
    }
    let live = (tilt.min(1.0) - look.stick_dead_zone) / (1.0 - look.stick_dead_zone);
    stick / tilt * live.power(look.stick_curve) * look.stick_degrees_per_second
}
