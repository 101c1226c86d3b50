//! Files of version 1, which every later camrig must read, and files as people save them.

use camrig_cli::document::Document;
use camrig_cli::files::Save;
use camrig_cli::metrics::{Metric, Report, measure};
use camrig_cli::run::{CameraKind, run};
use camrig_cli::scenario::Scenario;
use camrig_cli::scene::Scene;
use camrig_cli::trace::Trace;

use crate::support::{Desk, assert_near, sample};

fn unplaced(scenario: Scenario) -> Scenario {
    Scenario { path: None, ..scenario }
}

fn kept_scenario() -> Scenario {
    Scenario::load(sample("v1/scenario.toml")).unwrap()
}

#[test]
fn the_kept_scenario_is_the_same_in_both_syntaxes_and_runs() {
    let scenario = kept_scenario();
    let settings = scenario.settings().unwrap();
    assert_eq!((settings.pivot_height, settings.calm.hold_time, settings.lens.near), (2.0, 0.5, 0.2));
    let trace = run(&scenario, &Scene::load(&scenario).unwrap(), CameraKind::Rig).unwrap();
    assert_eq!((trace.frames.len(), trace.frames[0].eye, trace.frames[0].fov), (7, [0.0, 2.0, 2.0], 70.0));
    assert_eq!(unplaced(Scenario::load(sample("v1/scenario.json")).unwrap()), unplaced(scenario));
}

#[test]
fn the_kept_trace_measures_as_it_did() {
    let (scenario, trace) = (kept_scenario(), Trace::load(sample("v1/trace.jsonl")).unwrap());
    assert_eq!(trace.frames[1].visible, Some(vec!["hall".to_owned(), "yard".to_owned()]));
    let report = Report::new(&scenario, &measure(&scenario, &Scene::load(&scenario).unwrap(), &trace).unwrap());
    let counts = [Metric::ClippedFrames, Metric::HiddenFrames, Metric::Tunnels, Metric::Cuts];
    assert_eq!(counts.map(|metric| report.value(metric)), [1.0; 4]);
    assert_near(report.value(Metric::BoomMean), (2.0 + 2.5 + 2.5 + 2.6 + 2.5 + 3.1 + 1.0) / 7.0);
}

#[test]
fn what_is_saved_reads_back_the_same() {
    let desk = Desk::new();
    let (scenario, mut trace) = (unplaced(kept_scenario()), Trace::load(sample("v1/trace.jsonl")).unwrap());
    for name in ["again.toml", "again.JSON"] {
        scenario.save(desk.path(name)).unwrap();
        assert_eq!(unplaced(Scenario::load(desk.path(name)).unwrap()), scenario);
    }
    trace.save(desk.path("again.jsonl")).unwrap();
    // A `cut` that was left out is written as false.
    trace.frames.iter_mut().for_each(|frame| frame.lacks_cut = false);
    assert_eq!(Trace::load(desk.path("again.jsonl")).unwrap(), trace);
}

/// The same text, as different editors save it.
fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{}", text.trim_end().replace('\n', " \t\n\n")).into(),
    ]
}

#[test]
fn marks_encodings_and_line_ends_change_nothing() {
    let (desk, name) = (Desk::new(), "scène à part.TXT");
    let read = |name: &str| std::fs::read_to_string(sample(name)).unwrap();
    for bytes in ["v1/scenario.toml", "v1/scenario.json"].into_iter().flat_map(|name| as_saved(&read(name))) {
        assert_eq!(unplaced(Scenario::load(desk.write(name, bytes).path(name)).unwrap()), unplaced(kept_scenario()));
    }
    for bytes in as_saved(&read("v1/trace.jsonl")) {
        assert_eq!(
            Trace::load(desk.write(name, bytes).path(name)).unwrap(),
            Trace::parse(&read("v1/trace.jsonl")).unwrap()
        );
    }
}

#[test]
fn names_may_be_typed_in_any_case() {
    let parse = |text: &str| Scenario::parse(&Document::from_text(text).unwrap()).unwrap();
    let plain = parse(
        "version = 1\nduration = 2\ncamera = { preset = 'lock-on', pivot_height = 2 }\nlevel = { mesh = 'a/b.obj', up = 'z' }
        box = [{ center = [0, 0, 0], size = [1, 1, 1], kind = 'owned' }]\nexpect = [{ metric = 'boom_min', min = 1 }]",
    );
    let typed = parse(
        r"Version = 1.0
        DURATION = 2.0
        Camera = { Preset = 'Lock_On', Pivot-Height = 2 }
        level = { mesh = 'a\b.obj', up = 'Z' }
        box = [{ center = [0, 0, 0], size = [1, 1, 1], kind = 'Owned' }]
        expect = [{ metric = 'Boom min', min = 1 }]",
    );
    assert_eq!(
        (typed.settings().unwrap(), typed.build(), typed.inputs()),
        (plain.settings().unwrap(), plain.build(), plain.inputs())
    );
    assert_eq!(Scenario { camera: plain.camera.clone(), level: plain.level.clone(), ..typed }, plain);
}

#[test]
fn another_engines_trace_needs_no_header_and_may_say_more() {
    let line = r#"{"t":0,"eye":[1,2,3],"rotation":[0,0.707,0,0.707],"fov":60,"aspect":1,"near":0.1,"cut":1,"status":7,"hp":9}"#;
    let frame = &Trace::parse(line).unwrap().frames[0];
    assert_eq!((frame.eye, frame.cut, &frame.status), ([1.0, 2.0, 3.0], true, &None));
}
