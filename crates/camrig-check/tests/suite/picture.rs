//! The metrics of what is on the screen, with a lens of 90°, for which the screen's edge is at x = depth.

use camrig_check::internal::exact::distance_between_segments;
use camrig_check::{Metric, Trace};
use glam::DVec3;

use crate::support::{assert_near, assert_within, filmed, loaded, view_from};

#[test]
fn the_pivot_and_the_feet() {
    let report = filmed("duration = 3\nhz = 1", |step| {
        view_from([[0.0, 1.5, 4.0], [3.0, 1.5, 4.0], [0.0, 1.5, 0.9], [0.0, 1.5, -2.0]][step.time() as usize])
    });
    assert_near(report.value_between(Metric::OffCentreMax, 0.0, 2.0).unwrap(), 0.75);
    assert_near(report.value(Metric::OffCentreMax), 10.0);
    assert_near(report.value(Metric::OffCentreShare), 0.5);
    assert_near(report.value(Metric::FeetOffscreenFrames), 2.0);
    assert_near(report.value(Metric::CloseShare), 0.25);
    assert_eq!(report.value_between(Metric::OffCentreMax, 0.2, 0.8), None);
}

#[test]
fn cover_goes_by_size_and_opacity() {
    let cover = |toml: &str, eye: [f32; 3], opacity: f32| {
        filmed(&format!("duration = 0\n{toml}"), |_| view_from(eye).with_opacity(opacity)).value(Metric::CoverMax)
    };
    // Twice its radius away, the trunk spans 60°, and the screen's whole height.
    let band = 30_f64.to_radians().tan();
    assert_within(cover("", [0.0, 0.9, 0.5], 1.0), band, 1.0 / 32.0);
    assert_near(cover("", [0.0, 0.9, 0.5], 0.5), cover("", [0.0, 0.9, 0.5], 1.0) / 2.0);
    assert_near(cover("camera.pivot_height = 3", [0.0, 1.8, 1.0], 1.0), cover("", [0.0, 0.9, 0.5], 1.0));
    assert_near(cover("", [0.0, 0.9, 0.1], 1.0), 1.0);
    assert_near(cover("", [0.0, 0.9, -0.3], 1.0), 0.0);
}

#[test]
fn a_target_is_lost_off_screen_or_behind_an_opaque_subject() {
    let lost = |key: &str, opacity: f32| {
        let toml = format!("duration = 0\ntarget = [{{ t = 0, {key} }}]");
        filmed(&toml, |_| view_from([0.0, 1.5, 4.0]).with_opacity(opacity)).value(Metric::TargetLostFrames)
    };
    assert_eq!(lost("position = [0, 1, -2]", 1.0), 1.0);
    assert_eq!(lost("position = [0, 1, -2]", 0.4), 0.0);
    assert_eq!(lost("position = [0, 1, 2]", 1.0), 0.0, "in front of the subject");
    assert_eq!(lost("position = [2, 1, -2]", 1.0), 0.0);
    assert_eq!(lost("position = [7, 1, -2]", 0.4), 1.0);
    assert_eq!(lost("position = [7, 1, -2], present = false", 1.0), 0.0);
}

#[test]
fn the_way_ahead_ends_at_a_teleport_and_at_the_end() {
    let lost = |keys: &str| {
        let toml = format!("duration = 4\nhz = 1\nsubject = [{{ t = 0 }}, {keys}]");
        filmed(&toml, |step| view_from([step.feet()[0], 1.5, 0.4])).value(Metric::AheadLostShare)
    };
    assert_near(lost("{ t = 5, position = [10, 0, 0] }"), 0.8);
    assert_near(lost("{ t = 5, position = [4, 0, 0] }"), 0.0);
    assert_near(lost("{ t = 2, position = [10, 0, 0], teleport = true }"), 0.0);
}

#[test]
fn a_group_reaches_as_far_as_the_outlines_of_its_full_members() {
    let toml = "duration = 1\nhz = 1
        actor = [{ radius = 1, keys = [{ t = 0, position = [3, 0.9, 0] }, { t = 1, weight = 0.9 }] }]";
    let report = filmed(toml, |_| view_from([0.0, 0.9, 4.0]));
    assert_near(report.value(Metric::GroupReachMax), (0.75_f64.atan() + 0.2_f64.asin()).tan());
    assert_near(report.value(Metric::GroupReachMin), (0.9_f64 / 4.0).asin().tan());
}

#[test]
fn switches_are_changes_of_the_camera_that_a_trace_names() {
    let line = |(t, name): (usize, &str)| {
        format!(r#"{{"t":{t},"eye":[0,1,4],"rotation":[0,0,0,1],"fov":60,"aspect":1,"near":0.1,"camera":"{name}"}}"#)
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, ["a", "b", "b", "a"].into_iter().enumerate().map(line).collect::<Vec<_>>().join("\n"))
        .unwrap();
    let report = loaded("duration = 3\nhz = 1").measure(&Trace::load(&file).unwrap()).unwrap();
    assert_eq!(report.value(Metric::Switches), 2.0);
}

#[test]
fn no_two_points_of_two_segments_are_nearer_than_their_distance() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for case in 0..300 {
        let [a, b, c, d] = [(); 4].map(|()| DVec3::new(rng.f64(), rng.f64(), rng.f64()));
        // Some are parallel, and some are points.
        let (b, d) = [(b, d), (b, c + (b - a) * 0.7), (a, d), (b, c)][case % 4];
        let along = |from: DVec3, to: DVec3| (0..=50).map(move |step| from.lerp(to, f64::from(step) / 50.0));
        let sampled = along(a, b).flat_map(|p| along(c, d).map(move |q| p.distance(q))).fold(f64::MAX, f64::min);
        let found = distance_between_segments([a, b], [c, d]);
        assert!(found <= sampled + 1e-9 && found > sampled - 0.02, "{case}: {found} against {sampled}");
    }
}
