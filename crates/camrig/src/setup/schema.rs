//! Makes the JSON Schema that `camrig schema` prints, and checks that the kept one is current.

use serde_json::{Value, json};

use super::stored::{CAMERA_FIELDS, SETUP_FIELDS};
use super::{Camera, DEFAULT_BLEND};
use crate::Settings;
use crate::director::{Easing, SHOT_FIELDS};
use crate::settings::described::{Described, documented, table};

const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../camrig-cli/setup.schema.json");

fn field(name: &'static str, schema: Value, doc: &str) -> (&'static str, Value) {
    (name, documented(schema, &[doc]))
}

fn defined(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

fn seconds() -> Value {
    f32::schema(Some([0.0, 3600.0]))
}

fn requiring(mut table: Value, fields: &[&str]) -> Value {
    table["required"] = json!(fields);
    table
}

/// Each setting is described once, and referred to from the three places that take it.
fn beside_settings(own: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let (mut table, settings) = (table(own), Settings::schema(None));
    for name in settings["properties"].as_object().unwrap().keys() {
        table["properties"][name] = defined(&format!("settings/properties/{name}"));
    }
    table
}

fn zone() -> Value {
    let length = Some([0.0, 1e7]);
    let mut zone = table([
        field("name", String::schema(None), "What `move_zone` knows it by."),
        field("center", <[f32; 3]>::schema(None), "Its middle."),
        field("size", <[f32; 3]>::schema(length), "A box's whole width, height and depth."),
        field("radius", f32::schema(length), "A sphere's."),
        field("yaw", f32::schema(None), "A box's turn about +Y, in degrees."),
    ]);
    zone["oneOf"] = json!([{ "required": ["size"] }, { "required": ["radius"] }]);
    requiring(zone, &["center"])
}

fn camera() -> Value {
    let blend = format!("The seconds that a switch to it takes. Default {DEFAULT_BLEND}; 0 is a cut.");
    let own = [
        field("name", String::schema(None), "No other camera has it."),
        field("priority", json!({ "type": "integer" }), "Of the eligible cameras, the highest is live. Default 0."),
        field("when", <Option<String>>::schema(None), "The flag that must be set for it to be eligible."),
        field("zones", list(defined("zone")), "The subject's body must be in one of these."),
        field("blend", seconds(), &blend),
    ];
    assert_eq!(own.each_ref().map(|(name, _)| *name), CAMERA_FIELDS);
    requiring(beside_settings(own), &["name"])
}

fn shot() -> Value {
    let (point, fov) = (<[f32; 3]>::schema(None), f32::schema(Some([1.0, 179.0])));
    let mark = json!({ "anyOf": [point, String::schema(None), table([("subject", point.clone())])] });
    let pair = json!({ "type": "array", "items": mark, "minItems": 2, "maxItems": 2 });
    let (flag, number) = (|| bool::schema(None), || f32::schema(None));
    let eased = table([("time", number()), ("easing", Easing::schema(None)), ("arc", flag()), ("real_time", flag())]);
    let blend = json!({ "anyOf": [number(), eased] });
    let key = table([
        field("chase", flag(), "The game camera's whole pose."),
        ("eye", point.clone()),
        ("look_at", point),
        ("fov_degrees", fov.clone()),
        ("roll_degrees", number()),
    ]);
    let fields = [
        field("eye", mark.clone(), "Where it stands: a point, `subject`, `target`, or an actor's name."),
        field("keys", list(key), "A path that it travels."),
        field("two_shot", pair.clone(), "Two marks to see side by side."),
        field("over_shoulder", pair, "The near mark, and the far one."),
        field("look_at", mark, "What it looks at."),
        field("travel_time", number(), "The seconds that a path takes."),
        field("ramp", number(), "The seconds that a path takes to start and to stop."),
        field("places", <[[f32; 2]; 2]>::schema(None), "Where the two marks stand on the screen."),
        field("fov_degrees", fov, "The vertical field of view."),
        field("roll_degrees", number(), "Tips the camera."),
        field("keep_in_sight", flag(), "Draws the eye in to the front of a wall."),
        field("priority", json!({ "type": "integer" }), "The highest is shown."),
        field("delay", number(), "The seconds before it starts."),
        field("hold", number(), "The seconds from its arrival to its end."),
        field("end_after", number(), "The seconds from its start to its end."),
        field("real_time", flag(), "Plays through a pause."),
        field("blend_in", blend.clone(), "How the view gets to it. Default a cut."),
        field("blend_out", blend, "How the view gets back. Default as `blend_in`."),
        ("compose", defined("settings/properties/compose")),
    ];
    assert_eq!(fields.each_ref().map(|(name, _)| *name), SHOT_FIELDS);
    table(fields)
}

fn setup() -> Value {
    let name = || <Option<String>>::schema(None);
    let rule = table([
        field("from", name(), "The camera that was live. Default any."),
        field("to", name(), "The camera that becomes live. Default any."),
        field("time", seconds(), "Seconds. 0 is a cut."),
    ]);
    let own = [
        field("camera", defined("settings"), "Settings for every camera, beneath its own."),
        field("cameras", list(camera()), "With none, the file's own settings are those of one camera."),
        field("blends", list(requiring(rule, &["time"])), "The times of particular switches."),
        field("shots", json!({ "type": "object", "additionalProperties": list(shot()) }), "Sequences, by name."),
    ];
    assert_eq!(own.each_ref().map(|(name, _)| *name), SETUP_FIELDS);
    let mut setup = beside_settings(own);
    setup["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    setup["title"] = "A camrig setup".into();
    setup["description"] = "The defaults given are those of the `orbit` preset.".into();
    setup["definitions"] = json!({ "settings": Settings::schema(None), "zone": zone() });
    setup
}

#[test]
fn the_kept_schema_is_current() {
    let schema = setup();
    if std::env::var_os("CAMRIG_BLESS").is_some() {
        std::fs::write(KEPT, format!("{schema:#}\n")).unwrap();
    }
    // Both are read from text, since a reader may be a bit off in the last place of a number.
    let read = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let is_current = read(&std::fs::read_to_string(KEPT).unwrap()) == read(&schema.to_string());
    assert!(is_current, "run `CAMRIG_BLESS=1 cargo test -p camrig --lib schema`");
}

#[test]
fn it_names_every_field_that_a_camera_is_written_with() {
    let written = serde_json::to_value(Camera::new("any", Settings::orbit()).when("flag")).unwrap();
    let names = |table: &Value| table.as_object().unwrap().keys().cloned().collect::<std::collections::BTreeSet<_>>();
    assert_eq!(names(&camera()["properties"]), names(&written));
}
