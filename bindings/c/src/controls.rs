//! The player's hands, the game's word that something has jumped, and kicks.

use camrig::{Kick, View};

use crate::error::{CamrigError, CamrigResult, Failure, Result, check_finite};
use crate::handle::{CamrigRig, State, with_rig};
use crate::memory::{self, Growable};
use crate::space::{CamrigVec3, Space};

/// Turns by a mouse movement, in counts to the right and down. Do not multiply it by the frame time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_look(
    rig: *mut CamrigRig,
    right: f32,
    down: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| check_finite("look", &[right, down]).map(|()| state.rig.look([right, down]));
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Holds a stick through the next frame, from -1 to 1. Give it raw: the rig has the dead zone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_stick(
    rig: *mut CamrigRig,
    right: f32,
    up: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| check_finite("stick", &[right, up]).map(|()| state.rig.stick([right, up]));
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Holds keys through the next frame, each from -1 to 1: look right, look up, and zoom in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_keys(
    rig: *mut CamrigRig,
    right: f32,
    up: f32,
    zoom_in: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call =
        |state: &mut State| check_finite("keys", &[right, up, zoom_in]).map(|()| state.rig.keys(right, up, zoom_in));
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Zooms in by steps of a mouse wheel, or out if they are negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_wheel(
    rig: *mut CamrigRig,
    steps: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| check_finite("steps", &[steps]).map(|()| state.rig.wheel(steps));
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Sets the player's yaw outright: 0 looks along the space's forward, and 90 to the left of that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_set_yaw(
    rig: *mut CamrigRig,
    degrees: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| check_finite("degrees", &[degrees]).map(|()| state.rig.set_yaw_degrees(degrees));
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Sets the player's pitch outright, even past their limits. Above 0 the eye looks down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_set_pitch(
    rig: *mut CamrigRig,
    degrees: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| check_finite("degrees", &[degrees]).map(|()| state.rig.set_pitch_degrees(degrees));
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Chooses a distance, even past the player's limits. The boom eases to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_set_distance(
    rig: *mut CamrigRig,
    distance: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| {
        check_finite("distance", &[distance]).map(|()| state.rig.set_distance(state.space.length_in(distance)))
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Moves smoothly to the other shoulder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_swap_shoulder(
    rig: *mut CamrigRig,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| {
        state.rig.swap_shoulder();
        Ok(())
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Says that the subject has jumped to another place. The next frame is a cut.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_teleport(rig: *mut CamrigRig, error: Option<&mut CamrigError>) -> CamrigResult {
    let call = |state: &mut State| {
        state.rig.teleport();
        Ok(())
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Says that `offset` was added to every position, as with a floating origin. Nothing visible changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_rebase(
    rig: *mut CamrigRig,
    offset: Option<&CamrigVec3>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| {
        let offset = state.space.point_in(*offset.ok_or_else(|| Failure::null("offset"))?);
        check_finite("offset", &offset).map(|()| state.rig.rebase(offset))
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Flies a `free` camera through the next frame, each from -1 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_fly(
    rig: *mut CamrigRig,
    right: f32,
    up: f32,
    forward: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call =
        |state: &mut State| check_finite("fly", &[right, up, forward]).map(|()| state.rig.fly(right, up, forward));
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Gives the way to move the subject for a stick, up to 1 long. Call it on every frame: it follows the view that is
/// shown, and keeps its meaning through a cut until the player lets go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_move_direction(
    rig: *mut CamrigRig,
    right: f32,
    up: f32,
    direction: Option<&mut CamrigVec3>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| {
        let direction = direction.ok_or_else(|| Failure::null("direction"))?;
        check_finite("stick", &[right, up])?;
        *direction = state.space.direction_out(state.rig.move_direction([right, up]));
        Ok(())
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Blends to another subject, as on getting into a car. Give the new one from the next update on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_change_subject(
    rig: *mut CamrigRig,
    seconds: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| Ok(state.rig.change_subject(state.rig.settings().clone(), seconds)?);
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Cuts a `chase` or `vehicle` camera to the view from ahead, or back from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_look_back(
    rig: *mut CamrigRig,
    is_on: bool,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| {
        state.rig.set_view(if is_on { View::Back } else { View::Behind });
        Ok(())
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// What a kick does, and what its `amount` means.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum CamrigKickKind {
    /// Shakes the view: 0.05 is a tap, and 1 a crash.
    Shake = 0,
    /// Throws the view, and the aim, by so many degrees.
    Recoil,
    /// Widens the field of view by so many degrees, or narrows it if negative.
    Fov,
    /// Pulls the eye back by this length, as far as there is room, or pushes it in if negative.
    Distance,
}

/// A jolt that dies away. The near plane stays clear through it.
#[repr(C)]
pub struct CamrigKick {
    pub size: u32,
    /// A CamrigKickKind.
    pub kind: u32,
    pub amount: f32,
    /// The way on the screen that a recoil throws the view. The default is up.
    pub right: f32,
    pub up: f32,
    /// With a `reach`: where it comes from. It fades to nothing at that distance.
    pub source: CamrigVec3,
    pub reach: f32,
    /// Seconds until it strikes.
    pub delay: f32,
}

// SAFETY: numbers alone, with no padding.
unsafe impl Growable for CamrigKick {}

impl CamrigKick {
    fn convert(&self, space: &Space) -> Result<Kick> {
        use CamrigKickKind::{Distance, Fov, Recoil, Shake};
        let direction = if [self.right, self.up] == [0.0; 2] { [0.0, 1.0] } else { [self.right, self.up] };
        let kick = match [Shake, Recoil, Fov, Distance].get(self.kind as usize) {
            Some(Shake) => Kick::shake(self.amount),
            Some(Recoil) => Kick::recoil(direction, self.amount),
            Some(Fov) => Kick::fov(self.amount),
            Some(Distance) => Kick::distance(space.length_in(self.amount)),
            None => return Err(Failure::value(format!("{} is not a CamrigKickKind", self.kind))),
        };
        let kick = kick.delay(self.delay);
        Ok(if self.reach == 0.0 { kick } else { kick.at(space.point_in(self.source), space.length_in(self.reach)) })
    }
}

/// Adds a kick to those that are dying away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_kick(
    rig: *mut CamrigRig,
    kick: *const CamrigKick,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, |state| Ok(state.rig.kick(memory::read(kick, "kick")?.convert(&state.space)?)?)) }
}
