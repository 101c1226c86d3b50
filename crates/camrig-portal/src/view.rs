//! The camera, as the flood needs it.

use camrig::{CellId, Frame};
use glam::{DMat3, DVec2, DVec3, Quat};

use crate::geometry::widen;

/// Where a camera is and what it takes in. It has no near or far plane: neither may cut off a portal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) eye: [f32; 3],
    rotation: [f32; 4],
    fov_degrees: f32,
    aspect: f32,
    pub(crate) cell: Option<CellId>,
}

impl View {
    /// A camera that looks down its −Z. The rotation is `[x, y, z, w]`, the fov vertical, the aspect width over height.
    pub fn new(eye: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>, fov_degrees: f32, aspect: f32) -> Self {
        Self { eye: eye.into(), rotation: rotation.into(), fov_degrees, aspect, cell: None }
    }

    /// Says which cell the eye is in, to spare a search. A wrong cell is noticed, and does no harm.
    #[must_use]
    pub fn in_cell(self, cell: Option<CellId>) -> Self {
        Self { cell, ..self }
    }
}

impl From<&Frame> for View {
    /// The frame's final pose and lens, shake and all, in its eye's cell.
    fn from(frame: &Frame) -> Self {
        let lens = frame.lens();
        Self::new(frame.eye(), frame.rotation(), lens.fov_degrees, lens.aspect).in_cell(frame.eye_cell())
    }
}

/// Takes the world to the screen without dividing: `(x, y, w)` is seen at `(x / w, y / w)`, at depth `w`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub eye: DVec3,
    to_screen: DMat3,
    normal_to_screen: DMat3,
    /// The tangents of half the field of view, across and up, and then 1.
    spread: DVec3,
}

impl Projection {
    /// `None` for a view that no camera can have.
    pub fn new(view: &View) -> Option<Self> {
        let (eye, rotation) = (widen(view.eye), Quat::from_array(view.rotation).as_dquat());
        let lens_is_real = view.fov_degrees > 0.0 && view.fov_degrees < 180.0 && view.aspect > 0.0;
        if !(lens_is_real && view.aspect.is_finite() && eye.is_finite() && rotation.length().is_normal()) {
            return None;
        }
        let up = (f64::from(view.fov_degrees).to_radians() / 2.0).tan();
        let spread = DVec3::new(up * f64::from(view.aspect), up, 1.0);
        let to_camera =
            DMat3::from_diagonal(DVec3::new(1.0, 1.0, -1.0)) * DMat3::from_quat(rotation.normalize()).transpose();
        Some(Self {
            eye,
            to_screen: DMat3::from_diagonal(spread.recip()) * to_camera,
            normal_to_screen: DMat3::from_diagonal(spread) * to_camera,
            spread,
        })
    }

    #[inline]
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.to_screen * (point - self.eye)
    }

    /// How fast the ray through each point of the screen approaches a plane's front, per metre of depth.
    pub fn approach(&self, normal: DVec3) -> Line {
        Line(self.normal_to_screen * -normal)
    }

    /// Whether any of a sphere, whose centre is already projected, is on the kept side of a line's plane.
    pub fn keeps(&self, line: Line, center: DVec3, radius: f64) -> bool {
        line.0.dot(center) >= -radius * (line.0 / self.spread).length()
    }
}

/// A linear function of the screen. Where it is 0 is a line, and so a plane through the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line(pub DVec3);

impl Line {
    /// Positive to the left of the way from `start` to `end`, which are not divided, and may be behind the eye.
    #[inline]
    pub fn through(start: DVec3, end: DVec3) -> Self {
        Self(start.cross(end))
    }

    #[inline]
    pub fn at(self, point: DVec2) -> f64 {
        self.0.x * point.x + self.0.y * point.y + self.0.z
    }
}
