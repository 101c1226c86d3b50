//! Turns a tree into a type, forgiving the case of names and suggesting the nearest for a wrong one.

use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, MapAccess, SeqAccess, Unexpected, Visitor};
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::names::{advice, same_name};

/// An error names its place within `value`.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(Loose(value))
}

impl de::Error for Error {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(cause)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Str(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
            Unexpected::Float(number) => number.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a table".to_owned(),
            other => other.to_string(),
        };
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "f32" | "f64" => "a number",
            "i8" | "i16" | "i32" | "i64" => "a whole number of ordinary size",
            "u8" => "a whole number from 0 to 255",
            "u16" | "u32" | "u64" | "usize" => "a whole number from 0",
            "a boolean" => "true or false",
            "a sequence" => "a list",
            "a string" | "path string" => "a text in quotes",
            name if name == "a map" || name.starts_with("struct ") => "a table of fields",
            other => other,
        };
        let hint = match (expected, found.as_str()) {
            ("a list", "a table") => "; put it in square brackets, or double those of its TOML heading",
            _ => "",
        };
        Self::new(format!("expected {expected}, found {found}{hint}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown name `{name:.64}`; {}", advice(name, known)))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown field `{name:.64}`; {}", advice(name, known)))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format!("`{name}` is missing"))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(format!("`{name}` is given twice"))
    }
}

/// A name in the spelling that the type knows, if it knows one like it.
fn spelling<'a>(typed: &'a str, known: &[&'static str]) -> StrDeserializer<'a, Error> {
    let exact = known.contains(&typed).then_some(typed);
    StrDeserializer::new(exact.or_else(|| known.iter().copied().find(|name| same_name(typed, name))).unwrap_or(typed))
}

struct Loose<'de>(&'de Value);

impl<'de> de::Deserializer<'de> for Loose<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            Value::Object(table) => visitor.visit_map(Fields::new(table, &[])),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Array(items) if items.len() == len => self.deserialize_any(visitor),
            Value::Array(items) => Err(Error::new(format!("expected a list of {len}, found one of {}", items.len()))),
            _ => Err(Error::new(format!("expected a list of {len}, in square brackets"))),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.0 {
            Value::Object(table) => visitor.visit_map(Fields::new(table, known)),
            // Serde would fill the fields by position.
            Value::Array(_) => Err(de::Error::invalid_type(Unexpected::Seq, &visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(spelling(name, known)),
            Value::Object(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Fields::new(table, known)))
            }
            _ => Err(Error::new(format!("expected one of `{}`", known.join("`, `")))),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq
        tuple_struct map identifier ignored_any
    }
}

struct Items<'de>(std::iter::Enumerate<std::slice::Iter<'de, Value>>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Loose(item)).map(Some).map_err(|error| error.at(format_args!("[{index}]")))
    }
}

struct Fields<'de> {
    entries: serde_json::map::Iter<'de>,
    current: Option<(&'de String, &'de Value)>,
    known: &'static [&'static str],
}

impl<'de> Fields<'de> {
    fn new(table: &'de Map<String, Value>, known: &'static [&'static str]) -> Self {
        Self { entries: table.iter(), current: None, known }
    }
}

impl<'de> MapAccess<'de> for Fields<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.current = self.entries.next();
        let Some((key, _)) = self.current else { return Ok(None) };
        seed.deserialize(spelling(key, self.known)).map(Some).map_err(|error| error.at(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, value) = self.current.take().ok_or_else(|| Error::new("a value has no name"))?;
        seed.deserialize(Loose(value)).map_err(|error| error.at(key))
    }
}
