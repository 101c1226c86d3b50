//! Planes, and what lies behind several.

use glam::DVec3;

use super::outline;

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// Of unit length.
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// Positive on the side that the normal points to.
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// Whether a point is behind every plane, or at most `margin` in front.
#[inline]
pub fn within(planes: &[Plane], point: DVec3, margin: f64) -> bool {
    planes.iter().all(|plane| plane.distance(point) <= margin)
}

/// The part of a convex polygon that is [`within`] the planes.
pub fn part_within(planes: &[Plane], corners: &[DVec3], margin: f64) -> Vec<DVec3> {
    let (mut part, mut spare) = (corners.to_vec(), Vec::new());
    for plane in planes {
        outline::clip(&mut part, &mut spare, 0.0, |corner| margin - plane.distance(corner));
    }
    part
}
