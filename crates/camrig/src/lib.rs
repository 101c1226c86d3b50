//! A third-person game camera that never clips and stays calm, for any engine.

pub mod conformance;
mod world;

pub use world::{
    Cache, CellId, ColliderId, Contact, Filter, Hit, OwnerId, Place, Probe, Region, Sweep, Swept, Unavailable, World,
};
