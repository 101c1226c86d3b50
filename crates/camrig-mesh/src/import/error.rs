//! Why a level could not be read.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a level could not be read. It prints as `file: place: cause`.
#[derive(Clone, Debug)]
pub struct LoadError {
    file: Option<PathBuf>,
    place: Option<String>,
    cause: String,
}

impl LoadError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, place: None, cause: cause.to_string() }
    }

    /// Names the place in the file, unless a more exact one is already known.
    pub(super) fn at(self, place: impl fmt::Display) -> Self {
        Self { place: self.place.or_else(|| Some(place.to_string())), ..self }
    }

    pub(super) fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for LoadError {}

pub(super) type Result<T, E = LoadError> = std::result::Result<T, E>;

/// Returns an error whose cause is formatted from the arguments.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::import::error::LoadError::new(format_args!($($cause)*)))
    };
}
pub(super) use refuse;

/// Text from the file, made short and safe for a terminal.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 120;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
