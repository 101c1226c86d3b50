//! Exact geometric tests in `f64`. They judge the camera, so they share no code with its sweep.

mod capsule;
mod cuboid;
mod pyramid;
mod soup;
mod tree;
mod triangle;
mod volume;

pub use capsule::{Capsule, distance_between_segments};
pub use cuboid::Cuboid;
pub use pyramid::{CLIP_TOLERANCE, FAR_OFF_SCREEN, Pyramid};
pub use soup::Soup;
pub use tree::{Bounds, Tree};
pub use triangle::{Triangle, crossing, distance_to_triangle, segment_meets, widen};
pub use volume::Volume;
