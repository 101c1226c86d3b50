//! Finds the spots on which a character fits, one tile of the plan at a time.
//!
//! rerecast turns triangles into columns of voxels, and trims them to the character's size. Its later stages, which
//! simplify the result to polygons, would lose the small places that an audit is looking for.

use glam::{IVec2, Vec2, Vec3, Vec3A, Vec3Swizzles};
use rayon::prelude::*;
use rerecast::{Aabb3d, AreaType, Heightfield, HeightfieldBuilder};

use super::{Character, Spot};
use crate::audit::Triangle;

/// Columns along a tile's side.
const TILE: i32 = 128;
/// Beyond this the columns are widened, to bound memory. It is 126,000 m² of plan for the default character.
const MOST_TILES: usize = 768;
/// A wall takes its own column and the next two, so that a spot's centre is at least a radius from it.
const COLUMNS_PER_RADIUS: f32 = 2.5;
const LAYERS_PER_HEIGHT: f32 = 72.0;
/// rerecast counts layers in 16 bits, and adds headroom to them.
const MOST_LAYERS: f32 = 60_000.0;
/// In columns. It is more than the rounding of a position 5 km out.
const NUDGE: f32 = 0.01;

// Where surfaces coincide the greater wins, so the top of a thin slab faces up.
const FACING_DOWN: AreaType = AreaType(1);
const FACING_UP: AreaType = AreaType(2);

/// The width of a column when the level is small enough.
pub(super) fn finest_column(character: &Character) -> f32 {
    character.radius / COLUMNS_PER_RADIUS
}

/// The columns' width, and every spot. A column's spots are together, lowest first.
pub(super) fn spots(triangles: &[Triangle], character: &Character) -> Result<(f32, Vec<Spot>), String> {
    let mut grid = Grid { triangles, character, column: finest_column(character) };
    let tiles = loop {
        match grid.tiles() {
            Some(tiles) => break tiles,
            None => grid.column *= 1.5,
        }
    };
    let spots: Result<Vec<_>, _> = tiles.par_iter().map(|tile| grid.spots_in(tile)).collect();
    Ok((grid.column, spots?.into_iter().flatten().collect()))
}

struct Tile {
    corner: IVec2,
    triangles: Vec<u32>,
}

struct Grid<'a> {
    triangles: &'a [Triangle],
    character: &'a Character,
    column: f32,
}

impl Grid<'_> {
    /// Columns to trim from each wall and ledge.
    fn erosion(&self) -> u16 {
        (self.character.radius / self.column - 0.5).round().max(0.0) as u16
    }

    /// Columns of its neighbours that a tile must see to trim its own edge rightly.
    fn border(&self) -> i32 {
        i32::from(self.erosion()) + 3
    }

    fn area(&self, triangle: &Triangle) -> AreaType {
        let [a, b, c] = *triangle;
        let rise = (b - a).cross(c - a).normalize_or_zero().y;
        match rise.abs() >= self.character.slope_degrees.to_radians().cos() {
            true if rise > 0.0 => FACING_UP,
            true => FACING_DOWN,
            false => AreaType::NOT_WALKABLE,
        }
    }

    fn floors<'s>(&'s self, among: &'s [u32]) -> impl Iterator<Item = &'s Triangle> {
        among.iter().map(|&index| &self.triangles[index as usize]).filter(|triangle| self.area(triangle).is_walkable())
    }

    /// The tiles that hold any floor, or `None` if they are too many. They are laid from the world's origin, so that
    /// an edit in one room moves no sample in another.
    fn tiles(&self) -> Option<Vec<Tile>> {
        let all: Vec<u32> = (0..self.triangles.len() as u32).collect();
        let reach = self.floors(&all).flatten().map(|corner| corner.xz().abs().max_element()).fold(0.0, f32::max);
        let columns = reach / self.column + TILE as f32;
        if columns > (1 << 28) as f32 {
            return None;
        }
        let half = (columns as u32).next_power_of_two() as i32;
        let mut tiles = Vec::new();
        self.split(IVec2::splat(-half), 2 * half, &all, &mut tiles);
        (tiles.len() <= MOST_TILES).then_some(tiles)
    }

    fn split(&self, corner: IVec2, side: i32, among: &[u32], tiles: &mut Vec<Tile>) {
        let min = (corner - self.border()).as_vec2() * self.column;
        let max = (corner + side + self.border()).as_vec2() * self.column;
        let triangles: Vec<u32> =
            among.iter().copied().filter(|&index| crosses_square(&self.triangles[index as usize], min, max)).collect();
        if tiles.len() > MOST_TILES || self.floors(&triangles).next().is_none() {
            return;
        }
        if side == TILE {
            return tiles.push(Tile { corner, triangles });
        }
        for quarter in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            self.split(corner + quarter * (side / 2), side / 2, &triangles, tiles);
        }
    }

    /// rerecast 0.5 draws stray voxels after a triangle that ends just on a line of the grid, as built levels often do.
    fn off_the_lines(&self, corner: Vec3) -> Vec3A {
        let nudged = |along: f32| {
            let line = (along / self.column).round();
            if (along / self.column - line).abs() < NUDGE { (line + NUDGE) * self.column } else { along }
        };
        Vec3A::new(nudged(corner.x), corner.y, nudged(corner.z))
    }

    fn spots_in(&self, tile: &Tile) -> Result<Vec<Spot>, String> {
        let Character { height, step, .. } = *self.character;
        let heights = self.floors(&tile.triangles).flatten().map(|corner| corner.y);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
        let range = high - low + 2.0 * height;
        let layer = (height / LAYERS_PER_HEIGHT).max(range / MOST_LAYERS);
        let plan = (tile.corner - self.border()).as_vec2() * self.column;
        // Half a layer down, so that a floor at a round height is not on the line between two layers.
        let origin = Vec3::new(plan.x, ((low / layer).floor() - 1.5) * layer, plan.y);
        let side = (TILE + 2 * self.border()) as f32 * self.column;
        let aabb = Aabb3d { min: Vec3::ZERO, max: Vec3::new(side, range + 3.0 * layer, side) };
        let builder = HeightfieldBuilder { aabb, cell_size: self.column, cell_height: layer };
        let mut field = builder.build().map_err(|error| error.to_string())?;

        // Rounding makes each surface a layer thick, which takes a layer from the headroom.
        let headroom = ((height / layer).round() as u16).saturating_sub(1).max(1);
        let climb = (step / layer).round() as u16;
        for &index in &tile.triangles {
            let triangle = &self.triangles[index as usize];
            let local = triangle.map(|corner| self.off_the_lines(corner - origin));
            field.rasterize_triangle(local, self.area(triangle), climb).map_err(|error| error.to_string())?;
        }
        field.filter_low_hanging_walkable_obstacles(climb);
        field.filter_ledge_spans(headroom, climb);
        field.filter_walkable_low_height_spans(headroom);

        let inner = self.border() as u16..(self.border() + TILE) as u16;
        let columns = || inner.clone().flat_map(|z| inner.clone().map(move |x| (x, z)));
        let summits: Vec<u16> = columns().map(|(x, z)| summit(&field, x, z)).collect();
        let mut open = field.into_compact(headroom, climb).map_err(|error| error.to_string())?;
        open.erode_walkable_area(self.erosion());

        let mut spots = Vec::new();
        for ((x, z), summit) in columns().zip(summits) {
            for index in open.cell_at(x, z).index_range().filter(|&index| open.areas[index].is_walkable()) {
                let top = open.spans[index].y;
                spots.push(Spot {
                    column: tile.corner - self.border() + IVec2::new(x.into(), z.into()),
                    y: origin.y + (f32::from(top) - 0.5) * layer,
                    faces_up: open.areas[index] == FACING_UP,
                    under_sky: top == summit,
                });
            }
        }
        Ok(spots)
    }
}

/// The top of the highest solid in a column.
fn summit(field: &Heightfield, x: u16, z: u16) -> u16 {
    let spans = std::iter::successors(field.span_at(x, z), |span| span.next.map(|key| field.span(key)));
    spans.last().map_or(0, |span| span.max)
}

/// Whether a triangle, seen from above, meets a square.
fn crosses_square(triangle: &Triangle, min: Vec2, max: Vec2) -> bool {
    let (center, half) = ((min + max) / 2.0, (max - min) / 2.0);
    let [a, b, c] = triangle.map(|corner| corner.xz() - center);
    [Vec2::X, Vec2::Y, (b - a).perp(), (c - b).perp(), (a - c).perp()].into_iter().all(|axis| {
        let along = Vec3::new(a.dot(axis), b.dot(axis), c.dot(axis));
        let reach = half.dot(axis.abs());
        along.min_element() <= reach && along.max_element() >= -reach
    })
}
