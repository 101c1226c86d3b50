//! A third-person camera for Bevy 0.19, whose near plane never crosses a solid, and which stays calm.
//!
//! Add [`CamrigPlugin`], and put a [`CameraRig`] on the camera:
//!
//! ```no_run
#![doc = include_str!("../examples/minimal.rs")]
//! ```
//!
//! # What it collides with
//!
//! | Cargo feature | Solids |
//! |---|---|
//! | `avian` | Your Avian 0.7 colliders |
//! | `rapier` | Your `bevy_rapier3d` 0.36 colliders |
//! | none needed | Meshes under a [`CameraSolid`] |
//!
//! Sensors, disabled colliders and the target's own are left out. [`Obstacle`] marks foliage and exceptions.
//!
//! # Walking, aiming and shaking
//!
//! A [`CameraRig`] dereferences to the core's [`Rig`](camrig::Rig), and its methods take Bevy's vectors.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_camrig::prelude::*;
//! # #[derive(Component)]
//! # struct Player;
//! fn play(
//!     mut rig: Single<&mut CameraRig>,
//!     mut player: Single<&mut Transform, With<Player>>,
//!     pad: Single<&Gamepad>,
//!     time: Res<Time>,
//! ) -> Result {
//!     player.translation += rig.movement(pad.left_stick()) * 4.0 * time.delta_secs();
//!     if pad.just_pressed(GamepadButton::LeftTrigger2) {
//!         rig.switch_to(Settings::shoulder(), 0.25)?;
//!     }
//!     if pad.just_pressed(GamepadButton::RightTrigger2) {
//!         rig.kick(Kick::recoil(Vec2::Y, 2.0))?;
//!     }
//!     Ok(())
//! }
//! ```
//!
//! # If something looks wrong
//!
//! | Symptom | Cure |
//! |---|---|
//! | It goes through walls | Turn on your physics engine's feature, or put [`CameraSolid`] on the level. |
//! | The target judders | Turn on your physics engine's interpolation for it. |
//! | The field of view is overwritten | The rig owns the lens: set [`Settings::lens`](camrig::Settings::lens). |
//! | A chase camera looks at the face | Set [`CameraSubject::forward`]. |
//! | Other characters push the camera | Give them [`Obstacle::Character`]. |
//!
//! # Where to go next
//!
//! - [`Settings`](camrig::Settings) has the presets, and all that can be tuned.
//! - [`CameraSetup`] reads many cameras from a file. [`CameraFlags`], [`CameraZone`], [`CameraRail`], [`CameraMark`] and
//!   [`CameraActor`] let entities drive them.
//! - With the `gltf` feature, `CameraLevel` reads roles and rooms from a level's names.
//! - [`CameraCommand`] shakes, teleports and plays shots, and [`CameraEvent`] tells of cuts and blends.
//! - [`CameraSubject`] describes an unusual target, [`CameraFade`] sets what fades, and [`CameraGizmos`] shows why the
//!   camera moved.
//! - [`CamrigSystems`] says when it all runs.

#![allow(unexpected_cfgs, reason = "`derive(Reflect)` names a target that Rust 1.95 does not know")]

mod affine;
mod bindings;
mod camera;
mod commands;
mod describe;
mod dither;
mod events;
mod fade;
mod follow;
mod gizmos;
mod hierarchy;
#[cfg(feature = "gltf")]
mod level;
mod measure;
mod opacity;
#[cfg(feature = "serde")]
mod recorder;
mod reflect;
mod sets;
mod setup;
mod solids;
mod state;
mod subject;
mod tracking;
mod warnings;
mod water;

use bevy::prelude::*;
pub use camrig;
#[cfg(feature = "gltf")]
pub use {camrig_mesh, camrig_portal};

pub use bindings::{CameraBindings, GamepadChoice};
pub use camera::CameraRig;
pub use commands::CameraCommand;
pub use events::{CameraEvent, CameraEventKind, CameraSwitch};
pub use gizmos::CameraGizmos;
#[cfg(feature = "gltf")]
pub use level::{CameraLevel, LevelRole, LevelRooms, RoomCullingPlugin};
pub use opacity::{CameraFade, Faded, FadedMeshes};
#[cfg(feature = "serde")]
pub use recorder::CameraRecorder;
pub use sets::CamrigSystems;
pub use setup::{CameraActor, CameraFlags, CameraMark, CameraRail, CameraSetup, CameraZone, SetupAsset};
pub use solids::{CameraSolid, CameraWorld, Obstacle};
pub use subject::CameraSubject;
pub use water::CameraWater;

/// What most games need.
pub mod prelude {
    pub use camrig::{Kick, Preset, Settings, Shot};

    #[cfg(feature = "serde")]
    pub use crate::CameraRecorder;
    pub use crate::{
        CameraActor, CameraBindings, CameraCommand, CameraEvent, CameraEventKind, CameraFade, CameraFlags,
        CameraGizmos, CameraMark, CameraRail, CameraRig, CameraSetup, CameraSolid, CameraSubject, CameraSwitch,
        CameraWater, CameraZone, CamrigPlugin, CamrigSystems, Obstacle,
    };
    #[cfg(feature = "gltf")]
    pub use crate::{CameraLevel, RoomCullingPlugin};
}

/// Runs every [`CameraRig`].
#[derive(Clone, Copy, Debug, Default)]
pub struct CamrigPlugin;

impl Plugin for CamrigPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            sets::plugin,
            bindings::plugin,
            commands::plugin,
            solids::plugin,
            setup::SetupPlugin,
            follow::plugin,
            fade::plugin,
            dither::DitherPlugin,
            gizmos::plugin,
        ))
        .register_type::<CameraRig>()
        .register_type::<CameraSubject>()
        .register_type::<CameraBindings>()
        .register_type::<CameraFade>()
        .register_type::<CameraGizmos>()
        .register_type::<CameraSolid>()
        .register_type::<CameraWater>()
        .register_type::<Obstacle>()
        .register_type::<Faded>();
        #[cfg(feature = "gltf")]
        app.add_plugins(level::plugin);
        #[cfg(feature = "serde")]
        app.add_plugins(recorder::plugin);
    }
}
