//! What a scenario can be run with.

use camrig::{CellId, World};

use crate::internal::error::Result;
use crate::internal::timeline::Cue;
use crate::internal::trace::TraceFrame;

/// Anything that can follow a scenario. It is given each cue once, in order.
pub trait Camera {
    fn frame(&mut self, cue: &Cue, world: &dyn World) -> Result<TraceFrame>;

    /// The cell of the last frame's eye, if the camera keeps track.
    fn eye_cell(&self) -> Option<CellId> {
        None
    }
}
