//! Sizes up a document from its punctuation. Parsed, it can take a hundred times as much memory as its text.

use super::Syntax;
use crate::error::{Error, Result};
use crate::{limits, memory};

/// Refuses a text that is over a limit, or that there is not the memory to parse.
pub fn check(text: &str, syntax: Syntax) -> Result<()> {
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    let (values, tables, fields) = match syntax {
        Syntax::Json => (count(b",["), count(b"{"), count(b":")),
        Syntax::Toml => (count(b",[=\n"), count(b"{") + headings(text) + dots_in_keys(text), count(b"=")),
    };
    for (found, limit, what) in
        [(values, limits::DOCUMENT_VALUES, "values"), (tables, limits::DOCUMENT_TABLES, "tables")]
    {
        if found > limit {
            return Err(Error::new(format!("holds about {found} {what}, over the limit of {limit}")));
        }
    }
    // The bytes for each thing are measured, and rounded up. TOML is held as tokens, then as a tree of its own.
    let tree = 4 * text.len() + 64 * values + 700 * tables + 320 * fields;
    let toml_parser = || 24 * text.len() + 100 * count(b" \t\n,.=[]{}#'\"") + 1200 * tables;
    memory::ensure(tree + if syntax == Syntax::Toml { toml_parser() } else { 0 })
}

fn headings(toml: &str) -> usize {
    toml.lines().filter(|line| line.trim_start().starts_with('[') && !line.contains(',')).count()
}

/// Each makes a table. A number's point does not, unless the number is a key.
fn dots_in_keys(toml: &str) -> usize {
    let words = toml.split_inclusive([',', '=', '[', ']', '{', '}', '\n']);
    let is_a_number = |word: &str| word.trim_end_matches([',', ']', '}']).trim().parse::<f64>().is_ok();
    words.filter(|word| !is_a_number(word)).map(|word| word.matches('.').count()).sum()
}
