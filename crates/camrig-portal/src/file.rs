//! Reads cells files.

use std::path::Path;

use camrig_document::internal::{document, read_bytes, read_large};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Cell, CellGraph, Error, Portal};

const VERSION: u32 = 1;
const MAX_JSON_BYTES: usize = 32 << 20;
/// A TOML parser holds the whole document, at about a hundred times its size.
const MAX_TOML_BYTES: usize = 4 << 20;

impl CellGraph {
    /// Reads a cells file, in JSON or TOML.
    ///
    /// # Errors
    /// If the path is not a regular file that can be read, and as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = read_bytes(path, MAX_JSON_BYTES as u64).map_err(Error::new);
        bytes.and_then(|bytes| Self::from_bytes(&bytes)).map_err(|error| error.at(path.display()))
    }

    /// Reads the contents of a cells file: JSON if it starts with a brace, or else TOML. The text is UTF-8, or UTF-16
    /// with a byte-order mark.
    ///
    /// # Errors
    /// If it is malformed, of a later version, or over 32 MB of JSON or 4 MB of TOML; and as [`new`](Self::new).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_JSON_BYTES {
            let limit = MAX_JSON_BYTES >> 20;
            return Err(Error::new(format_args!("it is too large: the limit for a cells file is {limit} MB")));
        }
        let read = document(bytes, None).and_then(|document| read_large(&document, VERSION, MAX_TOML_BYTES));
        let Document { cells, portals, .. } = read.map_err(Error::new)?;
        Self::new(cells.into_iter().map(Cell::from), portals.into_iter().map(Portal::from))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    cells: Vec<CellEntry>,
    #[serde(default)]
    portals: Vec<PortalEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a cell")]
struct CellEntry {
    name: String,
    hulls: Option<Vec<Vec<Point>>>,
    triangles: Option<Vec<[Point; 3]>>,
    parts: Option<Vec<String>>,
    outdoor: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a portal")]
struct PortalEntry {
    name: Option<String>,
    cells: [String; 2],
    polygon: Vec<Point>,
    reciprocal: Option<Vec<Point>>,
}

type Point = [f32; 3];

impl From<CellEntry> for Cell {
    fn from(CellEntry { name, hulls, triangles, parts, outdoor }: CellEntry) -> Self {
        let (hulls, triangles) = (hulls.unwrap_or_default(), triangles.unwrap_or_default());
        Self { name, hulls, triangles, parts: parts.unwrap_or_default(), outdoor: outdoor == Some(true) }
    }
}

impl From<PortalEntry> for Portal {
    fn from(PortalEntry { name, cells, polygon, reciprocal }: PortalEntry) -> Self {
        Self { name, cells, polygon, reciprocal }
    }
}
