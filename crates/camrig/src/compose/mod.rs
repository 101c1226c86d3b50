//! Composition: where the subject stands on the screen, where the eye may go, and framing a group.
//!
//! A camera that the player turns obeys by [sliding](Slide), and one that watches by [turning](Turn).

mod composer;
mod confine;
mod group;
mod opening;
mod screen;
mod slide;
mod spheres;
mod turn;

pub(crate) use confine::{Confine, clamp_to_volumes};
pub(crate) use group::Group;
pub(crate) use slide::Slide;
pub(crate) use turn::Turn;
