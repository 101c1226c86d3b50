//! Plain data to bytes and back, for saved state and recordings.
//!
//! A type that a rig keeps from frame to frame needs `#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]`. If
//! code indexes or divides by one of its fields, it needs `saved(check = Self::is_sound)` too: the bytes may be forged.

mod envelope;
mod standard;

pub(crate) use envelope::Format;

use crate::math::hash::fnv;

/// The most memory that the values of one reading may take.
const MOST_MEMORY: usize = 1 << 30;

pub(crate) trait Saved: Sized {
    const LAYOUT: Layout;

    fn write(&self, out: &mut Vec<u8>);

    /// None, if the bytes are not such a value.
    fn read(from: &mut Reader<'_>) -> Option<Self>;
}

/// A hash of the name, order and type of every field in a type, however deep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, camrig_derive::Saved)]
pub(crate) struct Layout(pub u64);

impl Layout {
    /// Another release may give the same fields another meaning.
    pub const RELEASE: Self = Self::of(env!("CARGO_PKG_VERSION"));

    pub const fn of(name: &str) -> Self {
        Self(fnv(name.as_bytes()))
    }

    pub const fn and(self, next: Self) -> Self {
        Self(fnv(&((self.0 as u128) << 64 | next.0 as u128).to_le_bytes()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    memory: usize,
    /// Floats may be anything that a game could pass. Otherwise they are what a rig could hold.
    takes_any_float: bool,
}

impl<'a> Reader<'a> {
    pub fn of_state(bytes: &'a [u8]) -> Self {
        Self { bytes, memory: MOST_MEMORY, takes_any_float: false }
    }

    pub fn of_input(bytes: &'a [u8]) -> Self {
        Self { takes_any_float: true, ..Self::of_state(bytes) }
    }

    pub fn read<T: Saved>(&mut self) -> Option<T> {
        T::read(self)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    /// The bytes that [`write_slice`] wrote.
    pub fn slice(&mut self) -> Option<&'a [u8]> {
        let length = self.read()?;
        self.bytes.split_off(..length)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes.split_off(..N)?.try_into().ok()
    }
}

pub(crate) fn write_slice(bytes: &[u8], out: &mut Vec<u8>) {
    bytes.len().write(out);
    out.extend_from_slice(bytes);
}

/// Writes what is read as a `Vec`.
pub(crate) fn write_items<T: Saved>(items: &[T], out: &mut Vec<u8>) {
    items.len().write(out);
    items.iter().for_each(|item| item.write(out));
}

#[cfg(test)]
mod tests {
    use super::*;

    macro_rules! layout {
        ($($definition:tt)*) => {{
            #[derive(camrig_derive::Saved)]
            struct Inner { $($definition)* }
            #[derive(camrig_derive::Saved)]
            struct Outer(Option<[Inner; 2]>);
            Outer::LAYOUT
        }};
    }

    #[test]
    fn any_change_to_a_field_changes_the_layout_of_what_holds_it() {
        let layout = layout!(a: f32, b: f32);
        assert_eq!(layout, layout!(a: f32, b: f32));
        let changed = [layout!(b: f32, a: f32), layout!(a: f32, c: f32), layout!(a: f32, b: u32), layout!(a: f32)];
        assert!(!changed.contains(&layout));
        assert_ne!(layout!(a: [f32; 2]), layout!(a: [f32; 3]));
    }

    #[test]
    fn a_list_that_claims_more_than_the_bytes_hold_is_refused() {
        assert_eq!(Reader::of_state(&[255, 255, 255, 127, 0]).read::<Vec<Option<[f64; 30]>>>(), None);
    }
}
