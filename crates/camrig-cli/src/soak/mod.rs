//! Hunts for frames that break the guarantee. Each seed makes a random scenario, which the oracle watches.

mod dice;
mod generate;
mod inspect;
mod route;
mod shrink;
mod staging;
mod worlds;

pub use generate::{Case, FRAMES_PER_CASE, Site};
pub use inspect::{Fault, FaultKind, Tally, inspect};
pub use shrink::shrink;
