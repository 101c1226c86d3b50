//! What the benchmarks share: routes, peers, and timing that holds up on a busy machine.

#![allow(missing_docs)]

pub mod adapter;
pub mod peers;
pub mod route;
mod timing;

pub use timing::{Stopwatch, geometric_mean};
