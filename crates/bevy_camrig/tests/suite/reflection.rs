//! What an inspector sees, and what it can change.

use bevy::prelude::*;
use bevy::reflect::{ReflectRef, TypeInfo};
use bevy_camrig::prelude::*;
use camrig::settings::Heading;
use serde_json::Value;

use crate::backends::Backend;
use crate::harness::Game;

/// Compares with the stored form, which the core derives from the same declaration as the fields.
fn find_missing(stored: &Value, reflected: Option<&dyn PartialReflect>, path: &str, missing: &mut Vec<String>) {
    match (stored, reflected.map(PartialReflect::reflect_ref)) {
        (Value::Object(fields), Some(ReflectRef::Struct(group))) => {
            for (name, value) in fields.iter().filter(|(name, _)| *name != "version") {
                find_missing(value, group.field(name), &format!("{path}.{name}"), missing);
            }
        }
        (Value::Object(_), _) | (_, None) => missing.push(path.to_owned()),
        _ => {}
    }
}

#[test]
fn every_setting_is_reflected() {
    let rig = CameraRig::new(Entity::PLACEHOLDER);
    let mut missing = Vec::new();
    find_missing(
        &serde_json::to_value(rig.settings()).unwrap(),
        rig.reflect_path("settings").ok(),
        "settings",
        &mut missing,
    );
    // Zones are edited in a setup file.
    assert_eq!(missing, ["settings.confine"], "add the others to src/reflect.rs");

    for (path, count) in [("settings.preset", Preset::ALL.len()), ("settings.chase.heading", Heading::ALL.len())] {
        let Some(TypeInfo::Enum(info)) = rig.reflect_path(path).unwrap().get_represented_type_info() else {
            panic!("{path}")
        };
        assert_eq!(info.variant_len(), count, "{path}");
    }
}

#[test]
fn edits_go_both_ways_and_a_bad_one_is_undone() {
    let mut game = Game::new(Backend::Meshes);
    let (_, camera) = game.target_and_camera();
    let shown = |game: &Game, path: &str| *game.get::<CameraRig>(camera).path::<f32>(path).unwrap();
    game.run_frames(1);

    let mut rig = game.edit::<CameraRig>(camera);
    *rig.path_mut("settings.lens.fov_degrees").unwrap() = 90.0_f32;
    let mut settings = rig.settings().clone();
    settings.pivot_height = 2.0;
    rig.set_settings(settings).unwrap();
    game.run_frames(1);
    assert_eq!((game.lens(camera).fov, shown(&game, "settings.pivot_height")), (90_f32.to_radians(), 2.0));

    *game.edit::<CameraRig>(camera).path_mut("settings.lens.fov_degrees").unwrap() = f32::NAN;
    game.run_frames(1);
    assert_eq!((game.lens(camera).fov, shown(&game, "settings.lens.fov_degrees")), (90_f32.to_radians(), 90.0));
}

#[test]
fn a_rig_rebuilt_from_reflection_keeps_its_settings() {
    let mut game = Game::new(Backend::Meshes);
    let saved = CameraRig::with_settings(game.spawn(Transform::IDENTITY), Settings::chase()).unwrap().to_dynamic();
    let camera = game.spawn(CameraRig::from_reflect(&*saved).unwrap());
    game.run_frames(1);
    assert_eq!(game.get::<CameraRig>(camera).settings(), &Settings::chase());
}
