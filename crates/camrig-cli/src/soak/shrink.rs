//! Cuts a faulty case down to what causes the fault.

use super::fault::Fault;
use super::generate::Case;
use super::inspect::inspect;
use crate::scenario::{Lens, Scenario};

/// A smaller case with a fault of the same kind, and that fault.
pub fn shrink(case: Case, fault: Fault) -> (Case, Fault) {
    let mut smallest = Smallest { case, fault };
    smallest.attempt(|scenario| scenario.expect.clear());
    for _ in 0..2 {
        smallest.thin(|scenario| &mut scenario.shots);
        smallest.thin(|scenario| &mut scenario.events);
        smallest.thin(|scenario| &mut scenario.input);
        smallest.thin(|scenario| &mut scenario.target);
        smallest.thin(|scenario| &mut scenario.orbit);
        smallest.thin(|scenario| &mut scenario.subject);
        smallest.thin(|scenario| &mut scenario.boxes);
        smallest.thin(|scenario| &mut scenario.quads);
        smallest.thin(|scenario| &mut scenario.spheres);
        smallest.thin(|scenario| &mut scenario.capsules);
        smallest.thin(|scenario| &mut scenario.actors);
        smallest.thin(|scenario| &mut scenario.blends);
        smallest.thin(|scenario| &mut scenario.cameras);
        for index in 0..smallest.case.scenario.cameras.len() {
            for name in smallest.case.scenario.cameras[index].clone().keys() {
                smallest.attempt(|scenario| drop(scenario.cameras[index].remove(name)));
            }
        }
        for index in 0..smallest.case.scenario.boxes.len() {
            smallest.thin(|scenario| &mut scenario.boxes[index].keys);
        }
        for name in smallest.case.scenario.camera.clone().keys() {
            smallest.attempt(|scenario| drop(scenario.camera.remove(name)));
        }
        smallest.attempt(|scenario| scenario.subject.iter_mut().for_each(|key| key.up = None));
        smallest.attempt(|scenario| scenario.subject.iter_mut().for_each(|key| key.platform = None));
        smallest.attempt(|scenario| scenario.subject.iter_mut().for_each(|key| key.airborne = None));
        smallest.attempt(|scenario| scenario.lens = Lens::default());
        smallest.attempt(|scenario| scenario.frame_times = None);
    }
    (smallest.case, smallest.fault)
}

struct Smallest {
    case: Case,
    fault: Fault,
}

impl Smallest {
    /// Keeps a change if the fault survives it, and then ends the case at the fault.
    fn attempt(&mut self, change: impl FnOnce(&mut Scenario)) {
        let mut case = self.case.clone();
        change(&mut case.scenario);
        let Ok((_, faults)) = case.scenario.validate().and_then(|()| inspect(&case)) else { return };
        if let Some(&fault) = faults.iter().find(|fault| fault.kind == self.fault.kind) {
            case.scenario.duration = fault.t;
            *self = Self { case, fault };
        }
    }

    /// Drops what it can from a list: all of it, then halves, and so on down to single entries.
    fn thin<T>(&mut self, list: impl Fn(&mut Scenario) -> &mut Vec<T>) {
        let mut run = list(&mut self.case.scenario).len();
        while run > 0 {
            let mut end = list(&mut self.case.scenario).len();
            while end > 0 {
                let start = end.saturating_sub(run);
                self.attempt(|scenario| drop(list(scenario).drain(start..end)));
                end = start;
            }
            run /= 2;
        }
    }
}
