//! Trees of boxes: a fixed one over a mesh's triangles, and a dynamic one over a world's colliders.

mod build;
mod cull;
mod dynamic;
mod lanes;
mod search;

pub(crate) use cull::{Cull, PointCull, SweepCull};
pub(crate) use dynamic::{DynamicTree, Leaf};
pub(crate) use lanes::{Aabb, Boxes, LANES, set_lanes};
pub(crate) use search::Tree;
