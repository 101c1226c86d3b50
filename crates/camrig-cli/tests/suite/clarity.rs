//! The soak's rules for a clear view: each finds its fault, and keeps to its exemptions.

use std::sync::Arc;

use camrig_cli::soak::{Case, FaultKind, inspect};

use crate::support::scenario;

fn faults(toml: &str) -> Vec<(FaultKind, f64)> {
    let (_, faults) = inspect(&Case { scenario: scenario(toml), level: Arc::default() }).unwrap();
    faults.iter().map(|fault| (fault.kind, (fault.t * 10.0).round() / 10.0)).collect()
}

/// The live camera has its own idea of the subject's build, which the soak does not share.
fn misled(camera: &str) -> String {
    format!("duration = 1\ncameras = [{{ name = 'live', {camera} }}, {{ name = 'idle', when = 'never' }}]")
}

#[test]
fn a_camera_that_sways_does_not_rest_but_one_whose_subject_walks_need_not() {
    let sways = "duration = 8\ncamera.effects.sway = 1";
    assert!(matches!(faults(sways)[..], [(FaultKind::Restless, 5.4..6.5)]), "{:?}", faults(sways));
    assert_eq!(faults(&format!("{sways}\nsubject = [{{ t = 0 }}, {{ t = 3, position = [1, 0, 0] }}]")), []);
    assert_eq!(faults("duration = 8"), []);
}

#[test]
fn a_camera_that_looks_over_the_subject_has_lost_it_unless_it_is_first_person() {
    assert_eq!(faults(&misled("pivot_height = 9")), [(FaultKind::OffScreen, 0.0)]);
    assert_eq!(faults(&misled("pivot_height = 9, preset = 'first-person'")), []);
}

#[test]
fn a_subject_that_is_left_opaque_blinds_unless_the_game_chose_that() {
    let small = "pivot_height = 0.3, body_height = 0.2, distance = 0.5, lens.fov_degrees = 40";
    let is_blinded = |camera: &str| faults(&misled(camera)).contains(&(FaultKind::Blinding, 0.0));
    assert!(is_blinded(small));
    assert!(!is_blinded(&format!("{small}, fade.opaque_beyond = 0.3")));
}

#[test]
fn a_wall_may_hide_the_subject_only_for_a_moment() {
    // On a layer of its own the rig meets nothing, and reports nothing for fading.
    let blind = "duration = 1\ncamera.collision.layers = 2";
    let wall = "box = [{ center = [0, 1, 2], size = [9, 9, 0.2] }]";
    assert_eq!(faults(&format!("{blind}\n{wall}")), [(FaultKind::Hidden, 0.3)]);
    assert_eq!(faults(&format!("{blind}\ncamera.collision.pull_in_for_occlusion = false\n{wall}")), []);
}

#[test]
fn a_body_that_has_sunk_through_a_sheet_is_not_hidden() {
    let sheet = "quad = [{ corners = [[-9, 1.2, -9], [9, 1.2, -9], [9, 1.2, 9], [-9, 1.2, 9]] }]";
    assert_eq!(faults(&format!("duration = 1\ncamera.collision.layers = 2\n{sheet}")), []);
}
