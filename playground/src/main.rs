//! A small game in which to feel camrig.

fn main() {}
