//! Messages from cameras.

use bevy::prelude::*;
use camrig::director::ShotEvent;
use camrig::{Frame, Rig};

/// Something that happened to a camera in this frame's [`CamrigSystems::Rig`](crate::CamrigSystems::Rig).
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CameraEvent {
    /// The camera.
    pub camera: Entity,
    /// What happened.
    pub kind: CameraEventKind,
}

/// What happened to a camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraEventKind {
    /// The view jumped: reset temporal anti-aliasing and motion blur.
    Cut,
    /// A blend to other settings began. One that interrupts another counts as the same blend.
    BlendStarted,
    /// That blend has landed.
    BlendFinished,
    /// A shot or a director began to take the view from the game camera.
    TakenOver,
    /// The last blend out has landed: give the player their controls back.
    HandedBack,
    /// A shot started, finished or was cancelled.
    Shot(ShotEvent),
    /// Another camera of its setup became live. [`CameraSwitch`] names them.
    Switched,
}

/// Triggered on a camera when another camera of its setup becomes live.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_camrig::prelude::*;
/// # fn spawn(mut commands: Commands, player: Entity) {
/// commands.spawn(CameraRig::new(player)).observe(|switch: On<CameraSwitch>| info!("now {}", switch.to));
/// # }
/// ```
#[derive(EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraSwitch {
    /// The entity with the rig.
    pub entity: Entity,
    /// The name of the camera that was live.
    pub from: String,
    /// The name of the one that is now.
    pub to: String,
    /// How long the blend takes. 0 is a cut.
    pub seconds: f32,
}

impl CameraSwitch {
    pub(crate) fn of(entity: Entity, rig: &Rig) -> Option<Self> {
        let switch = rig.camera_switch()?;
        Some(Self { entity, from: switch.from().to_owned(), to: switch.to().to_owned(), seconds: switch.seconds() })
    }
}

/// What the game has last been told of a camera.
#[derive(Default)]
pub(crate) struct Reported {
    is_blending: bool,
    is_directed: bool,
}

impl Reported {
    /// `was_blending` is from just before the step, so that a blend shorter than a frame is not missed.
    pub fn report(&mut self, rig: &Rig, frame: &Frame, was_blending: bool, send: impl FnMut(CameraEventKind)) {
        let before = [
            (rig.camera_switch().is_some(), CameraEventKind::Switched),
            ((was_blending || rig.is_blending()) && !self.is_blending, CameraEventKind::BlendStarted),
            (rig.is_directed() && !self.is_directed, CameraEventKind::TakenOver),
        ];
        let after = [
            (frame.is_cut(), CameraEventKind::Cut),
            (!rig.is_blending() && (was_blending || self.is_blending), CameraEventKind::BlendFinished),
            (!rig.is_directed() && self.is_directed, CameraEventKind::HandedBack),
        ];
        let shots = rig.shot_events().iter().map(|&event| (true, CameraEventKind::Shot(event)));
        let all = before.into_iter().chain(shots).chain(after);
        all.filter_map(|(happened, kind)| happened.then_some(kind)).for_each(send);
        *self = Self { is_blending: rig.is_blending(), is_directed: rig.is_directed() };
    }
}
