//! The solid between the eye and the near plane.

use glam::{DMat3, DQuat, DVec3};

use super::{Bounds, Triangle};

/// An overlap of this many metres, or less, is not clipping.
pub const CLIP_TOLERANCE: f64 = 1e-4;
/// The most that [`Pyramid::off_centre`] gives.
pub const FAR_OFF_SCREEN: f64 = 10.0;

/// The pyramid from an eye to the four corners of its near plane.
#[derive(Clone, Copy, Debug)]
pub struct Pyramid {
    eye: DVec3,
    to_view: DMat3,
    /// Half the near plane's width, half its height, and its distance.
    extent: DVec3,
}

impl Pyramid {
    pub fn new(eye: DVec3, rotation: DQuat, fov_degrees: f64, aspect: f64, near: f64) -> Self {
        let half_height = near * (fov_degrees.to_radians() / 2.0).tan();
        let to_view = DMat3::from_quat(rotation.normalize()).transpose();
        Self { eye, to_view, extent: DVec3::new(half_height * aspect, half_height, near) }
    }

    pub fn eye(&self) -> DVec3 {
        self.eye
    }

    /// The distance from the eye to a corner of the near plane.
    pub fn reach(&self) -> f64 {
        self.extent.length()
    }

    pub fn bounds(&self) -> Bounds {
        let [right, up, back] = [0, 1, 2].map(|axis| self.to_view.row(axis) * self.extent[axis]);
        let (middle, spread) = (self.eye - back, right.abs() + up.abs());
        Bounds { min: self.eye.min(middle - spread), max: self.eye.max(middle + spread) }
    }

    /// Its four sides, and the two halves of the near plane.
    pub fn faces(&self) -> [Triangle; 6] {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let [a, b, c, d] = corners.map(|(x, y)| self.eye + self.ray(x, y) * self.extent.z);
        [[self.eye, a, b], [self.eye, b, c], [self.eye, c, d], [self.eye, d, a], [a, b, c], [a, c, d]]
    }

    /// Whether a point is in the view, and no further than the near plane.
    pub fn holds(&self, point: DVec3) -> bool {
        self.frames(point) && -(self.to_view * (point - self.eye)).z <= self.extent.z
    }

    /// Whether a point is in the view, at any depth.
    pub fn frames(&self, point: DVec3) -> bool {
        let point = self.to_view * (point - self.eye);
        let window = self.extent * (-point.z / self.extent.z);
        point.z < 0.0 && point.x.abs() <= window.x && point.y.abs() <= window.y
    }

    /// How far toward the screen's edge a sphere's outline reaches: the greater of x and y, where the edge is 1. It is
    /// at most [`FAR_OFF_SCREEN`], as it is for a sphere that is not wholly ahead of the eye.
    pub fn off_centre(&self, center: DVec3, radius: f64) -> f64 {
        let center = self.to_view * (center - self.eye);
        let depth = -center.z;
        if depth <= radius {
            return FAR_OFF_SCREEN;
        }
        // The slope of the plane through the eye that touches the sphere on its outer side.
        let slope = |side: f64| {
            let tangent = (side * side + depth * depth - radius * radius).sqrt();
            (side.abs() * depth + radius * tangent) / (depth * depth - radius * radius)
        };
        let reach = (slope(center.x) / self.extent.x).max(slope(center.y) / self.extent.y) * self.extent.z;
        reach.min(FAR_OFF_SCREEN)
    }

    /// From the eye through a point of the screen, which runs from −1 to 1 both ways, to a depth of 1.
    pub fn ray(&self, x: f64, y: f64) -> DVec3 {
        self.to_view.transpose() * (DVec3::new(x, y, -1.0) * self.extent / self.extent.z)
    }

    /// Whether the triangle would have to move by over [`CLIP_TOLERANCE`] to be clear of the pyramid.
    pub fn meets(&self, triangle: &Triangle) -> bool {
        let [a, b, c] = triangle.map(|corner| self.to_view * (corner - self.eye));
        let DVec3 { x: width, y: height, z: near } = self.extent;
        // Two convex solids are clear of each other if their shadows are, on the normal of a face or of two edges.
        let parted_along = |axis: DVec3| {
            let length = axis.length();
            let (middle, spread) = (-near * axis.z, (width * axis.x).abs() + (height * axis.y).abs());
            let (low, high) = ((middle - spread).min(0.0), (middle + spread).max(0.0));
            let shadow = DVec3::new(a.dot(axis), b.dot(axis), c.dot(axis));
            let overlap = (high - shadow.min_element()).min(shadow.max_element() - low);
            length > 1e-14 && overlap < CLIP_TOLERANCE * length
        };
        let faces = [
            (b - a).cross(c - a),
            DVec3::Z,
            DVec3::new(near, 0.0, width),
            DVec3::new(-near, 0.0, width),
            DVec3::new(0.0, near, height),
            DVec3::new(0.0, -near, height),
        ];
        if faces.into_iter().any(parted_along) {
            return false;
        }
        let slope = |x: f64, y: f64| DVec3::new(x * width, y * height, -near);
        let edges = [DVec3::X, DVec3::Y, slope(1.0, 1.0), slope(1.0, -1.0), slope(-1.0, 1.0), slope(-1.0, -1.0)];
        ![b - a, c - b, a - c].into_iter().any(|side| edges.iter().any(|&edge| parted_along(side.cross(edge))))
    }
}
