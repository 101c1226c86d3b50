//! The paths that the character walks: straight lanes across every room, and routes round corners and up stairs.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use glam::{IVec2, Vec3};
use rayon::prelude::*;

use super::places::{Place, Places};
use crate::floor::{Floor, SpotId};

/// Lengths are in squares of the places' grid.
const SHORTEST_LANE: usize = 4;
const LONGEST_LANE: usize = 36;
/// A long lane is cut into pieces that share this much, so that a fault at a cut is whole in one of them.
const LANE_OVERLAP: usize = 8;
const ROUTE_HOPS: usize = 14;
const ROUTES_APART: i32 = 3;

/// The feet's positions, to be joined by straight lines.
pub(super) type Path = Vec<Vec3>;

/// Straight paths from wall to wall, in four directions, about two squares apart. They end at open ground.
pub(super) fn lanes(floor: &Floor, places: &Places) -> Vec<Path> {
    let ways = [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(1, -1)];
    ways.par_iter().flat_map_iter(|&way| lanes_along(floor, places, way)).collect()
}

fn lanes_along(floor: &Floor, places: &Places, way: IVec2) -> Vec<Path> {
    let rows_apart = 1 + way.length_squared();
    // A lane goes through the middles of squares where it can, so that where the ground ends does not move it.
    let is_off_centre = |place: &Place| floor.spot(place.spot).column != place.square * places.side + places.side / 2;
    let mut seeds: Vec<_> = places.all.iter().enumerate().filter(|(_, place)| !place.is_open).collect();
    seeds.sort_by_key(|(_, place)| is_off_centre(place));

    let mut crossed = vec![false; places.all.len()];
    let mut lanes = Vec::new();
    // First the regular rows; then any passage that lies between two of them.
    for regular in [true, false] {
        for &(index, place) in &seeds {
            let is_served = || {
                places
                    .near(place.square, 1)
                    .any(|other| crossed[other] && floor.sees(place.spot, places.all[other].spot))
            };
            let is_due = if regular { place.square.perp_dot(way) % rows_apart == 0 } else { !is_served() };
            if crossed[index] || !is_due {
                continue;
            }
            let spots = line_through(floor, places, place, way);
            if spots.len() >= SHORTEST_LANE * places.side as usize {
                spots.iter().filter_map(|&id| places.of(id)).for_each(|other| crossed[other] = true);
                let start = floor.spot(spots[0]).column.dot(way) / way.length_squared();
                lanes.extend(cut(spots.len(), start, places.side as usize).map(|piece| path(floor, &spots[piece])));
            }
        }
    }
    lanes
}

/// The spots in a straight line, each way as far as a wall, a drop, open ground or another camera's zone.
fn line_through(floor: &Floor, places: &Places, place: &Place, way: IVec2) -> Vec<SpotId> {
    let spot = place.spot;
    let toward = |way: IVec2| floor.line(spot, way * (1 << 24)).take_while(|&id| places.goes_with(id, place));
    let mut spots: Vec<SpotId> = toward(-way).collect();
    spots.reverse();
    spots.extend(toward(way).skip(1));
    // A diagonal is walked in two steps a column, of which one is off the line.
    spots.retain(|&id| (floor.spot(id).column - floor.spot(spot).column).perp_dot(way) == 0);
    spots
}

/// Cuts a long lane into pieces. The cuts are laid from the world's origin, which is `start` spots before the lane.
fn cut(length: usize, start: i32, side: usize) -> impl Iterator<Item = Range<usize>> {
    let (longest, overlap) = (LONGEST_LANE * side, LANE_OVERLAP * side);
    let stride = longest - overlap;
    let lead = if length > longest { start.rem_euclid(stride as i32) as usize } else { 0 };
    let starts = (0..(lead + length).saturating_sub(overlap).max(1)).step_by(stride);
    starts.map(move |start| start.saturating_sub(lead)..length.min(start + longest - lead))
}

/// From places a few squares apart, the way to the farthest place nearby that cannot be walked to in a straight line.
pub(super) fn routes(floor: &Floor, places: &Places) -> Vec<Path> {
    let spot = |index: usize| places.all[index].spot;
    let next_to: Vec<Vec<usize>> = (0..places.all.len())
        .into_par_iter()
        .map(|index| {
            let goes_with = |other: &usize| places.all[index].goes_with(&places.all[*other]);
            let near = places.near(places.all[index].square, 1).filter(goes_with);
            near.filter(|&other| other != index && floor.sees(spot(index), spot(other))).collect()
        })
        .collect();
    let route_from = |start: usize| {
        // Each entry is a place, the entry that it was reached from, and its hops.
        let mut tree = vec![(start, None, 0)];
        let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([0]));
        while let Some(entry) = queue.pop_front() {
            let (place, _, hops) = tree[entry];
            for &other in next_to[place].iter().filter(|&&other| hops < ROUTE_HOPS && seen.insert(other)) {
                queue.push_back(tree.len());
                tree.push((other, Some(entry), hops + 1));
            }
        }
        let end = tree.iter().rposition(|&(place, ..)| !floor.sees(spot(start), spot(place)));
        let hops: Vec<SpotId> = std::iter::successors(end, |&entry| tree[entry].1).map(|e| spot(tree[e].0)).collect();
        (hops.len() > SHORTEST_LANE).then(|| path(floor, &pulled_taut(floor, hops.into_iter().rev().collect())))
    };
    let is_start = |&index: &usize| places.all[index].square % ROUTES_APART == IVec2::ZERO;
    (0..places.all.len()).into_par_iter().filter(is_start).filter_map(route_from).collect()
}

/// Every spot on the way through `hops`, cutting each corner that can be cut.
fn pulled_taut(floor: &Floor, hops: Vec<SpotId>) -> Vec<SpotId> {
    let mut spots = vec![hops[0]];
    let mut here = 0;
    while let Some(next) = (here + 1..hops.len()).rfind(|&next| floor.sees(hops[here], hops[next])) {
        spots.extend(floor.line(hops[here], floor.spot(hops[next]).column - floor.spot(hops[here]).column).skip(1));
        here = next;
    }
    spots
}

fn path(floor: &Floor, spots: &[SpotId]) -> Path {
    straightened(&spots.iter().map(|&id| floor.feet(id)).collect::<Vec<_>>(), floor.column)
}

/// The few of the points that the others lie close to: the corners, and the ends of slopes.
pub(super) fn straightened(points: &[Vec3], tolerance: f32) -> Path {
    let mut kept = vec![points[0]];
    simplify(points, tolerance, &mut kept);
    kept
}

/// Ramer–Douglas–Peucker. Adds all that it keeps but the first point.
fn simplify(points: &[Vec3], tolerance: f32, kept: &mut Path) {
    let [first, inner @ .., last] = points else { return };
    let along = (*last - *first).normalize_or_zero();
    let strays = inner.iter().map(|&point| (point - *first).reject_from_normalized(along).length());
    match strays.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, stray)) if stray > tolerance => {
            simplify(&points[..=index + 1], tolerance, kept);
            simplify(&points[index + 1..], tolerance, kept);
        }
        _ => kept.push(*last),
    }
}
