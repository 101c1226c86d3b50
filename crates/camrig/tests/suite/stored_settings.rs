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
fn an_unknown_field_or_a_newer_version_is_refused_by_name() {
    let refusal = |text| toml::from_str::<Settings>(text).unwrap_err().to_string();
    assert!(refusal("calm.hold_tme = 1").contains("hold_tme"));
    assert!(refusal("preset = 'orbital'").contains("orbital"));
    assert!(refusal("version = 2").contains("version 2"));
}
