//! Tests a game's camera in `cargo test`.
//!
//! A [`Scenario`] is a place, what the player does there, and what is expected of the camera. Running a camera through
//! it gives a [`Trace`]. Measuring that gives a [`Report`], by exact tests that share no code with any camera.
//!
//! ```
//! use camrig_check::{Metric, Scenario};
//!
//! let scenario = Scenario::parse(
//!     r#"
//!     version = 1
//!     duration = 2
//!     box = [{ center = [0, 2, 5], size = [10, 4, 1] }]
//!     subject = [{ t = 0 }, { t = 2, position = [0, 0, 3] }]
//!     "#,
//! )?;
//! let report = scenario.measure(&scenario.run()?)?;
//! report.assert_holds();
//! assert!(report.value(Metric::BoomMin) < 1.5);
//! # Ok::<(), camrig_check::Error>(())
//! ```
//!
//! To test a game's own world, use [`Scenario::run_in`]. To test its own camera too, build the [`Scenario::solids`] in
//! the game, play the [`Scenario::steps`], and [`Trace::push`] each frame as it would be drawn.

#[doc(hidden)]
pub mod internal;
mod metric;
mod report;
mod scenario;
mod solid;
mod step;
mod trace;

pub use camrig_document::Error;
pub use metric::Metric;
pub use report::Report;
pub use scenario::Scenario;
pub use solid::{Shape, Solid, SolidKind};
pub use step::Step;
pub use trace::{Trace, TraceFrame};
