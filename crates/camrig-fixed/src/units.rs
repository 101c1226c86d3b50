//! What the crate's integers count.

/// 1.0, in ratios, unit vectors and matrices.
pub const ONE: i32 = 4096;

/// A full turn. Angles wrap, so any `i32` is an angle.
pub const TURN: i32 = 4096;

/// The greatest size of a coordinate: 262 km at 1024 to the metre. Beyond it, input is
/// [`Error::OutOfWorld`](crate::Error::OutOfWorld).
// A triangle's normal then fits 64 bits, and the line test's other products 128.
pub const WORLD_LIMIT: i32 = 1 << 28;
