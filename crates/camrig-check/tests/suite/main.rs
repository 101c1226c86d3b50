//! The tests, in one binary so that they link once.

mod exact;
mod metrics;
mod motion;
mod picture;
mod public;
mod shapes;
mod support;
mod timeline;
