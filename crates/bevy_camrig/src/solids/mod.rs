//! What the camera collides with.
//!
//! A physics engine's own queries see the last step's poses, which are not the ones drawn, and see nothing of a
//! collider until it has been stepped. So the back ends only lend their shapes, and one index places them as drawn.

mod asset_events;
#[cfg(feature = "avian")]
mod avian;
mod convex;
mod index;
mod marks;
mod mesh;
mod movers;
mod nearby;
#[cfg(any(feature = "avian", feature = "rapier"))]
mod parry;
mod queries;
#[cfg(feature = "rapier")]
mod rapier;
mod shape;
mod skin;
mod solid;
mod stale;
mod sync;
mod triangles;
mod world;

pub use marks::{CameraSolid, Obstacle};
pub(crate) use nearby::Nearby;
pub(crate) use skin::Skins;
pub(crate) use solid::{entity_of, owner_of};
pub(crate) use sync::plugin;
#[cfg(feature = "gltf")]
pub(crate) use triangles::Faces;
pub use world::CameraWorld;
pub(crate) use world::LocalWorld;
