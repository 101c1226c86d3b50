//! Reading and writing the caller's memory.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ptr;

use crate::error::{Failure, Result};

/// A struct that later versions may add to.
///
/// # Safety
/// It is `repr(C)`, starts with a `u32` size, and is valid when all zeros. It has no padding at its end, where an old
/// program's garbage would be read as a new field.
pub(crate) unsafe trait Growable: Sized {
    /// With its size set, and every field at its default.
    fn blank() -> Self {
        let mut blank = MaybeUninit::<Self>::zeroed();
        // SAFETY: the trait's terms.
        unsafe {
            blank.as_mut_ptr().cast::<u32>().write(size_of::<Self>() as u32);
            blank.assume_init()
        }
    }
}

/// No struct will grow this large, so such a size was never set.
const LARGEST_STRUCT: usize = 4096;

/// The size that the caller's program gives a struct.
pub(crate) unsafe fn size_given<T: Growable>(pointer: *const T, name: &str) -> Result<usize> {
    // SAFETY: the contract; every version of the struct starts with its size.
    let size = *unsafe { pointer.cast::<u32>().as_ref() }.ok_or_else(|| Failure::null(name))? as usize;
    if !(size_of::<u32>()..=LARGEST_STRUCT).contains(&size) || !size.is_multiple_of(size_of::<u32>()) {
        return Err(Failure::value(format!("`{name}.size` is {size}: start the struct with CAMRIG_INIT")));
    }
    Ok(size)
}

/// Fields that an older program lacks are zero. Those that a newer one has are ignored.
pub(crate) unsafe fn read<T: Growable>(pointer: *const T, name: &str) -> Result<T> {
    let mut value = T::blank();
    // SAFETY: the contract, and no more is copied than either side has.
    unsafe {
        let size = size_given(pointer, name)?.min(size_of::<T>());
        ptr::copy_nonoverlapping(pointer.cast::<u8>(), (&raw mut value).cast(), size);
    }
    Ok(value)
}

/// Writes the fields that both sides know, and leaves the caller's size as it is.
pub(crate) unsafe fn write<T: Growable>(pointer: *mut T, name: &str, value: &T) -> Result<()> {
    const START: usize = size_of::<u32>();
    // SAFETY: the contract, and no more is copied than either side has.
    unsafe {
        let size = size_given(pointer, name)?.min(size_of::<T>());
        let source = ptr::from_ref(value).cast::<u8>();
        ptr::copy_nonoverlapping(source.add(START), pointer.cast::<u8>().add(START), size - START);
    }
    Ok(())
}

/// An empty list may be null.
pub(crate) unsafe fn list<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_list(pointer, count, name)?;
    // SAFETY: the contract.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// As [`list`], to write to.
pub(crate) unsafe fn buffer<'a, T>(pointer: *mut T, count: usize, name: &str) -> Result<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_list(pointer, count, name)?;
    // SAFETY: the contract.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer, count) })
}

fn check_list<T>(pointer: *const T, count: usize, name: &str) -> Result<()> {
    if pointer.is_null() {
        return Err(Failure::null(name));
    }
    // As when -1 was passed for a count.
    let fits = std::alloc::Layout::array::<T>(count).is_ok();
    if fits { Ok(()) } else { Err(Failure::value(format!("`{name}` cannot have {count} items"))) }
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: the contract; a C string ends in a zero.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| Failure::value(format!("`{name}` is not UTF-8")))
}

/// Gives the caller a new handle, or null after a failure.
pub(crate) fn hand_over<T>(slot: Option<&mut *mut T>, name: &str, make: impl FnOnce() -> Result<T>) -> Result<()> {
    let slot = slot.ok_or_else(|| Failure::null(name))?;
    *slot = ptr::null_mut();
    *slot = Box::into_raw(Box::new(make()?));
    Ok(())
}
