//! A third-person follow camera in integers alone, for lockstep games, machines with no FPU, and ports of old games.
//! The same inputs give the same bits everywhere. It needs no `std`, allocates nothing, and no input makes it panic.
//!
//! ```
//! use camrig_fixed::{Bounds, Camera, Object, Room, Settings, Subject};
//!
//! // A wall two metres behind the subject, at 1024 to the metre.
//! let shape = [Bounds::new([-8192, 0, 0], [8192, 4096, 256])?];
//! let objects = [Object::new([0, 0, 2048], &shape)?];
//! let level = [Room::new(&objects, &[])];
//!
//! let mut camera = Camera::new(Settings::default())?;
//! // 30 times a second, after the subject has moved:
//! let frame = camera.step(Subject::at([0, 0, 0]).facing(0), &level)?;
//! assert!(frame.eye[2] < 2048);
//! # Ok::<(), camrig_fixed::Error>(())
//! ```
//!
//! # Units
//!
//! | Quantity | Unit |
//! |---|---|
//! | Length | Your own. The defaults suit 1024 to the metre. Y is up, and coordinates are within ±[`WORLD_LIMIT`]. |
//! | Time | Steps. The defaults suit 30 a second. |
//! | Ratio, unit vector | [`ONE`] is 1.0. |
//! | Angle | [`TURN`] is a full turn. A yaw of 0 looks toward −Z, and a quarter turn toward −X. |
//!
//! # What it promises
//!
//! Between two frames, the eye's straight path meets no solid, unless the frame is a [cut](Frame::cut) or a box has
//! moved onto the eye. With the subject and the world still, an eye that sees the subject comes to a full stop.
//!
//! It sees the world through lines only, so it does **not** promise that the near plane is clear, as `camrig` does: a
//! spike can reach in between the lines, and in a gap narrower than the lens, the lens is not made smaller.
//!
//! # Where it comes from
//!
//! The line test, the arithmetic of [`wall_push`] and the view test follow a PlayStation game's camera, as far as it is
//! known. The rest is our own design.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod angle;
mod camera;
mod error;
mod fraction;
mod line;
mod matrix;
mod object;
mod settings;
mod shape;
mod units;
mod vector;
mod world;

pub use angle::{atan2, cos, sin};
pub use camera::{Acceleration, Camera, Frame, Subject, wall_push};
pub use error::Error;
pub use line::{Filter, Hit, Line, LineTest, Rule};
pub use matrix::Matrix;
pub use object::Object;
pub use settings::Settings;
pub use shape::{Bounds, Triangle};
pub use units::{ONE, TURN, WORLD_LIMIT};
pub use vector::with_length;
pub use world::{Room, World};
