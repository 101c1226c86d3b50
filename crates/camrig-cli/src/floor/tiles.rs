//! Chooses the squares of the plan that are mapped: all of a small level, and of a large one, those near its walls.

use std::collections::{HashMap, HashSet};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::character::Character;
use super::geometry::{Bounds, Triangle, area_vector, crosses_square, is_upright, normal};
use super::sets::Sets;
use super::solids::Solids;

/// Columns along a tile's side.
pub(super) const TILE: i32 = 128;
/// A wall takes its own column and the next two, so that a spot's centre is at least a radius from it.
const COLUMNS_PER_RADIUS: f32 = 2.5;
/// Columns to trim from each wall and ledge.
pub(super) const EROSION: u16 = 2;
/// Columns of its neighbours that a tile must see to trim its own edge rightly.
pub(super) const BORDER: i32 = EROSION as i32 + 3;
/// A level with no more tiles of floor than this is mapped whole. It is 16,000 m² for the default character.
const SMALL_LEVEL: usize = 100;
/// This bounds memory. It is 126,000 m².
const MOST_TILES: usize = 768;
/// In tiles. A triangle that is longer, such as a side of a sky box, is bare between its corners.
const LONG_WALL: f32 = 4.0;
/// Tiles from the origin, so that a column's number fits its type with room to spare.
const FARTHEST: i32 = 1 << 21;

/// What is to be mapped.
pub(crate) struct Site<'a> {
    pub solids: &'a Solids,
    pub character: Character,
    /// In metres: how far from the feet an obstacle can matter to the camera.
    pub camera_reach: f32,
    pub starts: &'a [Vec3],
    pub bounds: Bounds,
}

pub(super) struct Tile {
    /// Tiles are laid from the world's origin, so that an edit in one room moves no sample in another.
    pub place: IVec2,
    pub triangles: Vec<u32>,
}

/// How much of a level's floor is in its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    Whole,
    NearWalls,
    /// There were too many walls, and this many tiles near them were left out.
    NearSomeWalls(usize),
}

impl Site<'_> {
    /// The width of a column, in metres.
    pub(super) fn column(&self) -> f32 {
        self.character.radius / COLUMNS_PER_RADIUS
    }

    pub(super) fn tile_width(&self) -> f32 {
        TILE as f32 * self.column()
    }

    pub(super) fn tiles(&self) -> (Vec<Tile>, Coverage) {
        let all = self.with_floor(None, SMALL_LEVEL + 1);
        if all.len() <= SMALL_LEVEL {
            return (all, Coverage::Whole);
        }
        let mut wanted = self.near_walls();
        self.starts.iter().for_each(|start| self.add_around(start.xz(), start.xz(), &mut wanted));
        let mut tiles = self.with_floor(Some(Vec::from_iter(wanted)), usize::MAX);
        if tiles.is_empty() {
            let middle = self.tile_at(self.middle_of_the_floor());
            let side = SMALL_LEVEL.isqrt() as i32;
            let square = (0..side * side).map(|n| middle + IVec2::new(n % side, n / side) - side / 2);
            tiles = self.with_floor(Some(square.collect()), usize::MAX);
        }
        if tiles.len() <= MOST_TILES {
            return (tiles, Coverage::NearWalls);
        }
        let mut centres: Vec<IVec2> = self.starts.iter().map(|start| self.tile_at(start.xz())).collect();
        if centres.is_empty() {
            centres.extend(tiles.iter().max_by_key(|tile| tile.triangles.len()).map(|tile| tile.place));
        }
        let distance =
            |tile: &Tile| centres.iter().map(|centre| (tile.place - centre).as_i64vec2().length_squared()).min();
        tiles.sort_by_key(distance);
        let left_out = tiles.split_off(MOST_TILES).len();
        (tiles, Coverage::NearSomeWalls(left_out))
    }

    fn tile_at(&self, point: Vec2) -> IVec2 {
        (point / self.tile_width()).floor().as_ivec2().clamp(IVec2::splat(-FARTHEST), IVec2::splat(FARTHEST - 1))
    }

    /// A kerb, or the side of a slab of ground, is no wall.
    fn near_walls(&self) -> HashSet<IVec2> {
        let roots = Sets::of_triangles(&self.solids.obstacles, is_upright).into_roots();
        let walls = || self.solids.obstacles.iter().zip(&roots).filter(|(triangle, _)| is_upright(triangle));
        let mut heights = HashMap::new();
        for (triangle, root) in walls() {
            let (bounds, (low, high)) = (Bounds::of(triangle), heights.entry(root).or_insert((f32::MAX, f32::MIN)));
            (*low, *high) = (low.min(bounds.min.y), high.max(bounds.max.y));
        }
        let mut near = HashSet::new();
        for (triangle, _) in walls().filter(|(_, root)| heights[root].1 - heights[root].0 > self.character.height / 3.0)
        {
            let bounds = Bounds::of(triangle);
            if bounds.size().xz().max_element() > LONG_WALL * self.tile_width() {
                triangle.iter().for_each(|corner| self.add_around(corner.xz(), corner.xz(), &mut near));
            } else {
                self.add_around(bounds.min.xz(), bounds.max.xz(), &mut near);
            }
        }
        near
    }

    fn add_around(&self, min: Vec2, max: Vec2, tiles: &mut HashSet<IVec2>) {
        let margin = self.camera_reach.min(2.0 * self.tile_width());
        let (first, last) = (self.tile_at(min - margin), self.tile_at(max + margin));
        tiles.extend((first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))));
    }

    /// The point of a floor triangle that is nearest to the middle of them all.
    fn middle_of_the_floor(&self) -> Vec2 {
        let floors = || self.solids.walked.iter().filter(|triangle| self.character.stands_on(normal(triangle)));
        let centre = |&[a, b, c]: &Triangle| (a + b + c).xz() / 3.0;
        let (mut sum, mut area) = (glam::DVec2::ZERO, 0.0);
        for triangle in floors() {
            let weight = f64::from(area_vector(triangle).y.abs());
            (sum, area) = (sum + centre(triangle).as_dvec2() * weight, area + weight);
        }
        let middle = (sum / area).as_vec2().clamp(self.bounds.min.xz(), self.bounds.max.xz());
        let points =
            floors().map(|triangle| if crosses_square(triangle, middle, middle) { middle } else { centre(triangle) });
        points.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle))).unwrap_or(middle)
    }

    /// Up to `most` tiles within the bounds that hold floor, out of those `wanted` or else out of all.
    fn with_floor(&self, wanted: Option<Vec<IVec2>>, most: usize) -> Vec<Tile> {
        let mut search = Quadtree { site: self, most, found: Vec::new() };
        let all: Vec<u32> = (0..self.solids.walked.len() as u32).collect();
        let Bounds { min, max } = Bounds::of(self.solids.walked.iter().flatten());
        let reach = self.tile_at(min.xz()).abs().max(self.tile_at(max.xz()).abs()).max_element();
        let half = (reach as u32 + 1).next_power_of_two() as i32;
        search.visit(IVec2::splat(-half), 2 * half, &all, wanted.as_deref());
        search.found
    }
}

/// Hands the triangles down to the tiles, a quarter of the plan at a time.
struct Quadtree<'a> {
    site: &'a Site<'a>,
    most: usize,
    found: Vec<Tile>,
}

impl Quadtree<'_> {
    fn visit(&mut self, corner: IVec2, side: i32, among: &[u32], wanted: Option<&[IVec2]>) {
        let Site { solids: Solids { walked: triangles, .. }, character, bounds, .. } = self.site;
        let is_inside = |place: &&IVec2| place.cmpge(corner).all() && place.cmplt(corner + side).all();
        let wanted: Option<Vec<IVec2>> = wanted.map(|places| places.iter().filter(is_inside).copied().collect());
        let [min, max] = [corner, corner + side].map(|place| place.as_vec2() * self.site.tile_width());
        if self.found.len() == self.most || wanted.as_ref().is_some_and(Vec::is_empty) || !bounds.meets_square(min, max)
        {
            return;
        }
        let border = BORDER as f32 * self.site.column();
        let crosses = |index: &u32| crosses_square(&triangles[*index as usize], min - border, max + border);
        let among: Vec<u32> = among.iter().copied().filter(crosses).collect();
        if !among.iter().any(|&index| character.stands_on(normal(&triangles[index as usize]))) {
            return;
        }
        if side == 1 {
            return self.found.push(Tile { place: corner, triangles: among });
        }
        for quarter in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            self.visit(corner + quarter * (side / 2), side / 2, &among, wanted.as_deref());
        }
    }
}
