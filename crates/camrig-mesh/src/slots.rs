//! Where each collider is in the roster.

use camrig::ColliderId;

/// Ids only rise, so the list is always in order. A removed one leaves a gap, until half of the list is gaps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    entries: Vec<(ColliderId, Option<usize>)>,
    gaps: usize,
}

impl Slots {
    /// `id` is greater than any before it.
    pub fn push(&mut self, id: ColliderId, slot: usize) {
        self.entries.push((id, Some(slot)));
    }

    pub fn get(&self, id: ColliderId) -> Option<usize> {
        self.entries[self.index_of(id)?].1
    }

    pub fn set(&mut self, id: ColliderId, slot: usize) {
        if let Some(index) = self.index_of(id) {
            self.entries[index].1 = Some(slot);
        }
    }

    pub fn remove(&mut self, id: ColliderId) -> Option<usize> {
        let index = self.index_of(id)?;
        let slot = self.entries[index].1.take()?;
        self.gaps += 1;
        if 2 * self.gaps > self.entries.len() {
            self.entries.retain(|(_, slot)| slot.is_some());
            self.gaps = 0;
        }
        Some(slot)
    }

    fn index_of(&self, id: ColliderId) -> Option<usize> {
        self.entries.binary_search_by_key(&id, |&(id, _)| id).ok()
    }
}
