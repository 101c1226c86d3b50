//! A rig's life, and its update.

use std::ffi::c_char;
use std::sync::{Mutex, TryLockError};

use camrig::{BadInput, OwnerId, Rig, Status};

use crate::callbacks::MOST_OWNERS;
use crate::error::{CamrigError, CamrigResult, Failure, report};
use crate::frame::CamrigFrame;
use crate::handle::{CamrigRig, State, with_rig};
use crate::input::CamrigInput;
use crate::space::{CamrigSpace, Space};
use crate::world::{self, CamrigWorld};
use crate::{memory, setup};

/// Makes a camera from the `length` bytes of a setup, in TOML or JSON. The shortest is `preset = "orbit"`.
///
/// A NULL `space` is camrig's own: metres, right-handed, +Y up and -Z forward. After a failure `*rig` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_new(
    setup: *const c_char,
    length: usize,
    space: *const CamrigSpace,
    rig: Option<&mut *mut CamrigRig>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let make = || {
        // SAFETY: the contract.
        let (setup, space) = unsafe { (setup::read(setup, length)?, Space::read(space)?) };
        Ok(CamrigRig(Mutex::new(State { rig: Rig::from_setup(setup)?, space, camera: String::new() })))
    };
    report(error, || memory::hand_over(rig, "rig", make))
}

/// Makes a copy, which gives the same frames for the same calls. Keep one to roll back to.
#[cfg(not(target_arch = "wasm32"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_clone(
    rig: *const CamrigRig,
    copy: Option<&mut *mut CamrigRig>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    unsafe {
        with_rig(rig, error, |state| memory::hand_over(copy, "copy", || Ok(CamrigRig(Mutex::new(state.clone())))))
    }
}

/// Frees a rig. It does nothing with NULL, or from a callback of that rig's own update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_free(rig: *mut CamrigRig) {
    // SAFETY: the contract.
    let Some(handle) = (unsafe { rig.as_ref() }) else { return };
    if !matches!(handle.0.try_lock(), Err(TryLockError::WouldBlock)) {
        // SAFETY: it was made as a box, and no call is using it.
        drop(unsafe { Box::from_raw(rig) });
    }
}

/// Advances the camera by one frame. Call it after the subject has moved. A steady update allocates nothing.
///
/// Input that makes no sense is CAMRIG_RESULT_VALUE, and a callback that fails is CAMRIG_RESULT_CALLBACK. With those
/// two, `frame` still gets a pose to draw, whose status says how far to trust it. The next update carries on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_update(
    rig: *mut CamrigRig,
    input: *const CamrigInput,
    world: *const CamrigWorld,
    frame: *mut CamrigFrame,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let update = |state: &mut State| {
        // SAFETY: the contract. The frame is checked first, so that a call that cannot answer changes nothing.
        let (input, world, _) =
            unsafe { (memory::read(input, "input")?, world::handle(world)?, memory::size_given(frame, "frame")?) };
        let (made, answered) = world.query(|world| state.rig.step(&input.convert(&state.space), world))?;
        let is_new_camera = state.note_camera(made.camera());
        // SAFETY: the contract.
        unsafe { memory::write(frame, "frame", &CamrigFrame::new(&made, state, is_new_camera)) }?;
        answered?;
        match made.status() {
            Status::BadInput(cause @ BadInput::World) => Err(Failure::new(CamrigResult::Callback, cause)),
            Status::BadInput(cause) => Err(Failure::value(cause)),
            _ => Ok(()),
        }
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, update) }
}

/// Names the subject and whatever else the camera passes through, such as its vehicle. It replaces the last list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_set_owners(
    rig: *mut CamrigRig,
    owners: *const u64,
    count: usize,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    unsafe {
        with_rig(rig, error, |state| {
            let owners = memory::list(owners, count, "owners")?;
            if count > MOST_OWNERS || owners.contains(&0) {
                return Err(Failure::value(format!("`owners` takes at most {MOST_OWNERS} numbers, and 0 is nobody")));
            }
            state.rig.set_owners(owners.iter().copied().map(OwnerId));
            Ok(())
        })
    }
}
