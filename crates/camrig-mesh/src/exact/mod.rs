//! Closed-form tests of a sphere against one convex shape.
//!
//! They run in f64, in which differences of f32 coordinates are exact. So a level's distance from the origin costs no
//! accuracy, and neither does a triangle's size or shape.

mod capsule;
mod convex;
mod cuboid;
mod triangle;

pub(crate) use capsule::Capsule;
pub(crate) use convex::{Ball, Closest, Convex, Line, Meeting, Reach};
pub(crate) use cuboid::Cuboid;
pub(crate) use triangle::Sheet;
