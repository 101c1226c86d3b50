//! JSON's arrays, integers and labels, as glTF has them.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, Error, SeqAccess, Unexpected, Visitor};
use serde_json::value::RawValue;

use crate::import::error::{LoadError, Result};
use crate::import::limits::{MOST_ITEMS, push};

/// An array that stops being read at the limit on its length.
pub struct List<T>(pub Vec<T>);

impl<T> List<T> {
    /// The item at `index`, in the list that the file calls `name`.
    pub fn find(&self, name: &str, index: usize) -> Result<&T> {
        let missing = || LoadError::new(format_args!("{name}[{index}] is out of range: there are {}", self.0.len()));
        self.0.get(index).ok_or_else(missing)
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<List<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == MOST_ITEMS {
                return Err(A::Error::custom(format_args!("over the limit of {MOST_ITEMS} items")));
            }
            push(&mut list, item).map_err(A::Error::custom)?;
        }
        Ok(List(list))
    }
}

/// Reads a field that places no triangle, so that a fault in it gives the default and not an error.
pub fn lenient<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(deserializer: D) -> Result<T, D::Error> {
    let text = <&RawValue>::deserialize(deserializer)?;
    Ok(serde_json::from_str(text.get()).unwrap_or_default())
}

pub fn lenient_index<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    lenient(deserializer).map(Integers::from_written)
}

/// Reads a field of integers. glTF lets 100 be written as `100.0` or `1e2`, and some exporters do so.
pub fn whole<'de, D: Deserializer<'de>, T: Integers>(deserializer: D) -> Result<T, D::Error> {
    T::Written::deserialize(deserializer).map(T::from_written)
}

/// The types that [`whole`] reads.
pub trait Integers {
    type Written: for<'de> Deserialize<'de>;
    fn from_written(written: Self::Written) -> Self;
}

impl Integers for u32 {
    type Written = Whole;
    fn from_written(written: Whole) -> Self {
        written.0
    }
}

impl Integers for usize {
    type Written = Whole;
    fn from_written(written: Whole) -> Self {
        written.0 as Self
    }
}

impl<T: Integers> Integers for Option<T> {
    type Written = Option<T::Written>;
    fn from_written(written: Self::Written) -> Self {
        written.map(T::from_written)
    }
}

impl Integers for List<u32> {
    type Written = List<Whole>;
    fn from_written(written: List<Whole>) -> Self {
        Self(written.0.into_iter().map(u32::from_written).collect())
    }
}

pub struct Whole(u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if f64::from(number as u32) != number {
            return Err(D::Error::invalid_value(Unexpected::Float(number), &"a whole number from 0 to 4294967295"));
        }
        Ok(Self(number as u32))
    }
}
