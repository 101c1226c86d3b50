//! Reading settings: a preset, then the fields that differ from it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::declare::Patched;
use super::{Settings, Version};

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
        let patch = <Self as Patched>::Patch::deserialize(deserializer)?;
        let mut settings = Self::new(patch.preset.0.unwrap_or_default());
        settings.apply(patch);
        Ok(settings)
    }
}
