//! Finds the line of a field, by parsing again and failing on purpose when it is reached.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::names::same_name;
use crate::syntax::Syntax;
use crate::text::line_at;

/// The line of `place`, such as `box[2].size`, or else of the nearest thing that holds it.
pub fn line_of(text: &str, syntax: Syntax, place: &str) -> Option<usize> {
    let steps: Vec<&str> = place.split(['.', '[', ']']).filter(|step| !step.is_empty()).take(8).collect();
    (1..=steps.len()).rev().find_map(|depth| {
        let seek = Seek(&steps[..depth]);
        match syntax {
            Syntax::Json => Some(seek.deserialize(&mut serde_json::Deserializer::from_str(text)).err()?.line()),
            Syntax::Toml => {
                let span = seek.deserialize(toml::Deserializer::parse(text).ok()?).err()?.span()?;
                Some(line_at(text.as_bytes(), span.start))
            }
        }
    })
}

/// The steps still to take.
#[derive(Clone, Copy)]
struct Seek<'a>(&'a [&'a str]);

/// Refuses every value, so that the parser says where the value is.
struct Found;

impl Visitor<'_> for Found {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing")
    }
}

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        if self.0.is_empty() { source.deserialize_any(Found) } else { source.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a table")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let wanted = self.0[0].parse::<usize>().ok();
        for index in 0.. {
            let more = if wanted == Some(index) {
                items.next_element_seed(Seek(&self.0[1..]))?.is_some()
            } else {
                items.next_element::<IgnoredAny>()?.is_some()
            };
            if !more {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        while let Some(key) = table.next_key::<String>()? {
            if same_name(&key, self.0[0]) {
                table.next_value_seed(Seek(&self.0[1..]))?;
            } else {
                table.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
