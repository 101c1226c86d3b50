//! A flat convex polygon in space.

use glam::{DVec2, DVec3};

use super::outline;
use super::plane::{Plane, part_within, within};
use super::points::{check_points, mean, spanning_triangle, widen};
use crate::error::{Error, at_most};
use crate::tolerance::{CROOKED, MAX_PORTAL_CORNERS, NO_AREA, touch};

#[derive(Clone, Debug)]
pub struct Polygon {
    /// From its front, the corners run counter-clockwise.
    pub plane: Plane,
    pub corners: Box<[DVec3]>,
    /// One through each edge, square to the polygon and facing out.
    sides: Box<[Plane]>,
}

impl Polygon {
    /// Checks an author's corners, and irons out their rounding. A polygon with no area is no fault, but is `None`.
    pub fn new(corners: &[[f32; 3]]) -> Result<Option<Self>, Error> {
        at_most(MAX_PORTAL_CORNERS, corners.len(), "corners")?;
        check_points(corners)?;
        if corners.len() < 3 {
            return Err(Error::new(format_args!("it has {} corners, and needs at least 3", corners.len())));
        }
        let corners: Vec<_> = corners.iter().copied().map(widen).collect();
        let [a, b, c] = spanning_triangle(&corners);
        let span = (b - a).cross(c - a);
        if span.length() < NO_AREA {
            return Ok(None);
        }
        let winding: DVec3 = outline::edges(&corners).map(|(p, q)| (p - a).cross(q - a)).sum();
        let plane = Plane::through(a, span.normalize() * span.dot(winding).signum());

        let allowed = CROOKED + touch(a.abs().max_element());
        let bend = corners.iter().map(|&corner| plane.distance(corner).abs()).fold(0.0, f64::max);
        if bend > allowed {
            return Err(Error::new(format_args!(
                "it is not flat: a corner is {bend:.3} m off the plane of the others"
            )));
        }

        let u = (b - a).normalize();
        let v = plane.normal.cross(u);
        let given: Vec<_> = corners.iter().map(|&p| DVec2::new(u.dot(p - a), v.dot(p - a))).collect();
        let mut convex = Vec::new();
        outline::hull(&mut given.clone(), &mut convex);
        if convex.len() < 3 {
            return Ok(None);
        }
        if !follows(&given, &convex, allowed) {
            return Err(Error::new("it is not convex: put its corners in order round the edge, or split it in two"));
        }
        Ok(Some(Self::from_corners(plane, convex.iter().map(|p| a + u * p.x + v * p.y).collect())))
    }

    fn from_corners(plane: Plane, corners: Box<[DVec3]>) -> Self {
        let side = |(p, q): (DVec3, DVec3)| Some(Plane::through(p, (q - p).cross(plane.normal).try_normalize()?));
        Self { plane, sides: outline::edges(&corners).filter_map(side).collect(), corners }
    }

    /// The same polygon, facing the other way.
    pub fn reversed(&self) -> Self {
        let plane = Plane { normal: -self.plane.normal, offset: -self.plane.offset };
        Self::from_corners(plane, self.corners.iter().rev().copied().collect())
    }

    /// The same polygon, moved along its normal.
    pub fn shifted(&self, distance: f64) -> Self {
        let plane = Plane { offset: self.plane.offset + distance, ..self.plane };
        Self::from_corners(plane, self.corners.iter().map(|corner| corner + plane.normal * distance).collect())
    }

    pub fn center(&self) -> DVec3 {
        mean(&self.corners)
    }

    /// Whether a point is straight in front of the polygon or straight behind it, to within `margin`.
    #[inline]
    pub fn spans(&self, point: DVec3, margin: f64) -> bool {
        within(&self.sides, point, margin)
    }

    /// The part of another polygon that this one [`spans`](Self::spans).
    pub fn part_of(&self, other: &Self) -> Vec<DVec3> {
        part_within(&self.sides, &other.corners, 0.0)
    }
}

/// Whether an outline goes once round its own convex hull, with no dent and no crossing.
fn follows(given: &[DVec2], hull: &[DVec2], allowed: f64) -> bool {
    let length = |outline| outline::edges(outline).map(|(p, q): (DVec2, DVec2)| p.distance(q)).sum::<f64>();
    let on_hull =
        |&corner: &DVec2| outline::edges(hull).any(|(p, q)| (q - p).normalize().perp_dot(corner - p) <= allowed);
    given.iter().all(on_hull) && length(given) <= length(hull) + 4.0 * allowed
}
