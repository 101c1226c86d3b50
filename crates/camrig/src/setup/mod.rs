//! Many cameras as data: when each is live, and how long a switch takes.
//!
//! ```
//! use camrig::setup::Camera;
//! use camrig::{Rig, Settings, Setup, Subject};
//!
//! let setup = Setup::new()
//!     .with_camera(Camera::new("explore", Settings::orbit()))
//!     .with_camera(Camera::new("aim", Settings::shoulder()).priority(20).when("aiming").blend(0.2));
//! let mut rig = Rig::from_setup(setup)?;
//!
//! // Every frame:
//! # let aim_is_held = true;
//! rig.set_flag("aiming", aim_is_held)?;
//! let frame = rig.update(1.0 / 60.0, &Subject::at([0.0; 3]), 16.0 / 9.0, &());
//! assert_eq!(frame.camera(), "aim");
//! # Ok::<(), camrig::Error>(())
//! ```
//!
//! A camera is eligible while its flag is set and the subject's body is in one of its zones. Of those, the highest
//! priority is live, and among equals the one with the best view. With none eligible, the first is live.
//!
//! With the `serde` feature a setup is read from a file. A settings file is a setup of one camera, named `main`.

#[cfg(test)]
mod schema;
#[cfg(feature = "serde")]
mod stored;
mod switch;
mod validate;
mod warnings;

use std::collections::BTreeMap;

pub use switch::Switch;

use crate::settings::{MAIN, Zone};
use crate::{Settings, Shot};

/// Seconds.
pub(crate) const DEFAULT_BLEND: f32 = 0.5;

/// A rig's cameras. See the [module](self).
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
#[non_exhaustive]
pub struct Setup {
    /// From 1 to 4,096 of them. The first holds the player's options.
    pub cameras: Vec<Camera>,
    /// Times for particular switches.
    pub blends: Vec<BlendRule>,
    /// Sequences of shots, for [`Rig::play_named`](crate::Rig::play_named). Up to 4,096 shots in all.
    pub shots: BTreeMap<String, Vec<Shot>>,
}

impl Setup {
    /// A setup with no cameras yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a camera.
    pub fn with_camera(mut self, camera: Camera) -> Self {
        self.cameras.push(camera);
        self
    }

    /// Adds a row to the table of blends.
    pub fn with_blend(mut self, rule: BlendRule) -> Self {
        self.blends.push(rule);
        self
    }

    /// Stores a sequence of shots under a name, in place of any other.
    pub fn with_shots(mut self, name: impl Into<String>, shots: impl IntoIterator<Item = Shot>) -> Self {
        self.shots.insert(name.into(), shots.into_iter().collect());
        self
    }

    /// The camera of this name.
    pub fn camera(&self, name: &str) -> Option<&Camera> {
        self.cameras.iter().find(|camera| camera.name == name)
    }

    /// Adds `offset` to every position in it. A game that has [moved its origin](crate::Rig::rebase) does this to a
    /// setup that it reads afterwards.
    pub fn rebase(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = offset.into().into();
        self.shots.values_mut().flatten().for_each(|shot| shot.rebase(offset));
        for camera in &mut self.cameras {
            camera.settings.rebase(offset);
            camera.zones.iter_mut().for_each(|zone| zone.rebase(offset));
        }
    }
}

/// One camera, named `main`.
impl From<Settings> for Setup {
    fn from(settings: Settings) -> Self {
        Self::new().with_camera(Camera::new(MAIN, settings))
    }
}

/// One camera of a [`Setup`]. In a file, the fields of its settings stand beside the others.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[must_use]
#[non_exhaustive]
pub struct Camera {
    /// No other camera of the setup has it.
    pub name: String,
    /// Of the eligible cameras, the highest is live. Default 0.
    pub priority: i32,
    /// The [flag](crate::Rig::set_flag) that must be set for it to be eligible. Default none.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub when: Option<String>,
    /// The subject's body must be in one of these, if there are any. Once in, it stays in until it is 0.5 m outside.
    pub zones: Vec<Zone>,
    /// The seconds that a switch to it takes, and a switch from it to a lower priority. Default 0.5; 0 is a cut.
    pub blend: f32,
    /// How it behaves.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub settings: Settings,
}

impl Camera {
    /// A camera of priority 0 that is always eligible.
    pub fn new(name: impl Into<String>, settings: Settings) -> Self {
        Self { name: name.into(), priority: 0, when: None, zones: Vec::new(), blend: DEFAULT_BLEND, settings }
    }

    /// Ranks it among the eligible cameras.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Makes it eligible only while this flag is set.
    pub fn when(self, flag: impl Into<String>) -> Self {
        Self { when: Some(flag.into()), ..self }
    }

    /// Makes it eligible only in this zone, or in another of its own.
    pub fn zone(mut self, zone: Zone) -> Self {
        self.zones.push(zone);
        self
    }

    /// Gives the seconds that a switch takes.
    pub fn blend(self, seconds: f32) -> Self {
        Self { blend: seconds, ..self }
    }
}

/// The time of some switches, in place of the cameras' own `blend`. A rule for the exact pair comes first, then one with
/// `to` alone, one with `from` alone, and one with neither.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[must_use]
#[non_exhaustive]
pub struct BlendRule {
    /// The camera that was live, or any.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub from: Option<String>,
    /// The camera that becomes live, or any.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub to: Option<String>,
    /// Seconds. 0 is a cut.
    pub time: f32,
}

impl BlendRule {
    /// A rule for every switch.
    pub fn new(seconds: f32) -> Self {
        Self { from: None, to: None, time: seconds }
    }

    /// Narrows it to switches from this camera.
    pub fn from(self, camera: impl Into<String>) -> Self {
        Self { from: Some(camera.into()), ..self }
    }

    /// Narrows it to switches to this camera.
    pub fn to(self, camera: impl Into<String>) -> Self {
        Self { to: Some(camera.into()), ..self }
    }

    /// How closely it fits a switch, if it does.
    pub(crate) fn fit(&self, from: &str, to: &str) -> Option<(bool, bool)> {
        let allows = |name: &Option<String>, camera: &str| name.as_ref().is_none_or(|name| name == camera);
        (allows(&self.from, from) && allows(&self.to, to)).then_some((self.to.is_some(), self.from.is_some()))
    }
}
