//! Measures a trace against its scenario. It needs no camera, so it serves a trace from any engine.

mod flicker;
mod motion;
mod picture;
mod reading;
mod report;
mod sample;

pub use crate::metric::Metric;
pub use picture::Picture;
pub use reading::Measure;
pub use report::{Check, Report, Totals};
pub use sample::{Sample, measure, measure_but_leaks, measure_with_progress};
