//! Bad input, described so that the user can mend it.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// The result of anything that reads a user's input.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong, and where. Prints as `file:line: place: cause`.
#[derive(Clone, Debug)]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    place: Option<String>,
    cause: String,
}

impl Error {
    /// A cause, with no place yet.
    pub fn new(cause: impl Display) -> Self {
        Self { file: None, line: None, place: None, cause: cause.to_string() }
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// Names the line, counted from 1.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Names the place. Called again, it names what holds that place: `size`, then `box[2]`, gives `box[2].size`.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.place = Some(match self.place {
            Some(inner) if inner.starts_with('[') => format!("{place}{inner}"),
            Some(inner) => format!("{place}.{inner}"),
            None => place.to_string(),
        });
        self
    }

    /// The file that is at fault.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The field, such as `box[2].size`.
    pub fn place(&self) -> Option<&str> {
        self.place.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_ref().map(|file| printable(&file.to_string_lossy(), 1000)), self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        if let Some(place) = &self.place {
            write!(f, "{}: ", printable(place, 200))?;
        }
        f.write_str(&printable(&self.cause, 1000))
    }
}

/// A message quotes the file, which may hold a name a megabyte long, or codes that a terminal would obey.
fn printable(text: &str, longest: usize) -> String {
    let mut shown = String::new();
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == longest => return shown + "...",
            _ if letter.is_control() && letter != '\n' => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown
}

impl std::error::Error for Error {}
