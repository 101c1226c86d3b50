//! A file's text, and the ways to read it into a type.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::loose::from_value;
use crate::size::Size;
use crate::syntax::{Syntax, parse_json, parse_toml};
use crate::version::check_version;
use crate::{limits, locate, text};

/// A text in TOML or JSON, of up to 16 MiB. It is kept so that a later complaint about a field can be given its line.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    syntax: Syntax,
    path: Option<PathBuf>,
}

impl Document {
    /// Reads a file, which every error then names.
    ///
    /// # Errors
    /// If it is not a regular file that can be read, is too large, or is not text.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = text::read_bytes(path, limits::BYTES).and_then(|bytes| document(&bytes, Syntax::of(path)));
        Ok(Self { path: Some(path.to_owned()), ..read.map_err(|error| error.in_file(path))? })
    }

    /// Takes a file's contents: JSON if they start with a brace, and otherwise TOML.
    ///
    /// # Errors
    /// If they are too large, or are not text.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        check_size(bytes.len())?;
        document(bytes, None)
    }

    /// As [`from_bytes`](Self::from_bytes), for text.
    ///
    /// # Errors
    /// If it is too large, or holds a zero byte.
    pub fn from_text(text: &str) -> Result<Self> {
        check_size(text.len())?;
        Ok(Self::new(text::tidy(text.into())?.into_owned(), None))
    }

    /// No TOML starts with a brace, so that makes it JSON whatever its name says.
    fn new(text: String, named: Option<Syntax>) -> Self {
        let syntax = if text.trim_start().starts_with('{') { Syntax::Json } else { named.unwrap_or(Syntax::Toml) };
        Self { text, syntax, path: None }
    }

    /// Reads it into a type, such as `camrig::Settings`.
    ///
    /// # Errors
    /// If it is malformed, holds too much, or is not what the type takes.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        self.convert(tree_of(self)?, None)
    }

    /// Adds the file, and the line of the field, to an error that a later check found: as in
    /// `document.locate(Error::new("is too short").at("cameras[2].distance"))`.
    pub fn locate(&self, error: Error) -> Error {
        match error.place().and_then(|place| locate::line_of(&self.text, self.syntax, place)) {
            Some(line) => self.name(error.on_line(line)),
            None => self.name(error),
        }
    }

    fn name(&self, error: Error) -> Error {
        self.path.iter().fold(error, Error::in_file)
    }

    fn parse(&self, size: &Size) -> Result<Value> {
        if self.text.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        size.check_memory()?;
        match self.syntax {
            Syntax::Toml => parse_toml(&self.text),
            Syntax::Json => parse_json(&self.text),
        }
    }

    fn convert<T: DeserializeOwned>(&self, tree: Value, newest: Option<u32>) -> Result<T> {
        // The version comes first: a newer file's fields would only be called unknown.
        let read = newest.map_or(Ok(()), |newest| check_version(&tree, newest)).and_then(|()| from_value(&tree));
        // Finding a line parses the text again, which needs the memory.
        drop(tree);
        read.map_err(|error| self.locate(error))
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes as u64 > limits::BYTES {
        return Err(Error::new(format!("is {bytes} bytes, over the limit of {} MiB", limits::BYTES >> 20)));
    }
    Ok(())
}

/// A document of any size.
pub fn document(bytes: &[u8], named: Option<Syntax>) -> Result<Document> {
    Ok(Document::new(text::decode(bytes)?.into_owned(), named))
}

/// The document's contents, with no check of their fields.
pub fn tree_of(document: &Document) -> Result<Value> {
    let size = Size::of(&document.text, document.syntax);
    size.check_limits().and_then(|()| document.parse(&size)).map_err(|error| document.name(error))
}

/// Reads a document whose `version` is at most `newest`. The type sees that field too.
pub fn read_versioned<T: DeserializeOwned>(document: &Document, newest: u32) -> Result<T> {
    document.convert(tree_of(document)?, Some(newest))
}

/// As [`read_versioned`], from a file.
pub fn read<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T> {
    read_versioned(&Document::open(path)?, newest)
}

/// As [`read_versioned`], for a level's data: JSON is limited only by the caller, and TOML to `max_toml_bytes`.
pub fn read_large<T: DeserializeOwned>(document: &Document, newest: u32, max_toml_bytes: usize) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    let Document { text, syntax, .. } = document;
    if *syntax == Syntax::Toml && text.len() > max_toml_bytes {
        return Err(Error::new(format!("it is too large: the limit for TOML is {} MB", max_toml_bytes >> 20)));
    }
    // A tree takes ten times the memory of the type, so JSON that a tool wrote is read with none.
    if *syntax == Syntax::Json
        && serde_json::from_str(text).is_ok_and(|Header { version }| (1..=newest).contains(&version))
        && let Ok(read) = serde_json::from_str(text)
    {
        return Ok(read);
    }
    document.convert(document.parse(&Size::of(text, *syntax))?, Some(newest))
}
