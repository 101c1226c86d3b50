//! Hunts for frames that are unsafe, or in which the player cannot see. Each seed makes a random scenario, which the
//! oracle watches.

mod cameras;
mod clarity;
mod dice;
mod duties;
mod fault;
mod generate;
mod inspect;
mod rest;
mod route;
mod safety;
mod shrink;
mod staging;
mod standing;
mod tally;
mod worlds;

pub use fault::{Fault, FaultKind};
pub use generate::{Case, FRAMES_PER_CASE, Site};
pub use inspect::inspect;
pub use shrink::shrink;
pub use tally::Tally;
