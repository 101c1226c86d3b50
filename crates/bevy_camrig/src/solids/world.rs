//! The index, as a [`camrig::World`].

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use camrig::{ColliderId, Contact, Filter, Hit, OwnerId, Probe, Sweep, Swept, Unavailable};

use super::convex::{Convex, Meeting, cast, way_off};
use super::index::{Solid, SolidIndex};
use super::shape::Reach;

/// All that cameras collide with, as a [`camrig::World`], for queries of your own.
///
/// It is up to date after [`CamrigSystems::Solids`](crate::CamrigSystems::Solids). A [`ColliderId`] or an [`OwnerId`]
/// holds an entity's [bits](Entity::to_bits), and an entity owns itself and its descendants.
#[derive(SystemParam)]
pub struct CameraWorld<'w, 's> {
    index: Res<'w, SolidIndex>,
    parents: Query<'w, 's, &'static ChildOf>,
}

pub(crate) fn owner_of(entity: Entity) -> OwnerId {
    OwnerId(entity.to_bits())
}

pub(crate) fn entity_of(collider: ColliderId) -> Option<Entity> {
    Entity::try_from_bits(collider.0)
}

impl CameraWorld<'_, '_> {
    /// Whether a query with this filter can meet anything at all.
    pub(crate) fn has_any(&self, filter: &Filter) -> bool {
        self.index.all().any(|solid| solid.blocks && self.admits(filter, solid))
    }

    /// Whether this entity's own collider is a volume that holds the point.
    pub(crate) fn encloses(&self, entity: Entity, point: Vec3) -> bool {
        let mut is_inside = false;
        if let Some(solid) = self.index.get(entity) {
            visit_parts(solid, point, Vec3::ZERO, 0.0, &mut |part| is_inside |= part(Vec3::ZERO).distance < 0.0);
        }
        is_inside
    }

    /// The box round this entity's own collider, and where that is.
    pub(crate) fn bounds(&self, entity: Entity) -> Option<(Aabb3d, Affine3A)> {
        self.index.get(entity).filter(|solid| solid.blocks).map(|solid| (solid.shape.bounds(), solid.pose))
    }

    fn admits(&self, filter: &Filter, solid: &Solid) -> bool {
        let mut owners = std::iter::once(solid.entity).chain(self.parents.iter_ancestors(solid.entity));
        owners.all(|owner| filter.admits(Some(owner_of(owner)), solid.layers))
    }

    fn near(&self, from: Vec3, step: Vec3, radius: f32, filter: &Filter) -> impl Iterator<Item = &Solid> {
        self.index.within(Reach::new(from, step, radius)).filter(move |solid| self.admits(filter, solid))
    }
}

/// The parts come with `from` as their origin, which keeps them precise far from the world's.
fn visit_parts(solid: &Solid, from: Vec3, step: Vec3, radius: f32, visit: &mut dyn FnMut(Convex)) {
    let pose = Affine3A::from_translation(-from) * solid.pose;
    solid.shape.parts(pose, &Reach::new(Vec3::ZERO, step, radius), visit);
}

fn id_of(solid: &Solid) -> ColliderId {
    ColliderId(solid.entity.to_bits())
}

/// The sweep's first meeting with one solid, within `length`.
fn first_hit(solid: &Solid, sweep: &Sweep, mut length: f32) -> Option<Hit> {
    let (from, direction) = (Vec3::from(sweep.from.position), Vec3::from(sweep.direction()));
    let mut first = None;
    let mut starts_inside = false;
    visit_parts(solid, from, direction * length, sweep.radius, &mut |part| match cast(
        part,
        direction,
        length,
        sweep.radius,
    ) {
        Some(Meeting::AtStart) => starts_inside = true,
        Some(Meeting::After { distance, point, normal }) => {
            length = distance;
            first = Some(Hit::new(id_of(solid), distance, from + point, normal));
        }
        None => {}
    });
    if starts_inside { Some(Hit::at_start(id_of(solid), sweep)) } else { first }
}

impl camrig::World for CameraWorld<'_, '_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        let from = Vec3::from(sweep.from.position);
        let mut first: Option<Hit> = None;
        let is_met = |solid: &&Solid| solid.blocks && !(sweep.still_only && self.index.is_moving(solid));
        for solid in self.near(from, Vec3::from(sweep.to) - from, sweep.radius, &sweep.filter).filter(is_met) {
            let hit = first_hit(solid, sweep, first.map_or(sweep.length(), |hit| hit.distance));
            first = hit.map(|hit| hit.moving(self.index.is_moving(solid))).or(first);
            if first.is_some_and(|hit| hit.normal.is_none()) {
                break;
            }
        }
        Ok(Swept::new(first))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        let center = Vec3::from(probe.center.position);
        let mut nearest: Option<Contact> = None;
        for solid in self.near(center, Vec3::ZERO, probe.radius, &probe.filter).filter(|solid| solid.blocks) {
            visit_parts(solid, center, Vec3::ZERO, probe.radius, &mut |part| {
                let surface = part(Vec3::ZERO);
                if surface.distance <= nearest.map_or(probe.radius, |contact| contact.distance) {
                    let mut contact = Contact::new(id_of(solid), surface.distance, center + surface.point, probe);
                    contact.normal = surface.outward(Vec3::ZERO).or_else(|| way_off(part)).map(Into::into);
                    nearest = Some(contact);
                }
            });
        }
        nearest
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        let from = Vec3::from(sweep.from.position);
        self.near(from, Vec3::from(sweep.to) - from, sweep.radius, &sweep.filter)
            .filter(|solid| solid.fades && first_hit(solid, sweep, sweep.length()).is_some())
            .for_each(|solid| found(id_of(solid)));
    }
}
