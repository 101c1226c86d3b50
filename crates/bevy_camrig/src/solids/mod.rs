//! What the camera collides with.
//!
//! A physics engine's own queries see the last step's poses, which are not the ones drawn, and see nothing of a
//! collider until it has been stepped. So the back ends only lend their shapes, and one index places them as drawn.

#[cfg(feature = "avian")]
mod avian;
mod convex;
mod index;
mod mesh;
#[cfg(any(feature = "avian", feature = "rapier"))]
mod parry;
#[cfg(feature = "rapier")]
mod rapier;
mod shape;
mod sync;
mod world;

use bevy::prelude::*;

pub(crate) use sync::plugin;
pub use world::CameraWorld;
pub(crate) use world::{entity_of, owner_of};

/// Makes the meshes of this entity and its descendants solid to cameras, with no physics crate.
///
/// Put it on the root of a level. Hidden meshes count too, so an invisible one makes a camera blocker. An entity that
/// has a physics collider uses that instead.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct CameraSolid {
    /// The layers that the meshes are on, one bit each. By default the first.
    pub layers: u32,
}

impl CameraSolid {
    /// Solid to the cameras that have one of these [`layers`](camrig::settings::CollisionSettings::layers).
    pub fn on_layers(layers: u32) -> Self {
        Self { layers }
    }
}

impl Default for CameraSolid {
    fn default() -> Self {
        Self::on_layers(1)
    }
}

/// How cameras treat this entity and its descendants. The nearest one up the hierarchy counts.
///
/// With none, a solid stops the camera, and fades when in the way only if it is as slim as a pole.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug)]
#[non_exhaustive]
pub enum Obstacle {
    /// Never moves the camera, and fades when in the way. It needs no collider: its meshes will do, or a sensor.
    Foliage,
    /// A solid that fades when in the way, whatever its size.
    Fading,
    /// A solid that never fades.
    Opaque,
    /// Cameras pass through it, and it does not fade. For other characters, pickups and debris.
    Ignored,
}
