//! Whoever walks the level.

use serde::Serialize;

/// In metres.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Character {
    pub radius: f32,
    pub height: f32,
    /// The highest step that it can climb.
    pub step: f32,
    /// The steepest slope that it can stand on.
    pub slope_degrees: f32,
}

impl Character {
    /// Whether it can stand on either side of a surface with this unit normal.
    pub fn stands_on(&self, normal: glam::Vec3) -> bool {
        normal.y.abs() >= self.slope_degrees.to_radians().cos()
    }
}
