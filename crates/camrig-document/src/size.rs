//! Sizes up a document from its punctuation. Parsed, it can take a hundred times as much memory as its text.

use crate::error::{Error, Result};
use crate::syntax::Syntax;
use crate::{limits, memory};

/// About how much a text holds.
pub struct Size {
    values: usize,
    tables: usize,
    /// The bytes that parsing it takes.
    memory: usize,
}

impl Size {
    pub fn of(text: &str, syntax: Syntax) -> Self {
        let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
        let (values, tables, fields) = match syntax {
            Syntax::Json => (count(b",["), count(b"{"), count(b":")),
            Syntax::Toml => (count(b",[=\n"), count(b"{") + headings(text) + dots_in_keys(text), count(b"=")),
        };
        // The bytes for each thing are measured, and rounded up. TOML is held as tokens, then as a tree of its own.
        // The sum is in 64 bits, since it may pass what a 32-bit target can address.
        let weigh = |things: &[(u64, usize)]| things.iter().map(|&(bytes, count)| bytes * count as u64).sum::<u64>();
        let mut memory = weigh(&[(4, text.len()), (64, values), (700, tables), (320, fields)]);
        if syntax == Syntax::Toml {
            memory += weigh(&[(24, text.len()), (100, count(b" \t\n,.=[]{}#'\"")), (1200, tables)]);
        }
        Self { values, tables, memory: memory.try_into().unwrap_or(usize::MAX) }
    }

    pub fn check_limits(&self) -> Result<()> {
        for (found, limit, what) in [(self.values, limits::VALUES, "values"), (self.tables, limits::TABLES, "tables")] {
            if found > limit {
                return Err(Error::new(format!("holds about {found} {what}, over the limit of {limit}")));
            }
        }
        Ok(())
    }

    pub fn check_memory(&self) -> Result<()> {
        memory::ensure(self.memory)
    }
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
