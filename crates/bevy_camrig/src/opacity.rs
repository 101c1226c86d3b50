//! What a camera fades, and how far it has got.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

/// What a camera fades. Every [`CameraRig`](crate::CameraRig) has one.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[type_path = "bevy_camrig::fade"]
#[non_exhaustive]
pub struct CameraFade {
    /// Whether the target and its descendants fade as the eye nears them. Default true.
    pub subject: bool,
    /// What things in the way fade to. Default 0.25; at 1 they are left alone.
    pub occluder_opacity: f32,
    /// How long they would take to fade right out, or back in, in seconds. Default 0.25.
    pub occluder_time: f32,
    /// An [`Obstacle::Character`](crate::Obstacle::Character) starts to fade this many metres from the eye, and is gone
    /// before the near plane cuts it. Default 0.8; at 0 it fades only when in the way.
    pub character_distance: f32,
}

impl CameraFade {
    /// Fades nothing.
    pub const NONE: Self = Self { subject: false, occluder_opacity: 1.0, occluder_time: 0.25, character_distance: 0.0 };
}

impl Default for CameraFade {
    fn default() -> Self {
        Self { subject: true, occluder_opacity: 0.25, character_distance: 0.8, ..Self::NONE }
    }
}

/// Present on each mesh while any camera fades it. [`FadedMeshes`] says how each camera sees it.
///
/// A [`StandardMaterial`] is dithered for you, and so is a material of your own whose fragment shader has:
///
/// ```wgsl
/// #import bevy_camrig::fade::dither
///
/// dither(in.position, in.instance_index);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
#[type_path = "bevy_camrig::fade"]
pub struct Faded {
    pub(crate) opacity: f32,
}

impl Faded {
    /// The least that any camera gives it: from 0 up to, but never, 1.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }
}

/// The meshes that this camera fades. Every [`CameraRig`](crate::CameraRig) has one, which the plugin writes.
#[derive(Component, Debug, Default)]
pub struct FadedMeshes {
    /// The subject's meshes are here even at 1, so that their shaders are ready for a sudden fade.
    pub(crate) meshes: EntityHashMap<f32>,
    /// The things in the way, and those that are still fading back in.
    pub(crate) occluders: EntityHashMap<f32>,
}

impl FadedMeshes {
    /// How this camera draws a mesh, from 0 to 1.
    pub fn opacity(&self, mesh: Entity) -> f32 {
        self.meshes.get(&mesh).copied().unwrap_or(1.0)
    }
}
