//! An audit with a setup tries each place with the camera that is live there.

use camrig::setup::Camera;
use camrig::{Settings, Setup, Zone};
use serde_json::Value;

use super::level::Level;
use super::{audit, audit_on, findings, only};
use crate::support::Desk;

/// As a game would write it, with every field and its nulls.
fn audit_with(level: &Level, second: Camera, options: &[&str]) -> Value {
    let setup = Setup::new().with_camera(Camera::new("explore", Settings::default())).with_camera(second.priority(10));
    let desk = Desk::new();
    let path = desk.write("setup.json", serde_json::to_string(&setup).unwrap()).path("setup.json");
    audit(level, &[&["--setup", path.to_str().unwrap()], options].concat())
}

fn in_the_head() -> Camera {
    Camera::new("close", Settings::first_person())
}

#[test]
fn a_close_camera_in_a_zone_cures_a_closet_and_one_elsewhere_does_not() {
    let zone = |x: f32| Zone::cuboid([x, 1.5, -6.5], [3.0, 4.0, 4.0]);
    assert!(findings(&audit_with(&Level::closet(), in_the_head().zone(zone(3.0)), &[])).is_empty());
    let report = audit_with(&Level::closet(), in_the_head().zone(zone(-3.0)), &[]);
    only(&report, "crushed");
    assert_eq!(findings(&report)[0]["camera"], "explore");
}

#[test]
fn a_flag_chooses_its_camera() {
    only(&audit_with(&Level::closet(), in_the_head().when("aiming"), &[]), "crushed");
    assert!(findings(&audit_with(&Level::closet(), in_the_head().when("aiming"), &["--flag", "aiming"])).is_empty());
    audit_on(&Desk::new(), &Level::hall(), &["--flag", "aiming"]).assert_refused("no camera's `when` is that");
}

#[test]
fn a_fixed_camera_loses_the_subject_behind_a_screen() {
    let mut settings = Settings::default();
    settings.preset = camrig::Preset::Fixed;
    settings.fixed.eye = [0.0, 2.0, 5.5];
    let camera = || Camera::new("corner", settings.clone()).zone(Zone::sphere([0.0; 3], 20.0));
    assert!(findings(&audit_with(&Level::hall(), camera(), &[])).is_empty());
    let report = audit_with(&Level::hall().block([-2.0, 2.0], [0.0, 3.0], [0.0, 0.2]), camera(), &[]);
    let first = &findings(&report)[0];
    assert_eq!([&first["kind"], &first["camera"]], ["hidden", "corner"]);
}
