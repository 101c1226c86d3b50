//! A swept sphere, and what any convex shape can say of one.

use glam::DVec3;

/// A sphere may sink this far into a surface and still only touch it, in metres. Half the spacing of f32 at the place
/// is added, since a caller cannot put the sphere any more exactly.
const TOUCH: f64 = 1e-5;

/// A ray is swept as a sphere of this radius, in metres, so that it cannot slip through the seam between two triangles.
const LEAST_RADIUS: f64 = 1e-6;

/// A straight stretch that a sphere's centre follows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub start: DVec3,
    /// From the start to the end.
    pub step: DVec3,
    /// Of unit length.
    pub direction: DVec3,
    pub length: f64,
}

impl Line {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.start + self.direction * distance
    }
}

/// A sphere on its way along a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball {
    pub line: Line,
    pub radius: f64,
    /// What a solid must reach to count as met and not merely touched: a little less than `radius`.
    core: f64,
}

impl Ball {
    /// `None` if a number is not finite.
    #[inline]
    pub fn new(from: DVec3, to: DVec3, radius: f64) -> Option<Self> {
        let length = from.distance(to);
        if !(length + radius).is_finite() {
            return None;
        }
        let direction = if length > 0.0 { (to - from) * length.recip() } else { DVec3::Y };
        let radius = radius.max(LEAST_RADIUS);
        let touch = TOUCH + 0.5 * f64::from(f32::EPSILON) * from.abs().max_element();
        Some(Self {
            line: Line { start: from, step: to - from, direction, length },
            radius,
            core: radius - touch.min(0.5 * radius),
        })
    }

    pub fn along(self, line: Line) -> Self {
        Self { line, ..self }
    }
}

/// Where a moving sphere first reaches a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// How far the centre has moved.
    pub distance: f64,
    /// On the shape. It is the nearest point unless `distance` is 0.
    pub point: DVec3,
}

/// How a sweep met a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Meeting {
    AtStart,
    After(Reach),
}

impl Meeting {
    /// Orders meetings, with an overlap before a touch at no distance.
    pub fn rank(&self) -> f64 {
        match self {
            Self::AtStart => -1.0,
            Self::After(reach) => reach.distance,
        }
    }
}

/// The part of a shape's surface that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Closest {
    /// Negative inside a volume.
    pub distance: f64,
    pub point: DVec3,
    /// The way out, of any length. Zero if there is none.
    pub outward: DVec3,
}

pub(crate) trait Convex {
    /// The first place on the line that is within `radius` of the shape.
    fn reach(&self, line: &Line, radius: f64) -> Option<Reach>;

    fn closest(&self, point: DVec3) -> Closest;

    /// How the ball meets the shape, if it does so within `limit` of its start. A mere touch is a miss.
    #[inline]
    fn meet(&self, ball: &Ball, limit: f64) -> Option<Meeting> {
        let line = &ball.line;
        let mut reach = self.reach(&Line { length: limit, ..*line }, ball.radius)?;
        if reach.distance == 0.0 {
            let closest = self.closest(line.start);
            if closest.distance < ball.core {
                return Some(Meeting::AtStart);
            }
            reach.point = closest.point;
        }
        // Unless it grazes, the core goes on to cover the very point that was touched, which spares a second sweep.
        let passing = line.at((reach.point - line.start).dot(line.direction).max(0.0).min(line.length));
        let sinks = passing.distance_squared(reach.point) < ball.core * ball.core;
        (sinks || self.reach(line, ball.core).is_some()).then_some(Meeting::After(reach))
    }
}
