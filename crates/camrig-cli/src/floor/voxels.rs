//! Finds the spots on which a character fits, in one tile of the plan.
//!
//! rerecast turns triangles into columns of voxels, and trims them to the character's size. Its later stages, which
//! simplify the result to polygons, would lose the small places that an audit is looking for.

use glam::{IVec2, Vec3, Vec3A};
use rerecast::{Aabb3d, AreaType, Heightfield, HeightfieldBuilder};

use super::character::Character;
use super::geometry::{Bounds, Triangle, normal};
use super::spot::Spot;
use super::tiles::{BORDER, EROSION, Site, TILE, Tile};

pub(super) const LAYERS_PER_HEIGHT: f32 = 72.0;
/// rerecast counts layers in 16 bits, and adds headroom to them.
const MOST_LAYERS: f32 = 60_000.0;
/// In columns. It is more than the rounding of a position 5 km out.
const NUDGE: f32 = 0.01;

// The bits of a voxel's area type. Where surfaces coincide the greater wins, so the top of a thin slab faces up.
const WALKABLE: u8 = 1;
const STEEP: u8 = 2;
const FACING_UP: u8 = 4;

/// A column's spots are together, lowest first.
pub(super) fn spots_in(site: &Site<'_>, tile: &Tile) -> Result<Vec<Spot>, String> {
    let (Character { height, step, .. }, column) = (site.character, site.column());
    let triangles = || tile.triangles.iter().map(|&index| &site.solids.walked[index as usize]);
    let floors = || triangles().filter(|triangle| site.character.stands_on(normal(triangle)));
    let Bounds { min: Vec3 { y: low, .. }, max: Vec3 { y: high, .. } } = Bounds::of(floors().flatten());
    let range = high - low + 2.0 * height;
    let layer = (height / LAYERS_PER_HEIGHT).max(range / MOST_LAYERS);
    let first_column = tile.place * TILE - BORDER;
    let plan = first_column.as_vec2() * column;
    // Half a layer down, so that a floor at a round height is not on the line between two layers.
    let origin = Vec3::new(plan.x, ((low / layer).floor() - 1.5) * layer, plan.y);
    let side = (TILE + 2 * BORDER) as f32 * column;
    let aabb = Aabb3d { min: Vec3::ZERO, max: Vec3::new(side, range + 3.0 * layer, side) };
    let builder = HeightfieldBuilder { aabb, cell_size: column, cell_height: layer };
    let mut field = builder.build().map_err(|error| error.to_string())?;

    // Rounding makes each surface a layer thick, which takes a layer from the headroom.
    let headroom = ((height / layer).round() as u16).saturating_sub(1).max(1);
    // rerecast takes a slope for a ledge if it rises by more than a step in two columns. The links are stricter.
    let steepest = floors().map(|triangle| rise(triangle, column)).fold(0.0, f32::max);
    let climb = (step / layer).round().max((2.0 * steepest / layer).ceil() + 1.0) as u16;
    for triangle in triangles() {
        let local = triangle.map(|corner| off_the_lines(corner - origin, column));
        field.rasterize_triangle(local, area_type(site, triangle), climb).map_err(|error| error.to_string())?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(headroom, climb);
    field.filter_walkable_low_height_spans(headroom);

    let inner = BORDER as u16..(BORDER + TILE) as u16;
    let columns = || inner.clone().flat_map(|z| inner.clone().map(move |x| (x, z)));
    let summits: Vec<u16> = columns().map(|(x, z)| summit(&field, x, z)).collect();
    let mut open = field.into_compact(headroom, climb).map_err(|error| error.to_string())?;
    open.erode_walkable_area(EROSION);

    let mut spots = Vec::new();
    for ((x, z), summit) in columns().zip(summits) {
        for index in open.cell_at(x, z).index_range().filter(|&index| open.areas[index].is_walkable()) {
            let (top, AreaType(bits)) = (open.spans[index].y, open.areas[index]);
            spots.push(Spot {
                column: first_column + IVec2::new(x.into(), z.into()),
                y: origin.y + (f32::from(top) - 0.5) * layer,
                faces_up: bits & FACING_UP != 0,
                is_steep: bits & STEEP != 0,
                under_sky: top == summit,
                is_at_rim: false,
            });
        }
    }
    Ok(spots)
}

/// How far a floor rises across one column, at the most.
fn rise(triangle: &Triangle, column: f32) -> f32 {
    let normal = normal(triangle).abs();
    column * normal.x.max(normal.z) / normal.y
}

fn area_type(site: &Site<'_>, triangle: &Triangle) -> AreaType {
    let normal = normal(triangle);
    if !site.character.stands_on(normal) {
        return AreaType::NOT_WALKABLE;
    }
    let rounding = site.character.height / LAYERS_PER_HEIGHT;
    let rise = rise(triangle, site.column());
    let steep = if rise > 0.0 && rise + rounding > site.character.step { STEEP } else { 0 };
    let facing = if normal.y > 0.0 { FACING_UP } else { 0 };
    AreaType(WALKABLE | steep | facing)
}

/// rerecast 0.5 draws stray voxels after a triangle that ends just on a line of the grid, as built levels often do.
fn off_the_lines(corner: Vec3, column: f32) -> Vec3A {
    let nudged = |along: f32| {
        let line = (along / column).round();
        if (along / column - line).abs() < NUDGE { (line + NUDGE) * column } else { along }
    };
    Vec3A::new(nudged(corner.x), corner.y, nudged(corner.z))
}

/// The top of the highest solid in a column.
fn summit(field: &Heightfield, x: u16, z: u16) -> u16 {
    let spans = std::iter::successors(field.span_at(x, z), |span| span.next.map(|key| field.span(key)));
    spans.last().map_or(0, |span| span.max)
}
