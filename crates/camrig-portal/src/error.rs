//! Why a graph could not be built.

use std::fmt::Display;

/// A fault in a level's cells. The message names the file if there is one, the cell or portal, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string() }
    }

    /// Says where the fault is. The widest place is added last.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(format_args!("{place}: {self}"))
    }
}

/// Refuses a list that is longer than its limit.
pub(crate) fn at_most(limit: usize, count: usize, what: &str) -> Result<(), Error> {
    if count > limit { Err(Error::new(format_args!("{count} {what}; the limit is {limit}"))) } else { Ok(()) }
}
