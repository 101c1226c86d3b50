//! The core's rig, as a field that Bevy can reflect.

use bevy::prelude::*;
use camrig::{Rig, Settings};

/// Reflection copies it whole, and a scene file holds its [saved](Rig::save) bytes.
#[derive(Reflect, Clone, Debug)]
#[reflect(opaque, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", reflect(Serialize, Deserialize))]
pub(crate) struct RigState(pub Rig);

impl Default for RigState {
    fn default() -> Self {
        Self(Rig::new(Settings::orbit()).expect("a preset is valid"))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for RigState {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_bytes::serialize(&self.0.save(), serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for RigState {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
        Rig::from_saved(&bytes).map(Self).map_err(serde::de::Error::custom)
    }
}
