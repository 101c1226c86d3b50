//! Moves that are not along the chain.

use glam::Vec3;

use crate::ProbeKind;
use crate::world::scene::{Scene, Spot};

impl Scene<'_> {
    /// A place that was jumped to, with its cell looked up afresh.
    pub fn find(&mut self, at: Vec3) -> Spot {
        self.locate(Spot { at, cell: None }, at)
    }

    /// Moves a sphere by `offset`, along the walls that it meets. Stopping dead at them would make a shake stutter.
    pub fn slide(&mut self, kind: ProbeKind, mut from: Spot, mut offset: Vec3, radius: f32) -> Spot {
        let mut first_wall: Option<Vec3> = None;
        for _ in 0..3 {
            if offset == Vec3::ZERO {
                break;
            }
            let Ok(reach) = self.sweep(kind, from, from.at + offset, radius) else { break };
            let Some(hit) = reach.hit else { return reach.end };
            let Some(normal) = hit.normal.map(|normal| Vec3::from(normal).normalize()) else { break };
            offset = (from.at + offset - reach.end.at).reject_from_normalized(normal);
            from = self.walk(from, reach.end.at);
            let mut lift = normal;
            if let Some(wall) = first_wall.replace(normal).filter(|wall| offset.dot(*wall) < 0.0) {
                let crease = wall.cross(normal).normalize_or_zero();
                (offset, lift) = (crease * offset.dot(crease), wall + normal);
            }
            // A little off the wall, or rounding would have it met again at once.
            offset += lift * (0.01 * offset.length());
        }
        from
    }
}
