//! What the rig had to do to keep a frame safe.

use std::fmt;

/// The gravest step that was needed to keep this frame's near plane clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub enum Status {
    /// Nothing was in the way.
    Clear,
    /// A solid holds the eye short of where it wished to be.
    Obstructed,
    /// The probe overlapped a solid where it started, and was pushed out.
    PushedOut,
    /// The lens fitted nowhere, so the near plane was brought in.
    NearPlaneIn,
    /// The world could not sweep. The eye was checked where it wished to be.
    Reseated,
    /// That failed too. The eye is at the subject's body, in no cell.
    AtBody,
    /// No safe pose was found: the near plane may cross a solid.
    Unsafe,
    /// The frame was refused. This is the last good pose, which was not checked again.
    BadInput(BadInput),
}

impl Status {
    /// Whether the guarantee holds for this frame.
    pub fn is_safe(self) -> bool {
        self < Self::Unsafe
    }

    /// A short name, for logs and traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Obstructed => "obstructed",
            Self::PushedOut => "pushed-out",
            Self::NearPlaneIn => "near-plane-in",
            Self::Reseated => "reseated",
            Self::AtBody => "at-body",
            Self::Unsafe => "unsafe",
            Self::BadInput(_) => "bad-input",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadInput(cause) => write!(f, "{}: {cause}", self.name()),
            _ => f.pad(self.name()),
        }
    }
}

/// Why a frame was refused. The rig is left as it was, and the next good frame carries on from there.
///
/// The game's own mode, constraints and director may already have been called, and the rig cannot undo what they did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub enum BadInput {
    /// A time step is negative or not finite.
    Time,
    /// The viewport has no area.
    Viewport,
    /// A number in the subject is not finite, or its up or its span is zero.
    Subject,
    /// The target is not finite.
    Target,
    /// The platform's pose is not finite, or its rotation is zero.
    Platform,
    /// A number given since the last frame, such as a mouse movement, was not finite.
    Control,
    /// A pose from the game's own mode, constraint or director is not finite.
    Pose,
    /// The world answered with a number that cannot be right.
    World,
    /// The point on the water is not finite.
    Water,
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "a time step is negative or not finite",
            Self::Viewport => "the viewport has no area",
            Self::Subject => "a number in the subject is not finite, or its up or its span is zero",
            Self::Target => "the target is not finite",
            Self::Platform => "the platform's pose is not finite, or its rotation is zero",
            Self::Control => "a number given since the last frame was not finite",
            Self::Pose => "a pose from the game is not finite",
            Self::World => "the world answered with a number that cannot be right",
            Self::Water => "the point on the water is not finite",
        })
    }
}
