//! Every solid, at the pose at which it is drawn: the still ones in a tree, and the rest with their movers.

use bevy::ecs::entity::EntityHashMap;
use bevy::math::Affine3A;
use bevy::math::bounding::{Aabb3d, IntersectsVolume};
use bevy::prelude::*;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::Bvh;

use super::movers::{Movers, Slot};
use super::shape::Reach;
use super::solid::{Placed, Solid};
use crate::affine;

/// What holds a solid in place.
#[derive(Clone, Copy)]
enum Mount {
    /// It is in the tree, with its shape at this pose.
    Still(Affine3A),
    /// `offset` leads from its entity's space to the mover's.
    Carried { mover: Slot, offset: Affine3A },
}

struct Entry {
    solid: Solid,
    mount: Mount,
}

/// A carried solid, placed for this frame.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub bounds: Aabb3d,
    number: u32,
    pose: Affine3A,
    is_moving: bool,
}

#[derive(Resource, Default)]
pub(super) struct SolidIndex {
    pub movers: Movers,
    tree: Bvh,
    /// By number, which is also the tree's leaf number.
    entries: Vec<Option<Entry>>,
    free_numbers: Vec<u32>,
    numbers: EntityHashMap<u32>,
}

impl SolidIndex {
    /// Puts a solid in the tree, with its shape at `pose`.
    pub fn insert_still(&mut self, solid: Solid, pose: Affine3A) {
        let Aabb3d { min, max } = affine::moved_bounds(solid.bounds, pose);
        let number = self.insert(Entry { solid, mount: Mount::Still(pose) });
        self.tree.insert(Aabb::new(min.to_array().into(), max.to_array().into()), number);
    }

    /// `radius` is how far the solid can reach from the mover's origin.
    pub fn insert_carried(&mut self, solid: Solid, mover: Slot, offset: Affine3A, radius: f32) {
        let number = self.insert(Entry { solid, mount: Mount::Carried { mover, offset } });
        self.movers.attach(mover, number, radius);
    }

    fn insert(&mut self, entry: Entry) -> u32 {
        self.remove(entry.solid.entity);
        let number = self.free_numbers.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() as u32 - 1
        });
        self.numbers.insert(entry.solid.entity, number);
        self.entries[number as usize] = Some(entry);
        number
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(number) = self.numbers.get(&entity) {
            self.remove_number(*number);
        }
    }

    fn remove_number(&mut self, number: u32) {
        let Some(entry) = self.entries[number as usize].take() else { return };
        match entry.mount {
            Mount::Still(_) => self.tree.remove(number),
            Mount::Carried { mover, .. } => self.movers.detach(mover, number),
        }
        self.numbers.remove(&entry.solid.entity);
        self.free_numbers.push(number);
    }

    /// Removes a mover, and the solids that it carries.
    pub fn remove_mover(&mut self, entity: Entity) {
        for number in self.movers.remove(entity) {
            self.remove_number(number);
        }
    }

    pub fn get(&self, entity: Entity) -> Option<Placed<'_>> {
        let Entry { solid, mount } = self.entries[*self.numbers.get(&entity)? as usize].as_ref()?;
        Some(match *mount {
            Mount::Still(pose) => Placed { solid, pose, is_moving: false },
            Mount::Carried { mover, offset } => Placed {
                solid,
                pose: solid.pose(self.movers.pose(mover) * offset)?,
                is_moving: self.movers.is_moving(mover),
            },
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &Solid> {
        self.entries.iter().flatten().map(|entry| &entry.solid)
    }

    pub fn still_within(&self, reach: Reach) -> impl Iterator<Item = Placed<'_>> {
        let leaves = self.tree.leaves(move |node| reach.meets(node.mins(), node.maxs()));
        leaves.filter_map(|number| match &self.entries[number as usize] {
            Some(Entry { solid, mount: Mount::Still(pose) }) => Some(Placed { solid, pose: *pose, is_moving: false }),
            _ => None,
        })
    }

    /// Places the carried solids that reach into a box. This looks at every mover, for about a nanosecond each.
    pub fn carried_within(&self, region: Aabb3d, mut found: impl FnMut(Found)) {
        self.movers.within(region, |mover, numbers| {
            let (mover_pose, is_moving) = (self.movers.pose(mover), self.movers.is_moving(mover));
            for &number in numbers {
                if let Some(Entry { solid, mount: Mount::Carried { offset, .. } }) = &self.entries[number as usize]
                    && let Some(pose) = solid.pose(mover_pose * *offset)
                {
                    let bounds = affine::moved_bounds(solid.bounds, pose);
                    if bounds.intersects(&region) {
                        found(Found { bounds, number, pose, is_moving });
                    }
                }
            }
        });
    }

    pub fn placed(&self, found: &Found) -> Option<Placed<'_>> {
        let solid = &self.entries[found.number as usize].as_ref()?.solid;
        Some(Placed { solid, pose: found.pose, is_moving: found.is_moving })
    }
}
