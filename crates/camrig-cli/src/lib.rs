//! The parts of the `camrig` command. The workspace's tests and benchmarks use them, but they are no public API: any
//! release may change them.
//!
//! Scenarios, traces and metrics are `camrig-check`'s. This crate adds the terminal, the built-in [`house`], and the
//! tools that use them: [`audit`], [`render`] and [`soak`].

#![doc(hidden)]
#![allow(missing_docs)]

pub mod audit;
mod cell_check;
pub mod choices;
pub mod commands;
pub mod diff;
pub mod files;
mod floor;
pub mod house;
pub mod level_options;
#[cfg(doctest)]
mod manual;
pub mod progress;
pub mod render;
pub mod soak;
mod words;

pub use camrig_check::internal::*;
