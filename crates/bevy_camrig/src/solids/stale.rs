//! Notes which entities must be looked at again.
//!
//! Insertions and removals are observed, which costs nothing while there are none, and loses none while a run
//! condition holds the plugin's systems back.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::query::QueryFilter;
use bevy::prelude::*;

use super::movers::Slot;

/// The systems that fill [`Stale`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Watch;

/// Entities whose place in the index, and whose descendants', may be out of date.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Stale(EntityHashSet);

/// On each solid and each of its ancestors. No other entity's transform is read.
#[derive(Component, Default)]
pub(super) struct Carrier {
    /// Its slot, while it is a mover.
    pub slot: Option<Slot>,
}

/// Watches a component that is only ever inserted and removed.
pub(super) fn watch_presence<C: Component>(app: &mut App) {
    app.add_observer(|event: On<Insert, C>, mut stale: ResMut<Stale>| _ = stale.insert(event.entity))
        .add_observer(|event: On<Remove, C>, mut stale: ResMut<Stale>| _ = stale.insert(event.entity));
}

/// Watches a component that can also be changed in place, on the entities that pass a filter.
pub(super) fn watch_value<C: Component, F: QueryFilter + 'static>(app: &mut App) {
    let scan = |changed: Query<Entity, (Changed<C>, F)>, mut stale: ResMut<Stale>| {
        changed.iter().for_each(|entity| _ = stale.insert(entity));
    };
    app.add_systems(PostUpdate, scan.in_set(Watch).ambiguous_with(Watch));
    watch_presence::<C>(app);
}
