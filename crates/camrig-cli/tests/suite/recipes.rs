//! The manual's setups. `scenarios.rs` runs the recipes.

use std::path::Path;

use camrig::Setup;
use camrig_cli::document::Document;

use crate::support::Desk;

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn toml_in(page: &str) -> Vec<String> {
    let page = std::fs::read_to_string(root().join("docs").join(page)).unwrap();
    page.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn the_recipes_on_the_page_are_those_that_are_run() {
    let files = root().join("scenarios/recipes").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let setups = files.filter(|path| path.to_string_lossy().ends_with(".setup.toml"));
    let mut run: Vec<String> = setups.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let mut shown = toml_in("recipes.md");
    run.sort();
    shown.sort();
    assert_eq!(run, shown);
}

#[test]
fn every_setup_in_the_manual_is_valid_and_has_no_idle_setting() {
    for text in toml_in("recipes.md").into_iter().chain(toml_in("setups.md")) {
        let setup: Setup = Document::from_text(&text).unwrap().read().unwrap();
        assert_eq!((setup.validate(), setup.warnings()), (Ok(()), Vec::new()), "{text}");
    }
}

#[test]
fn the_command_prints_the_schema() {
    let schema = Desk::new().camrig(&["schema"]).json();
    let distance = &schema["definitions"]["settings"]["properties"]["distance"];
    assert_eq!((distance["default"].as_f64(), distance["minimum"].as_f64()), (Some(4.0), Some(0.0)));
}
