//! Triangles and boxes, in `f32`.

use glam::{Vec2, Vec3, Vec3Swizzles};

pub(crate) type Triangle = [Vec3; 3];

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EVERYWHERE: Self = Self { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };

    pub fn of<'a>(points: impl IntoIterator<Item = &'a Vec3>) -> Self {
        let (min, max) = points.into_iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        Self { min, max }
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    pub fn holds(&self, point: Vec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether, seen from above, it meets a square.
    pub fn meets_square(&self, min: Vec2, max: Vec2) -> bool {
        self.min.xz().cmple(max).all() && min.cmple(self.max.xz()).all()
    }
}

/// Twice the area, along the normal.
pub(crate) fn area_vector(&[a, b, c]: &Triangle) -> Vec3 {
    (b - a).cross(c - a)
}

/// Zero for a triangle with no area.
pub(crate) fn normal(triangle: &Triangle) -> Vec3 {
    area_vector(triangle).normalize_or_zero()
}

/// Whether it is a wall, and not a slope.
pub(crate) fn is_upright(triangle: &Triangle) -> bool {
    area_vector(triangle).normalize_or(Vec3::Y).y.abs() < 0.2
}

/// Whether a triangle, seen from above, meets a square.
pub(crate) fn crosses_square(triangle: &Triangle, min: Vec2, max: Vec2) -> bool {
    let (center, half) = ((min + max) / 2.0, (max - min) / 2.0);
    let [a, b, c] = triangle.map(|corner| corner.xz() - center);
    [Vec2::X, Vec2::Y, (b - a).perp(), (c - b).perp(), (a - c).perp()].into_iter().all(|axis| {
        let along = Vec3::new(a.dot(axis), b.dot(axis), c.dot(axis));
        let reach = half.dot(axis.abs());
        along.min_element() <= reach && along.max_element() >= -reach
    })
}
