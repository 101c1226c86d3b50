//! What a game tells the rig, and what is worked out from that before any camera runs.

mod actor;
mod attitude;
mod controls;
mod motion;
mod mouse;
mod movement;
mod subject;
mod tick;

pub use actor::{Actor, ActorId};
pub(crate) use controls::{Controls, Held};
pub(crate) use motion::{Motion, Tracker};
pub(crate) use mouse::Mouse;
pub(crate) use movement::Movement;
pub use subject::{Input, Platform, Subject};
pub(crate) use tick::Tick;
