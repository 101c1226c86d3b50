//! The queries that finding a way makes, and their allowance.

use glam::Vec3;

use crate::input::Tick;
use crate::world::scene::{Scene, Spot};
use crate::{Lens, ProbeKind};

/// Metres. How far a route keeps from solids, where it can.
const CLEARANCE: f32 = 0.55;
/// Metres between a route's points, unless it is long.
const SPACING: f32 = 0.6;
/// Metres. The radius of the capsule that stands for the subject, from its feet to its pivot.
const SUBJECT_RADIUS: f32 = 0.5;

#[derive(Clone, Copy)]
struct Capsule {
    pivot: Vec3,
    radius: f32,
}

impl Capsule {
    /// To a point, from the nearest on the axis.
    fn offset(self, point: Vec3) -> Vec3 {
        let share = point.dot(self.pivot) / self.pivot.length_squared().max(f32::MIN_POSITIVE);
        point - self.pivot * share.clamp(0.0, 1.0)
    }

    /// The least distance from the axis to a line between two points. It is convex along the line, so a ternary search
    /// finds it.
    fn distance(self, from: Vec3, to: Vec3) -> f32 {
        let at = |share: f32| self.offset(from.lerp(to, share)).length();
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..20 {
            let third = (high - low) / 3.0;
            if at(low + third) < at(high - third) { high -= third } else { low += third }
        }
        at(low)
    }
}

/// A surface, as a plane.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub point: Vec3,
    pub normal: Vec3,
}

impl Plane {
    pub fn distance(self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal)
    }
}

pub(super) struct Sweeper<'a, 'b> {
    pub scene: &'a mut Scene<'b>,
    /// Of the sphere that must get through.
    pub radius: f32,
    pub clearance: f32,
    pub spacing: f32,
    pub horizon: glam::Quat,
    /// The world lets queries through the subject, so a route treats it as one more solid.
    subject: Option<Capsule>,
    /// The frame's count of queries must not pass this.
    limit: u32,
}

impl<'a, 'b> Sweeper<'a, 'b> {
    pub fn new(scene: &'a mut Scene<'b>, tick: &Tick<'_>, radius: f32, lens: Lens) -> Self {
        let clearance = (CLEARANCE * tick.scale).max(1.5 * lens.radius());
        Self {
            scene,
            radius,
            clearance,
            spacing: SPACING * tick.scale,
            horizon: tick.motion.horizon,
            subject: None,
            limit: u32::MAX,
        }
    }

    /// From now on the subject is in the way. It shrinks for an end that is close by, and is ignored for one inside.
    pub fn avoid_subject(&mut self, tick: &Tick<'_>, ends: [Vec3; 2]) {
        let whole = Capsule { pivot: tick.pivot(), radius: SUBJECT_RADIUS * tick.scale };
        let [start, end] = ends.map(|end| 0.8 * whole.offset(end).length() - self.radius);
        self.subject = Some(Capsule { radius: whole.radius.min(start).min(end), ..whole }).filter(|it| it.radius > 0.0);
    }

    pub fn is_in_subject(&self, point: Vec3) -> bool {
        self.subject.is_some_and(|subject| subject.offset(point).length() < subject.radius)
    }

    pub fn crosses_subject(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        self.subject.is_some_and(|subject| subject.distance(from, to) < subject.radius + radius)
    }

    /// The nearest surface within `radius`.
    pub fn nearest(&mut self, spot: Spot, radius: f32) -> Option<Plane> {
        let solid =
            self.scene.nearest(spot, radius).and_then(|contact| Some((contact.distance, contact.normal?.into())));
        let subject = self.subject.map(|subject| {
            let offset = subject.offset(spot.at);
            (offset.length() - subject.radius, offset)
        });
        let near = solid.into_iter().chain(subject).filter(|&(distance, _)| distance < radius);
        let (distance, normal): (f32, Vec3) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let normal = normal.try_normalize()?;
        Some(Plane { point: spot.at - normal * distance, normal })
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
        // The query comes first, so that a search which meets only the subject still spends its allowance.
        let end = self.can_afford(1).then(|| self.scene.travel(ProbeKind::Travel, from, to, radius))?;
        end.filter(|_| !self.crosses_subject(from.at, to, radius))
    }

    /// Whether the line to `to` is free, and, unless `anyhow`, well clear of the corner that was just rounded.
    pub fn sees_widely(&mut self, from: Spot, to: Vec3, anyhow: bool) -> bool {
        let wide = (0.6 * self.clearance).max(self.radius);
        self.travel(from, to).is_some() && (anyhow || self.travel_as(from, from.at.lerp(to, 0.7), wide).is_some())
    }
}
