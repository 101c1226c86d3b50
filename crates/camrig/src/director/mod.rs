//! Shots, blends and cuts: all that takes the view from the game camera.
//!
//! ```
//! use camrig::{Rig, Settings, Shot, Subject};
//!
//! let mut rig = Rig::new(Settings::orbit())?;
//! let (eye, gate) = ([6.0, 3.0, 0.0], [0.0, 1.0, -9.0]);
//! rig.play(Shot::fixed(eye, gate).blend_in(1.5).hold(2.0))?;
//!
//! let player = Subject::at([0.0; 3]);
//! assert_eq!(rig.update(2.0, &player, 16.0 / 9.0, &()).eye(), eye);
//! let later = rig.update(4.0, &player, 16.0 / 9.0, &());
//! assert_eq!(later.pose(), later.chase_pose());
//! # Ok::<(), camrig::Error>(())
//! ```
//!
//! Shots run after collision and before the guard. A blend goes round a solid, or becomes one
//! [cut](crate::Frame::is_cut) if it finds no way. The same holds for a [`Director`] of your own.

mod context;
mod custom;
mod dialogue;
mod helpers;
mod mark;
mod path;
mod playlist;
pub(crate) mod route;
mod shot;
mod sight;
mod stage;
#[cfg(feature = "serde")]
mod stored;
mod transitions;
mod view;

pub(crate) use custom::StoredDirector;
pub use custom::{Director, Override};
pub use helpers::{bell, lerp, smoothstep, span_of};
pub use mark::Mark;
pub use path::Key;
pub use playlist::{ShotEvent, ShotEventKind, ShotId};
pub use shot::Shot;
pub(crate) use stage::ShotStage;

pub use crate::blend::{Blend, Easing};
#[cfg(test)]
pub(crate) use stored::SHOT_FIELDS;
