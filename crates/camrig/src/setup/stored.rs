//! A setup as a file. Settings stand beside other fields, both in a camera and at the top of a settings file.
//!
//! Serde's `flatten` would read that, but it cannot refuse a misspelt field.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::validate::MOST_CAMERAS;
use super::{Camera, Setup};
use crate::Settings;
use crate::error::check_count;
use crate::settings::declare::Patched;
use crate::settings::{MAIN, Version};

type Patch = <Settings as Patched>::Patch;

pub(super) const SETUP_FIELDS: [&str; 4] = ["camera", "cameras", "blends", "shots"];
pub(super) const CAMERA_FIELDS: [&str; 5] = ["name", "priority", "when", "zones", "blend"];

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { cameras, blends, shots } = self;
        let mut table = serializer.serialize_struct("Setup", 3 + usize::from(!shots.is_empty()))?;
        table.serialize_field("version", &Version)?;
        table.serialize_field("cameras", cameras)?;
        table.serialize_field("blends", blends)?;
        if !shots.is_empty() {
            table.serialize_field("shots", shots)?;
        }
        table.end()
    }
}

/// The top of a file, as it is written.
#[derive(Default)]
struct File {
    setup: Setup,
    shared: Patch,
    cameras: Option<Vec<Entry>>,
}

impl Table for File {
    const NAME: &str = "Setup";
    const FIELDS: &[&str] = &with_settings::<{ SETUP_FIELDS.len() + Settings::FIELDS.len() }>(&SETUP_FIELDS);

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error> {
        match field {
            "camera" => self.shared = map.next_value()?,
            "cameras" => self.cameras = Some(map.next_value()?),
            "shots" => self.setup.shots = map.next_value()?,
            _ => self.setup.blends = map.next_value()?,
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Beside { table: File { mut setup, shared, cameras }, settings, first_setting } =
            Beside::read(deserializer)?;
        // Before it is copied into every camera, so that the fault is named where it was written.
        let alone = Settings::patched(&shared, Patch::default());
        alone.check_fields().map_err(|error| de::Error::custom(error.within("camera")))?;

        setup.cameras = match (cameras, first_setting) {
            (None, _) => vec![Camera::new(MAIN, Settings::patched(&shared, settings))],
            (Some(_), Some(field)) => {
                let advice = "put it in one of them, or in `camera` for them all";
                return Err(de::Error::custom(format_args!("`{field}` stands beside `cameras`: {advice}")));
            }
            (Some(entries), None) => {
                check_count("cameras", entries.len(), MOST_CAMERAS, "cameras").map_err(de::Error::custom)?;
                entries.into_iter().map(|entry| entry.over(&shared)).collect()
            }
        };
        Ok(setup)
    }
}

/// A camera, before the setup's `camera` table is laid beneath it.
struct Entry(Box<(Camera, Patch)>);

impl Entry {
    fn over(self, shared: &Patch) -> Camera {
        let (camera, own) = *self.0;
        Camera { settings: Settings::patched(shared, own), ..camera }
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Beside { table: Rules(camera), settings, .. } = Beside::read(deserializer)?;
        if camera.name.is_empty() {
            return Err(de::Error::missing_field("name"));
        }
        Ok(Self(Box::new((camera, settings))))
    }
}

impl<'de> Deserialize<'de> for Camera {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Entry::deserialize(deserializer)?.over(&Patch::default()))
    }
}

/// All of a camera but its settings.
struct Rules(Camera);

impl Default for Rules {
    fn default() -> Self {
        Self(Camera::new("", Settings::default()))
    }
}

impl Table for Rules {
    const NAME: &str = "Camera";
    const FIELDS: &[&str] = &with_settings::<{ CAMERA_FIELDS.len() + Settings::FIELDS.len() }>(&CAMERA_FIELDS);

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error> {
        match field {
            "name" => self.0.name = map.next_value()?,
            "priority" => self.0.priority = map.next_value()?,
            "when" => self.0.when = map.next_value()?,
            "zones" => self.0.zones = map.next_value()?,
            _ => self.0.blend = map.next_value()?,
        }
        Ok(())
    }
}

/// Fields that stand beside those of settings.
trait Table: Default {
    const NAME: &str;
    /// Its own, and then the settings'.
    const FIELDS: &[&str];

    /// Reads the value of one of its own.
    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error>;
}

const fn with_settings<const N: usize>(own: &[&'static str]) -> [&'static str; N] {
    let mut all = [""; N];
    let (first, rest) = all.split_at_mut(own.len());
    first.copy_from_slice(own);
    rest.copy_from_slice(Settings::FIELDS);
    all
}

#[derive(Default)]
struct Beside<T> {
    table: T,
    settings: Patch,
    /// `version` does not count.
    first_setting: Option<&'static str>,
}

impl<T: Table> Beside<T> {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(T::NAME, T::FIELDS, Self::default())
    }
}

impl<'de, T: Table> Visitor<'de> for Beside<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of fields")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut seen = Vec::new();
        while let Some(field) = map.next_key_seed(OneOf(T::FIELDS))? {
            if seen.contains(&field) {
                return Err(de::Error::duplicate_field(field));
            }
            seen.push(field);
            if !Settings::read_field(&mut self.settings, field, &mut map)? {
                self.table.read(field, &mut map)?;
            } else if field != "version" {
                self.first_setting.get_or_insert(field);
            }
        }
        Ok(self)
    }
}

/// A field's name.
struct OneOf(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for OneOf {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for OneOf {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        self.0.iter().copied().find(|known| *known == name).ok_or_else(|| E::unknown_field(name, self.0))
    }
}
