//! The plugin, through real headless apps.

mod backends;
mod conformance;
mod controls;
mod fade;
mod following;
mod harness;
mod interpolation;
mod levels;
mod materials;
mod measure;
mod movers;
mod readme;
mod reflection;
mod released;
mod rendering;
mod saving;
mod scenarios;
mod setups;
mod solids;
mod warnings;
