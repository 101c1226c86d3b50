//! Reads versioned TOML and JSON files into types, with errors that give the line, the field and the cause.

mod locate;
mod loose;
mod names;
mod tree;

use std::path::Path;

use serde::de::{DeserializeOwned, DeserializeSeed};
use serde_json::Value;

pub use self::loose::from_value;
pub use self::names::{nearest, same_name};
use crate::error::{Error, Result};
use crate::{files, limits};

/// Reads a file whose `version` is at most `newest`. The type sees that field too.
pub fn read<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T> {
    Document::open(path)?.parse(newest).map_err(|error| error.in_file(path))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Toml,
    Json,
}

impl Syntax {
    /// What a file's extension says, if anything.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let known = [("toml", Self::Toml), ("json", Self::Json)];
        known.into_iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|(_, syntax)| syntax)
    }
}

/// The text of a file, kept so that a later complaint about a field can be given its line.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    syntax: Syntax,
}

impl Document {
    /// No TOML starts with a brace, so that makes it JSON whatever its name says.
    pub fn new(text: String, named: Option<Syntax>) -> Self {
        let syntax = if text.trim_start().starts_with('{') { Syntax::Json } else { named.unwrap_or(Syntax::Toml) };
        Self { text, syntax }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(files::read_text(path, limits::DOCUMENT_BYTES)?, Syntax::of(path)))
    }

    /// The file's contents, with no check of their fields.
    pub fn value(&self) -> Result<Value> {
        if self.text.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        self.check_counts()?;
        match self.syntax {
            Syntax::Toml => parse_toml(&self.text),
            Syntax::Json => parse_json(&self.text),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self, newest: u32) -> Result<T> {
        let value = self.value()?;
        // The version comes first: a newer file's fields would only be called unknown.
        check_version(&value, newest).and_then(|()| from_value(&value)).map_err(|error| self.locate(error))
    }

    /// Parsed, a file can take a hundred times its size, so its punctuation is counted first.
    fn check_counts(&self) -> Result<()> {
        let count = |marks: &[u8]| self.text.bytes().filter(|byte| marks.contains(byte)).count();
        let (values, tables) = match self.syntax {
            Syntax::Json => (count(b",["), count(b"{")),
            Syntax::Toml => {
                // Each dot of a dotted key makes a table.
                let words = self.text.split(|letter: char| letter.is_whitespace() || ",=[]{}".contains(letter));
                let dots = words.filter(|word| word.parse::<f64>().is_err()).map(|word| word.matches('.').count());
                (count(b",[=\n"), count(b"{") + self.text.matches("\n[").count() + dots.sum::<usize>())
            }
        };
        for (found, limit, what) in
            [(values, limits::DOCUMENT_VALUES, "values"), (tables, limits::DOCUMENT_TABLES, "tables")]
        {
            if found > limit {
                return Err(Error::new(format!("holds about {found} {what}, over the limit of {limit}")));
            }
        }
        Ok(())
    }

    /// Adds the line of the field that an error names.
    pub fn locate(&self, error: Error) -> Error {
        match error.place().and_then(|place| locate::line_of(&self.text, self.syntax, place)) {
            Some(line) => error.on_line(line),
            None => error,
        }
    }
}

/// A table's field, whatever the case of its name.
pub fn field<'a>(table: &'a Value, name: &str) -> Option<&'a Value> {
    table.as_object()?.iter().find(|(key, _)| same_name(key, name)).map(|(_, value)| value)
}

pub fn check_version(table: &Value, newest: u32) -> Result<()> {
    if !table.is_object() {
        return Err(Error::new("expected a table of fields, with a `version`"));
    }
    let Some(version) = field(table, "version") else {
        let is_a_slip = |key: &&String| strsim::damerau_levenshtein(key, "version") <= 2;
        let misspelt = table.as_object().and_then(|table| table.keys().filter(|key| key.len() < 16).find(is_a_slip));
        return Err(match misspelt {
            Some(key) => Error::new("unknown field; did you mean `version`?").at(key),
            None => Error::new(format!("`version` is missing; this camrig reads version {newest}")),
        });
    };
    let cause = match version.as_u64() {
        Some(version) if version > newest.into() => {
            format!("version {version} is newer than this camrig, which reads up to version {newest}")
        }
        Some(1..) => return Ok(()),
        _ => format!("must be a whole number from 1, not {version}"),
    };
    Err(Error::new(cause).at("version"))
}

/// What a word processor or a web page may have left in text that does not parse. Most of it cannot be seen.
fn pasted_in(text: &str) -> Option<&'static str> {
    text.chars().take(80).take_while(|&letter| letter != '#').find_map(|letter| match letter {
        '\u{a0}' | '\u{200b}' => Some("holds a no-break or zero-width space: type a plain one"),
        '“' | '”' | '‘' | '’' => Some("holds a curly quote: type a straight one"),
        '−' | '–' => Some("holds a dash or a minus sign: type a plain `-`"),
        '`' => Some("holds a backtick: remove any Markdown fence"),
        _ => None,
    })
}

pub fn parse_toml(text: &str) -> Result<Value> {
    let describe = |error: toml::de::Error| {
        let Some(span) = error.span() else { return Error::new(error.message()) };
        let line = files::line_at(text.as_bytes(), span.start);
        let start = text.get(..span.start).and_then(|before| before.rsplit('\n').next()).unwrap_or_default();
        let cause = pasted_in(text.lines().nth(line - 1).unwrap_or_default()).unwrap_or(error.message());
        Error::new(format!("{cause} (column {})", start.chars().count() + 1)).on_line(line)
    };
    let mut trail = tree::Trail::default();
    let parsed = toml::Deserializer::parse(text).and_then(|toml| tree::Tree::new(&mut trail).deserialize(toml));
    parsed.map_err(|error| trail.mark(describe(error)))
}

pub fn parse_json(text: &str) -> Result<Value> {
    let describe = |error: serde_json::Error| {
        let whole = error.to_string();
        let message = whole.rsplit_once(" at line ").map_or(&*whole, |(message, _)| message);
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        let cause = match ["NaN", "Infinity"].into_iter().find(|word| rest.starts_with(word)) {
            Some(word) => format!("{word} is not a finite number"),
            None if error.is_eof() => "ends too soon: it may have been cut short".to_owned(),
            None if rest.starts_with('/') => "JSON has no comments".to_owned(),
            None => pasted_in(rest).unwrap_or(message).to_owned(),
        };
        Error::new(format!("{cause} (column {})", error.column())).on_line(error.line())
    };
    let mut trail = tree::Trail::default();
    let mut json = serde_json::Deserializer::from_str(text);
    let parsed = tree::Tree::new(&mut trail).deserialize(&mut json).and_then(|value| json.end().map(|()| value));
    parsed.map_err(|error| trail.mark(describe(error)))
}
