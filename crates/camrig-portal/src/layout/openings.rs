//! Works out, for a mesh that marks a portal, its polygon, its two cells and its winding.

use std::collections::{BTreeMap, HashMap};

use camrig::CellId;
use camrig_mesh::Triangle;
use glam::{DVec2, DVec3};

use crate::error::at_most;
use crate::geometry::{distinct_corners, mean, outline, widen};
use crate::tolerance::{HAIR, MAX_HULL_POINTS, REACH};
use crate::{CellGraph, Error};

/// Metres. An exit with a room this near beyond it is more likely a door in a thick wall.
const SUSPECT_GAP: f64 = 2.0;
/// The rooms are looked for at the middle, and this far toward each corner. A portal is often drawn too large.
const TOWARD_CORNER: f64 = 0.7;

pub struct Opening {
    pub first: CellId,
    /// `None` for the outdoors.
    pub second: Option<CellId>,
    /// Counter-clockwise as seen from the first.
    pub polygon: Vec<[f32; 3]>,
    pub reciprocal: Option<Vec<[f32; 3]>>,
    /// For an exit, a room that it may have been meant to reach, and how far off that is.
    pub beyond: Option<(CellId, f64)>,
}

/// Each separate shape in the mesh is an opening, for each pair of cells that it joins.
pub fn find(rooms: &CellGraph, triangles: &[Triangle]) -> Result<Vec<Opening>, Error> {
    let mut openings = Vec::new();
    for shape in separate_shapes(triangles) {
        let slabs = Slab::candidates(&shape)?;
        let Some(thinnest) = slabs.first() else { return Err(Error::new("it has no area")) };
        // A box is taken to be thinnest through its wall, unless no room lies that way.
        let found = slabs.iter().map(|slab| slab.openings(rooms)).find(|found| !found.is_empty());
        openings.extend(found.ok_or_else(|| {
            let [x, y, z] = mean(&thinnest.corners).to_array();
            Error::new(format_args!(
                "at {x:.1}, {y:.1}, {z:.1} it leads from no room to another cell: a room must end within {REACH} m of it"
            ))
        })?);
    }
    Ok(openings)
}

/// Groups the triangles that are joined by their corners.
fn separate_shapes(triangles: &[Triangle]) -> Vec<Vec<Triangle>> {
    let key = |corner: [f32; 3]| corner.map(|coordinate| (coordinate + 0.0).to_bits());
    let mut at_corner = HashMap::<_, Vec<usize>>::new();
    for (index, triangle) in triangles.iter().enumerate() {
        triangle.iter().for_each(|&corner| at_corner.entry(key(corner)).or_default().push(index));
    }
    let mut is_taken = vec![false; triangles.len()];
    let mut shapes = Vec::new();
    for seed in 0..triangles.len() {
        let (mut shape, mut pending) = (Vec::new(), vec![seed]);
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_taken[index], true) {
                shape.push(triangles[index]);
                pending.extend(triangles[index].iter().filter_map(|&corner| at_corner.remove(&key(corner))).flatten());
            }
        }
        shapes.extend((!shape.is_empty()).then_some(shape));
    }
    shapes
}

/// A shape as a convex outline with a thickness.
struct Slab {
    normal: DVec3,
    /// In the middle of its thickness, and counter-clockwise from where the normal points.
    corners: Vec<DVec3>,
    half_thickness: f64,
}

/// A room on one side of a slab, and where along the normal it begins.
#[derive(Clone, Copy)]
struct Side {
    cell: CellId,
    offset: f64,
}

impl Slab {
    /// Up to three ways to see a shape as a slab, square to its faces and to each other. The thinnest is first.
    fn candidates(triangles: &[Triangle]) -> Result<Vec<Self>, Error> {
        let points: Vec<DVec3> = distinct_corners(triangles).into_iter().map(widen).collect();
        at_most(MAX_HULL_POINTS, points.len(), "corners")?;
        let extent = |normal: DVec3| {
            let heights = points.iter().map(|point| normal.dot(*point));
            (normal, heights.clone().fold(f64::MAX, f64::min), heights.fold(f64::MIN, f64::max))
        };
        let faces = triangles.iter().map(|triangle| triangle.map(widen));
        let mut extents: Vec<_> =
            faces.filter_map(|[a, b, c]| (b - a).cross(c - a).try_normalize()).map(extent).collect();
        extents.sort_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1)));

        let mut slabs: Vec<Self> = Vec::new();
        for (normal, low, high) in extents {
            if slabs.iter().all(|slab| slab.normal.dot(normal).abs() < 0.1) {
                let corners = flattened_hull(&points, normal, low.midpoint(high));
                slabs.extend((corners.len() >= 3).then_some(Self {
                    normal,
                    corners,
                    half_thickness: (high - low) / 2.0,
                }));
            }
        }
        Ok(slabs)
    }

    fn openings(&self, rooms: &CellGraph) -> Vec<Opening> {
        let middle = mean(&self.corners);
        let reach = self.half_thickness + REACH;
        let mut pairs = BTreeMap::new();
        for point in [middle].into_iter().chain(self.corners.iter().map(|&corner| middle.lerp(corner, TOWARD_CORNER))) {
            let sides = self.sides(rooms, point, reach);
            let cells = sides.map(|side| side.map(|side| side.cell));
            if cells[0] != cells[1] {
                pairs.entry(cells).or_insert((point, sides));
            }
        }
        // Where a portal between two rooms overhangs the smaller, that is no way out of doors.
        if pairs.keys().any(|cells| !cells.contains(&None)) {
            pairs.retain(|cells, _| !cells.contains(&None));
        }
        pairs.into_values().filter_map(|(point, sides)| self.opening(rooms, point, sides)).collect()
    }

    /// The rooms in front of a point and behind it.
    fn sides(&self, rooms: &CellGraph, point: DVec3, reach: f64) -> [Option<Side>; 2] {
        let mut spans = Vec::new();
        rooms.hulls_near([point, point], reach, |cell, hull| {
            let entry = hull.entry(point, self.normal);
            let exit = hull.entry(point, -self.normal).map(|distance| -distance);
            spans.extend(entry.zip(exit).map(|(entry, exit)| (cell, entry, exit)));
        });
        spans.sort_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1)).then(a.0.cmp(&b.0)));
        let nearest = |in_front: bool| {
            let on_side = spans.iter().filter(|(_, entry, exit)| (entry + exit > 0.0) == in_front);
            let sides = on_side.map(|&(cell, entry, exit)| Side { cell, offset: if in_front { entry } else { exit } });
            sides.filter(|side| side.offset.abs() <= reach).min_by(|a, b| a.offset.abs().total_cmp(&b.offset.abs()))
        };
        // A closet may stand inside a hall, which then lies on both sides of its door.
        let around = spans.iter().find(|(_, entry, exit)| *entry < -reach && *exit > reach);
        [true, false].map(|in_front| nearest(in_front).or(around.map(|&(cell, ..)| Side { cell, offset: 0.0 })))
    }

    fn opening(&self, rooms: &CellGraph, point: DVec3, [front, back]: [Option<Side>; 2]) -> Option<Opening> {
        let is_front_first = front.is_some_and(|front| back.is_none_or(|back| front.cell < back.cell));
        let (first, second) = if is_front_first { (front?, back) } else { (back?, front) };
        let polygon_at = |offset: f64| {
            let moved = self.corners.iter().map(|corner| (corner + self.normal * offset).as_vec3() + 0.0);
            let mut polygon: Vec<[f32; 3]> = moved.map(Into::into).collect();
            if !is_front_first {
                polygon.reverse();
            }
            polygon
        };

        // A box need not be centred on its wall, so the rooms say where in it the opening is.
        let within = |side: Side| side.offset.clamp(-self.half_thickness, self.half_thickness);
        let (near, far) = (within(first), within(second.unwrap_or(first)));
        let (polygon, reciprocal) =
            match (near - far).abs() > REACH && second.is_some_and(|_| (near > far) == is_front_first) {
                true => (polygon_at(near), Some(polygon_at(far))),
                false => (polygon_at(near.midpoint(far)), None),
            };
        let beyond = self.sides(rooms, point, self.half_thickness + SUSPECT_GAP)[usize::from(is_front_first)];
        let beyond = beyond.filter(|side| second.is_none() && side.cell != first.cell);
        Some(Opening {
            first: first.cell,
            second: second.map(|side| side.cell),
            polygon,
            reciprocal,
            beyond: beyond.map(|side| (side.cell, side.offset.abs())),
        })
    }
}

/// The convex hull of the points, once they are moved along the normal to a height.
fn flattened_hull(points: &[DVec3], normal: DVec3, height: f64) -> Vec<DVec3> {
    let across = normal.any_orthonormal_vector();
    let up = normal.cross(across);
    // Snapped, so that the two faces of a turned box give one outline.
    let flat = |point: &DVec3| (DVec2::new(across.dot(point - points[0]), up.dot(point - points[0])) / HAIR).round();
    let mut hull = Vec::new();
    outline::hull(&mut points.iter().map(flat).collect::<Vec<_>>(), &mut hull);
    let originals = hull.into_iter().filter_map(|corner| points.iter().find(|point| flat(point) == corner));
    originals.map(|point| point - normal * (normal.dot(*point) - height)).collect()
}
