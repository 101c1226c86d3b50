//! What a level may ask of us. Each limit is checked before the memory is taken.

use super::error::{Result, refuse};

/// Of a file. It also bounds the total that a glTF file reads from other files and unpacks.
pub const MOST_BYTES: u64 = 512 << 20;

/// With every instance counted.
pub const MOST_TRIANGLES: u64 = 10_000_000;

/// From the origin, in metres. A coordinate beyond it is damage or a wrong scale.
pub const FARTHEST: f64 = 1e9;

/// In each of a glTF file's lists: nodes, meshes, accessors and so on. Also of an OBJ file's names.
pub const MOST_ITEMS: usize = 1_000_000;

/// Of one OBJ face. The time to cut up a concave one grows faster than its size.
#[cfg(feature = "obj")]
pub const MOST_CORNERS: usize = 4096;

/// Of an OBJ file.
#[cfg(feature = "obj")]
pub const MOST_VERTICES: usize = 3 * MOST_TRIANGLES as usize;

pub fn check_bytes(bytes: u64) -> Result<()> {
    if bytes > MOST_BYTES {
        refuse!("it takes {bytes} bytes or more, and the limit is {} MiB", MOST_BYTES >> 20);
    }
    Ok(())
}

pub fn check_triangles(triangles: u64) -> Result<()> {
    if triangles > MOST_TRIANGLES {
        refuse!("the level has more than {MOST_TRIANGLES} triangles, which is the limit");
    }
    Ok(())
}

/// An empty list with room for `count` items, or an error where a plain allocation would abort.
pub fn room_for<T>(count: u64) -> Result<Vec<T>> {
    let mut list = Vec::new();
    if !usize::try_from(count).is_ok_and(|count| list.try_reserve_exact(count).is_ok()) {
        refuse!("there is not enough memory for {} bytes", count.saturating_mul(size_of::<T>() as u64));
    }
    Ok(list)
}

/// Adds an item, or gives an error where a plain push would abort.
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    if list.try_reserve(1).is_err() {
        refuse!("there is not enough memory for more than {} items", list.len());
    }
    list.push(item);
    Ok(())
}
