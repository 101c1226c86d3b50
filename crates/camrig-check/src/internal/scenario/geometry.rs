//! The fields of a scenario that make its world.

use std::path::PathBuf;

use camrig_mesh::Roles;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::internal::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    /// May be left out where the level only gives `cells` to a world of boxes.
    #[serde(skip_serializing_if = "is_default")]
    pub mesh: Option<PathBuf>,
    pub scale: f64,
    pub up: UpAxis,
    #[serde(skip_serializing_if = "is_default")]
    pub cells: Option<PathBuf>,
    /// Each is `ROLE=GLOB`.
    #[serde(skip_serializing_if = "is_default")]
    pub roles: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub conventions: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub scene: Option<String>,
}

impl Default for Level {
    fn default() -> Self {
        Self { mesh: None, scale: 1.0, up: UpAxis::Y, cells: None, roles: Vec::new(), conventions: false, scene: None }
    }
}

impl Level {
    pub fn new(mesh: impl Into<PathBuf>, scale: f64, up: UpAxis) -> Self {
        Self { mesh: Some(mesh.into()), scale, up, ..Self::default() }
    }

    pub fn parsed_roles(&self) -> Result<Roles> {
        let add = |roles: Roles, (index, rule): (usize, &String)| {
            roles.parse_rule(rule).map_err(|error| Error::new(error).at(format_args!("level.roles[{index}]")))
        };
        self.roles.iter().enumerate().try_fold(Roles::new().conventions(self.conventions), add)
    }
}

/// The axis that points up in a level's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UpAxis {
    #[default]
    Y,
    Z,
}

/// An entry of `box`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// May be left out if the first key gives it.
    #[serde(skip_serializing_if = "is_default")]
    pub center: Option<[f64; 3]>,
    pub size: [f64; 3],
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: BoxKind,
    #[serde(skip_serializing_if = "is_default")]
    pub layers: Option<u32>,
    /// Red, green and blue, for drawing.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<[u8; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub keys: Vec<BoxKey>,
}

impl Block {
    pub fn new(name: &str, center: impl Into<[f64; 3]>, size: impl Into<[f64; 3]>) -> Self {
        Self { name: name.to_owned(), center: Some(center.into()), size: size.into(), ..Self::default() }
    }
}

/// An entry of `sphere` or `capsule`. What it shares with a [`Block`] means the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub center: Option<[f64; 3]>,
    pub radius: f64,
    /// Between the centres of a capsule's two ends, which lie along its own Y.
    #[serde(skip_serializing_if = "is_default")]
    pub length: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: BoxKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Option<[u8; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub keys: Vec<BoxKey>,
}

impl Round {
    /// The box that just holds it.
    pub fn block(&self) -> Block {
        let Self { name, center, radius, length, yaw, pitch, roll, kind, layers, color, keys } = self.clone();
        let size = [2.0 * radius, 2.0 * radius + length.unwrap_or(0.0), 2.0 * radius];
        Block { name, center, size, yaw, pitch, roll, kind, layers, color, keys }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoxKind {
    #[default]
    Solid,
    /// Faded, and never met.
    Foliage,
    /// The subject's own collider.
    Owned,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoxKey {
    pub t: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub center: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub yaw: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub pitch: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub roll: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub teleport: bool,
}

/// A sheet with no thickness: the triangles 0, 1, 2 and 0, 2, 3.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quad {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub corners: [[f64; 3]; 4],
    #[serde(skip_serializing_if = "is_default")]
    pub layers: Option<u32>,
}
