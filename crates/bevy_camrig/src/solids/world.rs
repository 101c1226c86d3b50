//! The index, as a [`camrig::World`].

use std::cell::Cell;

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume};
use bevy::prelude::*;
use camrig::{ColliderId, Contact, Filter, Hit, OwnerId, Probe, Region, Sweep, Swept, Unavailable, World};

use super::index::{Found, SolidIndex};
use super::nearby::Nearby;
use super::shape::{Fit, Reach};
use super::solid::{Placed, Solid, owner_of};

/// All that cameras collide with, as a [`camrig::World`], for queries of your own.
///
/// It is up to date after [`CamrigSystems::Solids`](crate::CamrigSystems::Solids). A [`ColliderId`] or an
/// [`OwnerId`] holds an entity's [bits](Entity::to_bits), and an entity owns itself and its
/// descendants.
#[derive(SystemParam)]
pub struct CameraWorld<'w, 's> {
    index: Res<'w, SolidIndex>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl CameraWorld<'_, '_> {
    /// The same world, made quick for queries within `expected`.
    pub(crate) fn around<'a>(&'a self, expected: Aabb3d, nearby: &'a mut Nearby) -> LocalWorld<'a> {
        nearby.gather(&self.index, expected);
        self.with(Some(nearby))
    }

    /// The same world, with what was gathered in this frame.
    pub(crate) fn with<'a>(&'a self, nearby: Option<&'a Nearby>) -> LocalWorld<'a> {
        LocalWorld {
            index: &self.index,
            parents: self.parents.as_readonly(),
            nearby,
            owners: &[],
            asked: Cell::new(None),
        }
    }

    /// Whether a query with this filter can meet anything at all.
    pub(crate) fn has_any(&self, filter: &Filter) -> bool {
        let world = self.with(None);
        self.index.all().any(|solid| solid.blocks && world.admits(filter, solid))
    }

    /// The box round this entity's own collider, and where that is. Foliage is no part of a body.
    pub(crate) fn bounds(&self, entity: Entity) -> Option<(Aabb3d, Affine3A)> {
        let placed = self.index.get(entity)?;
        let is_collider = matches!(placed.solid.fit, Fit::Unscaled) && placed.solid.character.is_some();
        (placed.solid.blocks || is_collider).then_some((placed.solid.bounds, placed.pose))
    }

    /// The rigid body that this solid belongs to, if that can move.
    pub(crate) fn rigid_body(&self, solid: Entity) -> Option<Entity> {
        self.index.get(solid)?.solid.rigid_body
    }
}

/// The world as one camera sees it in one frame.
pub(crate) struct LocalWorld<'a> {
    index: &'a SolidIndex,
    parents: Query<'a, 'a, &'static ChildOf>,
    nearby: Option<&'a Nearby>,
    /// Those that a listed solid may be said to belong to.
    owners: &'a [OwnerId],
    asked: Cell<Option<Aabb3d>>,
}

impl<'a> LocalWorld<'a> {
    /// A recording gives each solid one owner, which must be the one that the rig knows it by.
    #[cfg(feature = "serde")]
    pub fn owned_by(self, owners: &'a [OwnerId]) -> Self {
        Self { owners, ..self }
    }

    /// The box that holds every query so far.
    pub fn asked(&self) -> Option<Aabb3d> {
        self.asked.get()
    }

    /// Calls `found` with each volume that holds the point.
    pub fn enclosing(&self, point: Vec3, mut found: impl FnMut(Entity)) {
        self.visit(Reach::new(point, Vec3::ZERO, 0.0), &Filter::ALL, |placed| {
            if placed.encloses(point) {
                found(placed.solid.entity);
            }
        });
    }

    /// Calls `found` with each part of a character near the probe, and its distance.
    pub fn characters(&self, probe: &Probe, mut found: impl FnMut(Entity, f32)) {
        self.visit(reach_of_probe(probe), &probe.filter, |placed| {
            if let Some(character) = placed.solid.character {
                let to_surface = placed.nearest(probe, probe.radius).map_or(probe.radius, |contact| contact.distance);
                found(character, to_surface.min(placed.distance_to_middle(probe.center.position.into())));
            }
        });
    }

    fn admits(&self, filter: &Filter, solid: &Solid) -> bool {
        let mut owners = std::iter::once(solid.entity).chain(self.parents.iter_ancestors(solid.entity));
        owners.all(|owner| filter.admits(Some(owner_of(owner)), solid.layers))
    }

    fn visit(&self, reach: Reach, filter: &Filter, mut visit: impl FnMut(Placed<'a>)) {
        let (index, bounds) = (self.index, reach.bounds());
        if bounds.min.is_finite() && bounds.max.is_finite() {
            self.asked.set(Some(self.asked.get().map_or(bounds, |asked| asked.merge(&bounds))));
        }
        let mut offer = |placed: Placed<'a>| {
            if self.admits(filter, placed.solid) {
                visit(placed);
            }
        };
        index.still_within(reach).for_each(&mut offer);
        let mut offer_carried = |found: &Found| {
            if found.bounds.intersects(&bounds) && reach.meets(found.bounds.min, found.bounds.max) {
                index.placed(found).into_iter().for_each(&mut offer);
            }
        };
        match self.nearby.and_then(|nearby| nearby.covering(&bounds)) {
            Some(list) => list.iter().for_each(offer_carried),
            None => index.carried_within(bounds, |found| offer_carried(&found)),
        }
    }
}

fn reach_of_sweep(sweep: &Sweep) -> Reach {
    let from = Vec3::from(sweep.from.position);
    Reach::new(from, Vec3::from(sweep.to) - from, sweep.radius)
}

fn reach_of_probe(probe: &Probe) -> Reach {
    Reach::new(probe.center.position.into(), Vec3::ZERO, probe.radius)
}

impl World for LocalWorld<'_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        let mut first: Option<Hit> = None;
        self.visit(reach_of_sweep(sweep), &sweep.filter, |placed| {
            let is_met = placed.solid.blocks && !(sweep.still_only && placed.is_moving);
            let starts_inside = first.is_some_and(|hit| hit.normal.is_none());
            if is_met && !starts_inside {
                let hit = placed.first_hit(sweep, first.map_or(sweep.length(), |hit| hit.distance));
                first = hit.map(|hit| hit.moving(placed.is_moving)).or(first);
            }
        });
        Ok(Swept::new(first))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        let mut nearest: Option<Contact> = None;
        self.visit(reach_of_probe(probe), &probe.filter, |placed| {
            if placed.solid.blocks {
                nearest = placed.nearest(probe, nearest.map_or(probe.radius, |contact| contact.distance)).or(nearest);
            }
        });
        nearest
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        self.visit(reach_of_sweep(sweep), &sweep.filter, |placed| {
            if placed.solid.fades && placed.first_hit(sweep, sweep.length()).is_some() {
                // A character's many meshes take up one place in the frame's list.
                found(placed.solid.character.map_or(placed.solid.id(), |character| ColliderId(character.to_bits())));
            }
        });
    }

    fn solids(&self, region: &Region, found: &mut dyn FnMut(camrig::RecordedSolid)) {
        let reach = Reach::of_box(region.min.into(), region.max.into());
        self.visit(reach, &Filter::ALL, |Placed { solid, pose, is_moving }| {
            let mut ancestors = self.parents.iter_ancestors(solid.entity).map(owner_of);
            let owner = ancestors.find(|owner| self.owners.contains(owner)).unwrap_or(owner_of(solid.entity));
            solid.shape.list(solid.id(), pose, &reach, &mut |part| {
                let part = part.layers(solid.layers).owner(owner).moving(is_moving);
                found(if solid.blocks { part } else { part.foliage() });
            });
        });
    }
}

impl World for CameraWorld<'_, '_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        self.with(None).sweep(sweep)
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        self.with(None).nearest(probe)
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        self.with(None).occluders(sweep, found);
    }

    fn solids(&self, region: &Region, found: &mut dyn FnMut(camrig::RecordedSolid)) {
        self.with(None).solids(region, found);
    }
}
