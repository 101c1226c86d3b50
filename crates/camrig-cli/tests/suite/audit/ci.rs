//! The audit's files: settings, baselines, the report and its page.

use super::level::Level;
use super::{audit_on, findings, only};
use crate::support::{Desk, sample};

#[test]
fn any_number_of_threads_writes_the_same_files() {
    let [one, five] = ["1", "5"].map(|threads| {
        let desk = Desk::new();
        let level = Level::closet().and(Level::pillars(0.6, 2.0).map(|point| point + 20.0));
        let report = audit_on(&desk, &level, &["--threads", threads, "--start=0,0,0", "--start=20,20,20"]).json();
        assert!(findings(&report).len() >= 2);
        let scenarios = findings(&report).iter().map(|finding| finding["scenario"].as_str().unwrap());
        scenarios
            .chain(["report.json", "report.html"])
            .map(|name| desk.read(&format!("out/{name}")))
            .collect::<Vec<_>>()
    });
    assert!(one == five);
}

#[test]
fn the_kept_baseline_accepts_the_closet() {
    let desk = Desk::new();
    let outcome = audit_on(&desk, &Level::closet(), &["--baseline", sample("v1/baseline.json").to_str().unwrap()]);
    let report = outcome.json();
    assert_eq!((outcome.code, findings(&report).len()), (Some(0), 0));
    assert_eq!(report["accepted"][0]["note"], "The broom closet is meant to be tight.");
    assert_eq!(report["stale"][0]["kind"], "leak");
}

#[test]
fn a_baseline_accepts_what_it_was_made_from_and_no_more() {
    for name in ["known.json", "known.toml"] {
        let desk = Desk::new();
        let code = |level: Level, more: &[&str]| audit_on(&desk, &level, &[&["--baseline", name], more].concat()).code;
        assert_eq!(code(Level::closet(), &[]), Some(2));
        assert_eq!(code(Level::closet(), &["--accept"]), Some(0));
        assert_eq!(code(Level::closet().map(|point| point + 0.3), &[]), Some(0));
        assert_eq!(code(Level::closet().turned(90.0), &[]), Some(1));
    }
}

#[test]
fn accepting_keeps_notes_and_drops_what_is_fixed() {
    let desk = Desk::new();
    desk.write("known.json", std::fs::read(sample("v1/baseline.json")).unwrap());
    audit_on(&desk, &Level::closet(), &["--baseline", "known.json", "--accept"]);
    assert!(desk.read("known.json").contains("broom closet") && !desk.read("known.json").contains("leak"));
}

#[test]
fn bad_files_are_refused_and_left_alone() {
    let desk = Desk::new();
    for (option, text, words) in [
        ("--baseline", r#"{"version": 2, "accepted": []}"#, "version 2 is newer"),
        ("--baseline", r#"{"version": 1, "accepted": [{"kind": "leek", "position": [0, 0, 0]}]}"#, "accepted[0].kind"),
        (
            "--baseline",
            r#"{"version": 1, "accepted": [{"kind": "leak", "position": [0, 0, 0], "radius": 0}]}"#,
            "radius",
        ),
        ("--settings", r#"{"distanse": 3}"#, "`distance`"),
        ("--settings", r#"{"lens": {"near": -1}}"#, "lens.near"),
    ] {
        desk.write("bad.json", text);
        let accept: &[&str] = if option == "--baseline" { &["--accept"] } else { &[] };
        let outcome = audit_on(&desk, &Level::hall(), &[&[option, "bad.json"], accept].concat());
        outcome.assert_refused("bad.json");
        outcome.assert_refused(words);
        assert_eq!(desk.read("bad.json"), text);
    }
}

#[test]
fn the_games_settings_are_used_and_replayed() {
    let mut settings = camrig::Settings::chase();
    settings.lens.fov_degrees = 70.0;
    let desk = Desk::new();
    desk.write("camera.json", serde_json::to_string(&settings).unwrap());
    let report = audit_on(&desk, &Level::closet(), &["--settings", "camera.json"]).json();
    only(&report, "crushed");
    let replay = camrig_cli::scenario::Scenario::load(desk.path("out/scenarios/001-crushed.toml")).unwrap();
    assert_eq!(replay.settings().unwrap(), settings);

    desk.write("camera.toml", "[fade]\ninvisible_within = 0.05\nopaque_beyond = 0.1\n");
    assert_eq!(audit_on(&desk, &Level::closet(), &["--settings", "camera.toml"]).code, Some(0));
}

#[test]
fn a_second_audit_removes_only_its_own_old_scenarios() {
    let desk = Desk::new();
    audit_on(&desk, &Level::closet(), &[]);
    desk.write("out/scenarios/001-mine.toml", desk.read("out/scenarios/001-crushed.toml"));
    audit_on(&desk, &Level::hall(), &[]);
    assert!(desk.path("out/scenarios/001-mine.toml").exists() && !desk.path("out/scenarios/001-crushed.toml").exists());
}

#[test]
#[cfg(unix)]
fn the_page_loads_nothing_and_names_stay_text() {
    let (desk, name) = (Desk::new(), "<img src=x onerror=alert(1)>.obj");
    desk.write(name, format!("o <u>room</u>\n{}", Level::closet().obj()));
    desk.write("known.toml", "version = 1\n[[accepted]]\nkind = 'crushed'\nposition = [3, 0, -7]\nnote = '<u>note'\n");
    assert_eq!(desk.camrig(&["audit", name, "--out", "<u>it's", "--baseline", "known.toml"]).code, Some(0));
    let page = desk.read("<u>it's/report.html");
    assert!(
        page.contains("&lt;img src=x")
            && page.contains("&lt;u&gt;note")
            && !page.contains("<img src=x")
            && !page.contains("<u>")
    );
    assert!(page.contains(r"camrig run '&lt;u&gt;it'\''s/scenarios/001-crushed.toml'"));
    let links = [" src=\"", " href=\""].map(|attribute| page.split(attribute).skip(1).collect::<Vec<_>>()).concat();
    assert_eq!(links.len(), 3, "a map, a picture and a pin");
    assert!(links.iter().all(|link| link.starts_with("data:image/png") || link.starts_with('#')));
}
