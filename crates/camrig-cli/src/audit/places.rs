//! The places at which the camera is tried: one for each piece of floor in each square of a coarse grid.

use std::cmp::Reverse;
use std::collections::HashMap;

use glam::{IVec2, Vec3};
use rayon::prelude::*;

use crate::floor::{Floor, Reach, SpotId};

/// The columns from a wall at which a spot is in the open: twice the character's radius.
const OPEN: u8 = 5;
/// The columns that a player would step away from a wall without thinking. From a slanted wall they count for less.
const SIDESTEP: u8 = 8;

pub(super) struct Place {
    pub spot: SpotId,
    pub feet: Vec3,
    /// The most hemmed-in spot of its piece of floor, unless that meets no wall or ledge.
    pub nook: Option<SpotId>,
    /// The square of the coarse grid.
    pub square: IVec2,
    /// Whether the camera can meet nothing here but gentle ground.
    pub is_open: bool,
    /// The place in the setup of the camera that is live here.
    pub camera: usize,
}

impl Place {
    /// A walk keeps to one camera, and to where that has something to meet.
    pub fn goes_with(&self, other: &Self) -> bool {
        !self.is_open && !other.is_open && self.camera == other.camera
    }
}

pub(super) struct Places {
    pub all: Vec<Place>,
    /// Columns along a square's side.
    pub side: i32,
    place_of: Vec<Option<u32>>,
    clearances: Vec<u8>,
    by_square: HashMap<IVec2, Vec<usize>>,
}

impl Places {
    /// A closet gets a place of its own however small it is, since a wall parts it from the rest of its square.
    pub fn new(floor: &Floor, reach: &Reach, spacing: f32, is_open: &(dyn Fn(Vec3) -> bool + Sync)) -> Self {
        let side = ((spacing / floor.column).round() as i32).clamp(1, 1 << 12);
        let square_of = |id: SpotId| floor.spot(id).column.div_euclid(IVec2::splat(side));
        let clearances = floor.clearances(SIDESTEP);
        let mut place_of = vec![None; floor.ids().len()];
        let mut by_square = HashMap::<_, Vec<_>>::new();
        let mut all = Vec::new();
        for seed in floor.ids().filter(|&id| reach.holds(id)) {
            let (square, index) = (square_of(seed), all.len());
            let piece = floor.flood(seed, |id| {
                let owner = &mut place_of[id.index()];
                let is_free = owner.is_none() && square_of(id) == square && reach.holds(id);
                is_free && owner.replace(index as u32).is_none()
            });
            let off_center = |id: SpotId| (floor.spot(id).column - square * side - side / 2).length_squared();
            if let Some(&spot) =
                piece.iter().max_by_key(|&&id| (clearances[id.index()].min(OPEN), Reverse(off_center(id))))
            {
                let edge = piece.iter().copied().filter(|id| clearances[id.index()] == 0);
                let nook = edge.min_by_key(|&id| openness(floor, id));
                all.push(Place { spot, feet: floor.feet(spot), nook, square, is_open: false, camera: 0 });
                by_square.entry(square).or_default().push(index);
            }
        }
        all.par_iter_mut().for_each(|place| place.is_open = is_open(place.feet));
        Self { all, side, place_of, clearances, by_square }
    }

    /// The index of the place that stands for a spot, if the spot was reached.
    pub fn of(&self, spot: SpotId) -> Option<usize> {
        self.place_of[spot.index()].map(|index| index as usize)
    }

    /// Whether a spot was reached, and can be on the same walk as a place.
    pub fn goes_with(&self, spot: SpotId, place: &Place) -> bool {
        self.of(spot).is_some_and(|other| self.all[other].goes_with(place))
    }

    /// The indices of the places, at any height, up to `squares` away from `square`.
    pub fn near(&self, square: IVec2, squares: i32) -> impl Iterator<Item = usize> {
        let offsets = (-squares..=squares).flat_map(move |z| (-squares..=squares).map(move |x| IVec2::new(x, z)));
        offsets.filter_map(move |offset| self.by_square.get(&(square + offset))).flatten().copied()
    }

    /// Where a sidestep away from the walls ends. It leaves a room's corner, but stops in the middle of a closet.
    pub fn sidestep(&self, floor: &Floor, from: SpotId) -> SpotId {
        let room = |id: SpotId| self.clearances[id.index()];
        // Three steps at a time, since a slanted wall is jagged on the grid.
        let roomier = |&here: &SpotId| {
            let onward = |id: SpotId| floor.around(id).chain([id]);
            let near = floor.around(here).flat_map(onward).flat_map(onward);
            let nearness = |id: SpotId| Reverse(floor.spot(id).column.distance_squared(floor.spot(here).column));
            near.filter(|&id| room(id) > room(here)).max_by_key(|&id| (room(id), nearness(id)))
        };
        std::iter::successors(Some(from), roomier).last().unwrap_or(from)
    }
}

/// The steps that can be taken from a spot, in eight short straight walks.
fn openness(floor: &Floor, spot: SpotId) -> usize {
    let ways = (0..9).map(|n| IVec2::new(n % 3, n / 3) - 1);
    ways.map(|way| floor.line(spot, way * 2 * i32::from(OPEN)).count()).sum()
}
