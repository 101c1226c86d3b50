//! Where the subject and the view are heading.

use glam::{Vec2, Vec3};

use crate::ProbeKind;
use crate::input::Tick;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Scene, Spot};

/// Radians. A flick of the mouse does not go on for the whole forecast.
const LONGEST_TURN: f32 = 1.2;

/// The view's turn, in yaw and pitch, if it keeps its rate.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    rate: Vec2,
    least: Vec2,
    most: Vec2,
}

impl Turn {
    pub fn new(tick: &Tick<'_>, pitch: f32, rate: Vec2) -> Self {
        let look = &tick.settings.look;
        let down = (look.max_pitch_degrees.to_radians() - pitch).clamp(0.0, LONGEST_TURN);
        let up = (look.min_pitch_degrees.to_radians() - pitch).clamp(-LONGEST_TURN, 0.0);
        Self { rate, least: Vec2::new(-LONGEST_TURN, up), most: Vec2::new(LONGEST_TURN, down) }
    }

    pub fn after(&self, time: f32) -> Vec2 {
        (self.rate * time).max(self.least).min(self.most)
    }
}

/// The body's way: straight on, then along what it runs into.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// Each part's velocity, and the seconds that it lasts.
    parts: [(Vec3, f32); 2],
}

impl Path {
    pub fn find(scene: &mut Scene<'_>, tick: &Tick<'_>, body: Spot, duration: f32, probe: f32) -> Self {
        let mut parts = [(Vec3::ZERO, 0.0); 2];
        let (mut from, mut velocity, mut time_left) = (body, tick.motion.velocity, duration);
        // Wider than the chain's own spheres, so that those start free wherever the path ends.
        for (part, margins) in parts.iter_mut().zip([3.0, 2.5]) {
            let (speed, radius) = (velocity.length(), probe + margins * scene.skin.margin);
            if speed * time_left < SIGHT_RADIUS {
                break;
            }
            let to = from.at + velocity * time_left;
            let mut reach = scene.sweep(ProbeKind::Forecast, from, to, radius);
            if reach.is_ok_and(|reach| reach.started_inside()) {
                reach = scene.sweep(ProbeKind::Forecast, from, to, radius / 4.0);
            }
            let Ok(reach) = reach else { break };
            *part = (velocity, time_left.min(reach.room / speed));
            let Some(normal) = reach.hit.and_then(|hit| hit.normal) else { break };
            (from, velocity, time_left) = (reach.end, velocity.reject_from(normal.into()), time_left - part.1);
        }
        Self { parts }
    }

    pub fn after(&self, time: f32) -> Vec3 {
        let [(first, first_time), (second, second_time)] = self.parts;
        first * time.min(first_time) + second * (time - first_time).min(second_time).max(0.0)
    }
}
