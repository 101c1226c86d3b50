//! The outside of a glTF file: GLB's chunks, and the JSON.

use serde::de::DeserializeOwned;
use serde_json::error::Category;

use super::schema::{Document, Header};
use crate::import::error::{LoadError, Result, quoted, refuse};
use crate::import::file;

/// The document, and the binary chunk if the file is a GLB that has one.
pub fn open(bytes: &[u8]) -> Result<(Document, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let json = file::text(json);
    // Some exporters pad the JSON chunk with zeros instead of spaces.
    let json = json.trim_end_matches('\0');
    let version = parse::<Header>(json)?.asset.version;
    if version.split('.').next() != Some("2") {
        let cause = format_args!("this is glTF {}, and only glTF 2 can be read", quoted(&version));
        return Err(LoadError::new(cause).at("asset.version"));
    }
    Ok((parse(json)?, binary))
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let invalid = |error: &serde_json::Error| LoadError::new(explain(json, error));
    let value =
        serde_path_to_error::deserialize(&mut reader).map_err(|error| match error.path().to_string().as_str() {
            "." | "?" => invalid(error.inner()),
            path => invalid(error.inner()).at(path),
        })?;
    reader.end().map_err(|error| invalid(&error))?;
    Ok(value)
}

fn explain(json: &str, error: &serde_json::Error) -> String {
    let (line, column) = (error.line(), error.column());
    let rest = json.lines().nth(line.saturating_sub(1)).and_then(|line| line.get(column.saturating_sub(1)..));
    let starts = |word: &str| rest.is_some_and(|rest| rest.starts_with(word));
    let cause = match error.classify() {
        Category::Eof => "the file is cut short",
        Category::Syntax if starts("NaN") || starts("nan") => "NaN is not a finite number",
        Category::Syntax if starts("Inf") || starts("inf") => "infinity is not a finite number",
        Category::Syntax if starts("/") => "JSON has no comments",
        Category::Syntax if (line, column) == (1, 1) => "this is not glTF, which starts with `{` or `glTF`",
        _ => return format!("not valid glTF: {error}"),
    };
    format!("{cause}, at line {line} column {column}")
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|&word| u32::from_le_bytes(word) as usize);
    let (Some(version), Some(length)) = (word(4), word(8)) else { refuse!("the file is cut short, in its header") };
    if version != 2 {
        refuse!("this is GLB version {version}, and only version 2 can be read");
    }
    let Some(whole) = bytes.get(..length) else {
        refuse!("the file is cut short: its header says {length} bytes, and it has {}", bytes.len())
    };

    let (mut json, mut binary) = (None, None);
    let mut at = 12;
    while at + 8 <= length {
        let Some(data) = word(at).and_then(|size| whole[at + 8..].get(..size)) else {
            return Err(LoadError::new("this chunk runs past the end of the file").at(format_args!("byte {at}")));
        };
        match &whole[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = binary.or(Some(data)),
            _ => {}
        }
        at += 8 + data.len();
    }
    let Some(json) = json else { refuse!("the file has no JSON chunk") };
    Ok((json, binary))
}
