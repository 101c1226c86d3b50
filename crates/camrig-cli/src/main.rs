//! The `camrig` command.

fn main() {}
