//! What a rig refuses in a setup.

use std::collections::BTreeSet;

use super::{BlendRule, Camera, Setup};
use crate::error::{Error, check_count, check_name, check_range};
use crate::math::tolerance::LONGEST_FRAME;
use crate::settings::MAIN;

pub(super) const MOST_CAMERAS: usize = 4096;
const MOST_ZONES: usize = 16_384;
const MOST_SHOTS: usize = 4096;
const MOST_BLENDS: usize = 16_384;

impl Setup {
    /// Checks it, as a rig does when it is given it.
    ///
    /// # Errors
    /// Names the first camera and field that is wrong.
    pub fn validate(&self) -> Result<(), Error> {
        if self.cameras.is_empty() {
            return Err(Error::new("cameras", "must have at least one camera"));
        }
        check_count("cameras", self.cameras.len(), MOST_CAMERAS, "cameras")?;
        check_count("cameras", self.cameras.iter().map(|camera| camera.zones.len()).sum(), MOST_ZONES, "zones")?;
        check_count("blends", self.blends.len(), MOST_BLENDS, "rules")?;

        let mut names = BTreeSet::new();
        for (index, camera) in self.cameras.iter().enumerate() {
            camera.validate().map_err(|error| self.in_camera(index, error))?;
            if !names.insert(camera.name.as_str()) {
                return Err(self.in_camera(index, Error::new("name", "is the name of an earlier camera too")));
            }
        }
        let mut pairs = BTreeSet::new();
        for (index, rule) in self.blends.iter().enumerate() {
            let place = || format!("blends[{index}]");
            rule.validate(&names).map_err(|error| error.within(&place()))?;
            if !pairs.insert((&rule.from, &rule.to)) {
                return Err(Error::new(place(), "has the same `from` and `to` as an earlier rule"));
            }
        }
        self.validate_shots()
    }

    fn validate_shots(&self) -> Result<(), Error> {
        check_count("shots", self.shots.values().map(Vec::len).sum(), MOST_SHOTS, "shots")?;
        for (name, shots) in &self.shots {
            check_name("shots", name)?;
            if shots.is_empty() {
                return Err(Error::new(format!("shots.{name}"), "must have at least one shot"));
            }
            for (index, shot) in shots.iter().enumerate() {
                shot.validate().map_err(|error| error.within(&format!("shots.{name}[{index}]")))?;
            }
        }
        Ok(())
    }

    /// An error in one camera, seen from the setup. That of a settings file stays as it is.
    pub(super) fn in_camera(&self, index: usize, error: Error) -> Error {
        match self.cameras.as_slice() {
            [only] if only.name == MAIN => error,
            cameras => error.within(&format!("cameras[{index}]")).in_camera(&cameras[index].name),
        }
    }
}

impl Camera {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_name("name", &self.name)?;
        self.when.iter().try_for_each(|flag| check_name("when", flag))?;
        check_range("blend", self.blend, 0.0, LONGEST_FRAME)?;
        for (index, zone) in self.zones.iter().enumerate() {
            zone.validate().map_err(|error| error.within(&format!("zones[{index}]")))?;
        }
        self.settings.validate()
    }
}

impl BlendRule {
    fn validate(&self, cameras: &BTreeSet<&str>) -> Result<(), Error> {
        for (field, name) in [("from", &self.from), ("to", &self.to)] {
            if let Some(name) = name.as_deref().filter(|name| !cameras.contains(name)) {
                let known: Vec<&str> = cameras.iter().copied().take(12).collect();
                let more = if cameras.len() > known.len() { " and more" } else { "" };
                let problem = format!("is `{name:.64}`, but the cameras are `{}`{more}", known.join("`, `"));
                return Err(Error::new(field, problem));
            }
        }
        check_range("time", self.time, 0.0, LONGEST_FRAME)
    }
}
