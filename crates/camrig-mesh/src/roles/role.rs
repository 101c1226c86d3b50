//! What a part of a level is to the camera and the player.

use std::fmt;
use std::str::FromStr;

/// What a part of a level is to the camera and the player. As text it is in lower case, as in `camera-only`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Stops both.
    #[default]
    Solid,
    /// Stops neither, and fades when it hides the subject.
    Foliage,
    /// Is left out, as a sky or a backdrop should be.
    Ignored,
    /// Stops the camera, and not the player.
    CameraOnly,
    /// Stops the player, and not the camera.
    PlayerOnly,
}

impl Role {
    const ALL: [Self; 5] = [Self::Solid, Self::Foliage, Self::Ignored, Self::CameraOnly, Self::PlayerOnly];

    /// Whether the camera collides with it.
    pub fn stops_camera(self) -> bool {
        matches!(self, Self::Solid | Self::CameraOnly)
    }

    /// Whether the player stands on it, and bumps into it.
    pub fn stops_player(self) -> bool {
        matches!(self, Self::Solid | Self::PlayerOnly)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Foliage => "foliage",
            Self::Ignored => "ignored",
            Self::CameraOnly => "camera-only",
            Self::PlayerOnly => "player-only",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes any case, and `_` for `-`.
impl FromStr for Role {
    type Err = RoleError;

    fn from_str(text: &str) -> Result<Self, RoleError> {
        let name = text.trim().replace('_', "-");
        Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(&name)).ok_or_else(|| {
            RoleError::new(format!("{text:?} is not a role: they are {}", Self::ALL.map(Self::name).join(", ")))
        })
    }
}

/// Why some text is not a [`Role`], or not a rule that gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoleError(String);

impl RoleError {
    pub(super) fn new(cause: String) -> Self {
        Self(cause)
    }
}

impl fmt::Display for RoleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RoleError {}
