//! Convex shapes, in `f64`: an eye may be a hair from a portal that is metres wide.

mod hull;
pub mod outline;
mod plane;
mod points;
mod polygon;

pub use hull::Hull;
pub use plane::Plane;
pub use points::{bounds, check_points, distinct_corners, mean, widen};
pub use polygon::Polygon;
