//! Reads cells files.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::{self, DeserializeOwned, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Cell, CellGraph, Error, Portal};

const VERSION: f64 = 1.0;
const MEGABYTE: usize = 1 << 20;
const MAX_JSON_BYTES: usize = 32 * MEGABYTE;
/// A TOML parser holds the whole document, at about a hundred times its size.
const MAX_TOML_BYTES: usize = 4 * MEGABYTE;
/// Of a parser's message, which may quote a line that is the whole file.
const MAX_MESSAGE_CHARS: usize = 300;

impl CellGraph {
    /// Reads a cells file, in JSON or TOML.
    ///
    /// # Errors
    /// If the path is not a regular file that can be read, and as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = read(path).map_err(Error::new);
        bytes.and_then(|bytes| Self::from_bytes(&bytes)).map_err(|error| error.at(path.display()))
    }

    /// Reads the contents of a cells file: JSON if it starts with a brace, or else TOML. The text is UTF-8, or UTF-16
    /// with a byte-order mark.
    ///
    /// # Errors
    /// If it is malformed, of a later version, or over 32 MB of JSON or 4 MB of TOML; and as [`new`](Self::new).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len(), MAX_JSON_BYTES, "a cells file")?;
        let text = decode(bytes)?;
        // The version comes first: a later one may have fields that this one would refuse.
        match parse::<Header>(&text)?.version {
            Some(VERSION) => {}
            Some(version) if version > VERSION => {
                return Err(Error::new(format_args!(
                    "version {version} is newer than this program, which reads {VERSION}"
                )));
            }
            _ => return Err(Error::new(format_args!("`version` must be given, and be {VERSION}"))),
        }
        let Document { cells, portals, .. } = parse(&text)?;
        Self::new(cells.into_iter().map(Cell::from), portals.into_iter().map(Portal::from))
    }
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    // Asked before opening, which would wait for ever on a pipe.
    if !path.metadata()?.is_file() {
        return Err(std::io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_JSON_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_size(size: usize, limit: usize, what: &str) -> Result<(), Error> {
    if size > limit {
        return Err(Error::new(format_args!("it is too large: the limit for {what} is {} MB", limit / MEGABYTE)));
    }
    Ok(())
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units).collect::<Result<_, _>>().map_err(|_| Error::new("it is not valid UTF-16 text"))
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).map(Cow::Borrowed).map_err(|error| {
            let line = 1 + rest[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            Error::new(format_args!("line {line}: it is not UTF-8 text; save it as UTF-8"))
        }),
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let shortened = |message: &str| Error::new(message.chars().take(MAX_MESSAGE_CHARS).collect::<String>());
    if text.trim_start().starts_with('{') {
        return serde_json::from_str(text).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            shortened(cause).at(format_args!("line {}, column {}", error.line(), error.column()))
        });
    }
    check_size(text.len(), MAX_TOML_BYTES, "TOML")?;
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        shortened(error.message()).at(format_args!("line {} (read as TOML)", 1 + before.matches('\n').count()))
    })
}

#[derive(Deserialize)]
struct Header {
    version: Option<f64>,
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
    triangles: Option<Vec<Exactly<Point, 3>>>,
    outdoor: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a portal")]
struct PortalEntry {
    name: Option<String>,
    cells: Exactly<String, 2>,
    polygon: Vec<Point>,
    reciprocal: Option<Vec<Point>>,
}

type Point = Exactly<f32, 3>;

/// A list of fixed length. For a plain array, TOML drops extra items and JSON blames "trailing characters".
struct Exactly<T, const N: usize>([T; N]);

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for Exactly<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Items(Vec::with_capacity(N)))
    }
}

struct Items<T, const N: usize>(Vec<T>);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Items<T, N> {
    type Value = Exactly<T, N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {N}")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        while self.0.len() <= N
            && let Some(item) = items.next_element()?
        {
            self.0.push(item);
        }
        self.0.try_into().map(Exactly).map_err(|_| de::Error::custom(format_args!("this list must have {N} items")))
    }
}

fn points(points: Vec<Point>) -> Vec<[f32; 3]> {
    points.into_iter().map(|point| point.0).collect()
}

impl From<CellEntry> for Cell {
    fn from(CellEntry { name, hulls, triangles, outdoor }: CellEntry) -> Self {
        let hulls = hulls.unwrap_or_default().into_iter().map(points).collect();
        let triangles = triangles.into_iter().flatten().map(|triangle| triangle.0.map(|point| point.0)).collect();
        Self { name, hulls, triangles, outdoor: outdoor == Some(true) }
    }
}

impl From<PortalEntry> for Portal {
    fn from(PortalEntry { name, cells, polygon, reciprocal }: PortalEntry) -> Self {
        Self { name, cells: cells.0, polygon: points(polygon), reciprocal: reciprocal.map(points) }
    }
}
