//! Reading settings: a preset, then the fields that differ from it.

use std::sync::LazyLock;

use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::table::{Table, Value};
use super::{Settings, Version};

/// Every field, from which a reader takes the kind of each.
pub(crate) static WHOLE: LazyLock<Table> = LazyLock::new(|| Settings::default().table());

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
        Ok(Self::patched(&Table::default(), &WHOLE.deserialize(deserializer)?))
    }
}

impl Settings {
    /// A preset's defaults, under what a setup gives every camera, under a camera's own.
    pub(crate) fn patched(shared: &Table, own: &Table) -> Self {
        let mut settings = match own.get("preset").or(shared.get("preset")) {
            Some(Value::Preset(preset)) => Self::new(*preset),
            _ => Self::default(),
        };
        // A file that gives a distance of the fade, even the default one, means the plain ramp unless it says otherwise.
        for table in [shared, own] {
            if let Some(Value::Table(fade)) = table.get("fade") {
                settings.fade.by_cover &= fade.get("invisible_within").or(fade.get("opaque_beyond")).is_none();
            }
        }
        settings.apply(shared);
        settings.apply(own);
        settings
    }
}
