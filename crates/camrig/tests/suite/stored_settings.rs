use camrig::{Preset, Settings};

use crate::support::tuned;

#[test]
fn what_is_left_out_is_the_presets_own() {
    let read: Settings = toml::from_str("preset = 'Lock_On'\ndistance = 6\nlens.near = 0.2").unwrap();
    assert_eq!(read, tuned(Settings::lock_on(), |s| (s.distance, s.lens.near) = (6.0, 0.2)));
    assert_eq!(toml::from_str::<Settings>("").unwrap(), Settings::orbit());
}

#[test]
fn every_preset_comes_back_as_it_was_saved() {
    for &preset in Preset::ALL {
        let settings = tuned(Settings::new(preset), |s| s.lens.authored_aspect = Some(1.5));
        assert_eq!(toml::from_str::<Settings>(&toml::to_string(&settings).unwrap()).unwrap(), settings);
    }
}

#[test]
fn a_format_that_stores_no_names_gives_the_fields_in_order() {
    let read: Settings = serde_json::from_str(r#"[1, "chase", 1.25]"#).unwrap();
    assert_eq!(read, tuned(Settings::chase(), |s| s.pivot_height = 1.25));
    assert!(serde_json::from_str::<Settings>(r#"{"distance": 3, "distance": 4}"#).is_err());
}

#[test]
fn an_unknown_field_or_a_newer_version_is_refused_by_name() {
    let refusal = |text| toml::from_str::<Settings>(text).unwrap_err().to_string();
    assert!(refusal("calm.hold_tme = 1").contains("hold_tme"));
    assert!(refusal("preset = 'orbital'").contains("orbital"));
    assert!(refusal("version = 2").contains("version 2"));
}

#[test]
fn version_1_opens_whole() {
    fn assert_kept(name: &str, stored: &toml::Value, read: Option<&toml::Value>) {
        match (stored, read) {
            (toml::Value::Table(fields), Some(read)) => {
                fields.iter().for_each(|(name, stored)| assert_kept(name, stored, read.get(name)));
            }
            (&toml::Value::Float(stored), Some(&toml::Value::Float(read))) => {
                assert_eq!(stored as f32, read as f32, "{name}");
            }
            _ => assert_eq!(Some(stored), read, "{name}"),
        }
    }
    let text = include_str!("../samples/settings-v1.toml");
    let settings: Settings = toml::from_str(text).unwrap();
    settings.validate().unwrap();
    assert_kept("", &toml::from_str(text).unwrap(), Some(&toml::Value::try_from(&settings).unwrap()));
    assert_eq!((settings.preset, settings.distance, settings.lens.fov_degrees), (Preset::LockOn, 3.2, 48.0));
}

#[test]
fn a_stored_fade_keeps_its_ramp_and_a_stored_follow_time_of_0_stays_rigid() {
    let text = "preset = 'shoulder'\nfollow_time = 0\nfade = { invisible_within = 0.2, opaque_beyond = 0.45 }";
    let read: Settings = toml::from_str(text).unwrap();
    assert_eq!(read, tuned(Settings::shoulder(), |s| (s.follow_time, s.fade.by_cover) = (0.0, false)));
}
