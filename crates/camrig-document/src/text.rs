//! Reads text as people save it.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};
use crate::memory;

/// Reads a regular file of at most `max_bytes`.
pub fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| Error::new(format!("cannot read it: {error}"));
    // Asked before opening, because opening a pipe can wait for ever.
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Error::new(if metadata.is_dir() { "is a folder, not a file" } else { "is not a regular file" }));
    }
    if metadata.len() > max_bytes {
        return Err(Error::new(format!("is {} bytes, over the limit of {} MiB", metadata.len(), max_bytes >> 20)));
    }
    memory::ensure(metadata.len() as usize)?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|file| file.take(max_bytes).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// The text in UTF-8, or in UTF-16 with a byte-order mark. Its lines end in LF.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // UTF-16 and other line ends need a copy, and a trace may fill most of the memory.
    if str::from_utf8(bytes).is_err() || bytes.contains(&b'\r') {
        memory::ensure(bytes.len().saturating_mul(3))?;
    }
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        let line = line_at(text.as_bytes(), text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let is_utf8 = encoding == encoding_rs::UTF_8;
        let cause = if is_utf8 {
            "is not UTF-8 text: save it as UTF-8"
        } else {
            "starts as UTF-16, but is damaged or cut short"
        };
        return Err(Error::new(cause).on_line(line));
    }
    tidy(text)
}

/// Drops any byte-order mark, and ends each line in LF.
pub fn tidy(text: Cow<'_, str>) -> Result<Cow<'_, str>> {
    if text.contains('\0') {
        return Err(Error::new(
            "holds zero bytes, so it is binary or UTF-16 with no byte-order mark: save it as UTF-8",
        ));
    }
    // Some editors add a mark each time that they save.
    let unmarked = text.trim_start_matches('\u{feff}');
    if unmarked.len() < text.len() || text.contains('\r') {
        return Ok(unmarked.replace("\r\n", "\n").replace('\r', "\n").into());
    }
    Ok(text)
}

/// The line, counted from 1, that holds a byte.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
