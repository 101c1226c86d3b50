//! The queries that finding a way makes, and their allowance.

use glam::Vec3;

use crate::input::Tick;
use crate::world::scene::{Scene, Spot};
use crate::{Lens, ProbeKind};

/// Metres. How far a route keeps from solids, where it can.
const CLEARANCE: f32 = 0.55;
/// Metres between a route's points, unless it is long.
const SPACING: f32 = 0.6;

pub(super) struct Sweeper<'a, 'b> {
    pub scene: &'a mut Scene<'b>,
    /// Of the sphere that must get through.
    pub radius: f32,
    pub clearance: f32,
    pub spacing: f32,
    pub horizon: glam::Quat,
    /// The frame's count of queries must not pass this.
    limit: u32,
}

impl<'a, 'b> Sweeper<'a, 'b> {
    pub fn new(scene: &'a mut Scene<'b>, tick: &Tick<'_>, radius: f32, lens: Lens) -> Self {
        let clearance = (CLEARANCE * tick.scale).max(1.5 * lens.radius());
        Self { scene, radius, clearance, spacing: SPACING * tick.scale, horizon: tick.motion.horizon, limit: u32::MAX }
    }

    pub fn allow(&mut self, queries: u32) {
        self.limit = self.scene.queries.saturating_add(queries);
    }

    pub fn can_afford(&self, queries: usize) -> bool {
        self.limit.saturating_sub(self.scene.queries) as usize >= queries
    }

    /// Where the sphere ends up, if it can move all the way. Nothing is free once the allowance is spent.
    pub fn travel(&mut self, from: Spot, to: Vec3) -> Option<Spot> {
        self.travel_as(from, to, self.radius)
    }

    pub fn travel_as(&mut self, from: Spot, to: Vec3, radius: f32) -> Option<Spot> {
        self.can_afford(1).then(|| self.scene.travel(ProbeKind::Travel, from, to, radius))?
    }

    /// Whether the line to `to` is free, and, unless `anyhow`, well clear of the corner that was just rounded.
    pub fn sees_widely(&mut self, from: Spot, to: Vec3, anyhow: bool) -> bool {
        let wide = (0.6 * self.clearance).max(self.radius);
        self.travel(from, to).is_some() && (anyhow || self.travel_as(from, from.at.lerp(to, 0.7), wide).is_some())
    }
}
