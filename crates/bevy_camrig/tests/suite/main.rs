//! The plugin, through real headless apps.

mod backends;
mod conformance;
mod controls;
mod fade;
mod following;
mod harness;
mod interpolation;
mod materials;
mod measure;
mod movers;
mod readme;
mod reflection;
mod released;
mod rendering;
mod scenarios;
mod solids;
mod warnings;
