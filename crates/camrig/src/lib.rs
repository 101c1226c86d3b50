//! A third-person game camera that never clips and stays calm, for any engine.
//!
//! ```
//! use camrig::{Rig, Settings, Subject};
//!
//! let mut rig = Rig::new(Settings::orbit())?;
//! let level = (); // an empty world: use `camrig_mesh::MeshWorld`, or implement `World`
//!
//! // Every frame, after the player has moved:
//! rig.look([12.0, -3.0]);
//! let frame = rig.update(1.0 / 60.0, &Subject::at([0.0, 0.0, 0.0]), 16.0 / 9.0, &level);
//! let (eye, rotation, lens) = (frame.eye(), frame.rotation(), frame.lens()); // for your renderer
//! # assert!(frame.status().is_safe());
//! # Ok::<(), camrig::Error>(())
//! ```
//!
//! **Safe.** In a frame whose [status](Frame::status) [is safe](Status::is_safe), the pyramid from the eye to the
//! corners of the near plane meets no solid. That is the final pose, after blends and shake. It holds if you draw with
//! the frame's [`Lens`], near distance included, and the [`World`] has each solid where it is drawn.
//!
//! **Calm.** The camera lets poles pass, glides in ahead of walls, and waits before it eases back out.
//!
//! # Units
//!
//! Metres and seconds; an angle's name says its unit. Space is right-handed, +Y is up unless the [`Subject`] says
//! otherwise, and the camera looks down its own −Z. Points go in as anything that converts to `[f32; 3]`, and come out
//! as arrays, so any maths library will do. Rotations are `[x, y, z, w]`.
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | choose a kind of camera, and tune it | [`Preset`], [`Settings`], [`Rig::switch_to`] |
//! | switch among many cameras, by flag and zone | [`setup`] |
//! | collide with your level | [`World`], checked by [`conformance`] |
//! | turn and zoom | [`Rig::look`], [`Rig::stick`], [`Rig::keys`], [`Rig::wheel`] |
//! | move, aim and fade the player | [`Rig::move_direction`], [`Rig::aim_hit`], [`Frame`] |
//! | pause, ride a lift, swim, or lock on | [`Input`], [`Rig::step`] |
//! | shake, or play a cutscene | [`Kick`], [`Shot`], [`director`] |
//! | write your own camera | [`Rig::set_mode`], [`Rig::add_constraint`] |
//! | respawn, move the origin, or roll back | [`Rig::teleport`], [`Rig::rebase`], `Rig::clone` |
//!
//! The `serde` feature saves and loads [`Settings`] and [`Setup`]. The `save` feature adds `Rig::save`, for a saved
//! game, and `Rig::start_recording`, which turns a bug into a file. The `deterministic` feature gives the same bits on
//! every platform. For Bevy, there is `bevy_camrig`.
//!
//! # If something looks wrong
//!
//! | Symptom | Cure |
//! |---|---|
//! | It is stuck in the player's head | Name the player's colliders with [`Rig::set_owners`]. |
//! | Walls are still cut open | Build the projection from [`Frame::lens`] on every frame, and do not move the eye. |
//! | The player jitters | Give the pose that is drawn, not the physics step's. Or interpolate, and call [`Rig::guard`]. |
//! | You can see inside the player | Apply [`Frame::subject_opacity`]. |
//! | It comes in or goes out too eagerly | See [`CalmSettings`](settings::CalmSettings). |
//! | It has stopped | [`Frame::status`] names the input that it refuses. |

mod avoid;
mod blend;
#[cfg(feature = "save")]
mod bytes;
mod camera;
mod choose;
mod compose;
pub mod conformance;
pub mod director;
mod effects;
mod error;
mod fade;
mod frame;
mod guard;
mod input;
mod keep_in_view;
mod math;
mod overhead;
mod placed;
#[cfg(feature = "save")]
mod record;
mod rig;
pub mod settings;
pub mod setup;
mod state;
mod status;
mod waterline;
mod world;

pub use camera::{Mode, View, Wish};
#[doc(no_inline)]
pub use director::{Shot, ShotId};
pub use effects::Kick;
pub use error::Error;
pub use frame::{Basis, Frame, Ray};
pub use input::{Actor, ActorId, Input, Platform, Subject};
pub use math::lens::Lens;
pub use math::pose::Pose;
#[cfg(feature = "save")]
pub use record::{RecordedFrame, Recording};
#[cfg(feature = "save")]
pub use rig::Loaded;
pub use rig::Rig;
#[doc(no_inline)]
pub use settings::{Preset, Settings, Zone};
#[doc(no_inline)]
pub use setup::Setup;
pub use status::{BadInput, Status};
pub use world::record::{ProbeKind, ProbeRecord};
pub use world::solid::{RecordedShape, RecordedSolid};
pub use world::{
    Cache, CellId, ColliderId, Contact, Filter, Hit, OwnerId, Place, Probe, Region, Sweep, Swept, Unavailable, World,
};
