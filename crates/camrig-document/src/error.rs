//! Bad input, described so that the user can mend it.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// The result of anything that reads a user's input.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong, and where. Prints as `file:line: place: cause`.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// They are boxed so that a `Result` stays small, and the readers' code with it.
#[derive(Clone, Debug)]
struct Details {
    file: Option<PathBuf>,
    line: Option<usize>,
    place: Option<String>,
    cause: String,
}

impl Error {
    /// A cause, with no place yet.
    pub fn new(cause: impl Display) -> Self {
        Self(Box::new(Details { file: None, line: None, place: None, cause: cause.to_string() }))
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// Names the line, counted from 1.
    #[must_use]
    pub fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Names the place. Called again, it names what holds that place: `size`, then `box[2]`, gives `box[2].size`.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.0.place = Some(match self.0.place.take() {
            Some(inner) if inner.starts_with('[') => format!("{place}{inner}"),
            Some(inner) => format!("{place}.{inner}"),
            None => place.to_string(),
        });
        self
    }

    /// The file that is at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The field, such as `box[2].size`.
    pub fn place(&self) -> Option<&str> {
        self.0.place.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.file.as_ref().map(|file| printable(&file.to_string_lossy(), 1000)), self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        if let Some(place) = &self.0.place {
            write!(f, "{}: ", printable(place, 200))?;
        }
        f.write_str(&printable(&self.0.cause, 1000))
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
