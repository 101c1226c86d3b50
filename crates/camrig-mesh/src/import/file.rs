//! Bytes and text, from files as people save them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::{LoadError, Result, refuse};
use super::limits::{check_bytes, room_for};

/// Reads a plain file, or its first `wanted` bytes.
pub fn read(path: &Path, wanted: u64) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| LoadError::new(format_args!("cannot be read: {error}"));
    // Asked before opening, since opening a pipe can wait for ever.
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        refuse!("this is {}, not a file", if metadata.is_dir() { "a folder" } else { "a device or a pipe" });
    }
    let length = metadata.len().min(wanted);
    check_bytes(length)?;
    let mut bytes = room_for(length)?;
    File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// Decodes UTF-8 or, after its byte-order mark, UTF-16. Other encodings differ only in names and comments.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map_or_else(|_| String::from_utf8_lossy(rest), Cow::Borrowed)
        }
    }
}
