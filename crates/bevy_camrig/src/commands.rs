//! Messages to cameras.

use std::fmt;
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
///     commands.write_message(CameraCommand::blend_to(Settings::shoulder(), 0.25));
/// }
/// ```
///
/// It is carried out before that frame's pose is found. One that the rig refuses is logged, and changes nothing.
#[derive(Message, Clone)]
#[must_use = "write it as a message"]
pub struct CameraCommand {
    camera: Option<Entity>,
    order: Arc<Order>,
}

type Order = dyn Fn(&mut Rig) -> Result<(), Error> + Send + Sync;

impl CameraCommand {
    /// Anything that a [`Rig`] can be told.
    pub fn new(order: impl Fn(&mut Rig) -> Result<(), Error> + Send + Sync + 'static) -> Self {
        Self { camera: None, order: Arc::new(order) }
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

    /// See [`Rig::blend_to`].
    pub fn blend_to(settings: Settings, seconds: f32) -> Self {
        Self::new(move |rig| rig.blend_to(settings.clone(), seconds))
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
        for (entity, mut rig) in cameras.iter_mut().filter(|&(entity, _)| command.camera.is_none_or(|to| to == entity))
        {
            if let Err(error) = (command.order)(&mut rig) {
                warn!("camera {entity} refused a command: {error}");
            }
        }
    }
}
