//! What a level's names mean. None of it needs the importer, so an engine can apply it to a scene of its own.

mod conventions;
mod marker;
mod role;
mod rules;

pub use marker::Marker;
pub use role::{Role, RoleError};
#[cfg(any(feature = "gltf", feature = "obj"))]
pub(crate) use rules::Matched;
pub use rules::Roles;
