//! The `version` field that every file has.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::names::field;

/// Refuses a table whose `version` is missing, or above `newest`.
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
