//! Boxes and triangles laid out so that several are tested at once.

use glam::{DVec3, Vec3, Vec3A};

use crate::Triangle;
use crate::exact::Sheet;

pub(crate) type Lanes = wide::f32x4;
pub(crate) const LANES: usize = 4;

/// Bounds the error of a few f32 operations, as a share of the greatest number in them.
pub(crate) const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// Built for the least size, as the web's is, `Lanes::splat` is a call to a loop, and took a third of an update.
#[inline(always)]
pub(crate) const fn splat(value: f32) -> Lanes {
    Lanes::from_array([value, value, value, value])
}

/// The lanes that are set in a mask, in rising order.
#[inline]
pub(crate) fn set_lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The lanes in some order, two bits each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order(u8);

/// An order for each octant that a sweep may head toward. A set bit of the index stands for a falling x, y or z.
pub(crate) type Orders = [Order; 8];

impl Order {
    #[inline]
    pub fn rising(keys: [f32; LANES]) -> Self {
        let mut lanes = [0, 1, 2, 3];
        for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            if keys[lanes[b]] < keys[lanes[a]] {
                lanes.swap(a, b);
            }
        }
        Self(lanes.iter().rev().fold(0, |bits, &lane| bits << 2 | lane as u8))
    }

    #[inline]
    pub fn lanes(self) -> impl Iterator<Item = usize> {
        (0..LANES).map(move |place| usize::from(self.0) >> (2 * place) & 3)
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub fn of_point(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    pub fn of_triangles(triangles: &[Triangle]) -> Self {
        let corners = triangles.as_flattened().iter().map(|&corner| Vec3A::from(corner));
        corners.fold(Self::EMPTY, |all, corner| all.union(Self::of_point(corner)))
    }

    /// Rounded outward.
    pub fn about(center: DVec3, half_size: DVec3) -> Self {
        let (min, max) = ((center - half_size).as_vec3a(), (center + half_size).as_vec3a());
        Self { min: min.map(f32::next_down), max: max.map(f32::next_up) }
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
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
    pub const EMPTY: Self = Self { sides: [[splat(f32::INFINITY), splat(f32::NEG_INFINITY)]; 3] };

    /// With the same box in every lane.
    #[inline]
    pub fn of_one(aabb: Aabb) -> Self {
        Self { sides: [0, 1, 2].map(|axis| [splat(aabb.min[axis]), splat(aabb.max[axis])]) }
    }

    /// The order in which a sweep toward each octant is likely to reach the boxes.
    pub fn orders(&self) -> Orders {
        std::array::from_fn(|octant| {
            let middle = |axis: usize| self.sides[axis][0] + self.sides[axis][1];
            let ahead = |axis: usize| if octant >> axis & 1 == 0 { middle(axis) } else { -middle(axis) };
            // An unused lane has no middle. It goes last.
            let key = ahead(0) + ahead(1) + ahead(2);
            Order::rising(key.is_nan().select(splat(f32::INFINITY), key).to_array())
        })
    }

    /// A bit for each lane whose box meets the other.
    pub fn overlapping(&self, other: Aabb) -> u32 {
        let on =
            |axis: usize| self.sides[axis][0].simd_le(other.max[axis]) & self.sides[axis][1].simd_ge(other.min[axis]);
        (on(0) & on(1) & on(2)).to_bitmask()
    }

    pub fn get(&self, lane: usize) -> Aabb {
        let corner = |side: usize| Vec3A::from(self.sides.map(|sides| sides[side].as_array()[lane]));
        Aabb { min: corner(0), max: corner(1) }
    }

    pub fn set(&mut self, lane: usize, aabb: Aabb) {
        for (axis, [min, max]) in self.sides.iter_mut().enumerate() {
            min.as_mut_array()[lane] = aabb.min[axis];
            max.as_mut_array()[lane] = aabb.max[axis];
        }
    }
}

/// One slab a lane: the space between two parallel planes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slabs {
    normal: [Lanes; 3],
    middle: Lanes,
    pub half_thickness: Lanes,
}

impl Slabs {
    #[inline]
    pub fn slope(&self, [x, y, z]: &[Lanes; 3]) -> Lanes {
        self.normal[0] * *x + self.normal[1] * *y + self.normal[2] * *z
    }

    /// Above the slab's middle.
    #[inline]
    pub fn height(&self, point: &[Lanes; 3]) -> Lanes {
        self.slope(point) - self.middle
    }

    /// Measuring the corners along the rounded normal keeps the slab around them, whatever that normal is.
    fn wrap(&mut self, lane: usize, normal: Vec3, corners: [DVec3; 3], slack: f32) {
        let along = |corner: usize| corners[corner].dot(normal.as_dvec3()) as f32;
        let heights = Vec3::new(along(0), along(1), along(2));
        let (low, high) = (heights.min_element(), heights.max_element());
        for (axis, lanes) in self.normal.iter_mut().enumerate() {
            lanes.as_mut_array()[lane] = normal[axis];
        }
        self.middle.as_mut_array()[lane] = low.midpoint(high);
        self.half_thickness.as_mut_array()[lane] = 0.5 * (high - low) + slack;
    }
}

/// A run of neighbouring triangles, each wrapped in slabs that are quick to test.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Packet {
    /// The slabs are relative to this point, so that they are as exact far from the origin as near it.
    pub anchor: Vec3A,
    /// The index of the first lane's triangle.
    pub first: u32,
    /// A bit for each lane in use.
    pub used: u32,
    /// The first lies in the triangle's plane, and the others stand upright on it.
    pub slabs: [Slabs; 5],
}

impl Packet {
    pub fn new(triangles: &[Triangle], first: u32) -> Self {
        let bounds = Aabb::of_triangles(triangles);
        let slack = ROUNDING * (bounds.max - bounds.min).element_sum();
        let mut packet = Self { anchor: bounds.min, first, used: (1 << triangles.len()) - 1, ..Self::default() };
        for (lane, triangle) in triangles.iter().enumerate() {
            let sheet = Sheet::new(triangle);
            let corners = sheet.corners.map(|corner| corner - bounds.min.as_dvec3());
            for (slabs, normal) in packet.slabs.iter_mut().zip(slab_normals(&sheet)) {
                slabs.wrap(lane, normal.as_vec3(), corners, slack);
            }
        }
        packet
    }
}

/// Those of the face and its three edges. One more runs along the triangle, since a sliver's edges, once grown by a
/// sphere's radius, meet far beyond its tip.
fn slab_normals(sheet: &Sheet) -> [DVec3; 5] {
    let edges = sheet.edges().map(|[from, to]| to - from);
    let along = edges[DVec3::from(edges.map(DVec3::length_squared)).max_position()].normalize_or(DVec3::X);
    let face = sheet.normal.unwrap_or_else(|| along.any_orthonormal_vector());
    let [a, b, c] = edges.map(|edge| edge.cross(face).normalize_or_zero());
    [face, along, a, b, c]
}
