//! Compares what rays see from an eye with what the flood does.

use std::f32::consts::{FRAC_PI_2, PI};

use camrig::{CellId, Sweep, World};
use camrig_mesh::MeshWorld;
use camrig_portal::{CellGraph, View, Visibility};
use glam::{EulerRot, Quat, Vec3};

/// The yaw and the pitch of each face of a cube.
const FACES: [(f32, f32); 6] =
    [(0.0, 0.0), (FRAC_PI_2, 0.0), (PI, 0.0), (-FRAC_PI_2, 0.0), (0.0, FRAC_PI_2), (0.0, -FRAC_PI_2)];
/// Each face has one ray in each square of a grid with this many on a side.
const GRID: usize = 16;
pub const RAYS_PER_EYE: usize = FACES.len() * GRID * GRID;
/// In character heights: how far a ray goes ...
const FAR: f32 = 100.0;
/// ... and how far from a visible cell a point may be, since a room's hull is seldom drawn into every recess.
const RECESS: f32 = 1.0 / 6.0;
/// Halvings, in the search along a ray for where the flood lost it.
const HALVINGS: u32 = 14;

/// A ray that saw more than the flood did.
pub struct Miss {
    /// Where it left what the flood sees.
    pub place: Vec3,
    pub from: Option<CellId>,
    pub to: Option<CellId>,
}

pub struct Sight<'a> {
    pub world: &'a MeshWorld,
    pub graph: &'a CellGraph,
    /// The character's.
    pub height: f32,
}

impl Sight<'_> {
    pub fn misses(&self, eye: Vec3, seed: usize) -> Vec<Miss> {
        let (mut dice, mut seen) = (fastrand::Rng::with_seed(seed as u64), Visibility::new());
        let mut misses = Vec::new();
        for (yaw, pitch) in FACES {
            let rotation = Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0);
            seen.flood(self.graph, &View::new(eye, rotation, 90.0, 1.0));
            for square in 0..GRID * GRID {
                let [x, y] = [square % GRID, square / GRID].map(|n| 2.0 * (n as f32 + dice.f32()) / GRID as f32 - 1.0);
                let way = rotation * Vec3::new(x, y, -1.0).normalize();
                // A point on the way counts too: the ray may end in a cell that is also seen by another way.
                let length = self.clear_length(eye, way);
                let is_lost = |along: &f32| !seen.sees(self.graph, eye + way * along, RECESS * self.height);
                let lost = [length, length * dice.f32()].into_iter().find(is_lost);
                misses.extend(lost.map(|along| self.trace_back(&seen, eye, way, along)));
            }
        }
        misses
    }

    fn clear_length(&self, eye: Vec3, way: Vec3) -> f32 {
        let far = FAR * self.height;
        let swept = self.world.sweep(&Sweep::new(eye, eye + way * far, 0.0));
        swept.map_or(0.0, |swept| swept.hit.map_or(far, |hit| hit.distance))
    }

    /// Bisects between the eye, which is seen, and a point on the ray that is not.
    fn trace_back(&self, seen: &Visibility, eye: Vec3, way: Vec3, lost_at: f32) -> Miss {
        let cell_at = |along: f32| self.graph.locate(eye + way * along);
        let (mut last_seen, mut lost) = (0.0, lost_at);
        for _ in 0..HALVINGS {
            let middle = f32::midpoint(last_seen, lost);
            if cell_at(middle).is_some() && seen.sees(self.graph, eye + way * middle, 0.0) {
                last_seen = middle;
            } else {
                lost = middle;
            }
        }
        // A little way on, to be past the thickness of the wall.
        let beyond = lost_at.min(lost + 2.0 * RECESS * self.height);
        Miss { place: eye + way * lost, from: cell_at(last_seen), to: cell_at(beyond) }
    }
}
