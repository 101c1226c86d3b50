//! The clock, and the rules of tracks.

use camrig_check::internal::timeline::{Cue, Timeline};
use glam::{DVec3, dvec3};

use crate::support::{assert_near, scenario};

fn cues(toml: &str) -> Vec<Cue> {
    Timeline::new(&scenario(toml)).cues().collect()
}

#[test]
fn frames_run_from_zero_to_the_duration() {
    let minute = cues("duration = 60");
    assert_eq!((minute.len(), minute[0].t, minute[0].dt), (3601, 0.0, 0.0));
    assert_eq!(cues("duration = 0").len(), 1);
    let times: Vec<f64> = cues("duration = 1.2\nframe_times = [0.5, 0, 0.25]").iter().map(|cue| cue.t).collect();
    assert_eq!(times, [0.0, 0.5, 0.5, 0.75]);
}

#[test]
fn a_track_is_held_at_its_ends_and_repeats_what_a_key_leaves_out() {
    let cues = cues(
        "duration = 5\nhz = 2
        subject = [{ t = 1, position = [2, 0, 0] }, { t = 2, facing = 720 }, { t = 4, position = [4, 0, 0] }]",
    );
    let found = [0, 3, 6, 10].map(|index| (cues[index].feet.x, cues[index].facing_degrees));
    assert_eq!(found, [(2.0, 0.0), (2.0, 360.0), (3.0, 720.0), (4.0, 720.0)]);
}

#[test]
fn a_teleport_and_an_event_fall_on_the_frame_at_their_time() {
    // Sixty sums of 1/60 are not exactly 1, and neither are six of them 0.1.
    let cues = cues(
        "duration = 2
        subject = [{ t = 0 }, { t = 1, position = [9, 0, 0], teleport = true }]
        event = [{ t = 0.105, aspect = 1 }, { t = 0.1, fov = 90 }]",
    );
    assert_eq!(cues.iter().filter(|cue| cue.teleported).map(|cue| cue.index).collect::<Vec<_>>(), [60]);
    assert_eq!((cues[59].feet.x, cues[60].feet.x), (0.0, 9.0));
    assert_eq!(
        [5, 6, 7].map(|index| (cues[index].fov_degrees, cues[index].aspect == 1.0)),
        [(60.0, false), (90.0, false), (90.0, true)]
    );
}

#[test]
fn facing_turns_about_the_subjects_up() {
    let forward = |key: &str| cues(&format!("duration = 0\nsubject = [{{ t = 0, {key} }}]"))[0].forward();
    assert_near(forward("facing = 90").distance(DVec3::NEG_X), 0.0);
    assert_near(forward("facing = 90, up = [5, 0, 0]").distance(DVec3::Y), 0.0);
}

#[test]
fn platforms_targets_and_controls_are_held_from_their_keys() {
    let cues = cues(
        r#"duration = 3
        hz = 1
        box = [{ name = "lift", size = [2, 1, 2], keys = [{ t = 0, center = [0, 0, 0] }, { t = 3, center = [0, 6, 0] }] }]
        subject = [{ t = 0 }, { t = 1, platform = "lift" }, { t = 3, platform = "" }]
        target = [{ t = 0, position = [1, 2, 3] }, { t = 2, present = false }]
        input = [{ t = 1, stick = [1, 0] }, { t = 3, paused = true }]"#,
    );
    let heights: Vec<_> = cues.iter().map(|cue| cue.platform.map(|platform| platform.center.y)).collect();
    assert_eq!(heights, [None, Some(2.0), Some(4.0), None]);
    assert_eq!((cues[1].target, cues[2].target), (Some(dvec3(1.0, 2.0, 3.0)), None));
    let held: Vec<_> = cues.iter().map(|cue| (cue.controls.stick.x, cue.controls.paused)).collect();
    assert_eq!(held, [(0.0, false), (1.0, false), (1.0, false), (1.0, true)]);
}
