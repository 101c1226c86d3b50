//! The way round a corner: where the subject has been is a way that the eye can take too.

use super::goal::Stance;
use super::probe::Probe;
use crate::vector::Vector;

const CRUMBS: usize = 12;

/// The subject's latest places, newest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trail {
    pub crumbs: [Vector; CRUMBS],
    /// Where the eye last was when it saw the subject.
    pub lookout: Vector,
}

impl Trail {
    pub fn new(anchor: Vector, eye: Vector) -> Self {
        Self { crumbs: [anchor; CRUMBS], lookout: eye }
    }

    pub fn extend(&mut self, anchor: Vector, spacing: i64) {
        if (anchor - self.crumbs[0]).length() >= spacing {
            self.crumbs.rotate_right(1);
            self.crumbs[0] = anchor;
        }
    }

    /// The farthest place on the way to the goal that the eye can go straight to. That way leads along the trail to
    /// the subject, and out along the boom.
    pub fn waypoint(&self, probe: &Probe<'_>, eye: Vector, stance: &Stance, goal: Vector) -> Option<Vector> {
        let boom = (0..=4).rev().map(|quarters| stance.anchor + (goal - stance.anchor).scaled(quarters, 4));
        let lookout = (self.lookout != eye).then_some(self.lookout);
        boom.chain([stance.body]).chain(self.crumbs).chain(lookout).find(|&place| probe.is_open(eye, place))
    }
}
