//! Random cameras, and setups of them, with the flags, zones and actors that they answer to.

use std::collections::BTreeMap;

use camrig::settings::Preset;
use glam::DVec3;
use serde_json::{Value, json};

use super::dice::Dice;
use crate::scenario::{Actor, ActorKey, CameraTable, Event, Scenario};

const FLAGS: [&str; 3] = ["a", "b", "c"];

/// A preset as it comes. One that stands in the world stands somewhere near `feet`.
pub fn plain(dice: &mut Dice, preset: Preset, feet: DVec3) -> CameraTable {
    let mut table = CameraTable::from_iter([("preset".to_owned(), preset.name().into())]);
    let place = |dice: &mut Dice| (feet + DVec3::Y * 2.0 + dice.offset(7.0) * DVec3::new(1.0, 0.25, 1.0)).to_array();
    let group = match preset.name() {
        "fixed" => json!({ "eye": place(dice) }),
        "rail" => {
            let points: Vec<_> = (0..dice.count(3..7)).map(|_| place(dice)).collect();
            json!({ "points": points, "closed": dice.chance(0.3) })
        }
        _ => return table,
    };
    table.insert(preset.name().to_owned(), group);
    table
}

/// Half are a preset as it comes.
pub fn camera(dice: &mut Dice, preset: Preset, feet: DVec3) -> CameraTable {
    let mut table = plain(dice, preset, feet);
    if dice.chance(0.5) {
        return table;
    }
    let changes = [
        ("shoulder", json!(dice.about(1.5))),
        ("follow_time", json!(dice.pick(&[0.0, 0.05, 0.3, 1.0]))),
        ("collision", json!({ "min_radius": dice.pick(&[0.0, 0.1, 0.6]), "pull_in_for_occlusion": dice.chance(0.5) })),
        ("calm", json!({ "hold_time": dice.pick(&[0.0, 1.0]), "recovery_time": dice.pick(&[0.0, 0.1, 1.0]) })),
        ("recenter", json!({ "enabled": true, "wait_time": 0.2 })),
        (
            "lens",
            json!({ "authored_aspect": dice.pick(&[0.75, 1.7778]), "min_near": dice.pick(&[0.002, 0.005, 0.01]) }),
        ),
        ("chase", json!({ "classic_stiffness": dice.pick(&[0.45, 1.0]) })),
        ("compose", compose(dice)),
    ];
    table.extend(dice.maybe(0.1, |dice| ("confine".to_owned(), volumes(dice, &|_| feet))));
    table.extend(changes.into_iter().filter(|_| dice.chance(0.3)).map(|(name, value)| (name.to_owned(), value)));
    table
}

fn compose(dice: &mut Dice) -> Value {
    let pair = |dice: &mut Dice, odds: f64, range: std::ops::Range<f64>| {
        dice.maybe(odds, |dice| [dice.within(range.clone()), dice.within(range.clone())])
    };
    json!({
        "position": pair(dice, 0.4, -0.5..0.5).unwrap_or([0.0; 2]),
        "dead_zone": pair(dice, 0.5, 0.0..0.4).unwrap_or([0.0; 2]),
        "limits": pair(dice, 0.5, 0.4..1.0).unwrap_or([1.0; 2]),
        "time": dice.pick(&[0.0, 0.2, 0.8]),
        "look_ahead_time": dice.pick(&[0.0, 0.0, 0.5]),
        "group": dice.chance(0.5),
    })
}

/// Boxes and spheres about places that `near` gives.
fn volumes(dice: &mut Dice, near: &dyn Fn(&mut Dice) -> DVec3) -> Value {
    let volume = |dice: &mut Dice| {
        let center = (near(dice) + DVec3::Y + dice.offset(1.5)).to_array();
        if dice.chance(0.3) {
            return json!({ "center": center, "radius": dice.scale(0.5..8.0) });
        }
        let size = [(); 3].map(|()| dice.scale(1.0..16.0));
        json!({ "center": center, "size": size, "yaw": dice.about(180.0) })
    };
    (0..dice.count(1..4)).map(|_| volume(dice)).collect()
}

/// Makes the scenario's camera the first of a setup. Flags and replacements come often enough to fall in mid-blend.
pub fn add_setup(dice: &mut Dice, subject_at: &dyn Fn(f64) -> DVec3, scenario: &mut Scenario) {
    let duration = scenario.duration;
    let on_the_way = |dice: &mut Dice| subject_at(dice.within(0.0..duration));
    (scenario.cameras, scenario.blends) = setup(dice, &on_the_way);
    scenario.cameras[0] = std::mem::take(&mut scenario.camera);
    scenario.cameras[0].insert("name".to_owned(), name(0));
    for t in dice.times(duration, 0.1..4.0) {
        let flags = BTreeMap::from([(dice.pick(&FLAGS).to_owned(), dice.chance(0.6))]);
        let (cameras, blends) = dice.maybe(0.12, |dice| setup(dice, &on_the_way)).unwrap_or_default();
        scenario.events.push(Event { t, flags, cameras, blends, ..Event::default() });
    }
}

fn name(index: usize) -> Value {
    format!("camera {index}").into()
}

fn setup(dice: &mut Dice, on_the_way: &dyn Fn(&mut Dice) -> DVec3) -> (Vec<CameraTable>, Vec<Value>) {
    let seconds = |dice: &mut Dice| dice.maybe(0.85, |dice| dice.scale(0.05..2.0)).unwrap_or(0.0);
    let count = dice.count(2..6);
    let entry = |index: usize, dice: &mut Dice| {
        let (preset, feet) = (dice.pick(Preset::ALL), on_the_way(dice));
        let rules = [
            ("name", Some(name(index))),
            ("priority", Some(dice.count(0..3).into())),
            ("blend", Some(seconds(dice).into())),
            ("when", dice.maybe(0.5, |dice| dice.pick(&FLAGS).into())),
            ("zones", dice.maybe(0.4, |dice| volumes(dice, on_the_way))),
        ];
        let mut table = camera(dice, preset, feet);
        table.extend(rules.into_iter().filter_map(|(field, value)| Some((field.to_owned(), value?))));
        table
    };
    let cameras = (0..count).map(|index| entry(index, dice)).collect();
    let rule = |to: usize, dice: &mut Dice| json!({ "from": name(dice.count(0..count)), "to": name(to), "time": seconds(dice) });
    (cameras, (0..count).filter_map(|to| dice.maybe(0.3, |dice| rule(to, dice))).collect())
}

/// They keep near the subject, from at its feet to far off, and fade in and out.
pub fn actors(dice: &mut Dice, duration: f64, subject_at: &dyn Fn(f64) -> DVec3) -> Vec<Actor> {
    let key = |t: f64, dice: &mut Dice| {
        let reach = dice.scale(0.3..12.0);
        ActorKey {
            t,
            position: Some((subject_at(t) + DVec3::Y + dice.offset(reach) * DVec3::new(1.0, 0.3, 1.0)).into()),
            weight: Some(dice.pick(&[1.0, 1.0, 1.0, 0.4, 0.0])),
            teleport: dice.chance(0.05),
        }
    };
    let actor = |dice: &mut Dice| {
        let keys = dice.times(duration, 0.5..5.0).into_iter().map(|t| key(t, dice)).collect();
        Actor { name: String::new(), radius: dice.scale(0.1..3.0), keys }
    };
    (0..dice.count(1..5)).map(|_| actor(dice)).collect()
}
