//! The parts of the `camrig` command. The workspace's tests and benchmarks use them, but they are no public API: any
//! release may change them.
//!
//! A [`scenario`] becomes a [`timeline`] and a [`scene`]. [`run`] puts the scene on a [`stage`] and [`feed`]s the
//! timeline to a camera, which gives a [`trace`]. [`metrics`] measures that, with the [`oracle`]'s [`exact`] tests.

#![doc(hidden)]
#![allow(missing_docs)]

pub mod audit;
pub mod cells;
pub mod commands;
pub mod diff;
pub mod document;
pub mod error;
pub mod exact;
pub mod feed;
pub mod files;
pub mod house;
pub mod integer;
pub mod leak;
pub mod limits;
#[cfg(doctest)]
mod manual;
pub mod memory;
pub mod metrics;
pub mod oracle;
pub mod progress;
pub mod render;
pub mod run;
pub mod scenario;
pub mod scene;
pub mod soak;
pub mod spring_arm;
pub mod stage;
pub mod table;
pub mod timeline;
pub mod trace;
pub mod track;
