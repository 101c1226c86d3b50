//! A level and the things in it, as a camera's world.

use std::collections::BTreeMap;

use camrig::{ColliderId, Contact, Hit, Probe, Sweep, Swept, Unavailable, World};
use glam::{DVec3, Vec3};

use crate::collider::Placed;
use crate::exact::{Ball, Closest, Meeting, Reach};
use crate::pose::Placement;
use crate::tree::{Aabb, Boxes, Cull, LANES, PointCull, SweepCull, limit_of, set_lanes};
use crate::{Collider, Mesh, Pose, Triangle};

/// A [`World`] made of a fixed level of triangles, and colliders that can be added, moved and removed.
///
/// Queries allocate nothing, and the same query always has the same answer. Clones share their meshes.
#[derive(Clone, Debug, Default)]
pub struct MeshWorld {
    level: Mesh,
    colliders: Vec<Placed>,
    /// The colliders' bounds, in the same order.
    bounds: Vec<Boxes>,
    slots: BTreeMap<ColliderId, usize>,
    last_id: u64,
}

impl MeshWorld {
    /// What queries call the level. It cannot be moved or removed, and is never reported for fading.
    pub const LEVEL: ColliderId = ColliderId(0);

    /// The layers of the level, and of a collider that names none: the lowest bit.
    pub const DEFAULT_LAYERS: u32 = 1;

    /// A world with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A world whose level is these triangles. Any with a coordinate that is not finite is left out.
    pub fn from_triangles(triangles: &[Triangle]) -> Self {
        Self { level: Mesh::new(triangles), ..Self::default() }
    }

    /// A world whose level is a glTF, GLB or OBJ file, in metres with Y up. For other units, see
    /// [`Import`](crate::Import).
    ///
    /// # Errors
    /// As [`Import::load`](crate::Import::load).
    #[cfg(any(feature = "gltf", feature = "obj"))]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, crate::LoadError> {
        Ok(Self::from_triangles(&crate::Import::new().load(path)?))
    }

    /// Adds a collider, and returns its name, which this world will never use for another.
    pub fn add(&mut self, collider: Collider) -> ColliderId {
        self.last_id += 1;
        let (id, slot) = (ColliderId(self.last_id), self.colliders.len());
        self.colliders.push(Placed::new(id, collider));
        self.bounds.resize(self.colliders.len().div_ceil(LANES), Boxes::EMPTY);
        self.slots.insert(id, slot);
        self.refresh_bounds(slot);
        id
    }

    /// Moves a collider to where it is drawn in this frame. It allocates nothing.
    ///
    /// It counts as [moving](Hit::moving) until it is given the same pose twice running. So call this once in every frame,
    /// or once more after it has stopped.
    ///
    /// Returns false, and changes nothing, if there is no such collider or the pose is not finite.
    pub fn set_pose(&mut self, id: ColliderId, pose: impl Into<Pose>) -> bool {
        let (Some(&slot), Some(placement)) = (self.slots.get(&id), Placement::new(pose.into())) else { return false };
        self.colliders[slot].place(placement);
        self.refresh_bounds(slot);
        true
    }

    /// Removes a collider. Returns false if there is none of that name.
    pub fn remove(&mut self, id: ColliderId) -> bool {
        let Some(slot) = self.slots.remove(&id) else { return false };
        self.colliders.swap_remove(slot);
        if let Some(moved) = self.colliders.get(slot) {
            self.slots.insert(moved.id, slot);
        }
        self.refresh_bounds(slot);
        self.refresh_bounds(self.colliders.len());
        self.bounds.truncate(self.colliders.len().div_ceil(LANES));
        true
    }

    fn refresh_bounds(&mut self, slot: usize) {
        self.bounds[slot / LANES].set(slot % LANES, self.colliders.get(slot).map_or(Aabb::EMPTY, Placed::bounds));
    }

    /// Calls `visit` with each collider whose bounds the query reaches.
    #[inline]
    fn each_within(&self, cull: &impl Cull, limit: f64, mut visit: impl FnMut(&Placed)) {
        for (boxes, colliders) in self.bounds.iter().zip(self.colliders.chunks(LANES)) {
            set_lanes(cull.boxes(boxes, limit_of(limit)).mask)
                .filter_map(|lane| colliders.get(lane))
                .for_each(&mut visit);
        }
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
        self.each_within(&cull, limit(first), |placed| {
            if placed.blocks(&sweep.filter)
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
        self.each_within(&PointCull::new(center), limit(nearest), |placed| {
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
        if !self.colliders.is_empty()
            && let Some(ball) = ball_of(sweep)
        {
            self.each_within(&SweepCull::new(&ball), ball.line.length, |placed| {
                if placed.fades(&sweep.filter) && placed.meet(&ball, ball.line.length).is_some() {
                    found(placed.id);
                }
            });
        }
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
