//! Where entities will be drawn this frame. `GlobalTransform` still holds the last one's.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    // A disabled entity still holds its children in place.
    transforms: Query<'w, 's, &'static Transform, Allow<Disabled>>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    present: Query<'w, 's, (), With<Transform>>,
    cameras: Query<'w, 's, (), With<Camera>>,
}

impl Hierarchy<'_, '_> {
    /// None for an entity that is gone or disabled, or has no transform.
    pub fn drawn_pose(&self, entity: Entity) -> Option<Affine3A> {
        self.present.contains(entity).then(|| self.pose_within(entity, None))
    }

    /// From the entity's space to that of itself or an ancestor, or else to the world's.
    pub fn pose_within(&self, entity: Entity, ancestor: Option<Entity>) -> Affine3A {
        let links = self.placed_lineage(entity).take_while(|&(entity, _)| Some(entity) != ancestor);
        let poses = links.map(|(_, transform)| transform.compute_affine());
        poses.reduce(|child, parent| parent * child).unwrap_or(Affine3A::IDENTITY)
    }

    /// The most that a length in the entity's space can grow in the world, however it and its ancestors turn.
    pub fn stretch(&self, entity: Entity) -> f32 {
        self.placed_lineage(entity).map(|(_, transform)| transform.scale.abs().max_element()).product()
    }

    /// The entity and the ancestors that move it: those up to the first with no transform.
    pub fn placed_lineage(&self, entity: Entity) -> impl Iterator<Item = (Entity, &Transform)> {
        self.lineage(entity).map_while(|entity| Some((entity, self.transforms.get(entity).ok()?)))
    }

    /// The entity, and then its ancestors.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| self.parent(entity))
    }

    /// The entity and its descendants, without any camera among them or what that carries.
    pub fn family(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let mut waiting = vec![entity];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(self.children(next).iter().filter(|&&child| !self.cameras.contains(child)));
            Some(next)
        })
    }

    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.parents.get(entity).ok().map(ChildOf::parent)
    }

    pub fn children(&self, entity: Entity) -> &[Entity] {
        self.children.get(entity).map_or(&[], |children| children)
    }
}
