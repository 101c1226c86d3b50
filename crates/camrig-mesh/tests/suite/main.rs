//! camrig-mesh, as its users see it.

#![allow(clippy::disallowed_methods, reason = "only the library must give the same bits everywhere")]

mod allocation;
mod colliders;
mod conformance;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(all(feature = "gltf", feature = "obj"))]
mod levels;
#[cfg(feature = "obj")]
mod obj;
mod oracle;
mod properties;
mod roles;
