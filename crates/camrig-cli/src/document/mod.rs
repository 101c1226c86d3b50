//! Reads versioned TOML and JSON files into types, with errors that give the line, the field and the cause.

mod locate;
mod loose;
mod names;
mod size;
mod syntax;
mod tree;

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::loose::from_value;
pub use self::names::{nearest, same_name};
pub use self::syntax::{BACKSLASH, parse_json, parse_toml};
use crate::error::{Error, Result};
use crate::{files, limits};

/// Reads a file whose `version` is at most `newest`. The type sees that field too.
pub fn read<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T> {
    Document::open(path)?.parse(newest).map_err(|error| error.in_file(path))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Toml,
    Json,
}

impl Syntax {
    /// What a file's extension says, if anything.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let known = [("toml", Self::Toml), ("json", Self::Json)];
        known.into_iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|(_, syntax)| syntax)
    }
}

/// The text of a file, kept so that a later complaint about a field can be given its line.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    syntax: Syntax,
}

impl Document {
    /// No TOML starts with a brace, so that makes it JSON whatever its name says.
    pub fn new(text: String, named: Option<Syntax>) -> Self {
        let syntax = if text.trim_start().starts_with('{') { Syntax::Json } else { named.unwrap_or(Syntax::Toml) };
        Self { text, syntax }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(files::read_text(path, limits::DOCUMENT_BYTES)?, Syntax::of(path)))
    }

    pub fn parse<T: DeserializeOwned>(&self, newest: u32) -> Result<T> {
        let value = self.value()?;
        // The version comes first: a newer file's fields would only be called unknown.
        let read = check_version(&value, newest).and_then(|()| from_value(&value));
        // Finding a line parses the text again, which needs the memory.
        drop(value);
        read.map_err(|error| self.locate(error))
    }

    /// The file's contents, with no check of their fields.
    pub fn value(&self) -> Result<Value> {
        if self.text.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        size::check(&self.text, self.syntax)?;
        match self.syntax {
            Syntax::Toml => parse_toml(&self.text),
            Syntax::Json => parse_json(&self.text),
        }
    }

    /// Adds the line of the field that an error names.
    pub fn locate(&self, error: Error) -> Error {
        match error.place().and_then(|place| locate::line_of(&self.text, self.syntax, place)) {
            Some(line) => error.on_line(line),
            None => error,
        }
    }
}

/// A table's field, whatever the case of its name.
pub fn field<'a>(table: &'a Value, name: &str) -> Option<&'a Value> {
    table.as_object()?.iter().find(|(key, _)| same_name(key, name)).map(|(_, value)| value)
}

pub fn check_version(table: &Value, newest: u32) -> Result<()> {
    if !table.is_object() {
        return Err(Error::new("expected a table of fields, with a `version`"));
    }
    let Some(version) = field(table, "version") else {
        let is_a_slip = |key: &&String| strsim::damerau_levenshtein(key, "version") <= 2;
        let misspelt = table.as_object().and_then(|table| table.keys().filter(|key| key.len() < 16).find(is_a_slip));
        return Err(match misspelt {
            Some(key) => Error::new("unknown field; did you mean `version`?").at(key),
            None => Error::new(format!("`version` is missing; this camrig reads version {newest}")),
        });
    };
    let cause = match version.as_u64() {
        Some(version) if version > newest.into() => {
            format!("version {version} is newer than this camrig, which reads up to version {newest}")
        }
        Some(1..) => return Ok(()),
        _ => format!("must be a whole number from 1, not {version}"),
    };
    Err(Error::new(cause).at("version"))
}
