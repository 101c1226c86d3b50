//! camrig as a C library. `include/camrig.h` is generated from this crate, and is its documentation.
//!
//! "The contract", in a comment on unsafe code, is the header's rule that a pointer is null or points to a live value.

mod callbacks;
mod collider;
mod controls;
mod error;
mod frame;
mod handle;
mod input;
mod memory;
mod queries_only;
mod rig;
#[cfg(feature = "save")]
mod save;
mod setup;
mod space;
#[cfg(feature = "conformance")]
mod suite;
/// cbindgen:ignore
#[cfg(target_arch = "wasm32")]
mod tree;
/// cbindgen:ignore
#[cfg(target_arch = "wasm32")]
mod wasm;
mod world;

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn camrig_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
