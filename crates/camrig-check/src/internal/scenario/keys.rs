//! The fields of a scenario that say what happens, and when. A key that leaves a field out repeats the key before.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CameraTable, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubjectKey {
    pub t: f64,
    /// The feet.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub facing: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub up: Option<[f64; 3]>,
    /// The name of the box that carries the subject from this key on. An empty name is the ground.
    #[serde(skip_serializing_if = "is_default")]
    pub platform: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub airborne: Option<bool>,
    /// The normal of the ground under it, from this key on.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Option<[f64; 3]>,
    /// Its longest dimension, for a camera that has an `authored_span`.
    #[serde(skip_serializing_if = "is_default")]
    pub span: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub teleport: bool,
}

impl SubjectKey {
    pub fn at(t: f64, position: impl Into<[f64; 3]>) -> Self {
        Self { t, position: Some(position.into()), ..Self::default() }
    }

    #[must_use]
    pub fn facing(self, degrees: f64) -> Self {
        Self { facing: Some(degrees), ..self }
    }
}

/// A key of the second actor: whom `lock-on` keeps in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetKey {
    pub t: f64,
    /// The point to keep in view.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Option<[f64; 3]>,
    /// Whether there is a target from this key on.
    #[serde(skip_serializing_if = "is_default")]
    pub present: Option<bool>,
    /// A change of target. It is no cut.
    #[serde(default, skip_serializing_if = "is_default")]
    pub teleport: bool,
}

impl TargetKey {
    pub fn at(t: f64, position: impl Into<[f64; 3]>) -> Self {
        Self { t, position: Some(position.into()), ..Self::default() }
    }
}

/// A member of the group that a camera can frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default = "Actor::default_radius")]
    pub radius: f64,
    pub keys: Vec<ActorKey>,
}

impl Actor {
    fn default_radius() -> f64 {
        0.5
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorKey {
    pub t: f64,
    /// Its centre.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub teleport: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrbitKey {
    pub t: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub yaw: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub pitch: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub distance: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub teleport: bool,
}

impl OrbitKey {
    pub fn new(t: f64, yaw: f64, pitch: f64, distance: f64) -> Self {
        Self { t, yaw: Some(yaw), pitch: Some(pitch), distance: Some(distance), teleport: false }
    }
}

/// What the player holds from this key until the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputKey {
    pub t: f64,
    /// Counts a second.
    #[serde(skip_serializing_if = "is_default")]
    pub mouse: Option<[f64; 2]>,
    /// The look stick, each axis from −1 to 1.
    #[serde(skip_serializing_if = "is_default")]
    pub stick: Option<[f64; 2]>,
    /// Held keys, each from −1 to 1: look right, look up, and zoom in.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: Option<[f64; 3]>,
    /// Stops the rig's game time. Tracks go on.
    #[serde(skip_serializing_if = "is_default")]
    pub paused: Option<bool>,
}

/// What happens once, on the first frame at or after `t`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub t: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub fov: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub aspect: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub wheel: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub view: Option<View>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub swap_shoulder: bool,
    /// Settings that replace the scenario's `camera`.
    #[serde(skip_serializing_if = "is_default")]
    pub camera: Option<CameraTable>,
    /// A setup that replaces the scenario's, with `blends`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cameras: Vec<CameraTable>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blends: Vec<Value>,
    /// Flags to set or to clear.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flags: BTreeMap<String, bool>,
    /// The seconds that the change of `camera` takes.
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub shake: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub fov_kick: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub distance_kick: Option<f64>,
    /// Degrees to the right and up.
    #[serde(skip_serializing_if = "is_default")]
    pub recoil: Option<[f64; 2]>,
    /// Where the kicks come from. They fade to nothing `reach` away.
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<f64>,
    /// Plays the setup's shots of this name.
    #[serde(skip_serializing_if = "is_default")]
    pub play: Option<String>,
    /// Skips the shot that is being shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip_shot: bool,
    /// Stops it, and the rest of its sequence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stop_shot: bool,
}

impl Event {
    /// Whether it asks for a change that may be made by a cut.
    pub fn may_cut(&self) -> bool {
        self.view.is_some() || self.camera.is_some() && self.blend.is_none_or(|seconds| seconds == 0.0)
    }
}

/// The chase camera's views.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    Behind,
    InHead,
    LookDown,
    Map,
    Back,
}

impl From<View> for camrig::View {
    fn from(view: View) -> Self {
        match view {
            View::Behind => Self::Behind,
            View::InHead => Self::InHead,
            View::LookDown => Self::LookDown,
            View::Map => Self::Map,
            View::Back => Self::Back,
        }
    }
}
