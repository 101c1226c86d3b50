use core::fmt;

use crate::WORLD_LIMIT;

/// Input that was refused. The call that returned it changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// This point has a coordinate beyond ±[`WORLD_LIMIT`].
    OutOfWorld([i32; 3]),
    /// A box's least corner is above its greatest on some axis.
    InsideOut,
    /// A matrix's columns are not of length [`ONE`](crate::ONE) and at right angles.
    NotARotation,
    /// A field of [`Settings`](crate::Settings) is out of its range.
    #[non_exhaustive]
    Setting {
        /// The field.
        name: &'static str,
        /// What it was.
        value: i32,
        /// The least that it may be.
        min: i32,
        /// The most that it may be.
        max: i32,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfWorld(point) => write!(f, "{point:?} is outside the world, which ends at ±{WORLD_LIMIT}"),
            Self::InsideOut => f.write_str("a box's least corner is above its greatest"),
            Self::NotARotation => f.write_str("the matrix is not a rotation in which 4096 is 1.0"),
            Self::Setting { name, value, min, max } => write!(f, "`{name}` is {value}, but must be {min} to {max}"),
        }
    }
}

impl core::error::Error for Error {}

/// `?` for a `const fn`: returns the error for a point outside the world.
macro_rules! require_in_world {
    ($($point:expr),+) => {$(
        if !$crate::vector::in_world($point) {
            return Err($crate::Error::OutOfWorld($point));
        }
    )+};
}
pub(crate) use require_in_world;
