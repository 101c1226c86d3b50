//! What a rig accepts in a setup, but what its author is unlikely to have meant.

use super::{Camera, Setup};
use crate::Error;

impl Setup {
    /// The fields that have no effect, each with the reason. A rig accepts them all.
    pub fn warnings(&self) -> Vec<Error> {
        let always = self.cameras.iter().filter(|camera| camera.when.is_none() && camera.zones.is_empty());
        let floor = always.rev().max_by_key(|camera| camera.priority);
        let mut warnings = Vec::new();
        for (index, camera) in self.cameras.iter().enumerate() {
            let outranked = floor.and_then(|floor| camera.outranked_by(floor));
            warnings.extend(outranked.map(|warning| self.in_camera(index, warning)));
        }
        warnings
    }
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
