//! Each setting's JSON Schema, from its declaration. `setup/schema.rs` puts them together.

use serde_json::{Value, json};

use super::{Version, Zone};

pub(crate) trait Described {
    /// `range` bounds each number in it.
    fn schema(range: Option<[f64; 2]>) -> Value;
}

fn number(kind: &str, range: Option<[f64; 2]>) -> Value {
    range.map_or(json!({ "type": kind }), |[least, most]| json!({ "type": kind, "minimum": least, "maximum": most }))
}

macro_rules! described {
    ($([$($parameters:tt)*] $type:ty: $schema:expr;)*) => {$(
        impl<$($parameters)*> Described for $type {
            fn schema(range: Option<[f64; 2]>) -> Value {
                $schema(range)
            }
        }
    )*};
}
described! {
    [] f32: |range| number("number", range);
    [] u32: |range: Option<_>| number("integer", range.or(Some([0.0, u32::MAX.into()])));
    [] bool: |_| json!({ "type": "boolean" });
    [] String: |_| json!({ "type": "string", "minLength": 1 });
    [] Version: |_| json!({ "const": 1 });
    [] Zone: |_| json!({ "$ref": "#/definitions/zone" });
    [T: Described] Option<T>: |range| json!({ "anyOf": [T::schema(range), { "type": "null" }] });
    [T: Described] Vec<T>: |range| json!({ "type": "array", "items": T::schema(range) });
    [T: Described, const N: usize] [T; N]: |range| json!({ "type": "array", "items": T::schema(range), "minItems": N, "maxItems": N });
}

/// A table that takes no other fields.
pub(crate) fn table(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    json!({ "type": "object", "properties": Value::from_iter(fields), "additionalProperties": false })
}

/// Adds the lines of a doc comment, with each link left as its text.
pub(crate) fn documented(mut schema: Value, lines: &[&str]) -> Value {
    let mut text = lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ");
    while let Some((before, link)) = text.split_once("](") {
        text = format!("{before}]{}", link.split_once(')').map_or("", |(_, after)| after));
    }
    if !text.is_empty() {
        schema["description"] = text.replace(['[', ']'], "").into();
    }
    schema
}

/// By way of its text, so that 0.1 is not widened to 0.10000000149.
pub(crate) fn with_default(mut schema: Value, default: &impl serde::Serialize) -> Value {
    schema["default"] = serde_json::from_str(&serde_json::to_string(default).unwrap()).unwrap();
    schema
}
