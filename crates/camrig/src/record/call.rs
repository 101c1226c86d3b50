//! The calls that change a rig. Each borrows what it was given, so that noting one allocates nothing.

use std::borrow::Cow;

use glam::{Quat, Vec2, Vec3};

use crate::blend::Blend;
use crate::setup::Camera;
use crate::{Actor, Frame, Input, Kick, Lens, OwnerId, Settings, Setup, Shot, ShotId, Status, View};

#[derive(camrig_derive::Saved)]
pub(crate) enum Call<'a> {
    Step(Input, Shown<'a>),
    Look(Vec2),
    BeginMouseLook,
    Stick(Vec2),
    Keys(Vec3),
    Fly(Vec3),
    Wheel(f32),
    SetYaw(f32),
    SetPitch(f32),
    SetDistance(f32),
    SwapShoulder,
    SetView(View),
    Teleport,
    Rebase(Vec3),
    ChangeSettings(Cow<'a, Settings>, Blend),
    ClearMode(f32),
    SetOwners(Cow<'a, [OwnerId]>),
    SetSetup(Cow<'a, Setup>),
    SetCamera(Cow<'a, Camera>),
    RemoveCamera(Cow<'a, str>),
    SetFlag(Cow<'a, str>, bool),
    MoveZone(Cow<'a, str>, Vec3, f32),
    MoveMount(Cow<'a, str>, Vec3, Quat),
    SetActors(Cow<'a, [Actor]>),
    Play(Cow<'a, [Shot]>),
    Stop(ShotId),
    StopAllShots,
    Skip(ShotId),
    Kick(Kick),
    ClearKicks,
    MoveDirection(Vec2),
    ChangeSubject(Blend),
}

/// What is kept of a frame.
#[derive(camrig_derive::Saved)]
pub(crate) struct Shown<'a> {
    /// The player's yaw, pitch and distance.
    pub choice: [f32; 3],
    pub eye: Vec3,
    pub rotation: Quat,
    pub lens: Lens,
    pub subject_opacity: f32,
    pub is_cut: bool,
    pub status: Status,
    pub camera: Cow<'a, str>,
}

impl<'a> Shown<'a> {
    pub fn new(frame: &'a Frame, choice: [f32; 3]) -> Self {
        let Frame { eye, rotation, lens, subject_opacity, cut, status, .. } = *frame;
        Self { choice, eye, rotation, lens, subject_opacity, is_cut: cut, status, camera: frame.camera().into() }
    }
}
