//! Reading a table's fields into a value in place, which takes far less code than serde's derive does.

use std::fmt;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, MapAccess, Visitor};

/// A table whose fields may each be left out.
pub(crate) trait Fields: Default {
    const NAME: &str;
    const FIELDS: &[&str];

    /// Reads the next value as the field at `index`.
    fn read<'de, A: MapAccess<'de>>(&mut self, index: usize, map: &mut A) -> Result<(), A::Error>;
}

/// It refuses a field that is unknown, or is given twice.
pub(crate) fn read<'de, T: Fields, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut table = T::default();
    deserializer.deserialize_struct(T::NAME, T::FIELDS, InPlace(&mut table))?;
    Ok(table)
}

struct InPlace<'a, T>(&'a mut T);

impl<'de, T: Fields> Visitor<'de> for InPlace<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen = Vec::new();
        while let Some(index) = map.next_key_seed(IndexIn(T::FIELDS))? {
            if seen.contains(&index) {
                return Err(de::Error::duplicate_field(T::FIELDS[index]));
            }
            seen.push(index);
            self.0.read(index, &mut map)?;
        }
        Ok(())
    }
}

/// Reads a field's name as its index among these.
pub(crate) struct IndexIn(pub &'static [&'static str]);

impl<'de> DeserializeSeed<'de> for IndexIn {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for IndexIn {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        self.0.iter().position(|known| *known == name).ok_or_else(|| E::unknown_field(name, self.0))
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<usize, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<usize, E> {
        let known = usize::try_from(index).ok().filter(|&index| index < self.0.len());
        known.ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(index), &self))
    }
}
