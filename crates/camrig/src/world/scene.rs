//! The world as the rig's stages see it: relative to the subject's feet, checked, counted and recorded.

use glam::Vec3;

use crate::math::tolerance::is_in_world;
use crate::math::tolerance::{ENGINE_ERROR, SIGHT_RADIUS, Skin};
use crate::world::record::{Occluders, Probes};
use crate::{
    Cache, CellId, ColliderId, Contact, Filter, Hit, Place, Probe, ProbeKind, ProbeRecord, Sweep, Unavailable, World,
};

/// A point relative to the subject's feet, with its cell. Far from the origin, world space is too coarse to ease in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Spot {
    pub at: Vec3,
    pub cell: Option<CellId>,
}

/// How far a sweep got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// A little short of the hit, or infinite if there was none.
    pub room: f32,
    /// Its point is in world space.
    pub hit: Option<Hit>,
    /// Where the sphere stopped.
    pub end: Spot,
}

impl Reach {
    pub fn is_free(&self) -> bool {
        self.hit.is_none()
    }

    pub fn started_inside(&self) -> bool {
        self.hit.is_some_and(|hit| hit.normal.is_none())
    }
}

pub(crate) struct Scene<'a> {
    world: &'a dyn World,
    filter: Filter<'a>,
    cache: &'a Cache,
    pub origin: Vec3,
    pub skin: Skin,
    pub probes: Probes,
    pub queries: u32,
    /// The count of hits, plus their distances. While the queries stay the same, it tells whether the world has.
    pub met: f32,
    /// The world gave an answer that cannot be right, so the frame must be thrown away.
    pub nonsense: bool,
}

impl<'a> Scene<'a> {
    pub fn new(world: &'a dyn World, filter: Filter<'a>, cache: &'a Cache, origin: Vec3, skin: Skin) -> Self {
        let probes = Probes::new(ProbeRecord::BLANK);
        Self { world, filter, cache, origin, skin, probes, queries: 0, met: 0.0, nonsense: false }
    }

    fn place(&self, spot: Spot) -> Place {
        Place::new(self.origin + spot.at, spot.cell)
    }

    fn query(&mut self, from: Spot, to: Vec3, radius: f32) -> Sweep<'a> {
        self.queries += 1;
        let to = (self.origin + to).into();
        Sweep { from: self.place(from), to, radius, filter: self.filter, still_only: false, cache: Some(self.cache) }
    }

    pub fn sweep(&mut self, kind: ProbeKind, from: Spot, to: Vec3, radius: f32) -> Result<Reach, Unavailable> {
        let sweep = self.query(from, to, radius);
        self.answer(kind, from, to, &sweep)
    }

    /// The same, past solids that move, in a world that can tell them apart.
    pub fn sweep_still(&mut self, kind: ProbeKind, from: Spot, to: Vec3, radius: f32) -> Result<Reach, Unavailable> {
        let sweep = Sweep { still_only: true, ..self.query(from, to, radius) };
        self.answer(kind, from, to, &sweep)
    }

    fn answer(&mut self, kind: ProbeKind, from: Spot, to: Vec3, sweep: &Sweep<'_>) -> Result<Reach, Unavailable> {
        let swept = self.world.sweep(sweep)?;
        let mut reach = Reach { room: f32::INFINITY, hit: None, end: Spot { at: to, cell: swept.cell } };
        if let Some(hit) = swept.hit {
            let length = from.at.distance(to);
            let slack = 10.0 * ENGINE_ERROR + 4.0 * self.skin.rounding + 1e-3 * length;
            if !((-slack..=length + slack).contains(&hit.distance) && is_sound(hit.point, hit.normal)) {
                self.nonsense = true;
                return Err(Unavailable);
            }
            reach.room = (hit.distance.min(length) - self.skin.stop_short).max(0.0);
            reach.hit = Some(hit);
            self.met += 1.0 + hit.distance;
            reach.end.at = if length > 0.0 { from.at + (to - from.at) * (reach.room / length) } else { from.at };
        }
        let to = (self.origin + reach.end.at).into();
        self.probes.push(ProbeRecord {
            kind,
            from: sweep.from.position,
            to,
            radius: sweep.radius,
            blocked: !reach.is_free(),
        });
        Ok(reach)
    }

    /// Where a sphere ends up, if it can move all the way.
    pub fn travel(&mut self, kind: ProbeKind, from: Spot, to: Vec3, radius: f32) -> Option<Spot> {
        self.sweep(kind, from, to, radius).ok().filter(Reach::is_free).map(|reach| reach.end)
    }

    /// The first solid on a way. A world that can will pass over those that move.
    pub fn first_still(&mut self, from: Spot, to: Vec3, radius: f32) -> Option<Hit> {
        self.sweep_still(ProbeKind::Guard, from, to, radius).ok()?.hit
    }

    /// Whether a way is free, but for solids that move.
    pub fn is_free_of_still(&mut self, from: Spot, to: Vec3, radius: f32) -> bool {
        self.first_still(from, to, radius).is_none_or(|hit| hit.moving)
    }

    /// Whether nothing stands between two points.
    pub fn sees(&mut self, from: Spot, to: Vec3) -> bool {
        self.travel(ProbeKind::Sight, from, to, SIGHT_RADIUS).is_some()
    }

    /// The nearest surface closer than `radius`. Its point is in world space.
    pub fn nearest(&mut self, center: Spot, radius: f32) -> Option<Contact> {
        self.queries += 1;
        let probe = Probe { center: self.place(center), radius, filter: self.filter, cache: Some(self.cache) };
        let contact = self.world.nearest(&probe)?;
        if !(is_in_world(Vec3::splat(contact.distance)) && is_sound(contact.point, contact.normal)) {
            self.nonsense = true;
            return None;
        }
        (contact.distance < radius).then_some(contact)
    }

    /// The cell of `to`, by a straight walk from `from`, walls ignored. It is looked up if `from` has none.
    pub fn locate(&mut self, from: Spot, to: Vec3) -> Spot {
        Spot { at: to, cell: self.world.walk_cell(self.place(from), (self.origin + to).into()) }
    }

    /// Carries a cell along a way that is known to be free. This costs nothing in a world with no cells.
    pub fn walk(&mut self, from: Spot, to: Vec3) -> Spot {
        if from.cell.is_none() || from.at == to {
            return Spot { at: to, ..from };
        }
        let walked = self.locate(from, to);
        if walked.cell.is_some() {
            return walked;
        }
        // A world may give cells through its sweeps alone.
        self.travel(ProbeKind::Travel, from, to, SIGHT_RADIUS).unwrap_or(walked)
    }

    /// Carries a cell to a place that is only a guess, where it serves as a hint.
    pub fn walk_loosely(&mut self, from: Spot, to: Vec3) -> Spot {
        Spot { at: to, cell: from.cell.and_then(|cell| self.locate(from, to).cell.or(Some(cell))) }
    }

    pub fn occluders(&mut self, from: Spot, to: Vec3, radius: f32) -> Occluders {
        let sweep = self.query(from, to, radius);
        let mut found = Occluders::new(ColliderId(0));
        self.world.occluders(&sweep, &mut |collider| {
            if !found.contains(&collider) {
                found.push(collider);
            }
        });
        found
    }
}

fn is_sound(point: [f32; 3], normal: Option<[f32; 3]>) -> bool {
    Vec3::from(point).is_finite()
        && normal.is_none_or(|normal| (0.5..2.0).contains(&Vec3::from(normal).length_squared()))
}
