//! The component that a game puts on its character.

use bevy::prelude::*;

/// Tells cameras more about their target. It goes on the target, and is optional.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[type_path = "bevy_camrig::camera"]
#[non_exhaustive]
pub struct CameraSubject {
    /// The height of its origin above its feet. By default it is measured from its colliders, or else its meshes.
    pub origin_height: Option<f32>,
    /// Its longest dimension, for [`authored_span`](camrig::Settings::authored_span). By default it is measured from
    /// its meshes, once loaded.
    pub span: Option<f32>,
    /// Its front, in its own space. Default −Z; most glTF characters face +Z.
    pub forward: Dir3,
    /// Which way is up for it, in the world. Default +Y, however it tumbles.
    pub up: Dir3,
    /// An entity to turn about, such as a child of the head bone, in place of
    /// [`pivot_height`](camrig::Settings::pivot_height).
    #[entities]
    pub pivot: Option<Entity>,
    /// The lift or vehicle that carries it. The camera lags in that frame of reference.
    #[entities]
    pub platform: Option<Entity>,
    /// The normal of the slope that it stands on, for a chase camera to tilt with.
    pub ground_normal: Option<Dir3>,
    /// Whether it is in the air, where a chase camera tilts a little with its flight.
    pub airborne: bool,
}

impl Default for CameraSubject {
    fn default() -> Self {
        Self {
            origin_height: None,
            span: None,
            forward: Dir3::NEG_Z,
            up: Dir3::Y,
            pivot: None,
            platform: None,
            ground_normal: None,
            airborne: false,
        }
    }
}
