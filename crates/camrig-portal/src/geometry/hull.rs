//! The convex hull of some points, as planes.

use glam::DVec3;

use super::plane::{Plane, part_within, within};
use super::points::{bounds, check_points, farthest, mean, spanning_triangle, widen};
use crate::error::{Error, at_most};
use crate::tolerance::{HAIR, MAX_HULL_POINTS};

#[derive(Clone, Debug)]
pub struct Hull {
    /// Their normals point out.
    planes: Box<[Plane]>,
    pub bounds: [DVec3; 2],
    /// A point well inside.
    pub center: DVec3,
}

impl Hull {
    pub fn new(points: &[[f32; 3]]) -> Result<Self, Error> {
        at_most(MAX_HULL_POINTS, points.len(), "points")?;
        check_points(points)?;
        if points.len() < 4 {
            return Err(Error::new(format_args!("it has {} points, and needs at least 4", points.len())));
        }
        let points: Vec<_> = points.iter().copied().map(widen).collect();
        let normals = faces(&points).into_iter().filter_map(|[a, b, c]| (b - a).cross(c - a).try_normalize());

        // The box's planes cut off a sliver's sharp tip, which any margin would stretch far.
        let axes = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let mut planes: Vec<Plane> = Vec::new();
        for normal in normals.chain(axes) {
            if !planes.iter().any(|plane| plane.normal.abs_diff_eq(normal, 1e-9)) {
                let offset = points.iter().map(|point| normal.dot(*point)).fold(f64::MIN, f64::max);
                planes.push(Plane { normal, offset });
            }
        }
        Ok(Self { planes: planes.into(), bounds: bounds(&points), center: mean(&points) })
    }

    #[inline]
    pub fn holds(&self, point: DVec3, margin: f64) -> bool {
        within(&self.planes, point, margin)
    }

    /// Negative inside. Outside, it is at most the true distance.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.planes.iter().map(|plane| plane.distance(point)).fold(f64::MIN, f64::max)
    }

    /// The part of a convex polygon that is within `margin` of the hull.
    pub fn part_of(&self, corners: &[DVec3], margin: f64) -> Vec<DVec3> {
        part_within(&self.planes, corners, margin)
    }

    /// Where the line through `point` along `direction` enters the hull, as a signed distance from `point`.
    pub fn entry(&self, point: DVec3, direction: DVec3) -> Option<f64> {
        let opposed = self.planes.iter().map(|plane| (plane.distance(point), -plane.normal.dot(direction)));
        let entry = opposed.filter(|(_, rate)| *rate > 1e-6).map(|(gap, rate)| gap / rate).fold(f64::MIN, f64::max);
        self.holds(point + direction * entry, HAIR).then_some(entry)
    }
}

type Face = [DVec3; 3];

/// Exact, because a room's points are nearly all coplanar with others.
fn faces_toward([a, b, c]: Face, point: DVec3) -> bool {
    let exact = |p: DVec3| robust::Coord3D { x: p.x, y: p.y, z: p.z };
    robust::orient3d(exact(a), exact(b), exact(c), exact(point)) < 0.0
}

/// The hull's triangles, wound counter-clockwise from outside.
fn faces(points: &[DVec3]) -> Vec<Face> {
    let mut faces = first_tetrahedron(points);
    for &point in points {
        let lit: Vec<Face> = faces.extract_if(.., |face| faces_toward(*face, point)).collect();
        let edges: Vec<_> = lit.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a)));
        faces.extend(horizon.map(|&(a, b)| [a, b, point]));
    }
    faces
}

/// Four of the points. Where they span no volume, a made-up one a hair away stands in.
fn first_tetrahedron(points: &[DVec3]) -> Vec<Face> {
    let [a, mut b, mut c] = spanning_triangle(points);
    if a.distance(b) < HAIR {
        b = a + DVec3::X * HAIR;
    }
    let along = (b - a).normalize();
    if along.cross(c - a).length() < HAIR {
        c = a + along.any_orthonormal_vector() * HAIR;
    }
    let base = Plane::through(a, along.cross(c - a).normalize());
    let mut d = farthest(points, |point| base.distance(point).abs());
    if base.distance(d).abs() < HAIR {
        d = a + base.normal * HAIR;
    }
    let [b, c] = if faces_toward([a, b, c], d) { [c, b] } else { [b, c] };
    vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]]
}
