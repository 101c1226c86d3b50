//! The Rapier back end.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::parry;
use bevy_rapier3d::prelude::{Collider, ColliderDisabled, CollisionGroups, PhysicsSet, Sensor};

use super::shape::Body;
use super::sync::{Watch, watch};
use crate::CamrigSystems;

super::parry::define_parry_shape!();

pub(super) fn plugin(app: &mut App) {
    let watchers = (watch::<Collider>, watch::<ColliderDisabled>, watch::<CollisionGroups>, watch::<Sensor>);
    app.add_systems(PostUpdate, watchers.chain().in_set(Watch))
        .configure_sets(PostUpdate, CamrigSystems::Solids.after(PhysicsSet::Writeback));
}

type Parts = (&'static Collider, Option<&'static CollisionGroups>, Has<Sensor>);

#[derive(SystemParam)]
pub(super) struct RapierBodies<'w, 's>(Query<'w, 's, Parts, Without<ColliderDisabled>>);

impl RapierBodies<'_, '_> {
    pub fn get(&self, entity: Entity) -> Option<Body> {
        let (collider, groups, is_sensor) = self.0.get(entity).ok()?;
        Some(Body {
            shape: Arc::new(ParryShape(collider.raw.clone())),
            built_scale: Some(collider.scale()),
            layers: groups.map_or(u32::MAX, |groups| groups.memberships.bits()),
            is_sensor,
        })
    }
}
