//! Entities that carry solids, and have moved lately.
//!
//! Moving a solid in a tree costs far more than Bevy spends on moving it. So a mover's solids leave the tree, and all
//! that is done for it on each frame is to copy its transform. Its solids are placed only when a query comes near.

use std::collections::BTreeSet;

use bevy::ecs::entity::EntityHashMap;
use bevy::math::bounding::Aabb3d;
use bevy::math::{Affine3A, Vec3A};
use bevy::prelude::*;

/// A mover counts as moving for this many milliseconds after it moved, which bridges the frames between physics steps.
const SETTLING: u32 = 100;
/// After this many milliseconds at rest, its solids go back in the tree.
const RESTING: u32 = 2000;
/// Each mover is asked whether it rests once in this many frames.
const REST_PERIOD: usize = 64;

/// A mover's place in the lists.
pub(super) type Slot = u32;

/// All that is written on each frame, in one cache line.
#[derive(Clone, Copy)]
struct Motion {
    rotation: Quat,
    translation: Vec3,
    moved_at: u32,
    scale: Vec3,
    /// False while the slot is free, or its [`Parent`] is yet to be found.
    is_known: bool,
}

/// The space that a mover's transform is in.
#[derive(Clone, Copy)]
pub(super) struct Parent {
    /// The nearest mover above it.
    pub mover: Option<Slot>,
    /// From the space of its parent entity to that mover's, or to the world's.
    pub offset: Affine3A,
}

struct Mover {
    entity: Entity,
    parent: Option<Parent>,
    /// The numbers of its solids in the index.
    solids: BTreeSet<u32>,
}

#[derive(Default)]
pub(super) struct Movers {
    /// Game time, in milliseconds. It wraps.
    now: u32,
    motions: Vec<Motion>,
    /// A centre in the world, and a radius that holds the mover's solids.
    spheres: Vec<Vec4>,
    movers: Vec<Option<Mover>>,
    free_slots: Vec<Slot>,
    slots: EntityHashMap<Slot>,
    /// Those whose spheres are not simply at their translations.
    parented: BTreeSet<Slot>,
    frame: usize,
}

impl Movers {
    pub fn begin_frame(&mut self, time: &Time) {
        self.now = time.elapsed().as_millis() as u32;
        self.frame = self.frame.wrapping_add(1);
    }

    pub fn slot(&self, entity: Entity) -> Option<Slot> {
        self.slots.get(&entity).copied()
    }

    /// Gives the entity a slot, if it has none. It must be [described](Self::describe) before the next query.
    pub fn add(&mut self, entity: Entity) -> Slot {
        if let Some(slot) = self.slot(entity) {
            return slot;
        }
        let moved_at = self.now.wrapping_sub(SETTLING);
        let motion =
            Motion { rotation: Quat::IDENTITY, translation: Vec3::ZERO, moved_at, scale: Vec3::ONE, is_known: false };
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.motions.push(motion);
            self.spheres.push(Vec4::NAN);
            self.movers.push(None);
            self.movers.len() as Slot - 1
        });
        self.motions[slot as usize] = motion;
        self.movers[slot as usize] = Some(Mover { entity, parent: None, solids: BTreeSet::new() });
        self.slots.insert(entity, slot);
        slot
    }

    /// Frees the entity's slot, and returns the solids that it carried.
    pub fn remove(&mut self, entity: Entity) -> BTreeSet<u32> {
        let Some(slot) = self.slots.remove(&entity) else { return BTreeSet::new() };
        self.free_slots.push(slot);
        self.parented.remove(&slot);
        self.spheres[slot as usize] = Vec4::NAN;
        self.motions[slot as usize].is_known = false;
        self.movers[slot as usize].take().map(|mover| mover.solids).unwrap_or_default()
    }

    /// Starts the mover afresh. Its radius grows again as its solids are [attached](Self::attach).
    pub fn describe(&mut self, slot: Slot, transform: &Transform, parent: Option<Parent>) {
        let Some(mover) = &mut self.movers[slot as usize] else { return };
        mover.parent = parent;
        match parent {
            Some(_) => self.parented.insert(slot),
            None => self.parented.remove(&slot),
        };
        let Transform { translation, rotation, scale } = *transform;
        let motion = &mut self.motions[slot as usize];
        *motion = Motion { rotation, translation, scale, is_known: true, ..*motion };
        self.spheres[slot as usize] = translation.extend(0.0);
    }

    /// `radius` is how far the solid can reach from the mover's origin.
    pub fn attach(&mut self, slot: Slot, solid: u32, radius: f32) {
        if let Some(mover) = &mut self.movers[slot as usize] {
            mover.solids.insert(solid);
            let sphere = &mut self.spheres[slot as usize];
            sphere.w = sphere.w.max(radius);
        }
    }

    pub fn detach(&mut self, slot: Slot, solid: u32) {
        if let Some(mover) = &mut self.movers[slot as usize] {
            mover.solids.remove(&solid);
        }
    }

    /// Copies a changed transform. False if that is not enough, as when a new scale changes the mover's radius.
    #[inline]
    pub fn follow(&mut self, slot: Slot, transform: &Transform) -> bool {
        let motion = &mut self.motions[slot as usize];
        if motion.translation != transform.translation || motion.rotation != transform.rotation {
            (motion.translation, motion.rotation, motion.moved_at) =
                (transform.translation, transform.rotation, self.now);
            let sphere = &mut self.spheres[slot as usize];
            *sphere = transform.translation.extend(sphere.w);
        }
        motion.is_known && motion.scale == transform.scale
    }

    pub fn note_move(&mut self, slot: Slot) {
        self.motions[slot as usize].moved_at = self.now;
    }

    /// Moves the spheres of movers that have parents, once every transform is in.
    pub fn end_frame(&mut self) {
        for &slot in &self.parented {
            let center = self.parent_pose(slot).transform_point3(self.motions[slot as usize].translation);
            let sphere = &mut self.spheres[slot as usize];
            *sphere = center.extend(sphere.w);
        }
    }

    /// Some of those that have come to rest. Each turns up within [`REST_PERIOD`] frames.
    pub fn resting(&self) -> impl Iterator<Item = Entity> {
        let share = self.motions.len().div_ceil(REST_PERIOD);
        let turn = self.motions.iter().zip(&self.movers).skip(self.frame % REST_PERIOD * share).take(share);
        let resting = turn.filter(|(motion, _)| self.now.wrapping_sub(motion.moved_at) > RESTING);
        resting.filter_map(|(_, mover)| Some(mover.as_ref()?.entity))
    }

    /// From the mover's space to the world's.
    pub fn pose(&self, slot: Slot) -> Affine3A {
        let Motion { scale, rotation, translation, .. } = self.motions[slot as usize];
        self.parent_pose(slot) * Affine3A::from_scale_rotation_translation(scale, rotation, translation)
    }

    pub fn is_moving(&self, slot: Slot) -> bool {
        let above = self.parent(slot).and_then(|parent| parent.mover);
        self.now.wrapping_sub(self.motions[slot as usize].moved_at) < SETTLING
            || above.is_some_and(|it| self.is_moving(it))
    }

    /// Calls `found` with each mover whose solids may reach into the box, and with their numbers.
    pub fn within(&self, region: Aabb3d, mut found: impl FnMut(Slot, &BTreeSet<u32>)) {
        for (slot, sphere) in self.spheres.iter().enumerate() {
            let (center, radius) = (Vec3A::from_vec4(*sphere), Vec3A::splat(sphere.w));
            if ((center + radius).cmpge(region.min) & (center - radius).cmple(region.max)).all()
                && let Some(mover) = &self.movers[slot]
            {
                found(slot as Slot, &mover.solids);
            }
        }
    }

    fn parent(&self, slot: Slot) -> Option<&Parent> {
        self.movers[slot as usize].as_ref()?.parent.as_ref()
    }

    fn parent_pose(&self, slot: Slot) -> Affine3A {
        match self.parent(slot) {
            Some(&Parent { mover: Some(above), offset }) => self.pose(above) * offset,
            Some(&Parent { mover: None, offset }) => offset,
            None => Affine3A::IDENTITY,
        }
    }
}
