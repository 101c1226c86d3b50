//! `camrig check` on other engines' traces, and on a trace with no scenario.

use glam::{DQuat, DVec3, dvec3};
use serde_json::{Value, json};

use crate::support::{Desk, Outcome, assert_near, case};

/// A floor, and a wall at z = 2 that stands only where x is over 1.
const LEVEL: &str =
    "v -2 0 9\nv 9 0 9\nv 9 0 -9\nv -2 0 -9\nf 1 2 3 4\nv 1 0 2\nv 9 0 2\nv 9 4 2\nv 1 4 2\nf 5 6 7 8\n";

fn check(lines: impl IntoIterator<Item = Value>, options: &[&str]) -> Outcome {
    let desk = Desk::new();
    desk.write("level.obj", LEVEL)
        .write("t.jsonl", String::from_iter(lines.into_iter().map(|line| format!("{line}\n"))));
    desk.camrig(&[&["check", "level.obj", "t.jsonl", "--json"], options].concat())
}

/// The feet walk along X at uneven times. The eye, behind them and above, backs through the wall on frame 7.
fn walk() -> impl Iterator<Item = (f64, DVec3, DVec3)> {
    (0..10).map(|n| {
        let feet = dvec3(3.0 + 0.1 * f64::from(n), 0.0, 0.0);
        let back = if n == 7 { 2.05 } else { 1.5 };
        (7200.0 + 0.02 * f64::from(n * n), feet, feet + dvec3(0.0, 1.7, back))
    })
}

fn line(t: f64, feet: DVec3, eye: DVec3, rotation: DQuat, [fov, near]: [f64; 2]) -> Value {
    json!({"t": t, "subject": feet.to_array(), "eye": eye.to_array(), "rotation": rotation.to_array(), "fov": fov, "aspect": 2, "near": near})
}

fn native() -> Vec<Value> {
    walk().map(|(t, feet, eye)| line(t, feet, eye, DQuat::from_rotation_x(-0.2), [60.0, 0.1])).collect()
}

#[test]
fn a_bare_trace_is_measured_on_its_own_clock() {
    let outcome = check(native(), &[]);
    let report = &outcome.json()["scenarios"][0];
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(1), ""));
    assert_eq!((&report["frames"], &report["metrics"]["clipped_frames"]), (&json!(10), &json!(1)));
    assert_near(report["checks"][0]["times"][0].as_f64().unwrap(), 7200.98);
    assert_near(report["metrics"]["boom_min"].as_f64().unwrap(), 1.5_f64.hypot(0.2));
    assert_near(
        check(native(), &["--pivot-height", "1.7"]).json()["scenarios"][0]["metrics"]["boom_min"].as_f64().unwrap(),
        1.5,
    );

    let mut paused = native()[..3].to_vec();
    paused.insert(0, paused[0].clone());
    paused[2]["cut"] = true.into();
    assert_eq!(check(paused, &[]).code, Some(0));
    assert_eq!(check(native()[..1].to_vec(), &[]).code, Some(0));
}

#[test]
fn a_bare_trace_is_refused_by_its_frame() {
    for (field, value, words) in [
        ("subject", Value::Null, "frame 4: has no `subject`"),
        ("subject", json!([0, 1e30, 0]), "frame 4: its `subject` is beyond"),
        ("t", json!(7200), "frame 4: is earlier"),
        ("t", json!(1e9), "frame 4: is over 86400 s"),
    ] {
        let mut lines = native();
        lines[4][field] = value;
        check(lines, &[]).assert_refused(words);
    }
}

#[test]
fn each_engines_trace_measures_as_the_native_one() {
    use std::f64::consts::{FRAC_PI_2, PI};
    // Each camera is turned to face the way that camrig calls −Z, and then pitched down, in its engine's own terms.
    let unity = walk().map(|(t, feet, eye)| {
        let place = |point: DVec3| dvec3(-point.x, point.y, point.z);
        line(t, place(feet), place(eye), DQuat::from_rotation_y(PI) * DQuat::from_rotation_x(0.2), [60.0, 0.1])
    });
    let unreal = walk().map(|(t, feet, eye)| {
        let place = |point: DVec3| dvec3(point.x, point.z, point.y) * 100.0;
        let horizontal = 2.0 * (2.0 * 30_f64.to_radians().tan()).atan().to_degrees();
        line(
            t,
            place(feet),
            place(eye),
            DQuat::from_rotation_z(-FRAC_PI_2) * DQuat::from_rotation_y(0.2),
            [horizontal, 10.0],
        )
    });
    let wanted = check(native(), &[]).json()["scenarios"][0]["metrics"].take();
    for (engine, lines) in [("unity", unity.collect()), ("Unreal", unreal.collect()), ("godot", native())] {
        let outcome = check(lines, &["--from", engine]);
        assert_eq!(outcome.stderr, "");
        for (metric, value) in outcome.json()["scenarios"][0]["metrics"].as_object().unwrap() {
            assert!((value.as_f64().unwrap() - wanted[metric].as_f64().unwrap()).abs() < 1e-6, "{engine}: {metric}");
        }
    }
}

#[test]
fn a_trace_that_misses_the_level_is_warned_of_and_can_be_turned() {
    let half_turn = DQuat::from_rotation_y(std::f64::consts::PI);
    let turned = || walk().map(|(t, feet, eye)| line(t, half_turn * feet, half_turn * eye, half_turn, [60.0, 0.1]));
    assert!(check(turned(), &[]).stderr.contains("if turned by 180°"));
    assert_eq!(check(turned(), &["--turn", "180"]).code, Some(1));
    assert!(check(native(), &["--scale", "0.01"]).stderr.contains("nearly never on the level's floor"));
}

#[test]
fn a_trace_that_never_shows_the_subject_passes_with_a_warning_of_the_cause() {
    for (name, words) in [
        ("good", ""),
        ("with-subject", ""),
        ("game-clock", "starts at 132.5"),
        ("cm", "centimetres"),
        ("wxyz", "w, x, y, z"),
        ("through-wall", "behind a wall"),
    ] {
        let [scenario, trace] = [case("check/sc.toml"), case(&format!("check/{name}.jsonl"))];
        let outcome = Desk::new().camrig(&["check", scenario.to_str().unwrap(), trace.to_str().unwrap()]);
        assert_eq!(
            (outcome.code, outcome.stderr.lines().count()),
            (Some(0), usize::from(!words.is_empty())),
            "{outcome:?}"
        );
        assert!(outcome.stderr.contains(words), "{outcome:?}");
    }
}
