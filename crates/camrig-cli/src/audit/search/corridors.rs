//! Finds a corridor that is so narrow that the camera is `crushed` whenever the player looks at a wall, and so long
//! that the player will.

use glam::{DVec3, Vec3Swizzles};

use super::trials::Search;
use crate::audit::findings::Sighting;
use crate::audit::trial::View;
use crate::error::Result;
use crate::floor::SpotId;

/// A corridor is narrow if, from its middle, the camera stays within this many times the distance of fading.
const NARROW: f64 = 1.3;
/// It is long from this many character heights. A doorway or a closet is shorter.
const LONG: f64 = 3.0;
/// In metres: more than the camera ever keeps from a wall.
const WALL_GAP: f64 = 0.3;
/// Its length is measured this far each way, in metres ...
const FARTHEST: f64 = 50.0;
/// ... at every so many spots.
const EVERY: usize = 4;

impl Search<'_> {
    pub(super) fn corridor(&self, spot: SpotId) -> Result<Option<Sighting>> {
        let Some(least) = self.fading_boom().filter(|_| self.player.can_turn()) else { return Ok(None) };
        let (floor, most) = (&self.survey.floor, NARROW * least);
        let widest = 2.0 * (most + WALL_GAP);
        if self.oracle.has_room(self.player.pivot(floor.feet(spot)), widest / 2.0, 0.0) {
            return Ok(None);
        }
        let middle = self.survey.places.sidestep(floor, spot);
        let Some((across, width)) = self.narrowest(middle, widest) else { return Ok(None) };
        let ends = [1.0, -1.0].map(|way| self.narrow_for(middle, across.cross(DVec3::Y) * way, across, widest));
        let length = ends[0] + ends[1];
        if length < LONG * f64::from(self.survey.character.height) {
            return Ok(None);
        }

        let view = View { yaw: across.x.atan2(across.z).to_degrees(), pitch: self.player.pitch() };
        let summary = format!("A corridor {width:.1} m wide and {length:.0} m long leaves no room to look across it.");
        // It ranks below a closet, and is worst in its middle.
        let severity = (1.0 - width / widest) / 2.0 + ends[0].min(ends[1]) / 1000.0;
        let sighting = self.hemmed_in(floor.feet(middle), view, [least, most], severity, summary)?;
        Ok(sighting.map(|sighting| Sighting { is_long: true, ..sighting }))
    }

    /// The way straight across from wall to wall, and how far that is, if it is under `widest`.
    fn narrowest(&self, spot: SpotId, widest: f64) -> Option<(DVec3, f64)> {
        let pivot = self.player.pivot(self.survey.floor.feet(spot));
        let square_to_the_wall = |view: View| {
            let (_, &[a, b, c]) = self.oracle.first_hit(pivot, pivot + view.direction() * widest)?;
            let across = (b - a).cross(c - a).with_y(0.0).try_normalize()?;
            Some((across, self.width(pivot, across, widest)?))
        };
        let views = (0..4).map(|n| View { yaw: 45.0 * f64::from(n), pitch: 0.0 });
        views.filter_map(square_to_the_wall).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn width(&self, pivot: DVec3, across: DVec3, widest: f64) -> Option<f64> {
        let to_wall = |way: DVec3| Some(self.oracle.first_hit(pivot, pivot + way * widest)?.0.distance(pivot));
        Some(to_wall(across)? + to_wall(-across)?).filter(|&width| width < widest)
    }

    /// How far a character can walk one way, between walls that stay near.
    fn narrow_for(&self, start: SpotId, way: DVec3, across: DVec3, widest: f64) -> f64 {
        let floor = &self.survey.floor;
        let offset = (way.xz() * FARTHEST / f64::from(floor.column)).round().as_ivec2();
        let path = floor.line(start, offset).step_by(EVERY).map(|id| floor.feet(id));
        let last = path.take_while(|&feet| self.width(self.player.pivot(feet), across, widest).is_some()).last();
        last.map_or(0.0, |feet| feet.distance(floor.feet(start)).into())
    }
}
