//! What a rig gives back on each frame.

use std::ffi::c_char;

use camrig::{Frame, Status};

use crate::error::{CamrigError, CamrigResult, Failure};
use crate::handle::{CamrigRig, State, with_rig};
use crate::memory::{self, Growable};
use crate::space::{CamrigQuat, CamrigVec3};

/// The gravest step that it took to keep the near plane clear. Later versions may add more: test `is_safe`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum CamrigStatus {
    /// Nothing was in the way.
    Clear = 0,
    /// A solid holds the eye short of where it wished to be.
    Obstructed,
    /// The camera overlapped a solid, and was pushed out.
    PushedOut,
    /// The lens fitted nowhere, so the near plane was brought in.
    NearPlaneIn,
    /// The world could not sweep. The eye was checked where it wished to be.
    Reseated,
    /// That failed too. The eye is at the subject's body.
    AtBody,
    /// No safe pose was found.
    Unsafe,
    /// The input was refused. This is the last good pose.
    BadInput,
}

/// The camera for one frame. Draw with all of `eye`, `rotation`, `fov_degrees` and `near_plane`.
#[repr(C)]
pub struct CamrigFrame {
    pub size: u32,
    pub eye: CamrigVec3,
    /// Turns the space's right, up and forward into the camera's.
    pub rotation: CamrigQuat,
    /// The same rotation as two directions, for a look-at matrix.
    pub forward: CamrigVec3,
    pub up: CamrigVec3,
    /// The vertical field of view.
    pub fov_degrees: f32,
    /// The distance to the near plane. It is less than the setup's only where that does not fit.
    pub near_plane: f32,
    /// For depth of field: how far along the view the subject is. It is 0 from the subject's own eyes.
    pub focus_distance: f32,
    pub status: CamrigStatus,
    /// Whether the near plane is known to cross no solid.
    pub is_safe: bool,
    /// Whether the view jumped: reset temporal anti-aliasing and motion blur.
    pub is_cut: bool,
    /// Whether a shot has any part in the view. Give the player their controls back when it turns false.
    pub is_directed: bool,
    /// Whether `camera` differs from the last frame's, as it does on the first.
    pub is_new_camera: bool,
    /// The live camera's name, which lasts until the rig's next update.
    pub camera: *const c_char,
    /// Whether the eye is under the input's `water`.
    pub is_underwater: bool,
    /// The point on the subject that the camera turns about.
    pub pivot: CamrigVec3,
    /// From 1 down to 0. Apply it to the subject and to all that it carries.
    pub subject_opacity: f32,
    /// The level directions of the view. `camrig_rig_move_direction` also holds them through a cut.
    pub move_right: CamrigVec3,
    pub move_forward: CamrigVec3,
    /// The line under the crosshair, free of shake, from where it draws level with the subject.
    pub aim_origin: CamrigVec3,
    pub aim_direction: CamrigVec3,
    /// The player's chosen view, as `camrig_rig_set_yaw`, `_pitch` and `_distance` take it. Collision never changes it.
    pub yaw_degrees: f32,
    pub pitch_degrees: f32,
    pub distance: f32,
    /// How many queries the frame made of the world.
    pub query_count: u32,
    /// How many sweeps `camrig_rig_probe` can give.
    pub probe_count: u32,
    pub occluder_count: u32,
    /// The colliders between the eye and the subject that the game should fade.
    pub occluders: [u64; 16],
}

// SAFETY: numbers, flags, a pointer, and a status whose first value is 0, ending in the widest.
unsafe impl Growable for CamrigFrame {}

impl CamrigFrame {
    pub(crate) fn new(frame: &Frame, State { rig, space, camera }: &State, is_new_camera: bool) -> Self {
        let (view, basis, aim) = (frame.view_matrix(), frame.view_basis(), frame.subject_aim_ray());
        let view_axis = |axis: usize, sign: f32| [0, 1, 2].map(|column| sign * view[column][axis]);
        let mut occluders = [0; 16];
        occluders.iter_mut().zip(frame.occluders()).for_each(|(slot, collider)| *slot = collider.0);
        Self {
            eye: space.point_out(frame.eye()),
            rotation: space.rotation_out(frame.rotation()),
            forward: space.direction_out(view_axis(2, -1.0)),
            up: space.direction_out(view_axis(1, 1.0)),
            fov_degrees: frame.lens().fov_degrees,
            near_plane: space.length_out(frame.lens().near),
            focus_distance: space.length_out(frame.focus_distance().unwrap_or(0.0)),
            status: status(frame.status()),
            is_safe: frame.status().is_safe(),
            is_cut: frame.is_cut(),
            is_directed: rig.is_directed(),
            is_new_camera,
            camera: camera.as_ptr().cast(),
            is_underwater: frame.is_underwater(),
            pivot: space.point_out(frame.pivot()),
            subject_opacity: frame.subject_opacity(),
            move_right: space.direction_out(basis.right),
            move_forward: space.direction_out(basis.forward),
            aim_origin: space.point_out(aim.origin),
            aim_direction: space.direction_out(aim.direction),
            yaw_degrees: rig.yaw_degrees(),
            pitch_degrees: rig.pitch_degrees(),
            distance: space.length_out(rig.distance()),
            query_count: frame.query_count(),
            probe_count: frame.probes().len() as u32,
            occluder_count: frame.occluders().len().min(occluders.len()) as u32,
            occluders,
            ..Self::blank()
        }
    }
}

fn status(status: Status) -> CamrigStatus {
    match status {
        Status::Clear => CamrigStatus::Clear,
        Status::PushedOut => CamrigStatus::PushedOut,
        Status::NearPlaneIn => CamrigStatus::NearPlaneIn,
        Status::Reseated => CamrigStatus::Reseated,
        Status::AtBody => CamrigStatus::AtBody,
        Status::BadInput(_) => CamrigStatus::BadInput,
        _ if status.is_safe() => CamrigStatus::Obstructed,
        _ => CamrigStatus::Unsafe,
    }
}

/// A sweep that the rig made, for debug drawing.
#[repr(C)]
pub struct CamrigProbe {
    pub size: u32,
    /// Whether a solid stopped it.
    pub is_blocked: bool,
    /// Where the sphere's centre started, and where it stopped.
    pub from: CamrigVec3,
    pub to: CamrigVec3,
    pub radius: f32,
}

// SAFETY: numbers and a flag, ending in the widest.
unsafe impl Growable for CamrigProbe {}

/// Gives one of the last good frame's sweeps, by an index under its `probe_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_probe(
    rig: *const CamrigRig,
    index: u32,
    probe: *mut CamrigProbe,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let give = |State { rig, space, .. }: &mut State| {
        let sweep = rig.frame().and_then(|frame| frame.probes().get(index as usize));
        let sweep = sweep.ok_or_else(|| Failure::value(format!("the last frame has no sweep {index}")))?;
        let (from, to, radius) =
            (space.point_out(sweep.from), space.point_out(sweep.to), space.length_out(sweep.radius));
        let found = CamrigProbe { is_blocked: sweep.blocked, from, to, radius, ..CamrigProbe::blank() };
        // SAFETY: the contract.
        unsafe { memory::write(probe, "probe", &found) }
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, give) }
}
