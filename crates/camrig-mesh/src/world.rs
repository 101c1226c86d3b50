//! A level and the things in it, as a camera's world.

use camrig::{Cache, ColliderId, Contact, Hit, Probe, RecordedSolid, Region, Sweep, Swept, Unavailable, World};
use glam::{DVec3, Vec3};

use crate::collider::DEFAULT_LAYERS;
use crate::exact::{Ball, Closest, Meeting, Reach};
use crate::pose::Placement;
use crate::roster::Roster;
use crate::tree::{PointCull, SweepCull};
use crate::{Collider, Mesh, Pose, Triangle};

/// A [`World`] made of a fixed level of triangles, and colliders that can be added, moved and removed.
///
/// Queries allocate nothing, and the same query always has the same answer. Clones share their meshes.
#[derive(Clone, Debug, Default)]
pub struct MeshWorld {
    level: Mesh,
    roster: Roster,
}

impl MeshWorld {
    /// What queries call the level. It cannot be moved or removed, and is never reported for fading.
    pub const LEVEL: ColliderId = ColliderId(0);

    /// The layers of the level, and of a collider that names none: the lowest bit.
    pub const DEFAULT_LAYERS: u32 = DEFAULT_LAYERS;

    /// A world with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A world whose level is these triangles. Any with a coordinate that is not finite is left out.
    pub fn from_triangles(triangles: &[Triangle]) -> Self {
        Self { level: Mesh::new(triangles), ..Self::default() }
    }

    /// Adds a collider, and returns its name, which this world will never use for another.
    pub fn add(&mut self, collider: Collider) -> ColliderId {
        self.roster.add(collider)
    }

    /// Moves a collider to where it is drawn in this frame. It allocates nothing.
    ///
    /// It counts as [moving](Hit::moving) until it is given the same pose twice running. So call this once in every frame,
    /// or once more after it has stopped.
    ///
    /// Returns false, and changes nothing, if there is no such collider or the pose is not finite.
    pub fn set_pose(&mut self, id: ColliderId, pose: impl Into<Pose>) -> bool {
        Placement::new(pose.into()).is_some_and(|placement| self.roster.place(id, placement))
    }

    /// Removes a collider. Returns false if there is none of that name.
    pub fn remove(&mut self, id: ColliderId) -> bool {
        self.roster.remove(id)
    }
}

impl World for MeshWorld {
    /// # Errors
    /// [`Unavailable`] only if a number in the sweep is not finite.
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        let ball = ball_of(sweep).ok_or(Unavailable)?;
        let (cull, length) = (SweepCull::new(&ball), ball.line.length);
        let (mut first, mut moving) = (None, false);
        if sweep.filter.admits(None, Self::DEFAULT_LAYERS) {
            first = self.level.meet(&ball, &cull, length).map(|meeting| (meeting, Self::LEVEL));
        }
        let limit = |first: Option<(Meeting, ColliderId)>| first.map_or(length, |(best, _)| best.rank().max(0.0));
        self.roster.each_within(&cull, limit(first), sweep.cache, |placed| {
            if placed.blocks(&sweep.filter)
                && !(sweep.still_only && placed.moving)
                && let Some(meeting) = placed.meet(&ball, limit(first))
                && first.is_none_or(|(best, id)| (meeting.rank(), placed.id) < (best.rank(), id))
            {
                (first, moving) = (Some((meeting, placed.id)), placed.moving);
            }
        });
        let Some((meeting, id)) = first else { return Ok(Swept::new(None)) };
        let hit = match meeting {
            Meeting::AtStart => Hit::at_start(id, sweep),
            Meeting::After(Reach { distance, point }) => {
                let normal = (ball.line.at(distance) - point).normalize_or(-ball.line.direction);
                Hit::new(id, distance as f32, point.as_vec3(), normal.as_vec3())
            }
        };
        Ok(Swept::new(Some(hit.moving(moving))))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        let center = widen(probe.center.position);
        if !center.is_finite() || probe.radius.is_nan() {
            return None;
        }
        let radius = f64::from(probe.radius.max(0.0));
        let mut nearest = None;
        if probe.filter.admits(None, Self::DEFAULT_LAYERS) {
            nearest = self.level.closest(center, radius).map(|closest| (closest, Self::LEVEL));
        }
        let limit = |nearest: Option<(Closest, ColliderId)>| nearest.map_or(radius, |(best, _)| best.distance);
        self.roster.each_within(&PointCull::new(center), limit(nearest), probe.cache, |placed| {
            if placed.blocks(&probe.filter)
                && let Some(closest) = placed.closest(center, limit(nearest))
                && nearest.is_none_or(|(best, id)| (closest.distance, placed.id) < (best.distance, id))
            {
                nearest = Some((closest, placed.id));
            }
        });
        let (closest, id) = nearest?;
        let mut contact = Contact::new(id, closest.distance as f32, closest.point.as_vec3(), probe);
        // Far from the origin, the rounded point would give a poor direction.
        contact.normal = closest.outward.try_normalize().map(|normal| normal.as_vec3().into());
        Some(contact)
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        if !self.roster.is_empty()
            && let Some(ball) = ball_of(sweep)
        {
            self.roster.each_within(&SweepCull::new(&ball), ball.line.length, sweep.cache, |placed| {
                if placed.fades(&sweep.filter) && placed.meet(&ball, ball.line.length).is_some() {
                    found(placed.id);
                }
            });
        }
    }

    /// Gathers the colliders. The level needs none of this: the top of its tree costs next to nothing.
    fn gather(&self, region: &Region, cache: &mut Cache) {
        self.roster.gather(region, cache);
    }

    fn solids(&self, region: &Region, found: &mut dyn FnMut(RecordedSolid)) {
        let mut offer = |solid: RecordedSolid| {
            let bounds = solid.bounds();
            if (0..3).all(|axis| bounds.min[axis] <= region.max[axis] && bounds.max[axis] >= region.min[axis]) {
                found(solid);
            }
        };
        self.level.triangles().iter().for_each(|&corners| offer(RecordedSolid::triangle(Self::LEVEL, corners)));
        self.roster.iter().for_each(|placed| placed.solids(&mut offer));
    }
}

#[inline]
fn widen(point: [f32; 3]) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

#[inline]
fn ball_of(sweep: &Sweep<'_>) -> Option<Ball> {
    Ball::new(widen(sweep.from.position), widen(sweep.to), sweep.radius.into())
}
