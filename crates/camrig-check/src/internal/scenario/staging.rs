//! The fields of a scenario that are for the director: shots and kicks.

use camrig::director::Easing;
use serde::{Deserialize, Serialize};

use super::rules::{ensure, fov, list, not_negative, number, optional, point, within};
use super::{Event, is_default};
use crate::internal::error::Result;
use crate::internal::limits;

/// A view that takes over from the game's camera. It blends in from `start`, and out from `end`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shot {
    /// In `then`, it counts from the end of the shot before, as `end` does.
    pub start: f64,
    /// With neither this nor `hold`, a path ends at its last key, and any other shot never does.
    #[serde(skip_serializing_if = "is_default")]
    pub end: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub hold: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub eye: Option<[f64; 3]>,
    /// In place of `eye`: to the right of the pivot, above it and behind it.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Option<[f64; 3]>,
    /// In place of `eye`: a path, flown in `travel_time`.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: Vec<ShotKey>,
    #[serde(skip_serializing_if = "is_default")]
    pub travel_time: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub ramp: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub look_at: Option<[f64; 3]>,
    /// In place of `look_at`.
    #[serde(skip_serializing_if = "is_default")]
    pub track: Option<Followed>,
    #[serde(skip_serializing_if = "is_default")]
    pub fov: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub roll: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub priority: i32,
    pub blend_in: f64,
    pub blend_out: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub easing: Easing,
    #[serde(skip_serializing_if = "is_default")]
    pub arc: bool,
    /// The shots that follow it.
    #[serde(skip_serializing_if = "is_default")]
    pub then: Vec<Shot>,
}

/// What a shot can keep its eye on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Followed {
    Subject,
    Target,
}

/// A pose on a path, or with `chase`, the game's camera.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShotKey {
    #[serde(skip_serializing_if = "is_default")]
    pub chase: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub eye: Option<[f64; 3]>,
    /// A key needs none if its shot has a `look_at` or a `track`.
    #[serde(skip_serializing_if = "is_default")]
    pub look_at: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub fov: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub roll: f64,
}

impl Shot {
    pub fn fixed(eye: [f64; 3], look_at: [f64; 3]) -> Self {
        Self { eye: Some(eye), look_at: Some(look_at), ..Self::default() }
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.validate_times()?;
        self.validate_view()?;
        list("then", &self.then, limits::ITEMS_PER_FRAME, |next| {
            ensure(next.then.is_empty(), "then", || "belongs on the first shot of a sequence".to_owned())?;
            next.validate()
        })
    }

    fn validate_times(&self) -> Result<()> {
        not_negative("start", self.start)?;
        optional("end", self.end, number)?;
        ensure(self.end.is_none_or(|end| end >= self.start), "end", || "is before `start`".to_owned())?;
        optional("hold", self.hold, not_negative)?;
        ensure(self.end.is_none() || self.hold.is_none(), "hold", || "give this or `end`, not both".to_owned())?;
        not_negative("blend_in", self.blend_in)?;
        not_negative("blend_out", self.blend_out)?;
        for (field, time) in [("travel_time", self.travel_time), ("ramp", self.ramp)] {
            optional(field, time, not_negative)?;
            ensure(time.is_none() || !self.keys.is_empty(), field, || {
                "is for a path, but there are no `keys`".to_owned()
            })?;
        }
        ensure(self.keys.len() < 2 || self.travel_time.is_some_and(|time| time as f32 > 0.0), "travel_time", || {
            "a path needs one, above 0".to_owned()
        })
    }

    fn validate_view(&self) -> Result<()> {
        let stands = [self.eye.is_some(), self.offset.is_some(), !self.keys.is_empty()];
        ensure(stands.into_iter().filter(|&given| given).count() == 1, "eye", || {
            "a shot needs exactly one of `eye`, `offset`, or `keys` with a key in it".to_owned()
        })?;
        ensure(self.look_at.is_none() || self.track.is_none(), "track", || {
            "give this or `look_at`, not both".to_owned()
        })?;
        let looks = self.look_at.is_some() || self.track.is_some();
        ensure(looks || !self.keys.is_empty(), "look_at", || "a shot needs this, or `track`".to_owned())?;
        optional("offset", self.offset, point)?;
        validate_pose(self.eye, self.look_at, self.fov, self.roll)?;
        list("keys", &self.keys, limits::ITEMS_PER_FRAME, |key| key.validate(looks))
    }
}

impl ShotKey {
    fn validate(&self, shot_looks: bool) -> Result<()> {
        if self.chase {
            let is_bare = *self == Self { chase: true, ..Self::default() };
            return ensure(is_bare, "chase", || {
                "is the game camera's whole pose, so the key takes nothing else".to_owned()
            });
        }
        ensure(self.eye.is_some(), "eye", || "a key needs this, or `chase = true`".to_owned())?;
        ensure(self.look_at.is_some() != shot_looks, "look_at", || {
            "give this on every key, or else `look_at` or `track` on the shot".to_owned()
        })?;
        validate_pose(self.eye, self.look_at, self.fov, self.roll)
    }
}

fn validate_pose(eye: Option<[f64; 3]>, look_at: Option<[f64; 3]>, degrees: Option<f64>, roll: f64) -> Result<()> {
    optional("eye", eye, point)?;
    optional("look_at", look_at, point)?;
    optional("fov", degrees, fov)?;
    within("roll", roll, -3600.0..=3600.0)
}

impl Event {
    pub(super) fn validate_kicks(&self) -> Result<()> {
        optional("shake", self.shake, not_negative)?;
        optional("fov_kick", self.fov_kick, number)?;
        optional("distance_kick", self.distance_kick, number)?;
        self.recoil.into_iter().flatten().try_for_each(|degrees| within("recoil", degrees, -180.0..=180.0))?;
        optional("from", self.from, point)?;
        optional("reach", self.reach, |field, reach| within(field, reach, 1e-3..=limits::MAGNITUDE))?;
        ensure(self.from.is_some() == self.reach.is_some(), "reach", || "`from` and `reach` go together".to_owned())
    }
}
