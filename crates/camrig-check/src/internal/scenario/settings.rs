//! Turns a scenario's `camera` and `lens` into the rig's settings.

use std::sync::LazyLock;

use camrig::Settings;
use serde_json::{Map, Value};

use super::Scenario;
use crate::internal::document::{self, nearest, same_name};
use crate::internal::error::{Error, Result};

/// Settings of the rig, as they are written.
pub type CameraTable = Map<String, Value>;

/// What a scenario gives outside `camera`: the names that it might be given within, and its own.
pub(super) const GIVEN_ELSEWHERE: [(&str, &str); 7] = [
    ("lens.fov_degrees", "lens.fov"),
    ("lens.fov", "lens.fov"),
    ("fov", "lens.fov"),
    ("lens.aspect", "lens.aspect"),
    ("aspect", "lens.aspect"),
    ("lens.near", "lens.near"),
    ("near", "lens.near"),
];

/// The settings that describe the subject, and so outlast a change of camera.
pub const BUILD: [&str; 3] = ["pivot_height", "body_height", "authored_span"];

/// The dotted name of every setting and group.
static NAMES: LazyLock<Vec<String>> =
    LazyLock::new(|| serde_json::to_value(Settings::default()).map(|all| dotted_names(&all)).unwrap_or_default());

impl Scenario {
    pub fn has_preset(&self, preset: &str) -> bool {
        preset_of(&self.camera).is_some_and(|name| same_name(name, preset))
    }

    /// The settings of a `camera` table, with the scenario's lens, and its subject's build unless the table has one.
    pub fn settings_from(&self, camera: &CameraTable) -> Result<Settings> {
        let camera = Value::Object(self.with_build(camera));
        let read = check_names(&camera).and_then(|()| document::from_value(&camera));
        let mut settings: Settings = read.map_err(|error| error.at("camera"))?;
        settings.lens.fov_degrees = self.lens.fov as f32;
        settings.lens.near = self.lens.near as f32;
        settings.validate().map_err(|error| {
            let elsewhere = GIVEN_ELSEWHERE.iter().find(|(setting, _)| *setting == error.field());
            let place = elsewhere.map_or_else(|| format!("camera.{}", error.field()), |(_, ours)| (*ours).to_owned());
            Error::new(error.problem()).at(place)
        })?;
        Ok(settings)
    }

    /// A `camera` table, with the build of the scenario's subject unless it has its own.
    pub(super) fn with_build(&self, camera: &CameraTable) -> CameraTable {
        let mut camera = camera.clone();
        for (name, value) in self.camera.iter().filter(|(name, _)| BUILD.iter().any(|known| same_name(known, name))) {
            entry(&mut camera, name).or_insert_with(|| value.clone());
        }
        camera
    }
}

pub(super) fn preset_of(camera: &CameraTable) -> Option<&str> {
    camera.iter().find(|(key, _)| same_name(key, "preset"))?.1.as_str()
}

pub(super) fn entry<'a>(table: &'a mut CameraTable, name: &str) -> serde_json::map::Entry<'a> {
    let spelling = table.keys().find(|key| same_name(key, name)).map_or(name.trim(), String::as_str).to_owned();
    table.entry(spelling)
}

fn dotted_names(table: &Value) -> Vec<String> {
    let with_children = |(name, value): (&String, &Value)| {
        let children = dotted_names(value).into_iter().map(|child| format!("{name}.{child}"));
        std::iter::once(name.clone()).chain(children).collect::<Vec<_>>()
    };
    table.as_object().into_iter().flatten().flat_map(with_children).collect()
}

/// Looks for the nearest name in every group, since the usual slip is to leave the group out. A name that is like no
/// other is left for the settings' own reader to refuse.
pub(super) fn check_names(camera: &Value) -> Result<()> {
    fn last_part(name: &str) -> &str {
        name.rsplit('.').next().unwrap_or(name)
    }
    let elsewhere = |name: &str| GIVEN_ELSEWHERE.iter().find(|(setting, _)| same_name(setting, name));
    for typed in dotted_names(camera) {
        if let Some((_, ours)) = elsewhere(&typed) {
            return Err(Error::new(format!("a scenario gives this as `{ours}`, outside `camera`")).at(typed));
        }
        if NAMES.iter().any(|name| same_name(name, &typed)) {
            continue;
        }
        let names = || NAMES.iter().map(String::as_str);
        let Some(part) = nearest(last_part(&typed), names().map(last_part)) else { break };
        let alike = || names().filter(|name| last_part(name) == part);
        let Some(name) = nearest(&typed, alike()).or_else(|| alike().next()) else { continue };
        let advice =
            elsewhere(name).map_or_else(|| format!("`{name}`"), |(_, ours)| format!("`{ours}`, outside `camera`"));
        return Err(Error::new(format!("unknown field `{}`; did you mean {advice}?", last_part(&typed))).at(typed));
    }
    Ok(())
}
