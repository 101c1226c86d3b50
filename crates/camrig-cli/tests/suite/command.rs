//! The command, run as a user runs it.

use serde_json::json;

use crate::support::{Desk, sample};

const OPEN: &str = "version = 1\nduration = 1\n";
const TOO_CLOSE: &str = "version = 1\nduration = 1\nexpect = [{ metric = 'boom_min', min = 5 }]\n";

#[test]
fn with_no_scenario_it_walks_through_the_house() {
    let outcome = Desk::new().camrig(&["run"]);
    assert!(
        outcome.code == Some(0) && outcome.stdout.starts_with("built-in walk") && outcome.stderr.is_empty(),
        "{outcome:?}"
    );
}

#[test]
fn a_failed_check_exits_1_and_still_writes_a_trace_that_checks_the_same() {
    let desk = Desk::new();
    let ran = desk.write("a.toml", TOO_CLOSE).camrig(&["run", "a.toml", "--trace", "a.jsonl"]);
    assert_eq!(ran.code, Some(1));
    assert!(ran.stdout.contains("FAIL  boom_min is 4.000, wanted at least 5"), "{ran:?}");
    let trace = desk.read("a.jsonl");
    assert_eq!((trace.lines().next(), trace.lines().count()), (Some(r#"{"version":1}"#), 62));
    let checked = desk.camrig(&["check", "a.toml", "a.jsonl"]);
    assert_eq!((checked.code, checked.stdout), (ran.code, ran.stdout));
}

#[test]
fn a_folder_gives_a_row_for_each_scenario_and_totals() {
    let desk = Desk::new();
    desk.write("all/a.toml", OPEN).write("all/b.toml", TOO_CLOSE).write("all/notes.txt", "not a scenario");
    let table = desk.camrig(&["run", "all"]);
    assert!(table.code == Some(1) && table.stdout.ends_with("1 of 2 scenarios hold\n"), "{table:?}");
    let json = desk.camrig(&["run", "all", "--json"]).json();
    assert_eq!(
        [&json["holds"], &json["frames"], &json["metrics"]["boom_mean"]],
        [&json!(false), &json!(122), &json!(4.0)]
    );
    assert_eq!([&json["scenarios"][0]["name"], &json["scenarios"][0]["holds"]], [&json!("a"), &json!(true)]);
    desk.camrig(&["run", "all", "--trace", "t.jsonl"]).assert_refused("--trace takes one scenario");
}

#[test]
fn options_override_the_scenario() {
    let desk = Desk::new();
    let args = ["run", "a.toml", "--json", "--hz", "10", "--set", "distance=6", "--set", "calm.hold_time=1"];
    let json = desk.write("a.toml", TOO_CLOSE).camrig(&args).json();
    assert_eq!(
        [&json["holds"], &json["frames"], &json["metrics"]["boom_min"]],
        [&json!(true), &json!(11), &json!(6.0)]
    );
    desk.camrig(&["run", "a.toml", "--set", "preset=orbt"]).assert_refused("did you mean `orbit`?");
    desk.camrig(&["run", "a.toml", "--set", "distance"]).assert_refused("NAME=VALUE");
}

#[test]
fn the_spring_arm_pops_where_the_rig_does_not() {
    let pops =
        |camera| Desk::new().camrig(&["run", "--json", "--camera", camera]).json()["metrics"]["pops"].as_u64().unwrap();
    let (arm, rig) = (pops("spring-arm"), pops("rig"));
    assert!(4 * rig < arm, "the rig has {rig}, and the arm {arm}");
}

#[test]
fn info_gives_the_level_in_metres_with_y_up() {
    let wall = sample("v1/wall.obj");
    let json = Desk::new().camrig(&["info", wall.to_str().unwrap(), "--scale", "0.01", "--up", "Z", "--json"]).json();
    assert_eq!(
        [&json["triangles"], &json["min"], &json["max"]],
        [&json!(2), &json!([-5.0, 0.0, 3.0]), &json!([5.0, 4.0, 3.0])]
    );
}

#[test]
fn a_file_that_exists_is_never_damaged() {
    let desk = Desk::new();
    desk.write("old.jsonl", "precious").write("a.toml", OPEN);
    desk.write("b.toml", format!("{OPEN}level = {{ mesh = 'gone.obj' }}"));
    desk.camrig(&["run", "b.toml", "--trace", "old.jsonl"]).assert_refused("b.toml:3: level.mesh: gone.obj");
    desk.camrig(&["run", "a.toml", "--trace", "./a.toml"]).assert_refused("would be overwritten");
    desk.camrig(&["run", "a.toml", "--trace", "gone/t.jsonl"]).assert_refused("there is no folder gone");
    let half_written = camrig_cli::files::write_whole(&desk.path("old.jsonl"), |out| {
        out.write_all(&[0; 100_000])?;
        Err(std::io::Error::other("the disk is full"))
    });
    assert!(half_written.is_err());
    assert_eq!((desk.read("old.jsonl").as_str(), desk.read("a.toml").as_str()), ("precious", OPEN));
    assert_eq!(desk.path("").read_dir().unwrap().count(), 3, "no draft is left behind");
}

#[test]
fn a_soak_can_be_split_by_seeds() {
    let count =
        |seeds| Desk::new().camrig(&["soak", "--json", "--seeds", seeds]).json()["obstructed"].as_u64().unwrap();
    assert!(count("0..6") > 0);
    assert_eq!(count("0..5") + count("5"), count("0..6"));
    Desk::new().camrig(&["soak", "--seeds", "9..3"]).assert_refused("a rising range");
}

#[test]
fn the_manuals_example_holds_and_every_metric_is_in_it() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/formats.md")).unwrap();
    let example = manual.split("```").find_map(|block| block.strip_prefix("toml")).unwrap();
    let outcome = Desk::new().write("example.toml", example).camrig(&["run", "example.toml"]);
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
    for metric in camrig_cli::metrics::Metric::ALL {
        assert!(manual.contains(&format!("`{}`", metric.name())), "{metric:?}");
    }
}

#[test]
fn a_draft_has_no_name_until_it_is_whole() {
    let desk = Desk::new();
    let write = |out: &mut dyn std::io::Write| {
        out.write_all(&[b'x'; 100_000])?;
        // Elsewhere the system removes it when the program ends.
        assert!(!cfg!(unix) || desk.path("").read_dir()?.next().is_none(), "Ctrl-C would leave this behind");
        Ok(())
    };
    camrig_cli::files::write_whole(&desk.path("new"), write).unwrap();
    let permissions = |name| desk.path(name).metadata().unwrap().permissions();
    desk.write("plain", "");
    assert_eq!((desk.read("new").len(), permissions("new")), (100_000, permissions("plain")));
}

#[test]
#[cfg(unix)]
fn a_trace_on_standard_output_is_added_to_a_log() {
    for (appends, kept) in [(true, "earlier\n"), (false, "")] {
        let desk = Desk::new();
        desk.write("a.toml", OPEN).write("log", "earlier\n");
        let log = std::fs::File::options().write(true).append(appends).truncate(!appends).open(desk.path("log"));
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_camrig"));
        command.args(["run", "a.toml", "--trace", "/dev/stdout"]).current_dir(desk.path("")).stdout(log.unwrap());
        assert!(command.status().unwrap().success());
        let report = desk.camrig(&["run", "a.toml", "--trace", "a.jsonl"]).stdout;
        assert_eq!(desk.read("log"), format!("{kept}{}{report}", desk.read("a.jsonl")));
    }
}

#[test]
fn the_plain_table_is_short_and_all_has_every_metric() {
    let desk = Desk::new();
    desk.write("a.toml", OPEN);
    assert!(desk.camrig(&["run", "a.toml"]).stdout.lines().count() <= 24);
    for args in [&["run", "--all", "a.toml"][..], &["run", "--all", "a.toml", "a.toml"]] {
        let table = desk.camrig(args).stdout;
        assert!(camrig_cli::metrics::Metric::ALL.iter().all(|metric| table.contains(metric.name())), "{table}");
    }
}

#[test]
fn a_slower_arm_trades_boom_for_calm() {
    let metrics = |ease_out| {
        let json = Desk::new().camrig(&["run", "--json", "--camera", "spring-arm", "--ease-out", ease_out]).json();
        ["jolt", "boom_mean"].map(|name| json["metrics"][name].as_f64().unwrap())
    };
    let (quick, slow) = (metrics("0"), metrics("0.6"));
    assert!(slow[0] < quick[0] && slow[1] < quick[1], "{quick:?} {slow:?}");
    Desk::new().camrig(&["run", "--ease-out", "1"]).assert_refused("is for --camera spring-arm");
}
