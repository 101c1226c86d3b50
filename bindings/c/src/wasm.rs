//! What JavaScript needs beyond the C API: memory to pass values in, and a world that calls back into it.

use std::ffi::c_void;

use crate::callbacks::{CamrigCallbacks, CamrigHit, CamrigQuery};
use crate::error::{CamrigError, CamrigResult};
use crate::memory::Growable;
use crate::world::{CamrigWorld, camrig_world_from_callbacks};

#[link(wasm_import_module = "camrig")]
unsafe extern "C" {
    fn sweep(user: *mut c_void, query: *const CamrigQuery, hit: *mut CamrigHit) -> i32;
    fn nearest(user: *mut c_void, query: *const CamrigQuery, hit: *mut CamrigHit) -> i32;
    fn occluders(user: *mut c_void, query: *const CamrigQuery, colliders: *mut u64, capacity: u32) -> i32;
}

/// Zeros, aligned for any struct. Null if there is no memory for them.
#[unsafe(no_mangle)]
pub extern "C" fn camrig_allocate(bytes: usize) -> *mut u64 {
    let (mut words, count) = (Vec::new(), bytes.div_ceil(size_of::<u64>()));
    if words.try_reserve_exact(count).is_err() {
        return std::ptr::null_mut();
    }
    words.resize(count, 0_u64);
    Box::into_raw(words.into_boxed_slice()).cast()
}

/// Frees what `camrig_allocate` gave for the same `bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_release(words: *mut u64, bytes: usize) {
    // SAFETY: it was made as a box of this length.
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(words, bytes.div_ceil(size_of::<u64>()))) });
}

/// A world whose queries go to the module's imports, with `user` to tell it from others.
#[unsafe(no_mangle)]
pub extern "C" fn camrig_world_from_imports(
    user: *mut c_void,
    world: Option<&mut *mut CamrigWorld>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let callbacks = CamrigCallbacks {
        user,
        sweep: Some(sweep),
        nearest: Some(nearest),
        occluders: Some(occluders),
        ..CamrigCallbacks::blank()
    };
    // SAFETY: the callbacks outlive the call, and the space may be null.
    unsafe { camrig_world_from_callbacks(&raw const callbacks, std::ptr::null(), world, error) }
}
