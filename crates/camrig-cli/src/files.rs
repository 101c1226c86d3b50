//! Reads text as people save it, and writes files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::memory;

/// Reads a regular file of UTF-8, or of UTF-16 with a byte-order mark. Lines end in LF afterwards.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    read_bytes(path, max_bytes).and_then(decode).map_err(|error| error.in_file(path))
}

fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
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

/// Turns a text file's bytes into its text.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        memory::ensure(2 * bytes.len())?;
        let (pairs, rest) = bytes.as_chunks();
        let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<std::result::Result<String, _>>();
        text.ok().filter(|_| rest.is_empty()).ok_or_else(|| Error::new("starts as UTF-16, but is damaged or cut short"))
    };
    let mut text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
            Error::new("is not UTF-8 text: save it as UTF-8").on_line(line)
        })?,
    };
    if text.contains('\0') {
        return Err(Error::new(
            "holds zero bytes, so it is binary or UTF-16 with no byte-order mark: save it as UTF-8",
        ));
    }
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    if text.contains('\r') { with_line_feeds(text) } else { Ok(text) }
}

/// Turns CRLF and CR into LF. It works in place, since a trace may fill most of the memory.
fn with_line_feeds(text: String) -> Result<String> {
    let (mut bytes, mut before) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let ends_a_pair = (std::mem::replace(&mut before, *byte), *byte) == (b'\r', b'\n');
        *byte = if *byte == b'\r' { b'\n' } else { *byte };
        !ends_a_pair
    });
    String::from_utf8(bytes).map_err(Error::new)
}

/// The line, counted from 1, that holds a byte.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// Writes beside `path`, and moves the result there only once all of it is written.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, write).map_err(|error| Error::new(format!("cannot write it: {error}")).in_file(path))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must be written to, never replaced.
        return fill(&File::options().write(true).open(path)?);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // Following a link keeps it a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    // Made by hand because a temporary file is otherwise readable by its owner alone.
    let draft = tempfile::Builder::new().prefix(".camrig").make_in(folder, |path| File::create_new(path))?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Whether a file's name ends in one of these, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Refuses an output file that is one of the inputs.
pub fn keep_inputs(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    let Ok(real) = fs::canonicalize(output) else { return Ok(()) };
    if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
        return Err(Error::new("is an input, and would be overwritten: choose another name").in_file(output));
    }
    Ok(())
}
