//! Whoever walks the level.

use serde::Serialize;

use crate::words::thousandths;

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
    /// With a person's proportions.
    pub fn of_height(height: f32) -> Self {
        let [radius, step] = [2.5, 5.0].map(|eighteenths| thousandths(f64::from(height) * eighteenths / 18.0) as f32);
        Self { radius, height, step, slope_degrees: 50.0 }
    }

    /// Whether it can stand on either side of a surface with this unit normal.
    pub fn stands_on(&self, normal: glam::Vec3) -> bool {
        normal.y.abs() >= self.slope_degrees.to_radians().cos()
    }
}
