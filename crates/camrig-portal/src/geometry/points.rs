//! Bare lists of points.

use glam::{DVec3, Vec3};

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
pub fn farthest(points: &[DVec3], measure: impl Fn(DVec3) -> f64) -> DVec3 {
    points.iter().copied().max_by(|&a, &b| measure(a).total_cmp(&measure(b))).unwrap_or_default()
}

/// Three points that make a large triangle, if any three do.
pub fn spanning_triangle(points: &[DVec3]) -> [DVec3; 3] {
    let a = farthest(points, |p| p.distance_squared(points[0]));
    let b = farthest(points, |p| p.distance_squared(a));
    [a, b, farthest(points, |p| (b - a).cross(p - a).length_squared())]
}

/// Each corner once, in a fixed order.
pub fn distinct_corners(triangles: &[[[f32; 3]; 3]]) -> Vec<[f32; 3]> {
    // Adding zero turns −0 into 0.
    let mut corners: Vec<_> = triangles.iter().flatten().map(|corner| corner.map(|value| value + 0.0)).collect();
    corners.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])).then(a[2].total_cmp(&b[2])));
    corners.dedup();
    corners
}
