//! A setup as JavaScript has parsed it. Parsers of TOML and JSON would be a quarter of the WebAssembly.
//!
//! `src/setup/encode.ts`, in the npm package, writes these bytes and holds them to a document's limits.

use camrig_document::Error;
use serde_json::{Map, Value};

pub(crate) fn read(bytes: &[u8]) -> Result<Value, Error> {
    Reader(bytes).value().ok_or_else(|| Error::new("the setup was not encoded by the npm package"))
}

/// A value is a letter for its kind, then a little-endian `f64` if it has a size, then what it holds.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn value(&mut self) -> Option<Value> {
        Some(match self.0.split_off_first()? {
            b'0' => Value::Null,
            b'y' => true.into(),
            b'n' => false.into(),
            b'w' => (self.number()? as i64).into(),
            b'f' => self.number()?.into(),
            b's' => self.text()?.into(),
            b'l' => {
                let mut items = Vec::new();
                for _ in 0..self.number()? as usize {
                    items.push(self.value()?);
                }
                items.into()
            }
            b't' => {
                let mut table = Map::new();
                for _ in 0..self.number()? as usize {
                    table.insert(self.text()?, self.value()?);
                }
                table.into()
            }
            _ => return None,
        })
    }

    fn number(&mut self) -> Option<f64> {
        self.0.split_off(..8)?.try_into().ok().map(f64::from_le_bytes)
    }

    fn text(&mut self) -> Option<String> {
        let length = self.number()? as usize;
        Some(String::from_utf8_lossy(self.0.split_off(..length)?).into_owned())
    }
}
