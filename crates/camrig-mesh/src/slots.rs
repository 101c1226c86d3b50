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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_removed_is_gone_and_takes_no_lasting_room() {
        let mut slots = Slots::default();
        for number in 0..1000 {
            slots.push(ColliderId(number), number as usize);
        }
        for number in (0..1000).filter(|number| number % 100 != 7) {
            assert_eq!(slots.remove(ColliderId(number)), Some(number as usize));
            assert_eq!(slots.remove(ColliderId(number)), None);
        }
        slots.set(ColliderId(107), 3);
        assert_eq!([7, 107, 108].map(|number| slots.get(ColliderId(number))), [Some(7), Some(3), None]);
        assert!(slots.entries.len() <= 20);
    }
}
