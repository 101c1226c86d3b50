//! The integer camera, run by scenarios.

use std::path::Path;

use camrig_cli::files::Save;
use camrig_cli::house;
use camrig_cli::integer::Step;
use camrig_cli::metrics::{Metric, Report, measure};
use camrig_cli::run::{CameraKind, run};
use camrig_cli::scenario::{Expect, Scenario};
use camrig_cli::scene::Scene;
use camrig_cli::table::describe;
use camrig_cli::trace::Trace;

use crate::support::{Desk, scenario};

fn play(scenario: &Scenario) -> (Trace, Report) {
    let scene = Scene::load(scenario).unwrap();
    let trace = run(scenario, &scene, CameraKind::Integer).unwrap();
    let report = Report::new(scenario, &measure(scenario, &scene, &trace).unwrap());
    (trace, report)
}

#[track_caller]
fn assert_holds(scenario: &Scenario) {
    let (_, report) = play(scenario);
    assert!(report.holds(), "\n{}", describe(&[report]));
}

fn steps(scenario: &Scenario) -> Vec<Step> {
    play(scenario).0.frames.into_iter().flat_map(|frame| frame.integer.unwrap()).collect()
}

fn corner() -> Scenario {
    Scenario::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios/integer/round-a-corner.toml")).unwrap()
}

#[test]
fn in_the_house_it_crosses_no_wall_keeps_the_subject_on_screen_and_comes_to_rest() {
    for hz in [30.0, 60.0] {
        let mut walk = house::scenario();
        let still = Expect { from: Some(walk.duration + 2.0), ..Expect::at_most(Metric::EyeTravel, 0.0) };
        walk.expect.extend([
            still,
            Expect::at_most(Metric::Tunnels, 0.0),
            Expect::at_most(Metric::OffscreenFrames, 0.0),
        ]);
        (walk.hz, walk.duration) = (Some(hz), walk.duration + 4.0);
        assert_holds(&walk);
    }
}

#[test]
fn it_follows_the_facing_alone_through_the_house() {
    let mut walk = Scenario { orbit: Vec::new(), hz: Some(30.0), ..house::scenario() };
    walk.expect.push(Expect::at_most(Metric::OffscreenFrames, 0.0));
    assert_holds(&walk);
}

#[test]
fn the_kept_scenario_holds_and_takes_the_same_steps_at_any_frame_rate() {
    assert_holds(&corner());
    let expected = steps(&corner());
    assert_eq!(expected.len(), 241);
    for hz in [7.0, 60.0, 144.0] {
        assert_eq!(steps(&Scenario { hz: Some(hz), ..corner() }), expected, "at {hz} Hz");
    }
}

#[test]
fn a_teleport_between_steps_is_one_cut_on_its_own_frame() {
    let (trace, report) = play(&scenario(
        "duration = 2
         subject = [{ t = 0 }, { t = 1.01, position = [3, 0, 0], teleport = true }]",
    ));
    assert_eq!(report.value(Metric::Cuts), 1.0);
    assert!(trace.frames[61].cut);
    assert_eq!([trace.frames[60].eye, trace.frames[61].eye], [[0.0, 2.5, 3.0], [3.0, 2.5, 3.0]]);
}

#[test]
fn settings_are_in_metres_and_only_solid_boxes_count() {
    let depth = |kind: &str| {
        let text = format!(
            "duration = 0
             camera = {{ preset = 'Integer', distance = 5, height = 0, pivot_height = 2 }}
             box = [{{ center = [0, 2, 3.5], size = [9, 9, 1], kind = '{kind}' }}]"
        );
        steps(&scenario(&text))[0].eye.unwrap()
    };
    assert_eq!([depth("foliage"), depth("owned")], [[0, 2048, 5120]; 2]);
    assert!((2800..3072).contains(&depth("solid")[2]));
}

#[test]
fn a_scenario_that_chooses_it_is_run_and_checked() {
    let desk = Desk::new();
    corner().save(desk.path("corner.toml")).unwrap();
    let ran = desk.camrig(&["run", "corner.toml", "--trace", "trace.jsonl"]);
    let checked = desk.camrig(&["check", "corner.toml", "trace.jsonl"]);
    assert_eq!((ran.code, checked.code, ran.stdout), (Some(0), Some(0), checked.stdout));
    assert!(desk.read("trace.jsonl").contains(r#""integer":[{"feet":[0,0,2048]"#));
}

#[test]
fn what_it_cannot_do_is_refused() {
    for (text, words) in [
        ("camera.drag = 1", "camera.drag: must be from 0.0002 to 0.9998, not 1"),
        ("camera.distanse = 1", "did you mean `distance`?"),
        (
            "shot = [{ eye = [0, 0, 0], look_at = [1, 0, 0], start = 0, end = 1 }]",
            "shot: the integer camera has no shots",
        ),
        ("event = [{ t = 0, shake = 1 }]", "event: the integer camera takes only"),
        ("subject = [{ t = 0, position = [3e6, 0, 0] }]", "subject: reaches outside the integer camera's world"),
        ("box = [{ center = [3e5, 0, 0], size = [1, 1, 1] }]", "box[0]: reaches outside"),
    ] {
        let whole = format!("version = 1\nduration = 1\ncamera.preset = 'integer'\n{text}");
        Desk::new().write("a.toml", whole).camrig(&["run", "a.toml"]).assert_refused(words);
    }
}
