//! The most that a document may ask of us. `docs/formats.md` lists these.

/// The size of the text.
pub const BYTES: u64 = 16 << 20;
pub const VALUES: usize = 1_500_000;
pub const TABLES: usize = 300_000;
/// Lists and tables inside one another.
pub const NESTING: usize = 32;
