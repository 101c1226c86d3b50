//! Turns a scenario's `camera` and `lens` into the rig's settings.

use glam::DVec3;
use serde_json::{Map, Value};

use super::Scenario;
use crate::document::{self, field, same_name};
use crate::error::{Error, Result};
use crate::timeline::Cue;

/// Settings of the rig, as they are written.
pub type CameraTable = Map<String, Value>;

impl Scenario {
    /// Changes one setting, from text such as `calm.hold_time=0.5` or `preset=chase`.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        let malformed = || Error::new(format!("`{assignment}` should be NAME=VALUE, as in calm.hold_time=0.5"));
        let (name, text) = assignment.split_once('=').ok_or_else(malformed)?;
        let parsed = document::parse_toml(&format!("value = {text}"));
        let value = parsed.map_or_else(|_| text.trim().into(), |mut table| table["value"].take());
        let (table, name) = match name.split_once('.') {
            Some((group, name)) => {
                let group = entry(&mut self.camera, group).or_insert_with(|| Map::new().into());
                (group.as_object_mut().ok_or_else(malformed)?, name)
            }
            None => (&mut self.camera, name),
        };
        *entry(table, name).or_insert(Value::Null) = value;
        Ok(())
    }

    /// The subject's measurements, as authored. They need no rig, since any camera can be measured by them.
    pub fn build(&self) -> Build {
        let number = |name: &str| self.camera.iter().find(|(key, _)| same_name(key, name))?.1.as_f64();
        Build {
            pivot_height: number("pivot_height").unwrap_or(1.5),
            body_height: number("body_height").unwrap_or(0.9),
            authored_span: number("authored_span"),
        }
    }

    /// Whether `camera` gives this setting, which may be in a group.
    pub fn gives(&self, name: &str) -> bool {
        name.split('.').try_fold(&Value::Object(self.camera.clone()), field).is_some()
    }
}

fn entry<'a>(table: &'a mut CameraTable, name: &str) -> serde_json::map::Entry<'a> {
    let spelling = table.keys().find(|key| same_name(key, name)).map_or(name.trim(), String::as_str).to_owned();
    table.entry(spelling)
}

/// Where a subject's body and pivot are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    pivot_height: f64,
    body_height: f64,
    authored_span: Option<f64>,
}

impl Build {
    /// What the camera's lengths are multiplied by.
    pub fn scale(&self, cue: &Cue) -> f64 {
        cue.span.zip(self.authored_span).map_or(1.0, |(span, authored)| span / authored)
    }

    pub fn pivot(&self, cue: &Cue) -> DVec3 {
        cue.feet + cue.up * (self.pivot_height * self.scale(cue))
    }

    pub fn body(&self, cue: &Cue) -> DVec3 {
        cue.feet + cue.up * (self.body_height * self.scale(cue))
    }
}
