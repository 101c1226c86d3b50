//! The command's tests, in one binary so that they link once.

mod bad_input;
mod command;
mod exact;
mod formats;
mod house;
mod metrics;
mod no_clip;
mod scenarios;
mod support;
mod timeline;
