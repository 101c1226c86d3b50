//! The plugin, through real headless apps.

mod backends;
mod conformance;
mod controls;
mod fade;
mod following;
mod harness;
mod interpolation;
mod readme;
mod reflection;
mod scenarios;
mod solids;
mod warnings;
