//! The command's tests, in one binary so that they link once.

mod audit;
mod bad_input;
mod command;
mod diff;
mod exact;
mod formats;
mod house;
mod integer;
mod metrics;
mod no_clip;
mod render;
mod scenarios;
mod support;
mod timeline;
