//! Matches names as people type them.

use serde_json::Value;

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().map(|letter| if matches!(letter, '-' | ' ') { '_' } else { letter.to_ascii_lowercase() })
}

/// Whether two names differ only in case, or in `-`, `_` and spaces: `Lock_On` is `lock-on`.
pub fn same_name(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

/// The known name that `typed` most resembles, if it resembles any.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = folded(typed).take(64).collect();
    let likeness = |name: &str| {
        let name: String = folded(name).take(64).collect();
        let part = name.len().min(typed.len()) >= 3 && (name.contains(&typed) || typed.contains(&name));
        strsim::normalized_damerau_levenshtein(&typed, &name) + if part { 0.35 } else { 0.0 }
    };
    let scored = known.into_iter().map(|name| (likeness(name), name));
    scored.filter(|(score, _)| *score >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// What to tell someone who typed a name that is not among `known`.
pub fn advice(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "none belongs here".to_owned(),
        None => format!("expected one of `{}`", known.join("`, `")),
    }
}

/// A table's field, whatever the case of its name.
pub fn field<'a>(table: &'a Value, name: &str) -> Option<&'a Value> {
    table.as_object()?.iter().find(|(key, _)| same_name(key, name)).map(|(_, value)| value)
}
