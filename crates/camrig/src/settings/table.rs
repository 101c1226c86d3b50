//! Settings as a tree of values, which is how they are read and written.
//!
//! A file gives only what differs from a preset, so a table may lack any field. Serde's derive for each group would do
//! the same, in far more code, which the web must download.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fields::IndexIn;
use super::{Heading, Preset, Version, Zone};

/// A field of settings, or a group of them.
pub(crate) trait Setting {
    fn get(&self) -> Value;

    /// The value is of the kind that `get` gives.
    fn set(&mut self, value: &Value);
}

macro_rules! values {
    ($($kind:ident($type:ty),)*) => {
        #[derive(Clone)]
        pub(crate) enum Value {
            $($kind($type),)*
            Table(Table),
        }

        $(impl Setting for $type {
            fn get(&self) -> Value {
                Value::$kind(Clone::clone(self))
            }

            fn set(&mut self, value: &Value) {
                if let Value::$kind(value) = value {
                    *self = Clone::clone(value);
                }
            }
        })*

        impl Serialize for Value {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$kind(value) => value.serialize(serializer),)*
                    Self::Table(table) => table.serialize(serializer),
                }
            }
        }

        /// Reads another value of the same kind.
        impl<'de> DeserializeSeed<'de> for &Value {
            type Value = Value;

            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
                match self {
                    $(Value::$kind(_) => Deserialize::deserialize(deserializer).map(Value::$kind),)*
                    Value::Table(table) => table.deserialize(deserializer).map(Value::Table),
                }
            }
        }
    };
}
values! {
    Version(Version),
    Preset(Preset),
    Heading(Heading),
    Switch(bool),
    Whole(u32),
    Number(f32),
    OptionalNumber(Option<f32>),
    Pair([f32; 2]),
    Point([f32; 3]),
    Points(Vec<[f32; 3]>),
    Zones(Vec<Zone>),
    OptionalName(Option<String>),
}

/// The default gives no field.
#[derive(Clone, Default)]
pub(crate) struct Table {
    name: &'static str,
    fields: &'static [&'static str],
    /// Each with the index of its field.
    values: Vec<(usize, Value)>,
}

impl Table {
    pub fn of(name: &'static str, fields: &'static [&'static str], settings: &[&dyn Setting]) -> Self {
        Self { name, fields, values: settings.iter().map(|setting| setting.get()).enumerate().collect() }
    }

    pub fn apply_to(&self, settings: &mut [&mut dyn Setting]) {
        self.values.iter().for_each(|(index, value)| settings[*index].set(value));
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        self.values.iter().find(|(index, _)| self.fields[*index] == field).map(|(_, value)| value)
    }

    /// The same fields, with none given.
    pub fn emptied(&self) -> Self {
        Self { values: Vec::new(), ..*self }
    }

    /// Reads the next value as the field at `index`. `whole` gives every field, and so the kind of each.
    pub fn read<'de, A: MapAccess<'de>>(&mut self, whole: &Self, index: usize, map: &mut A) -> Result<(), A::Error> {
        if self.get(whole.fields[index]).is_some() {
            return Err(de::Error::duplicate_field(whole.fields[index]));
        }
        self.values.push((index, map.next_value_seed(&whole.values[index].1)?));
        Ok(())
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut table = serializer.serialize_struct(self.name, self.values.len())?;
        for (index, value) in &self.values {
            table.serialize_field(self.fields[*index], value)?;
        }
        table.end()
    }
}

/// Reads some of the fields of a table that gives them all.
impl<'de> DeserializeSeed<'de> for &Table {
    type Value = Table;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Table, D::Error> {
        deserializer.deserialize_struct(self.name, self.fields, self)
    }
}

impl<'de> Visitor<'de> for &Table {
    type Value = Table;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Table, A::Error> {
        let mut read = self.emptied();
        while let Some(index) = map.next_key_seed(IndexIn(self.fields))? {
            read.read(self, index, &mut map)?;
        }
        Ok(read)
    }

    /// For a format that stores no names.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Table, A::Error> {
        let mut read = self.emptied();
        for (index, kind) in &self.values {
            let Some(value) = items.next_element_seed(kind)? else { break };
            read.values.push((*index, value));
        }
        Ok(read)
    }
}
