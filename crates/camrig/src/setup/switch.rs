//! The event of another camera becoming live.

use std::sync::Arc;

/// Another camera became live. See [`Rig::camera_switch`](crate::Rig::camera_switch).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct Switch {
    pub(crate) from: Arc<str>,
    pub(crate) to: Arc<str>,
    pub(crate) seconds: f32,
}

impl Switch {
    /// The name of the camera that was live.
    pub fn from(&self) -> &str {
        &self.from
    }

    /// The name of the one that is now.
    pub fn to(&self) -> &str {
        &self.to
    }

    /// How long the blend takes. 0 is a cut.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }
}
