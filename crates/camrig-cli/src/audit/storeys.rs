//! Shares the places out among maps, so that no floor hides another.
//!
//! A storey is no band of height: a hillside is one map, and the upper floors of all the houses on it are another.

use std::collections::{BTreeSet, HashMap};

use super::places::Places;
use crate::floor::Floor;
use crate::floor::Sets;

/// In square metres. A smaller piece, such as a landing between two flights of stairs, is not worth a map of its own.
const SMALLEST_MAP: f32 = 12.0;

/// Two places, or two pieces of floor.
type Pair = (usize, usize);

pub(super) struct Storeys {
    of_place: Vec<usize>,
    /// The least and the greatest height of each storey's floor.
    pub heights: Vec<[f32; 2]>,
}

impl Storeys {
    pub fn new(floor: &Floor, places: &Places) -> Self {
        let (joins, covers) = relations(floor, places);
        let fewest = (SMALLEST_MAP / floor.area(places.side.pow(2) as usize)) as usize;
        let of_place = stacked(&pieces(places, joins, &covers, fewest), &covers);
        let mut heights = vec![[f32::MAX, f32::MIN]; of_place.iter().max().map_or(1, |last| last + 1)];
        for (place, &storey) in places.all.iter().zip(&of_place) {
            let [low, high] = heights[storey];
            heights[storey] = [low.min(place.feet.y), high.max(place.feet.y)];
        }
        Self { of_place, heights }
    }

    pub fn count(&self) -> usize {
        self.heights.len()
    }

    /// The storey of a place, from 0.
    pub fn of(&self, place: usize) -> usize {
        self.of_place[place]
    }
}

/// The places that are side by side, and those of which the second is over the first.
fn relations(floor: &Floor, places: &Places) -> (Vec<Pair>, Vec<Pair>) {
    let (mut joins, mut covers) = (Vec::new(), Vec::new());
    let note = |pairs: &mut Vec<Pair>, pair: Pair| pairs.extend((pairs.last() != Some(&pair)).then_some(pair));
    for (id, place) in floor.ids().filter_map(|id| Some((id, places.of(id)?))) {
        for other in floor.neighbours(id).filter_map(|id| places.of(id)).filter(|&other| other < place) {
            note(&mut joins, (other, place));
        }
        floor.below(id).filter_map(|id| places.of(id)).for_each(|under| note(&mut covers, (under, place)));
    }
    for pairs in [&mut joins, &mut covers] {
        pairs.sort_unstable();
        pairs.dedup();
    }
    (joins, covers)
}

/// For each place, its piece: floor that is joined and covers no part of itself.
///
/// This is Kruskal's algorithm. The flattest joins come first, so that it is a stair that is cut, and not a room.
/// A piece with under `fewest` places then joins a neighbour, whatever it covers.
fn pieces(places: &Places, mut joins: Vec<Pair>, covers: &[Pair], fewest: usize) -> Vec<usize> {
    let rise = |&(a, b): &Pair| (places.all[a].feet.y - places.all[b].feet.y).abs();
    joins.sort_by(|a, b| rise(a).total_cmp(&rise(b)));
    let mut overlaps = vec![BTreeSet::new(); places.all.len()];
    for &(under, over) in covers.iter().filter(|(under, over)| under != over) {
        overlaps[under].insert(over);
        overlaps[over].insert(under);
    }

    let (mut sets, mut sizes) = (Sets::new(places.all.len()), vec![1; places.all.len()]);
    for fewest in [0, fewest] {
        for &(a, b) in &joins {
            let (a, b) = (sets.root(a), sets.root(b));
            let (small, large) = if sizes[a] < sizes[b] { (a, b) } else { (b, a) };
            if a == b || overlaps[small].contains(&large) && sizes[small] >= fewest {
                continue;
            }
            sets.join(small, large);
            sizes[large] += sizes[small];
            for other in std::mem::take(&mut overlaps[small]) {
                overlaps[other].remove(&small);
                overlaps[other].insert(large);
                overlaps[large].insert(other);
            }
        }
    }
    sets.into_roots()
}

/// For each place, the lowest storey on which its piece overlaps no other. Pieces that mostly lie under others go first.
fn stacked(pieces: &[usize], covers: &[Pair]) -> Vec<usize> {
    #[derive(Default)]
    struct Overlaps {
        pieces: BTreeSet<usize>,
        above: u32,
        all: u32,
    }

    let mut overlaps = HashMap::<usize, Overlaps>::new();
    for (under, over) in covers.iter().map(|&(under, over)| (pieces[under], pieces[over])).filter(|(a, b)| a != b) {
        for (piece, other) in [(under, over), (over, under)] {
            let entry = overlaps.entry(piece).or_default();
            entry.pieces.insert(other);
            entry.above += u32::from(piece == over);
            entry.all += 1;
        }
    }
    let height = |overlaps: &Overlaps| overlaps.above as f32 / overlaps.all as f32;
    let mut rising = Vec::from_iter(overlaps);
    rising.sort_by(|a, b| height(&a.1).total_cmp(&height(&b.1)).then(a.0.cmp(&b.0)));

    let mut storeys = HashMap::new();
    for (piece, overlaps) in rising {
        let taken: BTreeSet<usize> = overlaps.pieces.iter().filter_map(|other| storeys.get(other)).copied().collect();
        storeys.insert(piece, (0..taken.len()).find(|storey| !taken.contains(storey)).unwrap_or(taken.len()));
    }
    pieces.iter().map(|piece| storeys.get(piece).copied().unwrap_or(0)).collect()
}
