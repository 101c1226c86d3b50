//! Keeps the index in step with the entities. Only what changed is looked at again.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Obstacle;
use super::index::{Solid, SolidIndex};
use super::mesh::MeshBodies;
use super::shape::Body;
use crate::CamrigSystems;
use crate::hierarchy::Hierarchy;

pub(crate) fn plugin(app: &mut App) {
    let watchers = (watch::<Transform>, watch::<ChildOf>, watch::<Obstacle>, watch::<Disabled>);
    app.init_resource::<SolidIndex>()
        .init_resource::<Stale>()
        .configure_sets(PostUpdate, Watch.in_set(CamrigSystems::Solids).ambiguous_with(CamrigSystems::Solids))
        .add_systems(PostUpdate, watchers.chain().in_set(Watch))
        .add_systems(PostUpdate, refresh.after(Watch).in_set(CamrigSystems::Solids))
        .add_plugins(super::mesh::plugin);
    #[cfg(feature = "avian")]
    app.add_plugins(super::avian::plugin);
    #[cfg(feature = "rapier")]
    app.add_plugins(super::rapier::plugin);
}

/// The systems that fill [`Stale`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Watch;

/// Entities whose place in the index, and whose descendants', may be out of date.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Stale(Vec<Entity>);

pub(super) fn watch<C: Component>(
    changed: Query<Entity, Changed<C>>,
    mut removed: RemovedComponents<C>,
    mut stale: ResMut<Stale>,
) {
    stale.extend(changed.iter().chain(removed.read()));
}

#[derive(SystemParam)]
struct Bodies<'w, 's> {
    #[cfg(feature = "avian")]
    avian: super::avian::AvianBodies<'w, 's>,
    #[cfg(feature = "rapier")]
    rapier: super::rapier::RapierBodies<'w, 's>,
    meshes: MeshBodies<'w, 's>,
}

impl Bodies<'_, '_> {
    fn get(&mut self, entity: Entity, hierarchy: &Hierarchy, obstacle: Option<Obstacle>) -> Option<Body> {
        #[cfg(feature = "avian")]
        if let Some(body) = self.avian.get(entity) {
            return Some(body);
        }
        #[cfg(feature = "rapier")]
        if let Some(body) = self.rapier.get(entity) {
            return Some(body);
        }
        self.meshes.get(entity, hierarchy.lineage(entity), obstacle == Some(Obstacle::Foliage))
    }
}

fn refresh(
    mut stale: ResMut<Stale>,
    mut index: ResMut<SolidIndex>,
    mut bodies: Bodies,
    mut seen: Local<EntityHashSet>,
    hierarchy: Hierarchy,
    obstacles: Query<&Obstacle>,
    time: Res<Time>,
) {
    index.now = time.elapsed();
    seen.clear();
    while let Some(entity) = stale.pop() {
        if !seen.insert(entity) {
            continue;
        }
        stale.extend(hierarchy.children(entity));
        let obstacle = hierarchy.lineage(entity).find_map(|entity| obstacles.get(entity).ok()).copied();
        let body = bodies.get(entity, &hierarchy, obstacle);
        match body.and_then(|body| Solid::new(entity, body, hierarchy.drawn_pose(entity)?, obstacle)) {
            Some(solid) => index.insert(solid),
            None => index.remove(entity),
        }
    }
}
