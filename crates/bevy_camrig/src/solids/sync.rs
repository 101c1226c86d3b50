//! Keeps the index in step with the entities. Only what changed is looked at again.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;

use super::index::SolidIndex;
use super::marks::Obstacle;
use super::mesh::MeshBodies;
use super::movers::{Parent, Slot};
use super::shape::{Body, Fit};
use super::solid::Solid;
use super::stale::{Carrier, Stale, Watch, watch_presence, watch_value};
use crate::hierarchy::Hierarchy;
use crate::sets::CamrigSystems;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<SolidIndex>()
        .init_resource::<Stale>()
        .configure_sets(PostUpdate, Watch.in_set(CamrigSystems::Solids))
        .add_systems(PostUpdate, (follow_carriers, refresh).chain().after(Watch).in_set(CamrigSystems::Solids))
        .add_plugins(super::mesh::plugin);
    watch_presence::<Transform>(app);
    watch_presence::<ChildOf>(app);
    watch_presence::<Disabled>(app);
    watch_value::<Obstacle, ()>(app);
    #[cfg(feature = "avian")]
    app.add_plugins(super::avian::plugin);
    #[cfg(feature = "rapier")]
    app.add_plugins(super::rapier::plugin);

    let world = app.world_mut();
    let spawned_earlier: Vec<_> = world.query_filtered::<Entity, With<Transform>>().iter(world).collect();
    world.resource_mut::<Stale>().extend(spawned_earlier);
}

/// The one loop over every moving solid, near or far: any of them may have jumped to the camera.
fn follow_carriers(
    mut carriers: Query<(Entity, &Transform, &mut Carrier), Changed<Transform>>,
    mut index: ResMut<SolidIndex>,
    mut stale: ResMut<Stale>,
    time: Res<Time>,
) {
    let movers = &mut index.movers;
    movers.begin_frame(&time);
    carriers.iter_mut().for_each(|(entity, transform, mut carrier)| {
        if !carrier.slot.is_some_and(|slot| movers.follow(slot, transform)) {
            if let Some(slot) = carrier.slot {
                movers.note_move(slot);
            }
            carrier.slot = Some(movers.add(entity));
            stale.insert(entity);
        }
    });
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
        if let Some(body) = self.avian.get(entity, hierarchy) {
            return Some(body);
        }
        #[cfg(feature = "rapier")]
        if let Some(body) = self.rapier.get(entity, hierarchy) {
            return Some(body);
        }
        self.meshes.get(entity, hierarchy, obstacle.is_some_and(Obstacle::only_fades))
    }
}

#[derive(SystemParam)]
struct Indexer<'w, 's> {
    commands: Commands<'w, 's>,
    index: ResMut<'w, SolidIndex>,
    bodies: Bodies<'w, 's>,
    hierarchy: Hierarchy<'w, 's>,
    obstacles: Query<'w, 's, &'static Obstacle>,
    carriers: Query<'w, 's, &'static mut Carrier, Allow<Disabled>>,
}

fn refresh(mut stale: ResMut<Stale>, mut indexer: Indexer, mut seen: Local<EntityHashSet>) {
    let resting: Vec<_> = indexer.index.movers.resting().filter(|entity| !stale.contains(entity)).collect();
    for &entity in &resting {
        indexer.stop_following(entity);
    }
    let mut waiting: Vec<_> = stale.drain().chain(resting).collect();
    let mut entities = Vec::new();
    seen.clear();
    while let Some(entity) = waiting.pop() {
        if seen.insert(entity) {
            waiting.extend(indexer.hierarchy.children(entity));
            entities.push(entity);
        }
    }
    // Movers that are gone leave first, and solids come last, so that each finds what is above it up to date.
    for &entity in &entities {
        if indexer.hierarchy.placed_lineage(entity).next().is_none() {
            indexer.stop_following(entity);
        }
    }
    entities.iter().for_each(|&entity| indexer.describe_mover(entity));
    entities.iter().for_each(|&entity| indexer.index_solid(entity));
    indexer.index.movers.end_frame();
}

impl Indexer<'_, '_> {
    fn stop_following(&mut self, entity: Entity) {
        self.index.remove_mover(entity);
        if let Ok(mut carrier) = self.carriers.get_mut(entity) {
            carrier.slot = None;
        }
    }

    /// The nearest mover among the entity and its ancestors.
    fn mover_of(&self, entity: Entity) -> Option<(Entity, Slot)> {
        self.hierarchy.placed_lineage(entity).find_map(|(entity, _)| Some((entity, self.index.movers.slot(entity)?)))
    }

    fn describe_mover(&mut self, entity: Entity) {
        let Some(slot) = self.index.movers.slot(entity) else { return };
        let mut lineage = self.hierarchy.placed_lineage(entity);
        let Some((_, transform)) = lineage.next() else { return };
        let parent = lineage.next().map(|(parent, _)| {
            let (above, mover) = self.mover_of(parent).unzip();
            Parent { mover, offset: self.hierarchy.pose_within(parent, above) }
        });
        self.index.movers.describe(slot, transform, parent);
    }

    fn index_solid(&mut self, entity: Entity) {
        let Some((solid, drawn)) = self.solid(entity) else { return self.index.remove(entity) };
        for (carrier, _) in self.hierarchy.placed_lineage(entity) {
            if !self.carriers.contains(carrier) {
                self.commands.entity(carrier).try_insert(Carrier::default());
            }
        }
        let pose = solid.pose(drawn);
        match (self.mover_of(entity).filter(|_| !matches!(solid.fit, Fit::World)), pose) {
            (Some((mover, slot)), _) => {
                if self.index.get(entity).is_some_and(|before| !pose.is_some_and(|now| is_same(before.pose, now))) {
                    self.index.movers.note_move(slot);
                }
                let offset = self.hierarchy.pose_within(entity, Some(mover));
                let apart = offset.translation.length() * self.hierarchy.stretch(mover);
                let radius = apart + solid.radius(self.hierarchy.stretch(entity));
                self.index.insert_carried(solid, slot, offset, radius);
            }
            (None, Some(pose)) => self.index.insert_still(solid, pose),
            (None, None) => self.index.remove(entity),
        }
    }

    /// The entity as a solid, and where it is drawn.
    fn solid(&mut self, entity: Entity) -> Option<(Solid, Affine3A)> {
        let mark = self.hierarchy.lineage(entity).find_map(|entity| Some((entity, *self.obstacles.get(entity).ok()?)));
        let body = self.bodies.get(entity, &self.hierarchy, mark.map(|(_, obstacle)| obstacle))?;
        let drawn = self.hierarchy.drawn_pose(entity)?;
        Some((Solid::new(entity, body, drawn, mark)?, drawn))
    }
}

/// But for rounding.
fn is_same(a: Affine3A, b: Affine3A) -> bool {
    a.abs_diff_eq(b, 1e-6 * (1.0 + a.translation.abs().max_element()))
}
