//! A third-person game camera that never clips and stays calm, for any engine.

mod aim;
mod angles;
mod collide;
pub mod conformance;
mod damping;
pub mod director;
mod effects;
mod error;
mod follow;
mod frame;
mod guard;
mod input;
mod lens;
mod list;
mod look;
mod mode;
mod motion;
mod pose;
mod rig;
mod scene;
mod seat;
pub mod settings;
mod slide;
mod status;
mod tick;
mod tolerance;
mod transition;
mod world;

#[doc(no_inline)]
pub use director::{Shot, ShotId};
pub use effects::Kick;
pub use error::Error;
pub use frame::{Basis, Frame, ProbeKind, ProbeRecord, Ray};
pub use input::{Input, Platform, Subject};
pub use lens::Lens;
pub use look::View;
pub use mode::{Mode, Wish};
pub use pose::Pose;
pub use rig::Rig;
#[doc(no_inline)]
pub use settings::{Preset, Settings};
pub use status::{BadInput, Status};
pub use world::{
    Cache, CellId, ColliderId, Contact, Filter, Hit, OwnerId, Place, Probe, Region, Sweep, Swept, Unavailable, World,
};
