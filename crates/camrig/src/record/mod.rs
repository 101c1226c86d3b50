//! The recorder: the last seconds of a rig, which replay with no game.

mod answers;
mod call;
mod recorder;
mod recording;
mod solids;

pub(crate) use answers::{Listening, Replaying};
pub(crate) use call::{Call, Shown};
pub(crate) use recorder::Recorder;
pub(crate) use recording::Start;
pub use recording::{RecordedFrame, Recording};
