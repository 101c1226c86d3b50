//! Blending from one set of settings to another.
//!
//! The new settings take over at once, and the gap to the old camera fades out. So look input stays live, and a blend
//! can be interrupted any number of times at no cost.

use glam::Vec3;

use crate::aim::Aim;
use crate::damping::smoothstep;
use crate::tick::Tick;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Transition {
    duration: f32,
    elapsed: f32,
    /// Measured on the blend's first frame.
    gap: Option<Gap>,
}

/// The old camera less the new.
#[derive(Clone, Copy, Debug)]
struct Gap {
    pivot: Vec3,
    shoulder: f32,
    /// In view space, so that it turns with the player's look.
    boom: Vec3,
    turn: Vec3,
    fov_degrees: f32,
    near: f32,
    min_radius: f32,
}

impl Transition {
    pub fn new(duration: f32) -> Self {
        Self { duration, ..Self::default() }
    }

    pub fn is_running(&self) -> bool {
        self.elapsed < self.duration
    }

    /// `last` is the frame before's `aim`, as this left it.
    pub fn blend(&mut self, tick: &Tick<'_>, last: &Aim, mut aim: Aim) -> Aim {
        if !self.is_running() {
            return aim;
        }
        let in_view = |aim: &Aim| aim.rotation.inverse() * aim.boom;
        let gap = *self.gap.get_or_insert_with(|| Gap {
            pivot: last.pivot - aim.pivot,
            shoulder: last.shoulder - aim.shoulder,
            boom: in_view(last) - in_view(&aim),
            turn: last.angles.since(aim.angles),
            fov_degrees: last.lens.fov_degrees - aim.lens.fov_degrees,
            near: last.lens.near - aim.lens.near,
            min_radius: last.min_radius - aim.min_radius,
        });
        self.elapsed += tick.input.dt;
        let left = 1.0 - smoothstep(self.elapsed / self.duration);
        let boom = in_view(&aim) + gap.boom * left;
        aim.set_angles(aim.angles.turned(gap.turn * left), tick.motion.horizon);
        aim.boom = aim.rotation * boom;
        aim.pivot += gap.pivot * left;
        aim.shoulder += gap.shoulder * left;
        aim.min_radius += gap.min_radius * left;
        aim.lens.fov_degrees = (aim.lens.fov_degrees + gap.fov_degrees * left).clamp(1.0, 179.0);
        aim.lens.near = (aim.lens.near + gap.near * left).max(aim.lens.near.min(last.lens.near));
        aim
    }
}
