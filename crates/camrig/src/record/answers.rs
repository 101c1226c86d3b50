//! What the world answered: one world that writes that down, and one that says it again.

use std::cell::{Cell, RefCell};

use crate::bytes::{Reader, Saved};
use crate::{
    Cache, CellId, ColliderId, Contact, Place, Probe, RecordedSolid, Region, Sweep, Swept, Unavailable, World,
};

#[derive(camrig_derive::Saved)]
pub(super) enum Answer {
    /// None if the world could not tell.
    Swept(Option<Swept>),
    Nearest(Option<Contact>),
    Cell(Option<CellId>),
    /// One of a query's occluders, or none at the end of them.
    Occluder(Option<ColliderId>),
}

pub(crate) struct Listening<'a> {
    world: &'a dyn World,
    answers: RefCell<&'a mut Vec<u8>>,
}

impl<'a> Listening<'a> {
    pub(super) fn new(world: &'a dyn World, answers: &'a mut Vec<u8>) -> Self {
        Self { world, answers: RefCell::new(answers) }
    }

    fn note(&self, answer: Answer) {
        answer.write(&mut self.answers.borrow_mut());
    }
}

// A query that was added to the trait, and not here, would change the frames of a rig that records.
#[deny(clippy::missing_trait_methods)]
impl World for Listening<'_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        let swept = self.world.sweep(sweep);
        self.note(Answer::Swept(swept.ok()));
        swept
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        let contact = self.world.nearest(probe);
        self.note(Answer::Nearest(contact));
        contact
    }

    fn walk_cell(&self, from: Place, to: [f32; 3]) -> Option<CellId> {
        let cell = self.world.walk_cell(from, to);
        self.note(Answer::Cell(cell));
        cell
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        self.world.occluders(sweep, &mut |collider| {
            self.note(Answer::Occluder(Some(collider)));
            found(collider);
        });
        self.note(Answer::Occluder(None));
    }

    fn gather(&self, region: &Region, cache: &mut Cache) {
        self.world.gather(region, cache);
    }

    fn solids(&self, region: &Region, found: &mut dyn FnMut(RecordedSolid)) {
        self.world.solids(region, found);
    }
}

pub(crate) struct Replaying<'a> {
    answers: RefCell<Reader<'a>>,
    is_lost: Cell<bool>,
}

impl<'a> Replaying<'a> {
    pub(super) fn new(answers: &'a [u8]) -> Self {
        Self { answers: RefCell::new(Reader::of_input(answers)), is_lost: Cell::new(false) }
    }

    /// Whether it has been asked for another kind of answer than came next.
    pub fn is_lost(&self) -> bool {
        self.is_lost.get()
    }

    fn next(&self) -> Option<Answer> {
        self.answers.borrow_mut().read()
    }

    fn lost<T>(&self) -> Option<T> {
        self.is_lost.set(true);
        None
    }
}

impl World for Replaying<'_> {
    fn sweep(&self, _: &Sweep<'_>) -> Result<Swept, Unavailable> {
        if let Some(Answer::Swept(swept)) = self.next() { swept } else { self.lost() }.ok_or(Unavailable)
    }

    fn nearest(&self, _: &Probe<'_>) -> Option<Contact> {
        if let Some(Answer::Nearest(contact)) = self.next() { contact } else { self.lost() }
    }

    fn walk_cell(&self, _: Place, _: [f32; 3]) -> Option<CellId> {
        if let Some(Answer::Cell(cell)) = self.next() { cell } else { self.lost() }
    }

    fn occluders(&self, _: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        let next = || if let Some(Answer::Occluder(collider)) = self.next() { collider } else { self.lost() };
        std::iter::from_fn(next).for_each(found);
    }
}
