//! The Rapier back end.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::parry;
use bevy_rapier3d::prelude::{
    Collider, ColliderDisabled, CollisionGroups, PhysicsSet, RigidBody, RigidBodyDisabled, Sensor,
};

use super::shape::{Body, Fit};
use super::stale::{watch_presence, watch_value};
use crate::hierarchy::Hierarchy;
use crate::sets::CamrigSystems;

super::parry::define_parry_shape!();

/// Rapier's default, for a round shape that is scaled unevenly.
const SUBDIVISIONS: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(PostUpdate, CamrigSystems::Solids.after(PhysicsSet::Writeback));
    watch_value::<Collider, ()>(app);
    watch_value::<CollisionGroups, ()>(app);
    watch_presence::<ColliderDisabled>(app);
    watch_presence::<RigidBody>(app);
    watch_presence::<RigidBodyDisabled>(app);
    watch_presence::<Sensor>(app);
}

type Parts = (&'static Collider, Option<&'static CollisionGroups>, Has<Sensor>);

#[derive(SystemParam)]
pub(super) struct RapierBodies<'w, 's> {
    colliders: Query<'w, 's, Parts, Without<ColliderDisabled>>,
    rigid_bodies: Query<'w, 's, (Entity, &'static RigidBody, Has<RigidBodyDisabled>)>,
}

impl RapierBodies<'_, '_> {
    pub fn get(&self, entity: Entity, hierarchy: &Hierarchy) -> Option<Body> {
        let (collider, groups, is_sensor) = self.colliders.get(entity).ok()?;
        let rigid_body = hierarchy.lineage(entity).find_map(|entity| self.rigid_bodies.get(entity).ok());
        if rigid_body.is_some_and(|(_, _, is_disabled)| is_disabled) {
            return None;
        }
        // A negative scale turns Rapier's boxes and cylinders inside out, so mirroring is left to the pose.
        let mut collider = collider.clone();
        collider.set_scale(collider.scale().abs(), SUBDIVISIONS);
        Some(Body {
            shape: Arc::new(ParryShape(collider.raw)),
            fit: Fit::Unscaled,
            layers: groups.map_or(u32::MAX, |groups| groups.memberships.bits()),
            is_sensor,
            rigid_body: rigid_body.filter(|(_, kind, _)| **kind != RigidBody::Fixed).map(|(entity, ..)| entity),
        })
    }
}
