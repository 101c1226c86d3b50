//! Writes a cells file, with a line for each cell and portal, so that a change to a level makes a small diff.

use serde::Serialize;

use crate::{Cell, Portal};

#[derive(Serialize)]
struct CellEntry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    outdoor: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    hulls: &'a [Vec<[f32; 3]>],
    parts: &'a [String],
}

#[derive(Serialize)]
struct PortalEntry<'a> {
    name: Option<&'a str>,
    cells: &'a [String; 2],
    polygon: &'a [[f32; 3]],
    #[serde(skip_serializing_if = "Option::is_none")]
    reciprocal: Option<&'a [[f32; 3]]>,
}

pub fn write(cells: &[Cell], portals: &[Portal]) -> String {
    let cells = lines(cells.iter().map(|cell| CellEntry {
        name: &cell.name,
        outdoor: cell.outdoor,
        hulls: &cell.hulls,
        parts: &cell.parts,
    }));
    let portals = lines(portals.iter().map(|portal| PortalEntry {
        name: portal.name.as_deref(),
        cells: &portal.cells,
        polygon: &portal.polygon,
        reciprocal: portal.reciprocal.as_deref(),
    }));
    format!("{{\n  \"version\": 1,\n  \"cells\": [{cells}\n  ],\n  \"portals\": [{portals}\n  ]\n}}\n")
}

fn lines(entries: impl Iterator<Item = impl Serialize>) -> String {
    let line = |entry| format!("\n    {}", serde_json::to_string(&entry).expect("names and numbers are always JSON"));
    entries.map(line).collect::<Vec<_>>().join(",")
}
