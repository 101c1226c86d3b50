//! What a soak can find.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    Clipped,
    GaveUp,
    NearPlaneIn,
    Tunnelled,
    NotFinite,
    Refused,
    Panicked,
    Restless,
    OffScreen,
    Hidden,
    Blinding,
}

impl FaultKind {
    /// Whether it breaks the promise to be safe, and not only the promise to be clear and calm.
    pub fn is_unsafe(self) -> bool {
        !matches!(self, Self::Restless | Self::OffScreen | Self::Hidden | Self::Blinding)
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Clipped => "clipped, in a frame reported safe",
            Self::GaveUp => "reported unsafe, though the body has room for the least probe",
            Self::NearPlaneIn => "brought the near plane in, though the authored lens fits",
            Self::Tunnelled => "stepped through a solid during a blend, with no cut",
            Self::NotFinite => "gave a number that is not finite",
            Self::Refused => "refused good input",
            Self::Panicked => "panicked",
            Self::Restless => "did not come to rest",
            Self::OffScreen => "let the subject off the screen",
            Self::Hidden => "left the subject hidden for too long",
            Self::Blinding => "let the subject blind the player",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub frame: usize,
    pub t: f64,
}
