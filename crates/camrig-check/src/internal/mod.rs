//! What the `camrig` command, and this workspace's tests and benchmarks, are made of. It is no public API: any release
//! may change it.
//!
//! A [`scenario`] becomes a [`timeline`] and a [`scene`]. [`run`] puts the scene on a [`stage`] and [`feed`]s the
//! timeline to a camera, which gives a [`trace`]. [`metrics`] measures that, with the [`oracle`]'s [`exact`] tests.

#![allow(missing_docs)]

pub mod actors;
pub mod build;
mod camera;
pub mod cells;
pub mod exact;
pub mod feed;
pub mod integer;
pub mod leak;
pub mod level_mesh;
pub mod limits;
pub mod metrics;
pub mod oracle;
pub mod replay;
pub mod run;
pub mod scenario;
pub mod scene;
mod scene_box;
pub mod spring_arm;
pub mod stage;
pub mod table;
pub mod timeline;
pub mod trace;
pub mod track;

pub use camrig_document::internal as document;

pub mod error {
    pub use camrig_document::internal::{Error, Result};
}
