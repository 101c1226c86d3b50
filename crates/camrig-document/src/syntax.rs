//! Parses TOML and JSON into one kind of tree, and words a parser's complaint so that the user can mend the file.

use std::path::Path;

use serde::de::DeserializeSeed;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::text::line_at;
use crate::tree::{Trail, Tree};

/// The language of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// TOML.
    Toml,
    /// JSON.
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

/// What to tell someone who has pasted in a Windows path.
pub const BACKSLASH: &str = "between double quotes a backslash starts an escape: write a path with `/`";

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

/// The usual slips in TOML, for which the parser's own words point the wrong way.
fn slip(word: &str, message: &str) -> Option<&'static str> {
    let is_a_number = |part: &str| part.trim().parse::<f64>().is_ok();
    if word.split_once(['/', ':']).is_some_and(|(above, below)| is_a_number(above) && is_a_number(below)) {
        Some("write a ratio as one number, such as 1.7778 for 16/9")
    } else if message.contains("escaped value") || message.contains("unicode value") {
        Some(BACKSLASH)
    } else {
        None
    }
}

/// The tree that a TOML text holds.
pub fn parse_toml(text: &str) -> Result<Value> {
    let describe = |error: toml::de::Error| {
        let Some(span) = error.span() else { return Error::new(error.message()) };
        let line = line_at(text.as_bytes(), span.start);
        let start = text.get(..span.start).and_then(|before| before.rsplit('\n').next()).unwrap_or_default();
        let word = text.get(span).unwrap_or_default();
        let cause = pasted_in(text.lines().nth(line - 1).unwrap_or_default())
            .or_else(|| slip(word, error.message()))
            .unwrap_or(error.message());
        Error::new(format!("{cause} (column {})", start.chars().count() + 1)).on_line(line)
    };
    let mut trail = Trail::default();
    let parsed = toml::Deserializer::parse(text).and_then(|toml| Tree::new(&mut trail).deserialize(toml));
    parsed.map_err(|error| trail.mark(describe(error)))
}

/// The tree that a JSON text holds.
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
            None if message == "invalid escape" => BACKSLASH.to_owned(),
            None if message == "trailing characters" && rest.starts_with('{') => {
                "a second object follows the first, as it would in a trace".to_owned()
            }
            None => pasted_in(rest).unwrap_or(message).to_owned(),
        };
        Error::new(format!("{cause} (column {})", error.column())).on_line(error.line())
    };
    let mut trail = Trail::default();
    let mut json = serde_json::Deserializer::from_str(text);
    let parsed = Tree::new(&mut trail).deserialize(&mut json).and_then(|value| json.end().map(|()| value));
    parsed.map_err(|error| trail.mark(describe(error)))
}
