//! How numbers and containers are written. Kept samples depend on all of this.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, Vec4};

use super::{Layout, Reader, Saved, write_items, write_slice};

macro_rules! numbers {
    ($($number:ty $(: $is_sound:expr)?),*) => {$(
        impl Saved for $number {
            const LAYOUT: Layout = Layout::of(stringify!($number));

            #[inline]
            fn write(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                from.take().map(Self::from_le_bytes) $(.filter(|number| from.takes_any_float || $is_sound(*number)))?
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64, i8, i32, f32: |float| could_be_held(f64::from(float)), f64: could_be_held);

/// A length may have no bound. Any other number is small enough that its square is finite.
fn could_be_held(float: f64) -> bool {
    float.abs() <= 1e15 || float.is_infinite()
}

/// A type that is written as another.
macro_rules! written_as {
    ($($type:ty as $stored:ty: $to:expr, $back:expr;)*) => {$(
        impl Saved for $type {
            const LAYOUT: Layout = Layout::of(stringify!($type));

            #[inline]
            fn write(&self, out: &mut Vec<u8>) {
                <$stored>::write(&$to(*self), out);
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                from.read::<$stored>().and_then($back)
            }
        }
    )*};
}
written_as! {
    bool as u8: u8::from, |byte| (byte <= 1).then_some(byte == 1);
    // The same on 32-bit machines, with room to count on.
    usize as u32: |count| count as u32, |count| (count <= u32::MAX / 2).then_some(count as usize);
    Vec2 as [f32; 2]: Vec2::into, |array| Some(Vec2::from(array));
    Vec3 as [f32; 3]: Vec3::into, |array| Some(Vec3::from(array));
    Vec4 as [f32; 4]: Vec4::into, |array| Some(Vec4::from(array));
    Quat as [f32; 4]: Quat::into, |array| Some(Quat::from_array(array));
}

macro_rules! tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        impl<$($item: Saved),*> Saved for ($($item,)*) {
            const LAYOUT: Layout = Layout::of("tuple")$(.and($item::LAYOUT))*;

            #[inline]
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$index.write(out);)*
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                Some(($($item::read(from)?,)*))
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

impl<T: Saved, const N: usize> Saved for [T; N] {
    const LAYOUT: Layout = T::LAYOUT.and(Layout(N as u64));

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        (0..N).map(|_| from.read()).collect::<Option<Vec<T>>>()?.try_into().ok()
    }
}

impl<T: Saved> Saved for Option<T> {
    const LAYOUT: Layout = T::LAYOUT.and(Layout::of("option"));

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        if from.read()? { from.read().map(Some) } else { Some(None) }
    }
}

impl<T: Saved> Saved for Vec<T> {
    const LAYOUT: Layout = T::LAYOUT.and(Layout::of("list"));

    fn write(&self, out: &mut Vec<u8>) {
        write_items(self, out);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        let count = from.read::<usize>().filter(|&count| count <= from.bytes.len())?;
        from.memory = from.memory.checked_sub(count.checked_mul(size_of::<T>())?)?;
        (0..count).map(|_| from.read()).collect()
    }
}

impl<K: Saved + Ord, V: Saved> Saved for std::collections::BTreeMap<K, V> {
    const LAYOUT: Layout = <Vec<(K, V)>>::LAYOUT;

    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        for (key, value) in self {
            key.write(out);
            value.write(out);
        }
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.read::<Vec<(K, V)>>().map(Self::from_iter)
    }
}

/// An owner of one value, which is written as that value.
macro_rules! holders {
    ($([$($parameters:tt)*] $type:ty as $owned:ty: $write:expr;)*) => {$(
        impl<$($parameters)*> Saved for $type {
            const LAYOUT: Layout = <$owned>::LAYOUT;

            #[inline]
            fn write(&self, out: &mut Vec<u8>) {
                $write(&**self, out);
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                from.read::<$owned>().map(Self::from)
            }
        }
    )*};
}
holders! {
    [T: Saved] Box<T> as T: T::write;
    [T: Saved] Arc<T> as T: T::write;
    [T: Saved] Arc<[T]> as Vec<T>: write_items;
    [T: Saved + Clone] Cow<'_, [T]> as Vec<T>: write_items;
    [] Arc<str> as String: write_text;
    [] Cow<'_, str> as String: write_text;
}

impl<T: Saved + Clone> Saved for Cow<'_, T> {
    const LAYOUT: Layout = T::LAYOUT;

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        T::write(self, out);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.read().map(Cow::Owned)
    }
}

impl Saved for String {
    const LAYOUT: Layout = Layout::of("text");

    fn write(&self, out: &mut Vec<u8>) {
        write_text(self, out);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        str::from_utf8(from.slice()?).ok().map(Self::from)
    }
}

fn write_text(text: &str, out: &mut Vec<u8>) {
    write_slice(text.as_bytes(), out);
}
