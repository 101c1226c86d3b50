//! A setup as a file. Settings stand beside other fields, both in a camera and at the top of a settings file.
//!
//! Serde's `flatten` would read that, but it cannot refuse a misspelt field.

use serde::de::{self, MapAccess};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::validate::MOST_CAMERAS;
use super::{Camera, Setup};
use crate::Settings;
use crate::error::check_count;
use crate::settings::fields::{self, Fields};
use crate::settings::stored::WHOLE;
use crate::settings::table::Table;
use crate::settings::{MAIN, Version};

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
    shared: Table,
    cameras: Option<Vec<Entry>>,
}

impl OwnFields for File {
    const NAME: &str = "Setup";
    const FIELDS: &[&str] = &with_settings::<{ SETUP_FIELDS.len() + Settings::FIELDS.len() }>(&SETUP_FIELDS);

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error> {
        match field {
            "camera" => self.shared = map.next_value_seed(&*WHOLE)?,
            "cameras" => self.cameras = Some(map.next_value()?),
            "shots" => self.setup.shots = map.next_value()?,
            _ => self.setup.blends = map.next_value()?,
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Beside { own: File { mut setup, shared, cameras }, settings, first_setting } = fields::read(deserializer)?;
        // Before it is copied into every camera, so that the fault is named where it was written.
        let alone = Settings::patched(&shared, &Table::default());
        alone.check_fields().map_err(|error| de::Error::custom(error.within("camera")))?;

        setup.cameras = match (cameras, first_setting) {
            (None, _) => vec![Camera::new(MAIN, Settings::patched(&shared, &settings))],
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
struct Entry(Box<(Camera, Table)>);

impl Entry {
    fn over(self, shared: &Table) -> Camera {
        let (camera, own) = *self.0;
        Camera { settings: Settings::patched(shared, &own), ..camera }
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Beside { own: Rules(camera), settings, .. } = fields::read(deserializer)?;
        if camera.name.is_empty() {
            return Err(de::Error::missing_field("name"));
        }
        Ok(Self(Box::new((camera, settings))))
    }
}

impl<'de> Deserialize<'de> for Camera {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Entry::deserialize(deserializer)?.over(&Table::default()))
    }
}

/// All of a camera but its settings.
struct Rules(Camera);

impl Default for Rules {
    fn default() -> Self {
        Self(Camera::new("", Settings::default()))
    }
}

impl OwnFields for Rules {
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
trait OwnFields: Default {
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

struct Beside<T> {
    own: T,
    settings: Table,
    /// `version` does not count.
    first_setting: Option<&'static str>,
}

impl<T: Default> Default for Beside<T> {
    fn default() -> Self {
        Self { own: T::default(), settings: WHOLE.emptied(), first_setting: None }
    }
}

impl<T: OwnFields> Fields for Beside<T> {
    const NAME: &str = T::NAME;
    const FIELDS: &[&str] = T::FIELDS;

    fn read<'de, A: MapAccess<'de>>(&mut self, index: usize, map: &mut A) -> Result<(), A::Error> {
        let field = T::FIELDS[index];
        let Some(index) = index.checked_sub(T::FIELDS.len() - Settings::FIELDS.len()) else {
            return self.own.read(field, map);
        };
        if field != "version" {
            self.first_setting.get_or_insert(field);
        }
        self.settings.read(&WHOLE, index, map)
    }
}
