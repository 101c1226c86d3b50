//! Reads camrig's TOML and JSON files into types. The `camrig` command reads with this crate, so a game that does too
//! accepts the same files, and refuses the rest in the same words.
//!
//! The text is UTF-8, or UTF-16 with a byte-order mark, with any line ends. A name may be in any case, with `-` or `_`.
//! An [`Error`] gives the line, the field and the cause, and suggests the nearest name for a wrong one.
//!
//! ```
//! use camrig_document::Document;
//!
//! #[derive(Debug, serde::Deserialize)]
//! #[serde(deny_unknown_fields)]
//! struct Lens {
//!     fov_degrees: f32,
//! }
//!
//! let lens: Lens = Document::from_text(r#"{ "FOV-degrees": 70 }"#)?.read()?;
//! assert_eq!(lens.fov_degrees, 70.0);
//!
//! let error = Document::from_text("\nfov_degree = 70")?.read::<Lens>().unwrap_err();
//! assert_eq!(error.to_string(), "line 2: fov_degree: unknown field `fov_degree`; did you mean `fov_degrees`?");
//! # Ok::<(), camrig_document::Error>(())
//! ```

mod document;
mod error;
mod limits;
mod locate;
mod loose;
mod memory;
mod names;
mod size;
mod syntax;
mod text;
mod tree;
mod version;

pub use document::Document;
pub use error::Error;

/// What camrig's other crates need. It is no public API: any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::document::{Document, document, read, read_large, read_versioned, tree_of};
    pub use crate::error::{Error, Result};
    pub use crate::loose::from_value;
    pub use crate::memory::ensure as ensure_memory;
    pub use crate::names::{advice, field, nearest, same_name};
    pub use crate::syntax::{BACKSLASH, Syntax, parse_json, parse_toml};
    pub use crate::text::{decode, read_bytes};
    pub use crate::version::check_version;
}
