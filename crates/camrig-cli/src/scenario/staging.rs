//! The fields of a scenario that are for the director: shots and kicks.

use serde::{Deserialize, Serialize};

use super::validate::{ensure, fov, not_negative, number, optional, point};
use super::{Event, is_default};
use crate::error::Result;

/// A pose that takes over from the game's camera. It blends in from `start`, and out from `end`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    #[serde(default)]
    pub start: f64,
    /// With none, the shot never ends.
    #[serde(skip_serializing_if = "is_default")]
    pub end: Option<f64>,
    pub eye: [f64; 3],
    pub look_at: [f64; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub fov: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i32,
    #[serde(default)]
    pub blend_in: f64,
    #[serde(default)]
    pub blend_out: f64,
}

impl Shot {
    pub(super) fn validate(&self) -> Result<()> {
        not_negative("start", self.start)?;
        optional("end", self.end, number)?;
        ensure(self.end.is_none_or(|end| end >= self.start), "end", || "is before `start`".to_owned())?;
        point("eye", self.eye)?;
        point("look_at", self.look_at)?;
        optional("fov", self.fov, fov)?;
        not_negative("blend_in", self.blend_in)?;
        not_negative("blend_out", self.blend_out)
    }
}

impl Event {
    pub(super) fn validate_kicks(&self) -> Result<()> {
        optional("shake", self.shake, not_negative)?;
        optional("fov_kick", self.fov_kick, number)?;
        optional("distance_kick", self.distance_kick, number)
    }
}
