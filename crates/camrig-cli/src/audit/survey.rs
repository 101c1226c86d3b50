//! All that the audit learns from the triangles alone.

use glam::{IVec2, Vec3};

use super::places::Places;
use super::storeys::Storeys;
use crate::error::{Error, Result};
use crate::floor::Character;
use crate::floor::{Floor, Reach, Site, Starts};
use crate::oracle::Oracle;

/// A level with more is sampled more thinly, unless a spacing is given.
const MOST_PLACES: f32 = 50_000.0;
/// The usual spacing of places, in character radii.
const SPACING: f32 = 4.0;

pub(super) struct Survey {
    pub character: Character,
    pub floor: Floor,
    pub reach: Reach,
    pub places: Places,
    pub storeys: Storeys,
}

impl Survey {
    pub fn new(site: &Site<'_>, oracle: &Oracle, starts: Starts, spacing: Option<f32>) -> Result<Self> {
        let character @ Character { radius, height, .. } = site.character;
        let floor = Floor::new(site)?;
        let reach = Reach::new(&floor, site, starts, oracle)?;

        let has_room = |centre: Vec3, radius: f32| oracle.has_room(centre.as_dvec3(), radius.into(), 0.0);
        // A great ball that rests at the knees clears gentle slopes, and holds all that the camera could meet.
        let is_open = |feet: Vec3| has_room(feet + Vec3::Y * (height / 4.0 + site.camera_reach), site.camera_reach);
        let spacing = spacing.unwrap_or_else(|| (SPACING * radius).max((reach.area() / MOST_PLACES).sqrt()));
        let places = Places::new(&floor, &reach, spacing, &is_open);
        if places.all.is_empty() {
            return Err(Error::new("has no floor within --bounds that can be reached from a --start"));
        }
        Ok(Self { storeys: Storeys::new(&floor, &places), character, floor, reach, places })
    }

    pub fn spacing(&self) -> f32 {
        self.places.side as f32 * self.floor.column
    }

    /// The index of the place that stands for these feet. A walk's may be a little off the grid.
    pub fn place_at(&self, feet: Vec3) -> Option<usize> {
        let columns = (0..25).map(|n| self.floor.column_at(feet) + IVec2::new(n % 5, n / 5) - 2);
        let spots = columns.flat_map(|column| self.floor.in_column(column));
        let places = spots.filter_map(|id| Some((self.floor.feet(id).distance(feet), self.places.of(id)?)));
        places.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    /// Whether a point is in the open air over floor that the player can reach, and so cannot be outside the level.
    pub fn is_over_floor(&self, oracle: &Oracle, point: Vec3) -> bool {
        // Far enough to get past the strip along a wall, on which nobody can stand.
        let beside = (2.0 * self.character.radius / self.floor.column).ceil() as i32;
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().any(|way| {
            let spots = self.floor.in_column(self.floor.column_at(point) + way * beside);
            let below = spots.filter(|&id| self.floor.spot(id).y <= point.y).last();
            below.filter(|&id| self.reach.island(id).is_reached).is_some_and(|id| {
                let knees = self.floor.feet(id) + Vec3::Y * self.character.step;
                !oracle.tunnels(point.as_dvec3(), knees.as_dvec3())
            })
        })
    }
}
