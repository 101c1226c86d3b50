//! Splits the floor into islands, and chooses those that the player is on.

use glam::Vec3;

use super::{Character, Floor, SpotId};

/// A start may be this many character heights from the floor, as a spawn point in the air is.
const START_REACH: f32 = 1.5;

/// Floor that is joined to no other.
#[derive(Clone, Debug)]
pub(in crate::audit) struct Island {
    /// In square metres.
    pub area: f32,
    /// A point on it, near its middle.
    pub point: Vec3,
    /// Open to the sky, and lying over other floor.
    pub is_roof: bool,
    /// Mostly the backs of triangles, as inside a solid block or on top of a one-sided ceiling.
    pub is_underside: bool,
    pub is_reached: bool,
}

impl Island {
    /// A closed building's roof is larger than its floor, but nobody plays there. An underside may still be the floor,
    /// in a mesh that is wound carelessly.
    fn claim(&self) -> f32 {
        self.area * if self.is_roof { 0.01 } else { 1.0 } * if self.is_underside { 0.2 } else { 1.0 }
    }
}

pub(in crate::audit) struct Reach {
    pub islands: Vec<Island>,
    island_of: Vec<u32>,
}

impl Reach {
    /// Reaches from each start, or with none, over the largest floor. `summit` is the height of the level's top.
    ///
    /// # Errors
    /// A start that has no floor near it, and the nearest floor.
    pub fn new(floor: &Floor, character: &Character, starts: &[Vec3], summit: f32) -> Result<Self, (Vec3, Vec3)> {
        let mut labels = vec![None; floor.ids().len()];
        let mut members = Vec::new();
        for seed in floor.ids() {
            let label = members.len() as u32;
            let spots =
                floor.flood(seed, |id| labels[id.index()].is_none() && labels[id.index()].replace(label).is_none());
            members.extend((!spots.is_empty()).then_some(spots));
        }
        let island_of: Vec<u32> = labels.into_iter().flatten().collect();
        let mut islands: Vec<Island> =
            members.iter().map(|spots| survey(floor, spots, &island_of, summit - character.step)).collect();

        for &start in starts {
            // The floor under a start is a likelier meaning than a nearer one over it.
            let cost = |id: &SpotId| {
                let offset = floor.feet(*id) - start;
                (offset * Vec3::new(1.0, if offset.y > character.step { 4.0 } else { 0.5 }, 1.0)).length_squared()
            };
            let Some(nearest) = floor.ids().min_by(|a, b| cost(a).total_cmp(&cost(b))) else { continue };
            if floor.feet(nearest).distance(start) > START_REACH * character.height + floor.column {
                return Err((start, floor.feet(nearest)));
            }
            islands[island_of[nearest.index()] as usize].is_reached = true;
        }
        if starts.is_empty()
            && let Some(largest) = islands.iter_mut().max_by(|a, b| a.claim().total_cmp(&b.claim()))
        {
            largest.is_reached = true;
        }
        Ok(Self { islands, island_of })
    }

    pub fn island(&self, id: SpotId) -> &Island {
        &self.islands[self.island_of[id.index()] as usize]
    }

    pub fn holds(&self, id: SpotId) -> bool {
        self.island(id).is_reached
    }

    /// The area reached, in square metres.
    pub fn area(&self) -> f32 {
        self.islands.iter().filter(|island| island.is_reached).map(|island| island.area).sum()
    }
}

fn survey(floor: &Floor, spots: &[SpotId], island_of: &[u32], summit: f32) -> Island {
    let share =
        |test: &dyn Fn(SpotId) -> bool| spots.iter().filter(|&&id| test(id)).count() as f32 / spots.len() as f32;
    // The top of a thick slab of ground lies over the slab's own underside. It is a roof only if nothing stands on it.
    let is_bare = spots.iter().any(|&id| floor.spot(id).y >= summit);
    let covers_floor = |id: SpotId| {
        let mut below = floor.in_column(floor.spot(id).column).take_while(|&other| other != id);
        below.any(|other| island_of[other.index()] != island_of[id.index()] && (is_bare || floor.spot(other).faces_up))
    };
    let middle =
        (spots.iter().map(|&id| floor.feet(id).as_dvec3()).sum::<glam::DVec3>() / spots.len() as f64).as_vec3();
    let points = spots.iter().map(|&id| floor.feet(id));
    if floor.area(spots.len()) > 150.0 && std::env::var("DBG").is_ok() {
        eprintln!(
            "DBG {} {middle} sky {} covers {} up {}",
            floor.area(spots.len()),
            share(&|id| floor.spot(id).under_sky),
            share(&covers_floor),
            share(&|id| floor.spot(id).faces_up)
        );
    }
    Island {
        area: floor.area(spots.len()),
        point: points
            .min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)))
            .unwrap_or(middle),
        is_roof: share(&|id| floor.spot(id).under_sky) > 0.9 && share(&covers_floor) > 0.4,
        is_underside: share(&|id| floor.spot(id).faces_up) < 0.5,
        is_reached: false,
    }
}
