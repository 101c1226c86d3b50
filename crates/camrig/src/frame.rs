//! What the rig gives back each frame.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};

use crate::math::damping::smoothstep;
use crate::math::portable::Portable;
use crate::settings::MAIN;
use crate::world::record::{Occluders, Probes};
use crate::{CellId, ColliderId, Hit, Lens, Pose, ProbeRecord, Status};

/// The sine of a pitch of 64°.
const STEEP: f32 = 0.9;

/// The camera for one frame, and all that a game needs to go with it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct Frame {
    pub(crate) eye: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) lens: Lens,
    pub(crate) chase: Pose,
    /// The pose after the director and recoil, before shake.
    pub(crate) steady: Pose,
    pub(crate) pivot: Vec3,
    pub(crate) focus_distance: Option<f32>,
    pub(crate) movement: Quat,
    pub(crate) subject_opacity: f32,
    pub(crate) underwater: bool,
    pub(crate) obstruction: Option<Hit>,
    pub(crate) occluders: Occluders,
    pub(crate) eye_cell: Option<CellId>,
    pub(crate) subject_cell: Option<CellId>,
    pub(crate) status: Status,
    pub(crate) cut: bool,
    pub(crate) camera: Option<Arc<str>>,
    pub(crate) probes: Probes,
    pub(crate) queries: u32,
}

impl Frame {
    /// Where to put the camera.
    pub fn eye(&self) -> [f32; 3] {
        self.eye.into()
    }

    /// How to turn it, as `[x, y, z, w]`. It looks down its own −Z.
    pub fn rotation(&self) -> [f32; 4] {
        self.rotation.to_array()
    }

    /// What to build the projection from.
    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// The eye, the rotation and the field of view together.
    pub fn pose(&self) -> Pose {
        Pose::new(self.eye(), self.rotation(), self.lens.fov_degrees)
    }

    /// From world space to the camera's, right-handed, as four columns.
    pub fn view_matrix(&self) -> [[f32; 4]; 4] {
        let turn = self.rotation.inverse();
        Mat4::from_rotation_translation(turn, turn * -self.eye).to_cols_array_2d()
    }

    /// The game camera after collision, before any shot or shake.
    pub fn chase_pose(&self) -> Pose {
        self.chase
    }

    /// The point on the subject that the camera turns about.
    pub fn pivot(&self) -> [f32; 3] {
        self.pivot.into()
    }

    /// For depth of field: how far along the view the pivot is, or what a shot looks at. It pulls focus through a blend.
    /// There is none from the subject's own eyes.
    pub fn focus_distance(&self) -> Option<f32> {
        self.focus_distance
    }

    /// From 1 down to 0 as the subject comes to block the view. Apply it to the subject and to all that it carries.
    pub fn subject_opacity(&self) -> f32 {
        self.subject_opacity
    }

    /// Whether the near plane is under the [water](crate::Input::with_water). It is never partly so.
    pub fn is_underwater(&self) -> bool {
        self.underwater
    }

    /// The solid that stands in the boom's way.
    pub fn obstruction(&self) -> Option<Hit> {
        self.obstruction
    }

    /// Up to 16 things between the eye and the subject that the game should fade.
    pub fn occluders(&self) -> &[ColliderId] {
        &self.occluders
    }

    /// The cell that holds the eye: start visibility from here.
    pub fn eye_cell(&self) -> Option<CellId> {
        self.eye_cell
    }

    /// The cell that holds the subject: light it from here.
    pub fn subject_cell(&self) -> Option<CellId> {
        self.subject_cell
    }

    /// What it took to keep the near plane clear, or why that could not be done.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the view jumped: reset temporal anti-aliasing and motion blur. The first frame is a cut.
    pub fn is_cut(&self) -> bool {
        self.cut
    }

    /// The name of the live camera of the [setup](crate::setup): the new one, from the first frame of a switch. With no
    /// setup it is `main`.
    pub fn camera(&self) -> &str {
        self.camera.as_deref().unwrap_or(MAIN)
    }

    /// The line through the middle of the screen, free of shake. It starts at the eye, and so can meet what is behind
    /// the subject: to shoot, use [`subject_aim_ray`](Self::subject_aim_ray).
    pub fn aim_ray(&self) -> Ray {
        Ray { origin: self.steady.eye, direction: self.steady.forward() }
    }

    /// The same line, from where it draws level with the subject. [`Rig::aim_hit`](crate::Rig::aim_hit) finds what it
    /// meets.
    pub fn subject_aim_ray(&self) -> Ray {
        let (eye, forward) = (Vec3::from(self.steady.eye), Vec3::from(self.steady.forward()));
        let level = eye + forward * (self.pivot - eye).dot(forward).max(0.0);
        Ray { origin: level.into(), direction: forward.into() }
    }

    /// The level directions of the game camera. Shots and shake do not turn them, so under a shot they are not those of
    /// the screen: to move the player, use [`Rig::move_direction`](crate::Rig::move_direction).
    pub fn movement_basis(&self) -> Basis {
        Basis::of(self.movement)
    }

    /// The level directions of the view that is shown, shots included, and free of shake. When it looks
    /// straight down, forward is up the screen.
    pub fn view_basis(&self) -> Basis {
        Basis::of(self.movement * Quat::from_rotation_y(self.view_turn()))
    }

    /// The yaw of the view that is shown, from that of the game camera.
    pub(crate) fn view_turn(&self) -> f32 {
        let view = self.movement.inverse() * Quat::from_array(self.steady.rotation);
        // Looking steeply up or down, the way ahead says little, and the screen's own right says more.
        let (ahead, right) = (view * Vec3::NEG_Z, view * Vec3::X);
        let forward = ahead + Vec3::Y.cross(right) * smoothstep((ahead.y.abs() - STEEP) / (1.0 - STEEP));
        (-forward.x).arctangent2(-forward.z)
    }

    /// Where to put the ears: turned with the view, and free of shake. They are at the pivot, so that a wall behind the
    /// player does not change what is heard, and move out with a shot.
    pub fn listener(&self) -> Pose {
        let staged = Vec3::from(self.steady.eye) - Vec3::from(self.chase.eye);
        let boom = Vec3::from(self.chase.eye).distance(self.pivot);
        let share = (staged.length() / boom.max(1e-3)).min(1.0);
        Pose { eye: self.pivot.lerp(self.steady.eye.into(), share).into(), ..self.steady }
    }

    /// The first 16 sweeps of this frame, for debug drawing.
    pub fn probes(&self) -> &[ProbeRecord] {
        &self.probes
    }

    /// How many queries this frame made of the world.
    pub fn query_count(&self) -> u32 {
        self.queries
    }

    #[cfg(feature = "save")]
    pub(crate) fn is_finite(&self) -> bool {
        self.eye.is_finite() && self.rotation.is_finite() && self.lens.is_finite()
    }

    pub(crate) fn rebase(&mut self, offset: Vec3) {
        self.eye += offset;
        self.pivot += offset;
        let points = [&mut self.chase.eye, &mut self.steady.eye]
            .into_iter()
            .chain(self.obstruction.as_mut().map(|hit| &mut hit.point))
            .chain(self.probes.iter_mut().flat_map(|probe| [&mut probe.from, &mut probe.to]));
        points.for_each(|point| *point = (Vec3::from(*point) + offset).into());
    }
}

/// A line from a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: [f32; 3],
    /// Of unit length.
    pub direction: [f32; 3],
}

/// Three directions of unit length, at right angles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Basis {
    /// To the right of the screen.
    pub right: [f32; 3],
    /// The subject's up.
    pub up: [f32; 3],
    /// Into the screen, along the ground.
    pub forward: [f32; 3],
}

impl Basis {
    fn of(rotation: Quat) -> Self {
        let axis = |axis: Vec3| (rotation * axis).into();
        Self { right: axis(Vec3::X), up: axis(Vec3::Y), forward: axis(Vec3::NEG_Z) }
    }
}
