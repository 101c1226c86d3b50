//! Messages to cameras.

use std::fmt;
#[cfg(feature = "serde")]
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use camrig::{Error, Kick, Rig, Settings, Shot};

use crate::camera::CameraRig;
use crate::sets::CamrigSystems;

/// An order for every [`CameraRig`], or for [one](Self::to), from a system that has no query for it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_camrig::prelude::*;
/// fn start_aiming(mut commands: Commands) {
///     commands.write_message(CameraCommand::switch_to(Settings::shoulder(), 0.25));
/// }
/// ```
///
/// It is carried out before that frame's pose is found. One that the rig refuses is logged, and changes nothing.
#[derive(Message, Clone)]
#[must_use = "write it as a message"]
pub struct CameraCommand {
    camera: Option<Entity>,
    order: Order,
}

#[derive(Clone)]
enum Order {
    Call(Arc<Call>),
    #[cfg(feature = "serde")]
    SaveRecording(PathBuf),
}

type Call = dyn Fn(&mut Rig) -> Result<(), Error> + Send + Sync;

impl CameraCommand {
    /// Anything that a [`Rig`] can be told.
    pub fn new(order: impl Fn(&mut Rig) -> Result<(), Error> + Send + Sync + 'static) -> Self {
        Self { camera: None, order: Order::Call(Arc::new(order)) }
    }

    fn certain(order: impl Fn(&mut Rig) + Send + Sync + 'static) -> Self {
        Self::new(move |rig| {
            order(rig);
            Ok(())
        })
    }

    /// Addresses it to this camera alone.
    pub fn to(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }

    /// See [`Rig::shake`].
    pub fn shake(strength: f32) -> Self {
        Self::kick(Kick::shake(strength))
    }

    /// See [`Rig::kick`].
    pub fn kick(kick: Kick) -> Self {
        Self::new(move |rig| rig.kick(kick))
    }

    /// See [`Rig::play`], which you can call on the [`CameraRig`] if you need the shot's id.
    pub fn play(shot: Shot) -> Self {
        Self::new(move |rig| rig.play(shot.clone()).map(drop))
    }

    /// See [`Rig::stop_all_shots`].
    pub fn stop_all_shots() -> Self {
        Self::certain(Rig::stop_all_shots)
    }

    /// See [`Rig::teleport`].
    pub fn teleport() -> Self {
        Self::certain(Rig::teleport)
    }

    /// See [`Rig::rebase`].
    pub fn rebase(offset: Vec3) -> Self {
        Self::certain(move |rig| rig.rebase(offset))
    }

    /// See [`Rig::blend_to`]. To change camera and keep the player's options, use [`switch_to`](Self::switch_to).
    pub fn blend_to(settings: Settings, seconds: f32) -> Self {
        Self::new(move |rig| rig.blend_to(settings.clone(), seconds))
    }

    /// See [`Rig::switch_to`], which keeps the player's options.
    pub fn switch_to(settings: Settings, seconds: f32) -> Self {
        Self::new(move |rig| rig.switch_to(settings.clone(), seconds))
    }

    /// Writes what a [`CameraRecorder`](crate::CameraRecorder) has kept, up to and including this frame, for
    /// `camrig run` and `camrig render` to replay. Name the file `NAME.camrec`; a second camera's is `NAME-2.camrec`.
    #[cfg(feature = "serde")]
    pub fn save_recording(path: impl Into<PathBuf>) -> Self {
        Self { camera: None, order: Order::SaveRecording(path.into()) }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn recording_path(&self) -> Option<&Path> {
        if let Order::SaveRecording(path) = &self.order { Some(path) } else { None }
    }

    pub(crate) fn is_for(&self, camera: Entity) -> bool {
        self.camera.is_none_or(|to| to == camera)
    }
}

impl fmt::Debug for CameraCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CameraCommand").field("camera", &self.camera).finish_non_exhaustive()
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<CameraCommand>()
        .add_systems(PostUpdate, obey.after(CamrigSystems::Bindings).before(CamrigSystems::Rig));
}

fn obey(mut commands: MessageReader<CameraCommand>, mut cameras: Query<(Entity, &mut CameraRig)>) {
    for command in commands.read() {
        for (entity, mut rig) in cameras.iter_mut().filter(|&(entity, _)| command.is_for(entity)) {
            match &command.order {
                Order::Call(call) => {
                    call(&mut rig).unwrap_or_else(|error| warn!("camera {entity} refused a command: {error}"))
                }
                // The recorder takes it, once this frame is in.
                #[cfg(feature = "serde")]
                Order::SaveRecording(_) => {}
            }
        }
    }
}
