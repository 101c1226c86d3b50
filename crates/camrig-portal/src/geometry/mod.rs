//! Convex shapes, in `f64`: an eye may be a hair from a portal that is metres wide.

mod hull;
pub mod outline;
mod polygon;

use glam::{DVec3, Vec3};

pub use hull::Hull;
pub use polygon::Polygon;

use crate::Error;
use crate::tolerance::MAX_COORDINATE;

pub fn widen(point: impl Into<[f32; 3]>) -> DVec3 {
    Vec3::from(point.into()).as_dvec3()
}

/// Refuses points that no level can hold.
pub fn check_points(points: &[[f32; 3]]) -> Result<(), Error> {
    match points.iter().find(|point| !point.iter().all(|value| value.abs() <= MAX_COORDINATE)) {
        Some(point) => {
            Err(Error::new(format_args!("{point:?} is not a point within {MAX_COORDINATE} m of the origin")))
        }
        None => Ok(()),
    }
}

/// The least and the greatest corner of the box round some points.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a DVec3>) -> [DVec3; 2] {
    points.into_iter().fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[min, max], &p| [min.min(p), max.max(p)])
}

pub fn mean(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len() as f64
}

/// The point at which `measure` is greatest.
fn farthest(points: &[DVec3], measure: impl Fn(DVec3) -> f64) -> DVec3 {
    points.iter().copied().max_by(|&a, &b| measure(a).total_cmp(&measure(b))).unwrap_or_default()
}

/// Three points that make a large triangle, if any three do.
fn spanning_triangle(points: &[DVec3]) -> [DVec3; 3] {
    let a = farthest(points, |p| p.distance_squared(points[0]));
    let b = farthest(points, |p| p.distance_squared(a));
    [a, b, farthest(points, |p| (b - a).cross(p - a).length_squared())]
}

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
fn within(planes: &[Plane], point: DVec3, margin: f64) -> bool {
    planes.iter().all(|plane| plane.distance(point) <= margin)
}

/// The part of a convex polygon that is [`within`] the planes.
fn part_within(planes: &[Plane], corners: &[DVec3], margin: f64) -> Vec<DVec3> {
    let (mut part, mut spare) = (corners.to_vec(), Vec::new());
    for plane in planes {
        outline::clip(&mut part, &mut spare, 0.0, |corner| margin - plane.distance(corner));
    }
    part
}
