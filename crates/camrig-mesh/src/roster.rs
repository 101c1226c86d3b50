//! The colliders of a world, and how a query finds those near it.

use std::sync::atomic::{AtomicU64, Ordering};

use camrig::{Cache, ColliderId, Region};

use crate::Collider;
use crate::collider::Placed;
use crate::pose::Placement;
use crate::slots::Slots;
use crate::tree::{Aabb, Boxes, Cull, DynamicTree, LANES, Leaf, set_lanes};

/// Up to this many colliders, looking at them all is as quick as using a cache.
const FEW: usize = 16;

/// Up to this many, looking at them all is as quick as searching the tree.
const SEVERAL: usize = 256;

/// The most that a cache holds. Where more are near, queries go to the tree.
const MOST_NEARBY: usize = 256;

/// How much more than its region a cache covers, in metres, so that it serves for many frames.
const MARGIN: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    colliders: Vec<Placed>,
    /// In the same order.
    bounds: Vec<Boxes>,
    leaves: Vec<Leaf>,
    /// Its items are slots.
    tree: DynamicTree,
    slots: Slots,
    last_id: u64,
    /// No two rosters have the same stamp unless their bounds are the same.
    stamp: u64,
}

impl Roster {
    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Placed> {
        self.colliders.iter()
    }

    pub fn add(&mut self, collider: Collider) -> ColliderId {
        self.last_id += 1;
        let (id, slot) = (ColliderId(self.last_id), self.colliders.len());
        self.colliders.push(Placed::new(id, collider));
        self.bounds.resize(self.colliders.len().div_ceil(LANES), Boxes::EMPTY);
        self.slots.push(id, slot);
        let bounds = self.refresh_bounds(slot);
        self.leaves.push(self.tree.add(slot, bounds));
        id
    }

    pub fn place(&mut self, id: ColliderId, placement: Placement) -> bool {
        let Some(slot) = self.slots.get(id) else { return false };
        self.colliders[slot].place(placement);
        if self.colliders[slot].moving {
            let bounds = self.refresh_bounds(slot);
            self.tree.update(self.leaves[slot], bounds);
        }
        true
    }

    pub fn remove(&mut self, id: ColliderId) -> bool {
        let Some(slot) = self.slots.remove(id) else { return false };
        self.colliders.swap_remove(slot);
        self.tree.remove(self.leaves.swap_remove(slot));
        if let Some(moved) = self.colliders.get(slot) {
            self.slots.set(moved.id, slot);
            self.tree.set_item(self.leaves[slot], slot);
        }
        self.refresh_bounds(slot);
        self.refresh_bounds(self.colliders.len());
        self.bounds.truncate(self.colliders.len().div_ceil(LANES));
        true
    }

    fn refresh_bounds(&mut self, slot: usize) -> Aabb {
        // Shared by all worlds, because a cache may pass from one to another. No answer depends on its value.
        static LAST_STAMP: AtomicU64 = AtomicU64::new(0);
        self.stamp = LAST_STAMP.fetch_add(1, Ordering::Relaxed) + 1;
        let bounds = self.colliders.get(slot).map_or(Aabb::EMPTY, Placed::bounds);
        self.bounds[slot / LANES].set(slot % LANES, bounds);
        bounds
    }

    fn bounds_of(&self, slot: usize) -> Aabb {
        self.bounds[slot / LANES].get(slot % LANES)
    }

    /// Calls `visit` with each collider whose bounds the query reaches, in the same order with a cache or without.
    #[inline]
    pub fn each_within(&self, cull: &impl Cull, distance: f64, cache: Option<&Cache>, mut visit: impl FnMut(&Placed)) {
        if self.is_empty() {
            return;
        }
        let limit = cull.limit(distance);
        let nearby = cache.filter(|_| self.colliders.len() > FEW).and_then(Cache::get::<Nearby>);
        let nearby = nearby.filter(|nearby| nearby.complete && nearby.serves(self, cull.bounds(limit)));
        if nearby.is_none() && self.colliders.len() > SEVERAL {
            return self.each_in_tree(cull, limit, visit);
        }
        for (group, boxes) in nearby.map_or(&self.bounds, |nearby| &nearby.bounds).iter().enumerate() {
            for index in set_lanes(cull.boxes(boxes, limit).mask).map(|lane| group * LANES + lane) {
                let slot = nearby.map_or(Some(&index), |nearby| nearby.slots.get(index));
                slot.and_then(|&slot| self.colliders.get(slot)).into_iter().for_each(&mut visit);
            }
        }
    }

    #[inline(never)]
    fn each_in_tree(&self, cull: &impl Cull, limit: f32, mut visit: impl FnMut(&Placed)) {
        let reaches = |bounds: Aabb| cull.boxes(&Boxes::of_one(bounds), limit).mask != 0;
        self.tree.search(&reaches, &mut |slot| {
            if reaches(self.bounds_of(slot)) {
                visit(&self.colliders[slot]);
            }
            true
        });
    }

    /// Calls `visit` with the slots whose bounds may overlap a region, until it returns false.
    fn each_in_region(&self, region: Aabb, mut visit: impl FnMut(usize) -> bool) -> bool {
        if self.colliders.len() > SEVERAL {
            return self.tree.search(&|bounds| bounds.overlaps(region), &mut visit);
        }
        let mut groups = self.bounds.iter().enumerate();
        groups.all(|(group, boxes)| set_lanes(boxes.overlapping(region)).all(|lane| visit(group * LANES + lane)))
    }

    pub fn gather(&self, region: &Region, cache: &mut Cache) {
        if self.colliders.len() <= FEW {
            return;
        }
        let (nearby, wanted) =
            (cache.get_or_default::<Nearby>(), Aabb { min: region.min.into(), max: region.max.into() });
        if nearby.serves(self, wanted) {
            return;
        }
        let region = Aabb { min: wanted.min - MARGIN, max: wanted.max + MARGIN };
        nearby.slots.clear();
        nearby.complete = self.each_in_region(region, |slot| {
            let has_room = nearby.slots.len() < MOST_NEARBY;
            nearby.slots.extend(has_room.then_some(slot));
            has_room
        });
        (nearby.stamp, nearby.region) = (self.stamp, region);
        nearby.bounds.clear();
        nearby.bounds.resize(nearby.slots.len().div_ceil(LANES), Boxes::EMPTY);
        for (index, slot) in nearby.slots.iter().enumerate() {
            nearby.bounds[index / LANES].set(index % LANES, self.bounds_of(*slot));
        }
    }
}

/// The colliders that overlap a region, which a rig keeps between frames.
struct Nearby {
    stamp: u64,
    region: Aabb,
    /// False if there were too many.
    complete: bool,
    slots: Vec<usize>,
    bounds: Vec<Boxes>,
}

impl Nearby {
    #[inline]
    fn serves(&self, roster: &Roster, region: Aabb) -> bool {
        self.stamp == roster.stamp && self.region.contains(region)
    }
}

/// It takes all its memory at once, so that no later frame allocates.
impl Default for Nearby {
    fn default() -> Self {
        let (slots, bounds) = (Vec::with_capacity(MOST_NEARBY), Vec::with_capacity(MOST_NEARBY / LANES));
        Self { stamp: 0, region: Aabb::EMPTY, complete: false, slots, bounds }
    }
}
