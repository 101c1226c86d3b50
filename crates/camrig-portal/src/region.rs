//! A part of the screen.

use glam::DVec2;

use crate::geometry::outline;

/// A convex part of the screen. The screen runs from −1 to 1 each way, with +X to the right and +Y up.
#[derive(Clone, Copy, Debug)]
pub struct Region<'a>(pub(crate) &'a [DVec2]);

impl<'a> Region<'a> {
    /// The corners, counter-clockwise.
    pub fn corners(self) -> impl ExactSizeIterator<Item = [f32; 2]> + use<'a> {
        self.0.iter().map(|corner| corner.as_vec2().into())
    }

    /// The area. The whole screen's is 4.
    pub fn area(self) -> f32 {
        outline::area(self.0) as f32
    }

    /// The least and the greatest corner of the rectangle round the region, for a scissor test.
    pub fn bounds(self) -> [[f32; 2]; 2] {
        let Rect { min, max } = Rect::round(self.0);
        [min, max].map(|corner| corner.as_vec2().into())
    }

    /// Whether a point of the screen is in the region.
    pub fn contains(self, point: impl Into<[f32; 2]>) -> bool {
        outline::contains(self.0, &[point.into().map(f64::from).into()])
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    min: DVec2,
    max: DVec2,
}

impl Rect {
    #[inline]
    pub fn round(corners: &[DVec2]) -> Self {
        let empty = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        corners.iter().fold(empty, |rect, &corner| Self { min: rect.min.min(corner), max: rect.max.max(corner) })
    }

    #[inline]
    pub fn contains(&self, other: &Self, margin: f64) -> bool {
        ((self.min - margin).cmple(other.min) & (self.max + margin).cmpge(other.max)).all()
    }

    #[inline]
    pub fn touches(&self, other: &Self, margin: f64) -> bool {
        ((self.min - margin).cmple(other.max) & (self.max + margin).cmpge(other.min)).all()
    }
}
