//! The spots of all the tiles, and the ways between them.

use std::collections::{HashMap, HashSet};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::character::Character;
use super::geometry::Bounds;
use super::sheets::{SheetId, Sheets};
use super::spot::{STEPS, Spot, SpotId};
use super::tiles::{Coverage, Site, TILE, Tile};
use super::voxels::{LAYERS_PER_HEIGHT, spots_in};
use crate::error::{Error, Result};

/// Columns along the side of a block of the index.
const BLOCK: i32 = 32;
/// Along the map's rim, the ground is looked up at every so many columns.
const EXITS_APART: i32 = 8;

pub(crate) struct Floor {
    /// The width of a column, in metres.
    pub column: f32,
    /// In square metres: the plan near walls that was too much to map.
    pub left_out: f32,
    /// Spots at which the floor runs off the map, with the ground that they run onto.
    pub(super) exits: Vec<(SpotId, SheetId)>,
    pub(super) sheets: Sheets,
    /// A column's spots are together, lowest first.
    spots: Vec<Spot>,
    links: Vec<[Option<SpotId>; 4]>,
    /// The lowest spot of each column, in blocks, so that empty space costs nothing.
    lowest: HashMap<IVec2, Vec<Option<SpotId>>>,
}

impl Floor {
    pub fn new(site: &Site<'_>) -> Result<Self> {
        let (tiles, coverage) = site.tiles();
        let (sheets, left_out) = match coverage {
            Coverage::Whole => (Sheets::default(), 0),
            Coverage::NearWalls => (Sheets::new(&site.solids.walked, &site.character), 0),
            Coverage::NearSomeWalls(left_out) => (Sheets::new(&site.solids.walked, &site.character), left_out),
        };
        let mut floor = Self {
            column: site.column(),
            left_out: left_out as f32 * site.tile_width().powi(2),
            exits: Vec::new(),
            sheets,
            spots: Vec::new(),
            links: Vec::new(),
            lowest: HashMap::new(),
        };
        let mapped: HashSet<IVec2> = tiles.iter().map(|tile| tile.place).collect();
        let spots: std::result::Result<Vec<_>, _> = tiles.par_iter().map(|tile| spots_in(site, tile)).collect();
        let spots = spots.map_err(|cause| Error::new(format!("cannot map the floor: {cause}")))?;
        floor.spots.reserve_exact(spots.iter().map(Vec::len).sum());
        for (tile, spots) in tiles.iter().zip(spots) {
            spots.into_iter().for_each(|spot| floor.add(spot, tile, &mapped, site));
        }
        if !floor.ids().any(|id| site.bounds.holds(floor.feet(id))) {
            return Err(no_floor(site));
        }
        floor.links = floor.spots.par_iter().map(|spot| STEPS.map(|step| floor.link(spot, step, site))).collect();
        Ok(floor)
    }

    fn add(&mut self, spot: Spot, tile: &Tile, mapped: &HashSet<IVec2>, site: &Site<'_>) {
        let id = SpotId::new(self.spots.len());
        let tile_beside = |step: IVec2| (spot.column + step).div_euclid(IVec2::splat(TILE));
        let is_at_rim = STEPS.into_iter().map(tile_beside).any(|place| place != tile.place && !mapped.contains(&place));
        self.spots.push(Spot { is_at_rim, ..spot });

        let (block, within) = block_of(spot.column);
        self.lowest.entry(block).or_insert_with(|| vec![None; (BLOCK * BLOCK) as usize])[within].get_or_insert(id);
        if is_at_rim && spot.column.element_sum() % EXITS_APART == 0 {
            let sheet = self.sheets.under(self.feet(id), &site.solids.walked, &tile.triangles);
            self.exits.extend(sheet.map(|sheet| (id, sheet)));
        }
    }

    fn link(&self, spot: &Spot, step: IVec2, site: &Site<'_>) -> Option<SpotId> {
        let character = &site.character;
        // Heights are rounded, so a step of just the character's limit may measure a little more.
        let on_steps = character.step + character.height / 100.0;
        let on_slopes =
            || self.column * character.slope_degrees.to_radians().tan() + character.height / LAYERS_PER_HEIGHT;
        self.in_column(spot.column + step).find(|&id| {
            let (other, rise) = (self.spot(id), (self.spot(id).y - spot.y).abs());
            rise <= on_steps || (spot.is_steep || other.is_steep) && rise <= on_slopes()
        })
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = SpotId> + use<> {
        (0..self.spots.len()).map(SpotId::new)
    }

    pub fn spot(&self, id: SpotId) -> &Spot {
        &self.spots[id.index()]
    }

    /// Where the feet are, to the millimetre, so that a scenario's numbers are short.
    pub fn feet(&self, id: SpotId) -> Vec3 {
        let spot = self.spot(id);
        let plan = (spot.column.as_vec2() + 0.5) * self.column;
        (Vec3::new(plan.x, spot.y, plan.y) * 1000.0).round() / 1000.0 + 0.0
    }

    /// The area of so many spots, in square metres.
    pub fn area(&self, spots: usize) -> f32 {
        spots as f32 * self.column * self.column
    }

    pub fn column_at(&self, point: Vec3) -> IVec2 {
        (point.xz() / self.column).floor().clamp(Vec2::splat(-1e9), Vec2::splat(1e9)).as_ivec2()
    }

    /// A column's spots, lowest first.
    pub fn in_column(&self, column: IVec2) -> impl Iterator<Item = SpotId> {
        let (block, within) = block_of(column);
        let first = self.lowest.get(&block).and_then(|block| block[within]).map_or(self.spots.len(), SpotId::index);
        (first..self.spots.len()).take_while(move |&index| self.spots[index].column == column).map(SpotId::new)
    }

    /// The spots under one, highest first.
    pub fn below(&self, id: SpotId) -> impl Iterator<Item = SpotId> {
        let column = self.spot(id).column;
        (0..id.index()).rev().take_while(move |&index| self.spots[index].column == column).map(SpotId::new)
    }

    /// Whether a spot is beside a wall or a drop.
    pub fn is_edge(&self, id: SpotId) -> bool {
        self.neighbours(id).count() < 4 && !self.spot(id).is_at_rim
    }

    /// The spots one step away, along the grid.
    pub fn neighbours(&self, id: SpotId) -> impl Iterator<Item = SpotId> + use<> {
        self.links[id.index()].into_iter().flatten()
    }

    /// The spots one step away, diagonals too.
    pub fn around(&self, id: SpotId) -> impl Iterator<Item = SpotId> {
        (0..4).flat_map(move |way| {
            let beside = self.links[id.index()][way];
            [beside, beside.and_then(|beside| self.links[beside.index()][(way + 1) % 4])].into_iter().flatten()
        })
    }

    /// The spots met on a straight walk of `offset` columns, `from` first. It ends early at a wall or a ledge.
    pub fn line(&self, from: SpotId, offset: IVec2) -> impl Iterator<Item = SpotId> {
        let (start, length) = (self.spot(from).column, offset.abs().as_i64vec2());
        std::iter::successors(Some(from), move |&here| {
            let done = (self.spot(here).column - start).abs().as_i64vec2();
            let along_x = (2 * done.x + 1) * length.y < (2 * done.y + 1) * length.x;
            let way = match along_x {
                _ if done == length => return None,
                true => 2 * usize::from(offset.x < 0),
                false => 1 + 2 * usize::from(offset.y < 0),
            };
            self.links[here.index()][way]
        })
    }

    /// Whether a character can walk straight from one spot to the other.
    pub fn sees(&self, from: SpotId, to: SpotId) -> bool {
        self.line(from, self.spot(to).column - self.spot(from).column).last() == Some(to)
    }

    /// Visits the spots joined to `seed`. `claim` says whether to enter a spot, and must refuse it the second time.
    pub fn flood(&self, seed: SpotId, mut claim: impl FnMut(SpotId) -> bool) -> Vec<SpotId> {
        let mut found = Vec::from_iter(claim(seed).then_some(seed));
        let mut next = 0;
        while let Some(&here) = found.get(next) {
            found.extend(self.neighbours(here).filter(|&other| claim(other)));
            next += 1;
        }
        found
    }

    /// For each spot, the steps to the floor's edge, up to `most`.
    pub fn clearances(&self, most: u8) -> Vec<u8> {
        let mut edge: Vec<SpotId> = self.ids().filter(|&id| self.is_edge(id)).collect();
        let mut clearances = vec![most; self.spots.len()];
        edge.iter().for_each(|id| clearances[id.index()] = 0);
        for steps in 1..most {
            let mut inner = Vec::new();
            for other in edge.into_iter().flat_map(|id| self.around(id)) {
                if clearances[other.index()] == most {
                    clearances[other.index()] = steps;
                    inner.push(other);
                }
            }
            edge = inner;
        }
        clearances
    }
}

fn no_floor(site: &Site<'_>) -> Error {
    let Character { radius, height, slope_degrees, .. } = site.character;
    let within = if site.bounds == Bounds::EVERYWHERE { "" } else { " within --bounds" };
    Error::new(format!(
        "has no floor{within}: a character {radius} m in radius and {height} m tall fits on no slope under \
         {slope_degrees}°. Check --scale and --up"
    ))
}

fn block_of(column: IVec2) -> (IVec2, usize) {
    let within = column.rem_euclid(IVec2::splat(BLOCK));
    (column.div_euclid(IVec2::splat(BLOCK)), (within.y * BLOCK + within.x) as usize)
}
