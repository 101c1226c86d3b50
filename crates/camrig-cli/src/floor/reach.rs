//! Splits the floor into islands, and chooses those that the player is on.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::character::Character;
use super::geometry::Bounds;
use super::grid::Floor;
use super::sets::Sets;
use super::spot::SpotId;
use super::tiles::Site;
use crate::error::{Error, Result};
use crate::oracle::Oracle;
use crate::words::coordinates;

/// A start may be this many character heights from the floor, as a spawn point in the air is.
const START_REACH: f32 = 1.5;
/// In character heights. Floor that is further than about this from any wall is bare ...
const BESIDE_WALLS: f32 = 4.5;
/// ... and counts for this share of its area.
const BARE_WORTH: f32 = 0.05;
/// A roof with a parapet has about as much wall as the room under it, and never this many times as much.
const MORE_WALLS: f32 = 1.5;

/// Whether the main floor is audited as well as those that the starts are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Starts {
    AddToMain,
    Alone,
}

/// Floor that is joined to no other. Only the part within the bounds counts.
#[derive(Clone, Debug)]
pub(crate) struct Island {
    /// In square metres.
    pub area: f32,
    /// About how much of that is near a wall.
    area_by_walls: f32,
    /// A point on it, near its middle.
    pub point: Vec3,
    /// Open to the sky, and lying over other floor.
    pub is_roof: bool,
    /// Mostly the backs of triangles, as inside a solid block or on top of a one-sided ceiling.
    pub is_underside: bool,
    /// Bare, and so large that it runs off the map.
    pub is_backdrop: bool,
    /// Under a ceiling, and between walls.
    pub is_a_room: bool,
    pub is_reached: bool,
}

impl Island {
    /// A backdrop, or a closed building's roof, is larger than the floor, but nobody plays there. An underside may
    /// still be the floor, in a mesh that is wound carelessly.
    fn claim(&self) -> f32 {
        let roof = if self.is_roof { 0.01 } else { 1.0 };
        let underside = if self.is_underside { 0.2 } else { 1.0 };
        (self.area_by_walls + BARE_WORTH * self.area) * roof * underside
    }
}

pub(crate) struct Reach {
    pub islands: Vec<Island>,
    /// In square metres: ground that can be walked to, and was not mapped, since it is far from any wall.
    pub open_ground: f32,
    island_of: Vec<u32>,
    is_held: Vec<bool>,
}

impl Reach {
    /// Fails if a start has no floor near it.
    pub fn new(floor: &Floor, site: &Site<'_>, starts: Starts, oracle: &Oracle) -> Result<Self> {
        let Character { radius, height, .. } = site.character;
        let is_by_a_wall = |feet: Vec3| {
            let chest = (feet + Vec3::Y * 0.7 * height).as_dvec3();
            !oracle.has_room(chest, (2.5 * radius).min(0.4 * height).into(), 0.0)
        };
        let island_of = label(floor);
        let mut members = vec![Vec::new(); island_of.iter().max().map_or(0, |&last| last as usize + 1)];
        for id in floor.ids().filter(|&id| site.bounds.holds(floor.feet(id))) {
            members[island_of[id.index()] as usize].push(id);
        }
        let summit = Bounds::of(site.solids.walked.iter().flatten()).max.y - site.character.step;
        let wall_length = |spots: &Vec<SpotId>| {
            spots.iter().filter(|&&id| floor.is_edge(id) && is_by_a_wall(floor.feet(id))).count() as f32 * floor.column
        };
        let wall_lengths = members.par_iter().map(wall_length).collect();
        let surveyor = Surveyor { floor, site, island_of: &island_of, summit, wall_lengths };
        let mut islands: Vec<Island> = members
            .par_iter()
            .zip(&surveyor.wall_lengths)
            .map(|(spots, &walls)| surveyor.survey(spots, walls))
            .collect();

        for &start in site.starts {
            islands[island_of[spot_at(floor, site, start)?.index()] as usize].is_reached = true;
        }
        if (site.starts.is_empty() || starts == Starts::AddToMain)
            && let Some(main) = islands.iter_mut().max_by(|a, b| a.claim().total_cmp(&b.claim()))
        {
            main.is_reached = true;
        }

        let mut is_held = vec![false; island_of.len()];
        for (spots, _) in members.iter().zip(&islands).filter(|(_, island)| island.is_reached) {
            spots.iter().for_each(|id| is_held[id.index()] = true);
        }
        let mut reach = Self { islands, open_ground: 0.0, island_of, is_held };
        if site.bounds == Bounds::EVERYWHERE {
            let exits = floor.exits.iter().filter(|(id, _)| reach.holds(*id));
            let sheets: BTreeSet<_> = exits.map(|&(_, sheet)| sheet).collect();
            let ground: f32 = sheets.into_iter().map(|sheet| floor.sheets.area(sheet)).sum();
            reach.open_ground = (ground - reach.area()).max(0.0);
        }
        Ok(reach)
    }

    pub fn island(&self, id: SpotId) -> &Island {
        &self.islands[self.island_of[id.index()] as usize]
    }

    /// Whether a spot is reached, and within the bounds.
    pub fn holds(&self, id: SpotId) -> bool {
        self.is_held[id.index()]
    }

    /// The area reached, in square metres.
    pub fn area(&self) -> f32 {
        self.islands.iter().filter(|island| island.is_reached).map(|island| island.area).sum()
    }
}

/// A number for each spot's island. Pieces that run off the map onto the same sheet of ground are one island.
fn label(floor: &Floor) -> Vec<u32> {
    let mut labels = vec![None; floor.ids().len()];
    let mut count = 0;
    for seed in floor.ids() {
        let piece = floor.flood(seed, |id| labels[id.index()].is_none() && labels[id.index()].replace(count).is_none());
        count += u32::from(!piece.is_empty());
    }
    let labels: Vec<u32> = labels.into_iter().flatten().collect();

    let (mut sets, mut first_on) = (Sets::new(count as usize), HashMap::new());
    for &(id, sheet) in &floor.exits {
        let piece = labels[id.index()] as usize;
        sets.join(piece, *first_on.entry(sheet).or_insert(piece));
    }
    let roots = sets.into_roots();
    labels.into_iter().map(|piece| roots[piece as usize] as u32).collect()
}

fn spot_at(floor: &Floor, site: &Site<'_>, start: Vec3) -> Result<SpotId> {
    // The floor under a start is a likelier meaning than a nearer one over it.
    let cost = |id: SpotId| {
        let offset = floor.feet(id) - start;
        (offset * Vec3::new(1.0, if offset.y > site.character.step { 4.0 } else { 0.5 }, 1.0)).length_squared()
    };
    let is_near = |id: &SpotId| floor.feet(*id).distance(start) <= START_REACH * site.character.height + floor.column;
    let best = |ids: &mut dyn Iterator<Item = SpotId>| ids.map(|id| (cost(id), id)).min_by(|a, b| a.0.total_cmp(&b.0));

    let columns = (START_REACH * site.character.height / floor.column).min(500.0) as i32 + 2;
    let offsets = (-columns..=columns).flat_map(|z| (-columns..=columns).map(move |x| glam::IVec2::new(x, z)));
    let mut near = offsets.flat_map(|offset| floor.in_column(floor.column_at(start) + offset)).filter(is_near);
    best(&mut near).map(|(_, id)| id).ok_or_else(|| {
        let nearest = best(&mut floor.ids()).map_or(start, |(_, id)| floor.feet(id));
        let (start, nearest) = (coordinates(start.into()), coordinates(nearest.into()));
        Error::new(format!("has no floor at --start {start} (metres, Y up). The nearest is at {nearest}"))
    })
}

struct Surveyor<'a> {
    floor: &'a Floor,
    site: &'a Site<'a>,
    island_of: &'a [u32],
    /// Floor above this has nothing standing on it.
    summit: f32,
    /// Of each island, in metres.
    wall_lengths: Vec<f32>,
}

impl Surveyor<'_> {
    fn survey(&self, spots: &[SpotId], wall_length: f32) -> Island {
        let Self { floor, island_of, .. } = self;
        let share =
            |test: &dyn Fn(SpotId) -> bool| spots.iter().filter(|&&id| test(id)).count() as f32 / spots.len() as f32;
        // The top of a thick slab of ground lies over the slab's own underside. It is a roof only if nothing stands on it.
        let is_bare = spots.iter().any(|&id| floor.spot(id).y >= self.summit);
        let covers_a_room = |id: SpotId| {
            floor.below(id).any(|other| {
                let island = island_of[other.index()];
                // More walls stand on a town than on the backdrop under it.
                let is_a_room = MORE_WALLS * self.wall_lengths[island as usize] > wall_length;
                island != island_of[id.index()] && is_a_room && (is_bare || floor.spot(other).faces_up)
            })
        };
        let area = floor.area(spots.len());
        let area_by_walls = area.min(wall_length * BESIDE_WALLS * self.site.character.height);

        let points = || spots.iter().map(|&id| floor.feet(id));
        let middle = (points().map(|point| point.as_dvec3()).sum::<DVec3>() / spots.len() as f64).as_vec3();
        let point = points().min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
        Island {
            area,
            area_by_walls,
            point: point.unwrap_or_default(),
            is_roof: share(&|id| floor.spot(id).under_sky) > 0.9 && share(&covers_a_room) > 0.4,
            is_underside: share(&|id| floor.spot(id).faces_up) < 0.5,
            is_backdrop: area_by_walls < BARE_WORTH * area && spots.iter().any(|&id| floor.spot(id).is_at_rim),
            is_a_room: share(&|id| floor.spot(id).under_sky) < 0.1 && area_by_walls > 0.9 * area,
            is_reached: false,
        }
    }
}
