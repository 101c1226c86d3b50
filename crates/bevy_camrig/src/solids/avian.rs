//! The Avian back end.

use std::sync::Arc;

use avian3d::parry;
use avian3d::prelude::{Collider, ColliderDisabled, CollisionLayers, PhysicsSystems, Sensor};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::shape::Body;
use super::sync::{Watch, watch};
use crate::CamrigSystems;

super::parry::define_parry_shape!();

pub(super) fn plugin(app: &mut App) {
    let watchers = (watch::<Collider>, watch::<ColliderDisabled>, watch::<CollisionLayers>, watch::<Sensor>);
    app.add_systems(PostUpdate, watchers.chain().in_set(Watch))
        .configure_sets(PostUpdate, CamrigSystems::Solids.after(PhysicsSystems::Writeback));
}

type Parts = (&'static Collider, Option<&'static CollisionLayers>, Has<Sensor>);

#[derive(SystemParam)]
pub(super) struct AvianBodies<'w, 's>(Query<'w, 's, Parts, Without<ColliderDisabled>>);

impl AvianBodies<'_, '_> {
    pub fn get(&self, entity: Entity) -> Option<Body> {
        let (collider, layers, is_sensor) = self.0.get(entity).ok()?;
        Some(Body {
            shape: Arc::new(ParryShape(collider.shape_scaled().clone())),
            // Avian never mirrors a shape.
            built_scale: Some(collider.scale().abs()),
            layers: layers.copied().unwrap_or_default().memberships.0,
            is_sensor,
        })
    }
}
