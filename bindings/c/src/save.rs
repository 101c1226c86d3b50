//! A rig's whole state, as bytes.

use crate::error::{CamrigError, CamrigResult, Failure};
use crate::handle::{CamrigRig, State, with_rig};
use crate::memory;

/// Writes the rig's whole state, with its setup and flags, as opaque bytes.
///
/// `length` gets their number. They are written only if they fit in `capacity`, so a call with no buffer measures them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_save(
    rig: *const CamrigRig,
    bytes: *mut u8,
    capacity: usize,
    length: Option<&mut usize>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| {
        let saved = state.rig.save();
        *length.ok_or_else(|| Failure::null("length"))? = saved.len();
        // SAFETY: the contract.
        match unsafe { memory::buffer(bytes, capacity, "bytes") }?.get_mut(..saved.len()) {
            Some(room) => room.copy_from_slice(&saved),
            None if capacity == 0 => {}
            None => return Err(Failure::value(format!("the state needs {} bytes, not {capacity}", saved.len()))),
        }
        Ok(())
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Reads saved state back, after which the rig gives the same frames. From another release's bytes it keeps the setup,
/// the flags, the live camera and the player's view, and the next frame is a cut.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_load(
    rig: *mut CamrigRig,
    bytes: *const u8,
    length: usize,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, |state| Ok(state.rig.load(memory::list(bytes, length, "bytes")?).map(drop)?)) }
}
