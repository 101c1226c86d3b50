//! Where a player can stand: the eyes to cast rays from, and the floor that is in no cell.

use std::collections::{BTreeMap, HashSet};

use camrig::CellId;
use camrig_portal::CellGraph;
use glam::{DVec3, IVec2, IVec3, Vec3};

use crate::error::{Error, Result};
use crate::floor::geometry::Bounds;
use crate::floor::{Character, Floor, Reach, Site, Solids, SpotId, Starts};
use crate::oracle::Oracle;
use crate::scene::Scene;

/// Columns between the spots that are looked at, and between eyes.
const SPOTS_APART: i32 = 2;
const EYES_APART: i32 = 8;
/// A large cell's eyes are thinned to this many.
const MOST_EYES: usize = 48;
/// Eyes take turns to be at these shares of the character's height, since a camera is as often high as low.
const EYE_HEIGHTS: [f32; 3] = [0.85, 0.35, 1.4];

pub struct Standing {
    pub eyes: Vec<Vec3>,
    /// Feet that are in no cell.
    pub bare: Vec<Vec3>,
    /// The floor that each of those stands for, in square metres.
    pub area_of_each: f32,
}

impl Standing {
    pub fn new(scene: &Scene, graph: &CellGraph, character: Character) -> Result<Self> {
        let (solids, oracle) = (Solids::of(scene), Oracle::new(scene));
        let camera_reach = 2.0 * character.height;
        let site = Site { solids: &solids, character, camera_reach, starts: &[], bounds: Bounds::EVERYWHERE };
        let floor = Floor::new(&site)?;
        let reach = Reach::new(&floor, &site, Starts::AddToMain, &oracle)?;

        let (mut by_cell, mut taken, mut bare) = (BTreeMap::<CellId, Vec<Vec3>>::new(), HashSet::new(), Vec::new());
        let is_looked_at = |id: &SpotId| floor.spot(*id).column % SPOTS_APART == IVec2::ZERO;
        for id in floor.ids().filter(is_looked_at) {
            let (island, feet) = (reach.island(id), floor.feet(id));
            let waist = feet + Vec3::Y * character.height / 2.0;
            // The player may jump or be carried to other floors, but not into a solid.
            let is_in_air = || island.is_reached || !island.is_underside && !is_in_a_solid(&oracle, waist);
            match graph.locate(waist) {
                Some(cell) if island.is_reached || !graph.is_outdoor(cell) => {
                    let square = floor.spot(id).column.div_euclid(IVec2::splat(EYES_APART));
                    if taken.insert((cell, square, (feet.y / character.height) as i32)) && is_in_air() {
                        by_cell.entry(cell).or_default().push(feet);
                    }
                }
                None if island.is_reached || island.is_a_room && is_in_air() => bare.push(feet),
                _ => {}
            }
        }
        if by_cell.is_empty() && bare.is_empty() {
            return Err(Error::new("has no floor to cast rays from: check --scale, --up and --height"));
        }
        let thinned = by_cell.values().flat_map(|feet| spread(feet, MOST_EYES).zip(EYE_HEIGHTS.into_iter().cycle()));
        let eyes = thinned.map(|(feet, share)| eye_over(feet, share * character.height, &oracle));
        // A room may be drawn lower than its ceiling. An eye above it would be outdoors, and is not the check's concern.
        let eyes = eyes.filter(|&[low, eye]| {
            graph.locate(eye).is_some_and(|cell| !graph.is_outdoor(cell)) || graph.locate(eye) == graph.locate(low)
        });
        Ok(Self {
            eyes: eyes.map(|[_, eye]| eye).collect(),
            bare,
            area_of_each: floor.area(SPOTS_APART.pow(2) as usize),
        })
    }
}

/// Up to `most` of the points, evenly through the list.
fn spread(points: &[Vec3], most: usize) -> impl Iterator<Item = Vec3> {
    let count = points.len().min(most);
    (0..count).map(move |n| points[n * points.len() / count])
}

/// An eye at this height, or well under the ceiling if that is lower; and before it, a point halfway up to it.
fn eye_over(feet: Vec3, height: f32, oracle: &Oracle) -> [Vec3; 2] {
    let [low, high] = [0.3, 1.1].map(|share| (feet + Vec3::Y * share * height).as_dvec3());
    let height = oracle.first_hit(low, high).map_or(height, |(ceiling, _)| 0.9 * (ceiling.y as f32 - feet.y));
    [0.5, 1.0].map(|share| feet + Vec3::Y * share * height)
}

/// Whether most of what is seen from a point is the backs of faces.
fn is_in_a_solid(oracle: &Oracle, point: Vec3) -> bool {
    const FAR: f64 = 1000.0;
    let (point, ways) = (point.as_dvec3(), IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]));
    let meets_a_back = |way: &DVec3| {
        oracle.first_hit(point, point + way * FAR).is_some_and(|(_, &[a, b, c])| (b - a).cross(c - a).dot(*way) > 0.0)
    };
    ways.map(|way| way.as_dvec3()).filter(meets_a_back).count() >= 3
}
