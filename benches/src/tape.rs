//! A world's answers, recorded and played back. That counts the queries, and times the rig with no geometry behind it.

use std::cell::{Cell, RefCell};

use camrig::{ColliderId, Contact, Probe, Sweep, Swept, Unavailable, World};

#[derive(Default)]
pub struct Tape {
    sweeps: Track<Result<Swept, Unavailable>>,
    probes: Track<Option<Contact>>,
    occluders: Track<Vec<ColliderId>>,
}

impl Tape {
    pub fn recording<'a>(&'a self, world: &'a dyn World) -> impl World + 'a {
        Recorder { tape: self, world }
    }

    pub fn queries(&self) -> usize {
        self.sweeps.len() + self.probes.len() + self.occluders.len()
    }
}

/// A rig is deterministic, so a new one asks the same questions in the same order.
impl World for Tape {
    fn sweep(&self, _: &Sweep<'_>) -> Result<Swept, Unavailable> {
        self.sweeps.play()
    }

    fn nearest(&self, _: &Probe<'_>) -> Option<Contact> {
        self.probes.play()
    }

    fn occluders(&self, _: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        self.occluders.play().into_iter().for_each(found);
    }
}

struct Recorder<'a> {
    tape: &'a Tape,
    world: &'a dyn World,
}

impl World for Recorder<'_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        self.tape.sweeps.record(self.world.sweep(sweep))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        self.tape.probes.record(self.world.nearest(probe))
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        let mut all = Vec::new();
        self.world.occluders(sweep, &mut |id| all.push(id));
        self.tape.occluders.record(all).into_iter().for_each(found);
    }
}

/// The answers to one kind of query. It starts again once it has played them all.
struct Track<T> {
    answers: RefCell<Vec<T>>,
    next: Cell<usize>,
}

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self { answers: RefCell::default(), next: Cell::default() }
    }
}

impl<T: Clone> Track<T> {
    fn len(&self) -> usize {
        self.answers.borrow().len()
    }

    fn record(&self, answer: T) -> T {
        self.answers.borrow_mut().push(answer.clone());
        answer
    }

    fn play(&self) -> T {
        let index = self.next.get();
        self.next.set(if index + 1 == self.len() { 0 } else { index + 1 });
        self.answers.borrow()[index].clone()
    }
}
