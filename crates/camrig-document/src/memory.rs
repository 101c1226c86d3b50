//! Asks for memory ahead of the work, since running out in the middle of it ends the program with no word of why.

use std::hint::black_box;

use crate::error::{Error, Result};

/// Fails unless about this many bytes can be had. They are never touched, so asking is quick.
pub fn ensure(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    let granted = room.try_reserve_exact(bytes);
    // An allocation that is never used may be optimised away.
    black_box(&room);
    granted.map_err(|_| Error::new(format!("needs about {} MB of memory, and there is not enough", bytes / 1_000_000)))
}
