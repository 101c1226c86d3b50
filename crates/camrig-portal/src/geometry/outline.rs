//! Convex polygons as bare lists of corners. Those in two dimensions run counter-clockwise.

use std::ops::{Add, Mul, Sub};

use glam::{DVec2, I64Vec2};

use crate::tolerance::{KEY_GRID, ON_LINE};

/// The whole screen.
pub const SCREEN: [DVec2; 4] =
    [DVec2::new(-1.0, -1.0), DVec2::new(1.0, -1.0), DVec2::new(1.0, 1.0), DVec2::new(-1.0, 1.0)];

/// Each edge, as its start and its end.
#[inline]
pub fn edges<P: Copy>(corners: &[P]) -> impl Iterator<Item = (P, P)> {
    let mut start = corners.len().saturating_sub(1);
    (0..corners.len()).map(move |end| (corners[std::mem::replace(&mut start, end)], corners[end]))
}

/// Keeps the part of a polygon where the linear function `height` is not negative, give or take `margin`.
#[inline]
pub fn clip<P>(corners: &mut Vec<P>, spare: &mut Vec<P>, margin: f64, height: impl Fn(P) -> f64)
where
    P: Copy + Add<Output = P> + Sub<Output = P> + Mul<f64, Output = P>,
{
    let (mut any_out, mut any_in) = (false, false);
    for &corner in corners.iter() {
        let height = height(corner);
        any_out |= height < -margin;
        any_in |= height > margin;
    }
    if !any_out {
        return;
    }
    if !any_in {
        return corners.clear();
    }
    spare.clear();
    let mut start = corners[corners.len() - 1];
    let mut from = height(start);
    for &end in corners.iter() {
        let to = height(end);
        if (from > margin && to < -margin) || (from < -margin && to > margin) {
            spare.push(start + (end - start) * (from / (from - to)));
        }
        if to >= -margin {
            spare.push(end);
        }
        (start, from) = (end, to);
    }
    std::mem::swap(corners, spare);
}

#[inline]
pub fn area(corners: &[DVec2]) -> f64 {
    edges(corners).map(|(p, q)| p.perp_dot(q)).sum::<f64>() / 2.0
}

#[inline]
pub fn contains(outer: &[DVec2], inner: &[DVec2]) -> bool {
    edges(outer).all(|(p, q)| {
        let margin = ON_LINE * (q - p).abs().max_element();
        inner.iter().all(|&corner| (q - p).perp_dot(corner - p) >= -margin)
    })
}

/// The convex hull of some points, which are left sorted.
pub fn hull(points: &mut [DVec2], hull: &mut Vec<DVec2>) {
    points.sort_unstable_by(|p, q| p.x.total_cmp(&q.x).then(p.y.total_cmp(&q.y)));
    hull.clear();
    extend_turning_left(hull, points.iter());
    extend_turning_left(hull, points.iter().rev());
}

/// Adds one half of a hull, without the last point, at which the other half starts.
fn extend_turning_left<'a>(hull: &mut Vec<DVec2>, points: impl Iterator<Item = &'a DVec2>) {
    let start = hull.len();
    for &point in points {
        while let [.., p, q] = hull[start..]
            && (q - p).perp_dot(point - p) <= ON_LINE * ON_LINE
        {
            hull.pop();
        }
        hull.push(point);
    }
    hull.pop();
}

/// Writes a key that all but equal regions share, whatever their first corner, winding and corners along an edge.
pub fn key(corners: &[DVec2], key: &mut Vec<I64Vec2>) {
    key.clear();
    key.extend(corners.iter().map(|corner| (corner / KEY_GRID).round().as_i64vec2()));
    let is_straight = |key: &[I64Vec2], index: usize| {
        let [before, corner, after] = [key.len() - 1, 0, 1].map(|step| key[(index + step) % key.len()]);
        (corner - before).perp_dot(after - corner) == 0
    };
    while key.len() > 2
        && let Some(index) = (0..key.len()).find(|&index| is_straight(key, index))
    {
        key.remove(index);
    }
    if edges(key).map(|(p, q)| p.perp_dot(q)).sum::<i64>() < 0 {
        key.reverse();
    }
    let first = (0..key.len()).min_by_key(|&index| key[index].to_array()).unwrap_or(0);
    key.rotate_left(first);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key_of(corners: &[(f64, f64)]) -> Vec<I64Vec2> {
        let mut found = Vec::new();
        key(&corners.iter().map(|&corner| corner.into()).collect::<Vec<_>>(), &mut found);
        found
    }

    #[test]
    fn a_key_depends_on_corners_alone() {
        let square = key_of(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]);
        assert_eq!(square.len(), 4);
        assert_eq!(key_of(&[(0.0, 0.0), (0.5, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]), square);
        assert_eq!(key_of(&[(1.0, 1.0), (1.0, 0.0), (0.0, 0.0), (0.0, 1.0)]), square);
        assert_eq!(key_of(&[(0.0, 0.5), (0.0003, 0.0), (1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]), square);
        assert_ne!(key_of(&[(0.002, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]), square);
    }
}
