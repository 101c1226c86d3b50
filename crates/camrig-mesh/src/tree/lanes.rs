//! Boxes and triangles laid out so that several are tested at once.

use glam::{DVec3, Vec3};

use crate::Triangle;
use crate::exact::Sheet;

pub(crate) type Lanes = wide::f32x4;
pub(crate) const LANES: usize = 4;

/// Bounds the error of a few f32 operations, as a share of the greatest number in them.
pub(crate) const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// The lanes that are set in a mask, in rising order.
#[inline]
pub(crate) fn set_lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn of_triangles(triangles: &[Triangle]) -> Self {
        let corners = triangles.as_flattened().iter().map(|&corner| Vec3::from(corner));
        corners.fold(Self::EMPTY, |all, corner| all.union(Self { min: corner, max: corner }))
    }

    /// Rounded outward.
    pub fn about(center: DVec3, half_size: DVec3) -> Self {
        let (min, max) = ((center - half_size).as_vec3(), (center + half_size).as_vec3());
        Self { min: min.map(f32::next_down), max: max.map(f32::next_up) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// One box a lane. A lane that is not in use holds [`Aabb::EMPTY`], which no query reaches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boxes {
    /// For each axis, the least and the greatest coordinate.
    pub sides: [[Lanes; 2]; 3],
}

impl Boxes {
    pub const EMPTY: Self = Self { sides: [[Lanes::splat(f32::INFINITY), Lanes::splat(f32::NEG_INFINITY)]; 3] };

    pub fn set(&mut self, lane: usize, aabb: Aabb) {
        for (axis, [min, max]) in self.sides.iter_mut().enumerate() {
            min.as_mut_array()[lane] = aabb.min[axis];
            max.as_mut_array()[lane] = aabb.max[axis];
        }
    }
}

/// One plane a lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Planes {
    normal: [Lanes; 3],
    offset: Lanes,
}

impl Planes {
    #[inline]
    pub fn slope(&self, [x, y, z]: &[Lanes; 3]) -> Lanes {
        self.normal[0] * *x + self.normal[1] * *y + self.normal[2] * *z
    }

    #[inline]
    pub fn height(&self, point: &[Lanes; 3]) -> Lanes {
        self.slope(point) - self.offset
    }

    fn set(&mut self, lane: usize, normal: Vec3, offset: f32) {
        for (axis, lanes) in self.normal.iter_mut().enumerate() {
            lanes.as_mut_array()[lane] = normal[axis];
        }
        self.offset.as_mut_array()[lane] = offset;
    }
}

/// A run of neighbouring triangles, each wrapped in a thin prism that is quick to test.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Packet {
    /// The planes are relative to this point, so that they are as exact far from the origin as near it.
    pub anchor: Vec3,
    /// The index of the first lane's triangle.
    pub first: u32,
    /// A bit for each lane in use.
    pub used: u32,
    pub face: Planes,
    pub half_thickness: Lanes,
    /// They face outward.
    pub walls: [Planes; 3],
}

impl Packet {
    pub fn new(triangles: &[Triangle], first: u32) -> Self {
        let bounds = Aabb::of_triangles(triangles);
        let slack = ROUNDING * (bounds.max - bounds.min).element_sum();
        let mut packet = Self { anchor: bounds.min, first, used: (1 << triangles.len()) - 1, ..Self::default() };
        for (lane, triangle) in triangles.iter().enumerate() {
            let sheet = Sheet::new(triangle);
            // Measuring the corners along the rounded normals keeps the prism around them, whatever the normals are.
            let span = |normal: Vec3| {
                let heights = sheet.corners.map(|corner| (corner - bounds.min.as_dvec3()).dot(normal.as_dvec3()));
                (DVec3::from(heights).min_element() as f32, DVec3::from(heights).max_element() as f32)
            };
            let (normal, walls) = prism_normals(&sheet);
            let (low, high) = span(normal);
            packet.face.set(lane, normal, low.midpoint(high));
            packet.half_thickness.as_mut_array()[lane] = 0.5 * (high - low) + slack;
            for (planes, wall) in packet.walls.iter_mut().zip(walls) {
                planes.set(lane, wall, span(wall).1 + slack);
            }
        }
        packet
    }
}

/// A normal for the face, and three at right angles to it. Those may be zero.
fn prism_normals(sheet: &Sheet) -> (Vec3, [Vec3; 3]) {
    let edges = sheet.edges().map(|[from, to]| to - from);
    let longest = || edges[DVec3::from(edges.map(DVec3::length_squared)).max_position()].normalize_or(DVec3::X);
    let normal = sheet.normal.unwrap_or_else(|| longest().any_orthonormal_vector());
    (normal.as_vec3(), edges.map(|edge| edge.cross(normal).normalize_or_zero().as_vec3()))
}
