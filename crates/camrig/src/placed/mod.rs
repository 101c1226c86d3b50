//! The stage for cameras that are placed in the world, and not on a boom: `fixed`, `rail` and `free`.
//!
//! Boom cameras blend with each other before avoiding. Here, after it, their result is one more source on a second
//! blend stack. The eye follows that blend by swept moves, as it does a shot's.

mod camera;
mod free;
mod mount;
mod rail;
mod stage;
mod watch;

pub(crate) use mount::Mounts;
pub(crate) use stage::PlacedStage;
