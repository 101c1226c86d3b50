//! camrig as a Godot 4 addon.

mod camera;
mod conformance;
mod fades;
mod input;
mod inspector;
mod rig;
mod setup;
mod tree;
mod world;
mod zone;

use godot::prelude::*;

struct Camrig;

// SAFETY: the trait asks that scripts keep to Godot's own rules, such as not using a freed node.
#[gdextension]
unsafe impl ExtensionLibrary for Camrig {}
