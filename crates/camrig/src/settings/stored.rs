//! Reading settings: a preset, then the fields that differ from it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::declare::Patched;
use super::{Settings, Version};

type Patch = <Settings as Patched>::Patch;

const VERSION: u32 = 1;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            VERSION => Ok(Self),
            other => Err(de::Error::custom(format!(
                "these settings are version {other}, and this camrig reads version {VERSION}"
            ))),
        }
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::patched(&Patch::default(), Patch::deserialize(deserializer)?))
    }
}

impl Settings {
    /// A preset's defaults, under what a setup gives every camera, under a camera's own.
    pub(crate) fn patched(shared: &Patch, own: Patch) -> Self {
        let mut settings = Self::new(own.preset.0.or(shared.preset.0).unwrap_or_default());
        // A file that gives a distance of the fade, even the default one, means the plain ramp unless it says otherwise.
        if [&shared.fade, &own.fade].iter().any(|fade| fade.invisible_within.0.or(fade.opaque_beyond.0).is_some()) {
            settings.fade.by_cover = false;
        }
        settings.apply(shared.clone());
        settings.apply(own);
        settings
    }
}
