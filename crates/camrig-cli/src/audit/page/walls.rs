//! Outlines the walls that stand on each storey's floor, so that a map reads as a plan.

use std::collections::BTreeSet;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::map::Frame;
use crate::audit::survey::Survey;
use crate::floor::geometry::Triangle;

/// The outlines' coordinates run from 0 to this, across and down.
pub(super) const EXTENT: f32 = 10_000.0;
/// Columns from a wall to the floor beside it, and between the points at which that floor is looked for.
const BESIDE: i32 = 4;
const MOST_PIECES: f32 = 2048.0;

/// An SVG path for each storey.
pub(super) fn outlines(triangles: &[Triangle], survey: &Survey, frame: &Frame) -> Vec<String> {
    let mut lines = vec![BTreeSet::new(); survey.storeys.count()];
    let is_upright = |&&[a, b, c]: &&Triangle| (b - a).cross(c - a).normalize_or(Vec3::Y).y.abs() < 0.35;
    for &[a, b, c] in triangles.iter().filter(is_upright) {
        let length = |(from, to): &(Vec3, Vec3)| from.xz().distance(to.xz());
        let longer = |best, edge| if length(&edge) > length(&best) { edge } else { best };
        let (from, to) = [(b, c), (c, a)].into_iter().fold((a, b), longer);
        let pieces = (length(&(from, to)) / (BESIDE as f32 * survey.floor.column)).ceil().min(MOST_PIECES);
        let along = |piece: f32| from.lerp(to, piece / pieces);
        let heights = [a.min(b).min(c).y, a.max(b).max(c).y];
        let touched: Vec<u64> =
            (0..pieces as usize).map(|piece| storeys_beside(survey, along(piece as f32 + 0.5), heights)).collect();

        for (storey, lines) in lines.iter_mut().enumerate().take(u64::BITS as usize) {
            let is_on = |storeys: &u64| storeys >> storey & 1 == 1;
            let mut done = 0;
            for run in touched.chunk_by(|a, b| is_on(a) == is_on(b)) {
                let ends = [done, done + run.len()].map(|piece| frame.fraction(along(piece as f32)) * EXTENT);
                let [start, end] = ends.map(|at| at.round().as_ivec2().to_array());
                lines.extend(is_on(&run[0]).then_some([start.min(end), start.max(end)]));
                done += run.len();
            }
        }
    }
    let path = |[[x1, y1], [x2, y2]]: [[i32; 2]; 2]| format!("M{x1} {y1} {x2} {y2}");
    lines.into_iter().map(|lines| lines.into_iter().map(path).collect()).collect()
}

/// A bit for each storey on which a character beside this point would bump into something between these heights.
fn storeys_beside(survey: &Survey, point: Vec3, [low, high]: [f32; 2]) -> u64 {
    let Survey { floor, places, storeys, character, .. } = survey;
    let columns = (0..9).map(|n| floor.column_at(point) + (IVec2::new(n % 3, n / 3) - 1) * BESIDE);
    let bumps = |y: f32| high > y + character.step && low < y + character.height;
    let spots = columns.flat_map(|column| floor.in_column(column)).filter(|&id| bumps(floor.spot(id).y));
    let storeys = spots.filter_map(|id| places.of(id)).map(|place| storeys.of(place));
    storeys.fold(0, |bits, storey| bits | 1_u64.checked_shl(storey as u32).unwrap_or(0))
}
