//! Changes to a scenario's camera that come from the command line.

use std::path::Path;

use camrig::Settings;
use serde_json::{Map, Value};

use super::settings::{GIVEN_ELSEWHERE, entry};
use super::{CameraTable, Scenario, VERSION};
use crate::internal::document::{self, Document, same_name};
use crate::internal::error::{Error, Result};

/// Reads the settings that a game has stored. As in the library, the `version` may be left out.
pub fn read_settings(path: &Path) -> Result<CameraTable> {
    let file = Document::open(path)?;
    let check = |table: Value| {
        if document::field(&table, "version").is_some() {
            document::check_version(&table, VERSION)?;
        }
        let settings: Settings = document::from_value(&table)?;
        settings.validate().map_err(|error| Error::new(error.problem()).at(error.field()))?;
        document::from_value(&table)
    };
    check(document::tree_of(&file)?).map_err(|error| file.locate(error))
}

impl Scenario {
    /// Takes stored settings in place of `camera`. The lens and the subject's build stay, unless the settings give them.
    pub fn adopt(&mut self, settings: &CameraTable) -> Result<()> {
        self.camera = self.with_build(settings);
        (self.cameras, self.blends, self.stored_shots, self.setup_path) = Default::default();
        let group = self.camera.iter_mut().find(|(name, _)| same_name(name, "lens"));
        let mut lens = group.and_then(|(_, group)| group.as_object_mut()).map(std::mem::take).unwrap_or_default();
        lens.iter_mut().try_for_each(|(name, value)| self.assign(&format!("lens.{name}"), value.take()))
    }

    /// Changes one setting, from text such as `calm.hold_time=0.5`, `preset=chase` or `lens.fov=90`.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        let Some((name, text)) = assignment.split_once('=').filter(|(name, _)| !name.trim().is_empty()) else {
            return Err(Error::new(format!("`{assignment}` should be NAME=VALUE, as in calm.hold_time=0.5")));
        };
        let parsed = document::parse_toml(&format!("value = {text}"));
        let value = parsed.map_or_else(|_| text.trim().into(), |mut table| table["value"].take());
        self.assign(name.strip_prefix("camera.").unwrap_or(name), value)
    }

    fn assign(&mut self, name: &str, value: Value) -> Result<()> {
        let elsewhere = GIVEN_ELSEWHERE.iter().find(|(setting, _)| same_name(setting, name));
        let number = || document::from_value(&value).map_err(|error| error.at(name));
        match (elsewhere.map(|(_, ours)| *ours), name.split_once('.')) {
            (Some("lens.fov"), _) => self.lens.fov = number()?,
            (Some("lens.aspect"), _) => self.lens.aspect = number()?,
            (Some("lens.near"), _) => self.lens.near = number()?,
            (_, Some((group, name))) => {
                let table = entry(&mut self.camera, group).or_insert_with(|| Map::new().into()).as_object_mut();
                let table = table.ok_or_else(|| Error::new("is not a group of settings").at(group))?;
                *entry(table, name).or_insert(Value::Null) = value;
            }
            (_, None) => *entry(&mut self.camera, name).or_insert(Value::Null) = value,
        }
        Ok(())
    }
}
