//! Framing for a screen of any shape.

use super::LensSettings;
use crate::math::lens::{Lens, fov_degrees, half_tan};

impl LensSettings {
    /// The field of view that shows, on a screen of this shape, what `authored_degrees` shows on the authored one.
    pub(crate) fn framed_fov_degrees(&self, authored_degrees: f32, aspect: f32) -> f32 {
        let opening = 1.0 + self.reclaim * self.lost_width(aspect);
        let opened = if opening > 1.0 { fov_degrees(half_tan(authored_degrees) * opening) } else { authored_degrees };
        let aspect = self.framing_aspect.unwrap_or(aspect);
        self.max_horizontal_fov_degrees.map_or(opened, |most| opened.min(fov_degrees(half_tan(most) / aspect)))
    }

    pub(crate) fn framed(&self, aspect: f32) -> Lens {
        Lens { fov_degrees: self.framed_fov_degrees(self.fov_degrees, aspect), aspect, near: self.near }
    }

    /// What the distance is multiplied by, to win back the width that the lens did not.
    pub(crate) fn stand_off(&self, aspect: f32) -> f32 {
        1.0 + (1.0 - self.reclaim) * self.lost_width(aspect)
    }

    fn lost_width(&self, aspect: f32) -> f32 {
        let aspect = self.framing_aspect.unwrap_or(aspect);
        self.authored_aspect.map_or(0.0, |authored| (authored / aspect - 1.0).max(0.0))
    }
}
