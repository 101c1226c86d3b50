//! One place for the feet.

use std::num::NonZeroU32;

use glam::IVec2;

/// The four ways to step, each a quarter turn from the last.
pub(super) const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// One column of the grid, at one height.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub column: IVec2,
    pub y: f32,
    /// Whether it is on the front of its triangle.
    pub(super) faces_up: bool,
    /// Whether its triangle rises so fast that the next column could be taken for a step.
    pub(super) is_steep: bool,
    pub(super) under_sky: bool,
    /// Whether the map ends beside it, though the floor does not.
    pub(super) is_at_rim: bool,
}

/// Names a spot. Counts from 1, so that a missing link takes no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SpotId(NonZeroU32);

impl SpotId {
    pub(super) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}
