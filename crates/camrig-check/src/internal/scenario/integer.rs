//! Turns a scenario's `camera` into the integer camera's settings.

use camrig_fixed::{Camera, ONE, Rule, Settings};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Event, Scenario};
use crate::internal::document::{self, same_name};
use crate::internal::error::{Error, Result};

pub const UNITS_PER_METRE: f64 = 1024.0;
pub const STEPS_PER_SECOND: f64 = 30.0;

/// Whether the scenario names the integer camera as its preset.
pub fn is_chosen(scenario: &Scenario) -> bool {
    scenario.has_preset("integer")
}

/// Metres, seconds and shares of 1, as everywhere in a scenario.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    #[serde(rename = "preset")]
    _preset: IgnoredAny,
    body_height: Option<f64>,
    pivot_height: Option<f64>,
    distance: Option<f64>,
    height: Option<f64>,
    pull: Option<f64>,
    drag: Option<f64>,
    top_speed: Option<f64>,
    look_ahead: Option<f64>,
    patience: Option<f64>,
    teleport_distance: Option<f64>,
    rule: RuleName,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum RuleName {
    #[default]
    Nearer,
    ThreeAxes,
}

/// A scenario written for another camera gives only the subject's measurements.
pub fn settings(scenario: &Scenario) -> Result<Settings> {
    let mut camera = scenario.camera.clone();
    if is_chosen(scenario) {
        refuse_what_it_lacks(scenario)?;
    } else {
        camera.retain(|key, _| same_name(key, "body_height") || same_name(key, "pivot_height"));
    }
    document::from_value(&camera.into()).and_then(convert).map_err(|error| error.at("camera"))
}

fn convert(table: Table) -> Result<Settings> {
    type Field = fn(&mut Settings) -> &mut i32;
    let (length, share, time) = (UNITS_PER_METRE, f64::from(ONE), STEPS_PER_SECOND);
    let given: [(Option<f64>, f64, Field); 10] = [
        (table.body_height, length, |settings| &mut settings.body_height),
        (table.pivot_height, length, |settings| &mut settings.pivot_height),
        (table.distance, length, |settings| &mut settings.distance),
        (table.height, length, |settings| &mut settings.height),
        (table.pull, share, |settings| &mut settings.pull),
        (table.drag, share, |settings| &mut settings.drag),
        (table.top_speed, length / time, |settings| &mut settings.top_speed),
        (table.look_ahead, time, |settings| &mut settings.look_ahead),
        (table.patience, time, |settings| &mut settings.patience),
        (table.teleport_distance, length, |settings| &mut settings.teleport_distance),
    ];
    let mut settings = Settings::default();
    settings.rule = match table.rule {
        RuleName::Nearer => Rule::Nearer,
        RuleName::ThreeAxes => Rule::ThreeAxes,
    };
    for (value, scale, field) in given {
        let Some(value) = value else { continue };
        *field(&mut settings) = (value * scale).round() as i32;
        if let Err(camrig_fixed::Error::Setting { name, min, max, .. }) = Camera::new(settings) {
            let [min, max] = [min, max].map(|end| (f64::from(end) / scale * 1e4).round() / 1e4);
            return Err(Error::new(format!("must be from {min} to {max}, not {value}")).at(name));
        }
    }
    Ok(settings)
}

/// To run these as if they were not there would pass checks that were meant for them.
fn refuse_what_it_lacks(scenario: &Scenario) -> Result<()> {
    let only_lens =
        |event: &Event| *event == Event { t: event.t, fov: event.fov, aspect: event.aspect, ..Event::default() };
    let tilts = |up: [f64; 3]| up[0] != 0.0 || up[1] < 0.0 || up[2] != 0.0;
    let lacks = [
        ("shot", !scenario.shots.is_empty(), "has no shots"),
        ("target", !scenario.target.is_empty(), "has no second actor"),
        ("cameras", scenario.has_setup(), "is one camera"),
        ("actor", !scenario.actors.is_empty(), "frames no group"),
        ("input", !scenario.input.is_empty(), "has no look input: turn it with an `orbit` track"),
        ("event", !scenario.events.iter().all(only_lens), "takes only `fov` and `aspect` from an event"),
        ("subject", scenario.subject.iter().filter_map(|key| key.up).any(tilts), "keeps Y up"),
    ];
    match lacks.into_iter().find(|&(_, is_used, _)| is_used) {
        Some((field, _, cause)) => Err(Error::new(format!("the integer camera {cause}")).at(field)),
        None => Ok(()),
    }
}
