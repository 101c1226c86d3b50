//! Cells files.

use camrig_portal::CellGraph;

use crate::rooms::*;

const TOML: &str = include_str!("../samples/cottage-v1.cells.toml");
const JSON: &str = include_str!("../samples/cottage-v1.cells.json");

#[track_caller]
fn assert_is_the_cottage(graph: &CellGraph) {
    let seen = flooded(graph, view([0.0, 1.0, 0.75], 0.0, 0.0));
    assert_eq!(names(graph, &seen), ["hall", "café", "yard"]);
    assert_close(area(graph, &seen, "yard"), 0.04);
    assert_eq!(graph.locate([5.0, 1.0, 5.0]), graph.cell("hall"));
    assert_eq!(graph.locate([5.0, 1.0, 1.0]), graph.cell("yard"));
    assert_eq!(graph.triangles(graph.cell("hall").unwrap())[1], [[-3.0, 0.0, 0.0], [3.0, 0.0, 6.0], [3.0, 0.0, 0.0]]);
    assert!(graph.portal("inner door").is_some());
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &[&str]) {
    let message = CellGraph::from_bytes(bytes.as_ref()).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)) && message.len() < 500, "{message}");
}

#[test]
fn version_1_is_read_however_it_was_saved() {
    for text in [TOML, JSON] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        for bytes in [text.into(), marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_is_the_cottage(&CellGraph::from_bytes(&bytes).unwrap());
        }
    }
}

#[test]
fn a_file_is_loaded_by_its_contents_and_named_in_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ma chaumière.JSON");
    assert!(CellGraph::load(&path).unwrap_err().to_string().contains("ma chaumière.JSON"));
    std::fs::write(&path, JSON).unwrap();
    assert_is_the_cottage(&CellGraph::load(&path).unwrap());
    assert!(CellGraph::load(folder.path()).unwrap_err().to_string().contains("is a folder"));
}

#[test]
fn a_fault_is_refused_with_its_place_and_cause() {
    assert_refused(TOML.replace("version = 1", "version = 2\nweather = true"), &["version 2 is newer"]);
    assert_refused(TOML.replace("version = 1", ""), &["`version`"]);
    assert_refused(TOML.replace("outdoor =", "outdoors ="), &["line 18", "`outdoors`", "`outdoor`"]);
    assert_refused(TOML.replace("[0.5, 2, 0]", "[0.5, 2, 0, 1]"), &["line 23", "a list of 3"]);
    assert_refused(TOML.replace("[0.5, 2, 0]", "[0.5, nan, 0]"), &["line 23", "portals[0].polygon", "NaN"]);
    assert_refused(JSON.replace("[0.5, 2, 0]", "[0.5, 2]"), &["line 22", "a list of 3"]);
    assert_refused(JSON.replace("[0.5, 2, 0]", "[0.5, 2e999, 0]"), &["line 22", "out of range"]);
    assert_refused(&JSON[..200], &["line 6", "cut short"]);
    assert_refused(b"version = 1\n# caf\xe9", &["line 2", "UTF-8"]);
}

#[test]
fn limits_give_a_short_refusal() {
    assert_refused(vec![b' '; 33 << 20], &["32 MB"]);
    assert_refused(vec![b' '; 5 << 20], &["4 MB"]);
    let nested = "[".repeat(100_000);
    assert_refused(format!("version = 1\ncells = {nested}"), &["line 2"]);
    assert_refused(format!(r#"{{"version": 1, "cells": {nested}"#), &["line 1"]);
    assert_refused(format!(r#"{{"version": 1, "{}": 0}}"#, "x".repeat(100_000)), &["unknown field"]);
}
