//! Bad input exits 2, with the file, the place and the cause.

use camrig_cli::document::{Syntax, document};
use camrig_cli::scenario::Scenario;
use camrig_cli::trace::Trace;

use crate::support::{Desk, sample};

const FRAME: &str = r#"{"t":0,"eye":[0,1.5,4],"rotation":[0,0,0,1],"fov":60,"aspect":1,"near":0.1}"#;

#[test]
fn a_bad_field_is_named_with_its_line() {
    let desk = Desk::new();
    for (line, message) in [
        ("subjcet = []", "subjcet: unknown field `subjcet`; did you mean `subject`?"),
        ("lens = { fov = nan }", "lens.fov: NaN is not a finite number"),
        ("lens = { fov = 180 }", "lens.fov: must be from 1 to 179, not 180"),
        ("lens = { near = 1e-9 }", "lens.near: must be from 0.0001"),
        ("lens = [60]", "lens: expected a table of fields, found a list"),
        ("hz = '60'", "hz: expected a number, found the text \"60\""),
        ("hz\u{a0}= 30", "holds a no-break or zero-width space"),
        ("camera = { preset = “orbit” }", "holds a curly quote"),
        ("hz = 0", "hz: must be above 0"),
        ("frame_times = [0, 0]", "frame_times: needs at least one time above 0"),
        ("frame_times = [0.1, -0.1]", "frame_times[1]: must be 0 or more"),
        ("camera = { preset = 'chaise' }", "camera.preset: unknown name `chaise`; did you mean `chase`?"),
        ("camera = { folow_time = 1 }", "camera.folow_time: unknown field `folow_time`; did you mean `follow_time`?"),
        ("camera = { hold_tme = 1 }", "camera.hold_tme: unknown field `hold_tme`; did you mean `calm.hold_time`?"),
        ("camera = { calm = { hold_time = -1 } }", "camera.calm.hold_time: must be from 0"),
        ("camera = { lens = { near = 1 } }", "camera.lens.near: a scenario gives this as `lens.near`"),
        ("event = [{ t = 0, camera = { preset = 7 } }]", "event[0].camera.preset: expected"),
        ("box = [{ center = [0, 0], size = [1, 1, 1] }]", "box[0].center: expected a list of 3, found one of 2"),
        ("box = [{ center = [0, 0, 0, 0], size = [1, 1, 1] }]", "box[0].center: expected a list of 3, found one of 4"),
        ("box = [{ center = [0, 0, 0], size = [1, -1, 1] }]", "box[0].size: must be 0 or more"),
        ("box = [{ size = [1, 1, 1] }]", "box[0]: `center` is missing"),
        ("subject = [{ t = 2 }, { t = 1 }]", "subject[1].t: times must rise, but 1 follows 2"),
        ("subject = [{ t = 0, position = [1e300, 0, 0] }]", "subject[0].position: 1e300 is beyond the limit"),
        ("subject = [{ t = 0, up = [0, 0, 0] }]", "subject[0].up: has no direction"),
        ("subject = [{ t = 0, platform = 'lift' }]", "subject[0].platform: no box is named `lift`"),
        ("expect = [{ metric = 'pop', max = 0 }]", "expect[0].metric: unknown name `pop`; did you mean `pops`?"),
        ("expect = [{ metric = 'pops' }]", "expect[0]: needs a `min` or a `max`"),
        ("expect = [{ metric = 'pops', max = 0, from = 5 }]", "expect[0]: no frame falls between"),
    ] {
        desk.write("s.toml", format!("version = 1\nduration = 1\n{line}\n"));
        desk.camrig(&["run", "s.toml"]).assert_refused(&format!("s.toml:3: {message}"));
    }
}

#[test]
fn a_bad_file_is_refused_by_its_cause() {
    let desk = Desk::new();
    let nested = format!(r#"{{"version": 1, "box": {}"#, "[".repeat(100_000));
    for (name, content, message) in [
        ("s.toml", "", "s.toml: the file is empty"),
        ("s.toml", "duration = 1", "s.toml: `version` is missing"),
        ("s.toml", "verison = 1", "s.toml:1: verison: unknown field; did you mean `version`?"),
        ("s.toml", "version = 1", "s.toml: `duration` is missing"),
        ("s.toml", "version = 2\nnovelty = 1", "s.toml:1: version: version 2 is newer than this camrig"),
        ("s.toml", "version = 1\nduration = 1\nbox = [{ size", "s.toml:3: "),
        ("s.toml", "version = 1\nduration = 1e6", "s.toml:2: duration: 1000000 s is over the limit of 86400 s"),
        ("s.toml", "version = 1\nduration = 9\nframe_times = [1e-30]", "more frames than the limit of 1000000"),
        ("s.toml", "version = 1\nduration = 1\nDuration = 2", "`duration` is given twice"),
        ("s.json", "{\"version\": 1,\n\"duration\": NaN}", "s.json:2: duration: NaN is not a finite number"),
        (
            "s.json",
            "{\"version\": 1,\n\"duration\": 1,\n\"hx\": 1\n}",
            "s.json:3: hx: unknown field `hx`; did you mean `hz`?",
        ),
        ("s.json", r#"{"version": 1, "duration": 1, "duration": 2}"#, "`duration` is given twice"),
        ("s.json", r#"{"version": 1, "duration": 1"#, "ends too soon"),
        ("s.json", "[1]", "expected a table of fields"),
        ("s.toml", &format!("x = [{}]", "0,".repeat(1_500_001)), "values, over the limit of 1500000"),
        ("s.json", &format!("[{}]", "{},".repeat(300_001)), "tables, over the limit of 300000"),
        ("s.json", &nested, "nested deeper than the limit of 32"),
    ] {
        desk.write(name, content).camrig(&["run", name]).assert_refused(message);
    }
    desk.write("s.toml", b"version = 1\n# sc\xe8ne")
        .camrig(&["run", "s.toml"])
        .assert_refused("s.toml:2: is not UTF-8");
    std::fs::File::create(desk.path("huge.toml")).unwrap().set_len(17 << 20).unwrap();
    desk.camrig(&["run", "huge.toml"]).assert_refused("over the limit of 16 MiB");
    desk.camrig(&["run", "gone.toml"]).assert_refused("gone.toml: cannot read it");
    desk.camrig(&["info", "gone.glb"]).assert_refused("gone.glb");
}

#[test]
fn a_bad_trace_is_refused_by_its_line() {
    let desk = Desk::new();
    desk.write("s.toml", "version = 1\nduration = 1\nhz = 1");
    let second = |from: &str, to: &str| format!("{FRAME}\n{}", FRAME.replace(r#""t":0"#, r#""t":1"#).replace(from, to));
    for (content, message) in [
        (String::new(), "t.jsonl: has no frames"),
        (format!("{{\"version\":2}}\n{FRAME}"), "t.jsonl:1: version: version 2 is newer"),
        (format!("[{FRAME}]"), "t.jsonl:1: a trace is JSON Lines"),
        (FRAME.to_owned(), "t.jsonl: has 1 frames, but the scenario has 2"),
        (second(r#""t":1"#, r#""t":0.5"#), "t.jsonl: frame 1: is at t = 0.5"),
        (second("1.5", "NaN"), "t.jsonl:2: eye[1]: NaN is not a finite number"),
        (second("1.5", "null"), "t.jsonl:2: eye[1]: expected a number, found null"),
        (second("0,1]", "0,0]"), "t.jsonl:2: rotation: must be a quaternion"),
        (second("0.1}", "0}"), "t.jsonl:2: near: must be a distance above 0"),
        (second("fov", "zoom"), "t.jsonl:2: `fov` is missing"),
        (second("}", ""), "t.jsonl:2: ends too soon"),
    ] {
        desk.write("t.jsonl", content).camrig(&["check", "s.toml", "t.jsonl"]).assert_refused(message);
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused_or_is_whole_in_itself() {
    let read = |name: &str| std::fs::read_to_string(sample(name)).unwrap();
    let (json, trace) = (read("v1/scenario.json"), read("v1/trace.jsonl"));
    for end in 0..json.trim_end().len() {
        assert!(Scenario::parse(&document(&json.as_bytes()[..end], Some(Syntax::Json)).unwrap()).is_err(), "{end}");
    }
    for end in 0..trace.len() {
        assert!(Trace::parse(&trace[..end]).is_err() || trace[..end].trim_end().ends_with('}'), "{end}");
    }
}
