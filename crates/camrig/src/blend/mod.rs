//! The blend stack, which serves cameras, settings and shots.
//!
//! Each layer blends in over all those before it. An interrupted blend runs on beneath the new one, so neither position
//! nor velocity jumps, and every end stays live.

mod inertia;
mod raw_pose;
mod stack;
mod style;
mod swing;
mod viewpoint;

pub(crate) use inertia::{Inertia, Offset};
pub(crate) use stack::{Around, Blendable, Elapsed, Stack};
pub use style::{Blend, Easing};
pub(crate) use viewpoint::{Sides, Viewpoint};
