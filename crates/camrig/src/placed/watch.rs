//! Turning to watch the subject.

use glam::{Quat, Vec3};

use crate::input::Tick;
use crate::math::damping::{lag, settle};
use crate::math::level::LevelLook;
use crate::math::portable::Portable;

/// The share of the way to the screen's edge that lag may leave the pivot.
const MOST_LAG: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Watch {
    /// Last frame's, relative to the feet.
    pivot: Option<Vec3>,
    /// From the pivot to the point that is looked at.
    behind: Vec3,
    level: LevelLook,
}

impl Watch {
    /// The point to look at: the pivot, less its steps and bob.
    pub fn point(&mut self, tick: &Tick<'_>, eye: Vec3) -> Vec3 {
        let (settings, dt, up, pivot) = (tick.settings, tick.input.dt, tick.motion.up(), tick.pivot());
        let Some(last) = self.pivot.replace(pivot) else { return pivot };
        let moved = tick.motion.moved + pivot - last;
        let vertical_time =
            if settings.follow_time > 0.0 { settings.vertical_time.max(settings.follow_time) } else { 0.0 };
        let rise = lag(self.behind.dot(up), moved.dot(up), vertical_time, dt);
        let level = lag(self.behind, moved, settings.follow_time, dt).reject_from_normalized(up);

        // The limit is an angle, and is eased into, so that a fast subject close by causes no jerk.
        let reach = tick.lens.half_size().min_element().arctangent().sine();
        let (behind, most) = (level + up * rise, MOST_LAG * reach * eye.distance(pivot));
        self.behind = behind.map(settle);
        let length = self.behind.length();
        pivot
            + if length > 0.0 && most > 0.0 {
                self.behind * (most * (length / most).hyperbolic_tangent() / length)
            } else {
                Vec3::ZERO
            }
    }

    pub fn rotation(&mut self, tick: &Tick<'_>, direction: Vec3) -> Quat {
        self.level.follow(direction, tick.motion.up(), tick.motion.horizon, tick.input.dt)
    }
}
