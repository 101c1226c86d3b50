//! The components that say how cameras treat a thing.

use bevy::prelude::*;

/// Makes the meshes of this entity and its descendants solid to cameras, with no physics crate.
///
/// Put it on the root of a level. Hidden meshes count too, so an invisible one makes a camera blocker. An entity that
/// has a physics collider uses that instead.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Default, Clone, Debug)]
#[type_path = "bevy_camrig::solids"]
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
#[type_path = "bevy_camrig::solids"]
#[non_exhaustive]
pub enum Obstacle {
    /// Never moves the camera, and fades when in the way. It needs no collider: its meshes will do, or a sensor.
    Foliage,
    /// A solid that fades when in the way, whatever its size.
    Fading,
    /// A solid that never fades.
    Opaque,
    /// Cameras pass through it, and it does not fade. For pickups and debris.
    Ignored,
    /// Never moves the camera, and fades as a whole when it is in the way or near the eye. For people and creatures.
    /// It needs no collider.
    Character,
}

impl Obstacle {
    /// Whether cameras look through it, and so meet its meshes and sensors too.
    pub(super) fn only_fades(self) -> bool {
        matches!(self, Self::Foliage | Self::Character)
    }
}
