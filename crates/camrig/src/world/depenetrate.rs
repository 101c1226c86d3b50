//! Pushing a sphere out of what it overlaps.

use glam::Vec3;

use crate::ProbeKind;
use crate::math::tolerance::{DEPENETRATION_STEPS, ENGINE_ERROR};
use crate::world::scene::{Scene, Spot};

/// A sphere is not pushed further than this many radii: a corner of three walls needs √3, and more is another place.
const FURTHEST: f32 = 1.75;

/// The best place found for a sphere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FreeSpace {
    pub spot: Spot,
    /// The free radius there, up to the one asked for. Negative inside a volume.
    pub clearance: f32,
}

/// A surface that was pushed away from, as a plane.
#[derive(Clone, Copy)]
struct Wall {
    point: Vec3,
    normal: Vec3,
}

impl Scene<'_> {
    /// The free radius at a spot, up to `radius`.
    pub fn clearance(&mut self, spot: Spot, radius: f32) -> f32 {
        self.nearest(spot, radius).map_or(radius, |contact| contact.distance)
    }

    /// Looks near `start` for room for a sphere, and never crosses a triangle to get there.
    pub fn depenetrate(&mut self, start: Spot, radius: f32) -> FreeSpace {
        let mut best = FreeSpace { spot: start, clearance: f32::NEG_INFINITY };
        let (mut spot, mut home, mut last_wall) = (start, start.at, None);
        for step in 0..=DEPENETRATION_STEPS {
            let Some(contact) = self.nearest(spot, radius) else { return FreeSpace { spot, clearance: radius } };
            if contact.distance > best.clearance {
                best = FreeSpace { spot, clearance: contact.distance };
            }
            let Some(normal) = contact.normal.filter(|_| step < DEPENETRATION_STEPS) else { break };
            let normal = Vec3::from(normal).normalize();
            if contact.distance <= 0.0 {
                // Only just out, since nothing can be swept from inside.
                home = spot.at + normal * (self.skin.margin * 2.0 - contact.distance);
                spot = self.walk(spot, home);
                continue;
            }
            let wall = Wall { point: spot.at - normal * contact.distance, normal };
            let push = push(spot.at, radius + self.skin.stop_short, wall, last_wall.replace(wall));
            let to = home + (spot.at + push - home).clamp_length_max(FURTHEST * radius);
            if to.distance(spot.at) < self.skin.stop_short / 2.0 {
                break;
            }
            spot = self.nudge(spot, to, contact.distance);
        }
        best
    }

    /// Moves toward `to` from a spot with `clearance` round it, and stops half way to anything in between.
    fn nudge(&mut self, from: Spot, to: Vec3, clearance: f32) -> Spot {
        // The world's distance may be long, which in a narrow gap is enough to step through the far side.
        let sure = (0.9 * clearance).min((clearance - ENGINE_ERROR).max(clearance / 2.0));
        if from.at.distance(to) < sure {
            return self.walk(from, to);
        }
        match self.sweep(ProbeKind::Guard, from, to, clearance / 2.0) {
            Ok(reach) if reach.is_free() => reach.end,
            Ok(reach) if !reach.started_inside() => self.walk(from, from.at.midpoint(reach.end.at)),
            // Too close to a surface for a sweep to start. The ball that was measured is empty.
            _ => self.walk(from, from.at + (to - from.at).clamp_length_max(sure)),
        }
    }
}

/// The move that gives `radius` of room from `wall`, without giving up the room won from the wall before.
fn push(at: Vec3, radius: f32, wall: Wall, before: Option<Wall>) -> Vec3 {
    let lack = |wall: Wall| radius - (at - wall.point).dot(wall.normal);
    let straight = wall.normal * lack(wall);
    let Some(other) = before.filter(|&other| straight.dot(other.normal) < lack(other)) else { return straight };
    let cos = wall.normal.dot(other.normal);
    if cos > 0.0 {
        return straight;
    }
    let sin_squared = 1.0 - cos * cos;
    let both = wall.normal * (lack(wall) - cos * lack(other)) + other.normal * (lack(other) - cos * lack(wall));
    if sin_squared > 1e-4 && both.length() <= FURTHEST * radius * sin_squared {
        both / sin_squared
    } else {
        // The two face each other, so the most room is half way between.
        wall.normal * ((lack(wall) - lack(other)) / (1.0 - cos))
    }
}
