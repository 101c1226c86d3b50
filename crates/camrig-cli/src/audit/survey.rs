//! All that the audit learns from the triangles alone.

use glam::{IVec2, Vec3};

use super::floor::{Character, Floor, Reach};
use super::places::Places;
use super::report::coordinates;
use super::storeys::Storeys;
use super::{Triangle, sanity};
use crate::error::{Error, Result};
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
    pub fn new(triangles: &[Triangle], character: Character, starts: &[Vec3], spacing: Option<f32>) -> Result<Self> {
        let floor =
            Floor::new(triangles, &character).map_err(|cause| Error::new(format!("cannot map the floor: {cause}")))?;
        if floor.ids().len() == 0 {
            let Character { radius, height, slope_degrees, .. } = character;
            return Err(Error::new(format!(
                "has no floor: a character {radius} m in radius and {height} m tall fits on no slope under \
                 {slope_degrees}°. Check --scale and --up"
            )));
        }
        let reach =
            Reach::new(&floor, &character, starts, sanity::bounds(triangles).1.y).map_err(|(start, nearest)| {
                let (start, nearest) = (coordinates(start.into()), coordinates(nearest.into()));
                Error::new(format!("has no floor at --start {start} (metres, Y up). The nearest is at {nearest}"))
            })?;
        let spacing = spacing.unwrap_or_else(|| (SPACING * character.radius).max((reach.area() / MOST_PLACES).sqrt()));
        let places = Places::new(&floor, &reach, spacing);
        Ok(Self { storeys: Storeys::new(&places, &character), character, floor, reach, places })
    }

    pub fn spacing(&self) -> f32 {
        self.places.side as f32 * self.floor.column
    }

    /// Whether a point is in the open air over floor that the player can reach, and so cannot be outside the level.
    pub fn is_over_floor(&self, oracle: &Oracle, point: Vec3) -> bool {
        // Far enough to get past the strip along a wall, on which nobody can stand.
        let beside = (2.0 * self.character.radius / self.floor.column).ceil() as i32;
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().any(|way| {
            let spots = self.floor.in_column(self.floor.column_at(point) + way * beside);
            let below = spots.filter(|&id| self.floor.spot(id).y <= point.y).last();
            below.filter(|&id| self.reach.holds(id)).is_some_and(|id| {
                let knees = self.floor.feet(id) + Vec3::Y * self.character.step;
                !oracle.tunnels(point.as_dvec3(), knees.as_dvec3())
            })
        })
    }
}
