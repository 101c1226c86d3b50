//! Where a character can stand, as a fine grid of spots, each joined to those that it can step to.

mod reach;
mod voxels;

use std::collections::HashMap;
use std::num::NonZeroU32;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use serde::Serialize;

pub(super) use self::reach::Reach;
use super::Triangle;

/// The size of whoever walks the level, in metres.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Character {
    pub radius: f32,
    pub height: f32,
    /// The highest step that it can climb.
    pub step: f32,
    /// The steepest slope that it can stand on.
    pub slope_degrees: f32,
}

/// One column of the grid, at one height.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub column: IVec2,
    pub y: f32,
    /// Whether it is on the front of its triangle.
    faces_up: bool,
    under_sky: bool,
}

/// Names a spot. Counts from 1, so that a missing link takes no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SpotId(NonZeroU32);

impl SpotId {
    fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The four ways to step, each a quarter turn from the last.
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Columns along the side of a block of the index.
const BLOCK: i32 = 32;

pub(super) struct Floor {
    /// The width of a column, in metres.
    pub column: f32,
    /// Whether the level was too large for the finest columns.
    pub is_coarse: bool,
    spots: Vec<Spot>,
    links: Vec<[Option<SpotId>; 4]>,
    /// The lowest spot of each column, in blocks, so that empty space costs nothing.
    lowest: HashMap<IVec2, Vec<Option<SpotId>>>,
}

impl Floor {
    pub fn new(triangles: &[Triangle], character: &Character) -> Result<Self, String> {
        let (column, spots) = voxels::spots(triangles, character)?;
        let mut lowest = HashMap::new();
        for (index, spot) in spots.iter().enumerate() {
            let (block, within) = block_of(spot.column);
            let block = lowest.entry(block).or_insert_with(|| vec![None; (BLOCK * BLOCK) as usize]);
            block[within].get_or_insert(SpotId::new(index));
        }
        let is_coarse = column > voxels::finest_column(character);
        let mut floor = Self { column, is_coarse, spots, links: Vec::new(), lowest };
        // Heights are rounded, so a step of just the character's limit may measure a little more.
        let climb = character.step + character.height / 100.0;
        let link = |spot: &Spot, step: IVec2| {
            floor.in_column(spot.column + step).find(|&other| (floor.spot(other).y - spot.y).abs() <= climb)
        };
        floor.links = floor.spots.par_iter().map(|spot| STEPS.map(|step| link(spot, step))).collect();
        Ok(floor)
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
        let mut edge: Vec<SpotId> = self.ids().filter(|&id| self.neighbours(id).count() < 4).collect();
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

fn block_of(column: IVec2) -> (IVec2, usize) {
    let within = column.rem_euclid(IVec2::splat(BLOCK));
    (column.div_euclid(IVec2::splat(BLOCK)), (within.y * BLOCK + within.x) as usize)
}
