//! A level surface that the near plane must not straddle.

use glam::Vec3;

use crate::Input;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Water {
    pub up: Vec3,
    /// The surface's height above the feet.
    level: f32,
}

impl Water {
    pub fn of(input: &Input) -> Option<Self> {
        let subject = &input.subject;
        input.water.map(|point| Self { up: subject.up, level: (point - subject.feet).dot(subject.up) })
    }

    /// Negative under water. The point is relative to the feet.
    pub fn height_of(&self, point: Vec3) -> f32 {
        point.dot(self.up) - self.level
    }
}
