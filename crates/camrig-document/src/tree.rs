//! Builds one kind of tree from TOML or JSON, refusing what a plain parse would quietly lose.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::error::Error;
use crate::limits;

/// The fields and indices that a failed parse was inside, innermost first.
#[derive(Default)]
pub struct Trail(Vec<String>);

impl Trail {
    pub fn mark(&self, error: Error) -> Error {
        self.0.iter().fold(error, Error::at)
    }
}

pub struct Tree<'a> {
    depth: usize,
    trail: &'a mut Trail,
}

impl<'a> Tree<'a> {
    pub fn new(trail: &'a mut Trail) -> Self {
        Self { depth: 0, trail }
    }

    fn child(&mut self) -> Tree<'_> {
        Tree { depth: self.depth + 1, trail: self.trail }
    }
}

impl<'de> DeserializeSeed<'de> for Tree<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        if self.depth > limits::NESTING {
            return Err(D::Error::custom(format!("nested deeper than the limit of {}", limits::NESTING)));
        }
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Tree<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a text, a list or a table")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E: serde::de::Error>(self, value: f64) -> Result<Value, E> {
        if !value.is_finite() {
            return Err(E::custom(format!("{value} is not a finite number")));
        }
        // Some writers have one kind of number, so 1.0 must serve where a whole one is wanted.
        let whole = value.abs() < 1e15 && (value as i64 as f64).to_bits() == value.to_bits();
        Ok(if whole { (value as i64).into() } else { value.into() })
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        loop {
            let item = source.next_element_seed(self.child());
            match item.inspect_err(|_| self.trail.0.push(format!("[{}]", items.len())))? {
                Some(item) => items.push(item),
                None => return Ok(items.into()),
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut source: A) -> Result<Value, A::Error> {
        let mut table = Map::new();
        while let Some(key) = source.next_key::<String>()? {
            if table.contains_key(&key) {
                return Err(A::Error::custom(format!("`{key}` is given twice")));
            }
            let value = source.next_value_seed(self.child()).inspect_err(|_| self.trail.0.push(key.clone()))?;
            table.insert(key, value);
        }
        Ok(table.into())
    }
}
