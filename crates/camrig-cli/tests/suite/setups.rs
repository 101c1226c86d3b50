//! Setups in scenarios, traces and pictures.

use camrig_cli::trace::Trace;
use image::Rgb;

use crate::support::Desk;

const SETUP: &str = "version = 1
camera = { pivot_height = 1.2, distance = 5, lens = { fov_degrees = 70 } }
cameras = [
    { name = 'far' },
    { name = 'near', distance = 2, priority = 1, when = 'close', blend = 0, compose.dead_zone = [0.5, 0.5] },
]
";
const WALK: &str = "version = 1
duration = 3
hz = 1
event = [{ t = 1, flags.close = true }, { t = 3, flags.close = false }]
expect = [{ metric = 'cuts', max = 2 }]
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("all/setup.toml", SETUP).write("all/named.toml", format!("{WALK}setup = 'setup.toml'"));
    desk.write("walk.toml", WALK);
    desk
}

fn metrics(desk: &Desk, args: &[&str]) -> [f64; 4] {
    let outcome = desk.camrig(&[&["run", "--json"], args].concat());
    assert!(outcome.code == Some(0) && outcome.stderr.is_empty(), "{outcome:?}");
    let value = |name| outcome.json()["metrics"][name].as_f64().unwrap();
    ["switches", "boom_min", "boom_max", "fov_max"].map(|name| (value(name) * 100.0).round() / 100.0)
}

#[test]
fn a_setup_runs_the_same_wherever_it_is_given() {
    let desk = desk();
    let inline = SETUP.replace("version = 1", "lens.fov = 70").replace(", lens = { fov_degrees = 70 }", "");
    desk.write("inline.toml", format!("{WALK}{inline}"));
    for args in [
        &["all/named.toml", "--trace", "t.jsonl"][..],
        &["all"],
        &["inline.toml"],
        &["walk.toml", "--setup", "all/setup.toml"],
        &["all", "--turn", "50", "--move", "9,9,9"],
    ] {
        assert_eq!(metrics(&desk, args), [2.0, 2.0, 5.0, 70.0], "{args:?}");
    }
    let names: Vec<_> =
        Trace::load(desk.path("t.jsonl")).unwrap().frames.into_iter().filter_map(|frame| frame.camera).collect();
    assert_eq!(names, ["far", "near", "near", "far"]);
    assert_eq!(desk.camrig(&["check", "all/named.toml", "t.jsonl", "--json"]).json()["metrics"]["switches"], 2);
}

#[test]
fn a_scenarios_own_camera_lies_between_the_shared_settings_and_each_cameras() {
    let args = ["all/named.toml", "--set", "distance=7", "--set", "lens.fov=50"];
    assert_eq!(metrics(&desk(), &args), [2.0, 2.0, 7.0, 50.0]);
}

#[test]
fn a_settings_file_is_a_setup_and_an_event_can_replace_it() {
    let desk = Desk::new();
    let event = "event = [{ t = 1, cameras = [{ name = 'next', distance = 6 }] }]";
    desk.write("one.json", r#"{ "distance": 3, "pivot_height": 1 }"#);
    desk.write("a.toml", format!("version = 1\nduration = 4\nsetup = 'one.json'\n{event}"));
    assert_eq!(metrics(&desk, &["a.toml"]), [1.0, 3.0, 6.0, 60.0]);
}

#[test]
fn a_bad_setup_is_refused_by_file_line_camera_and_field() {
    let desk = desk();
    for (right, wrong, words) in [
        ("priority", "priorty", "setup.toml:5: cameras[1].priorty: unknown field `priorty`; did you mean `priority`?"),
        (
            "distance = 2",
            "distance = -2",
            "setup.toml:5: cameras[1].distance: must be from 0 to 100000, not -2 (camera `near`)",
        ),
        ("'near'", "'far'", "setup.toml:5: cameras[1].name: is the name of an earlier camera too"),
        ("blend = 0", "blend = nan", "setup.toml:5: cameras[1].blend: NaN is not a finite number"),
    ] {
        desk.write("all/setup.toml", SETUP.replace(right, wrong));
        desk.camrig(&["run", "all/named.toml"]).assert_refused(words);
        desk.camrig(&["run", "--setup", "all/setup.toml"]).assert_refused(words);
    }
    desk.write("all/setup.toml", SETUP);
    desk.camrig(&["run", "all/setup.toml"]).assert_refused("give it to --setup");
    desk.camrig(&["run", "all/named.toml", "--trace", "all/setup.toml"]).assert_refused("would be overwritten");
    desk.write("both.toml", format!("{WALK}setup = 'all/setup.toml'\ncameras = [{{ name = 'a' }}]"));
    desk.camrig(&["run", "both.toml"]).assert_refused("both.toml:6: setup: give this or `cameras`, not both");
}

#[test]
fn what_will_have_no_effect_gets_a_warning() {
    let desk = desk();
    desk.write("all/setup.toml", SETUP.replace("priority = 1", "priority = -1").replace("'close'", "'closer'"));
    let warnings = desk.camrig(&["run", "all/named.toml"]).stderr;
    assert!(warnings.contains("setup.toml:5: cameras[1].priority: means that this camera is never live"), "{warnings}");
    assert!(warnings.contains("named.toml:4: event[0].flags: no camera's `when` is `close`; did you mean `closer`?"));
}

#[test]
fn guides_outline_the_live_cameras_dead_zone() {
    let desk = desk();
    let is_outlined = |time| {
        desk.camrig(&["render", "all/named.toml", "--guides", "--width", "160", "--at", time, "-o", "a.png"]);
        image::open(desk.path("a.png")).unwrap().into_rgb8()[(120, 45)] == Rgb([64, 224, 255])
    };
    assert_eq!([is_outlined("0"), is_outlined("2")], [false, true]);
}
