//! Where entities will be drawn this frame. `GlobalTransform` still holds the last one's.

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    transforms: Query<'w, 's, &'static Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    cameras: Query<'w, 's, (), With<Camera>>,
}

impl Hierarchy<'_, '_> {
    /// None for an entity that is gone, or has no transform.
    pub fn drawn_pose(&self, entity: Entity) -> Option<Affine3A> {
        let poses = self.lineage(entity).map_while(|entity| self.transforms.get(entity).ok());
        poses.map(Transform::compute_affine).reduce(|child, parent| parent * child)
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
