//! What a rig accepts in a setup, but what its author is unlikely to have meant.

use std::collections::BTreeMap;

use super::{Camera, Setup};
use crate::{Error, Settings};

impl Setup {
    /// The fields that have no effect, each with the reason. A rig accepts them all.
    pub fn warnings(&self) -> Vec<Error> {
        let always = self.cameras.iter().filter(|camera| camera.when.is_none() && camera.zones.is_empty());
        let floor = always.rev().max_by_key(|camera| camera.priority);
        let kind = |settings: &Settings| (settings.preset.name(), settings.compose.group);
        let examples =
            BTreeMap::from_iter(self.cameras.iter().map(|camera| (kind(&camera.settings), &camera.settings)));
        let examples = Vec::from_iter(examples.into_values());

        let mut warnings = Vec::new();
        for (index, camera) in self.cameras.iter().enumerate() {
            let outranked = floor.and_then(|floor| camera.outranked_by(floor));
            let idle = idle_settings(&camera.settings, &self.cameras[0].settings, &examples);
            warnings.extend(outranked.into_iter().chain(idle).map(|warning| self.in_camera(index, warning)));
        }
        warnings
    }
}

/// `examples` has one camera of each kind. A value that one of them uses was given to all, and is no slip.
fn idle_settings(settings: &Settings, first: &Settings, examples: &[&Settings]) -> Vec<Error> {
    let mut in_use = settings.clone();
    in_use.take_player_options(first);
    let overruled = settings.changes_from(&in_use);
    let warning = |field: String| {
        let is_shared =
            |other: &&Settings| other.why_ignored(&field).is_none() && !settings.changes_from(other).contains(&field);
        let reason = if overruled.contains(&field) {
            "it is one of the player's options, which are read from the first camera".to_owned()
        } else {
            settings.why_ignored(&field).filter(|_| !examples.iter().any(is_shared))?
        };
        Some(Error::new(field, format!("has no effect: {reason}")))
    };
    settings.changes_from(&Settings::new(settings.preset)).into_iter().filter_map(warning).collect()
}

impl Camera {
    /// `floor` is the highest of the cameras that are always eligible.
    fn outranked_by(&self, floor: &Self) -> Option<Error> {
        let has_condition = self.when.is_some() || !self.zones.is_empty();
        let outcome = if self.priority < floor.priority {
            "is never live: it is below"
        } else if self.priority == floor.priority && has_condition {
            "takes over only for a better view: it is no higher than"
        } else {
            return None;
        };
        let problem = format!("means that this camera {outcome} that of `{}`, which is always eligible", floor.name);
        Some(Error::new("priority", problem))
    }
}
