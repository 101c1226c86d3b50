//! Writes files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use same_file::Handle;

use crate::document::Syntax;
use crate::error::{Error, Result};
use crate::scenario::Scenario;
pub use crate::scenario::has_extension;
use crate::trace::Trace;

pub trait Save {
    fn save(&self, path: impl AsRef<Path>) -> Result<()>;
}

impl Save for Scenario {
    /// Writes JSON if the name ends in `.json`, and otherwise TOML. Paths inside are written as they are.
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let text = self.to_text(Syntax::of(path).unwrap_or(Syntax::Toml)).map_err(|error| error.in_file(path))?;
        write_whole(path, |out| out.write_all(text.as_bytes()))
    }
}

impl Save for Trace {
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_whole(path.as_ref(), |out| self.write(out))
    }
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
    if let Some(old) = &old {
        if let Some(stream) = old.is_file().then(|| redirected_stream(path)).flatten() {
            return fill(stream.as_file());
        }
        // A pipe, a device or a descriptor that the shell opened must be added to, never replaced.
        if !old.is_file() || path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return fill(&File::options().append(true).open(path)?);
        }
        if old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
    }
    // Following a link keeps it a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    // The draft has no name while it is written, so a program that is stopped leaves nothing behind.
    let draft = tempfile::tempfile_in(folder)?;
    fill(&draft)?;
    draft.sync_all()?;
    let named = tempfile::Builder::new().prefix(".camrig").make_in(folder, |name| give_name(&draft, name))?;
    if let Some(old) = old {
        fs::set_permissions(named.path(), old.permissions())?;
    }
    named.persist(&path).map_err(|failure| failure.error)
}

/// Standard output or error, if it goes to this file. Writing through it keeps what is printed there in order.
fn redirected_stream(path: &Path) -> Option<Handle> {
    let file = Handle::from_path(path).ok()?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

/// Most of Linux's file systems can name the file itself. Elsewhere it is copied.
fn give_name(mut draft: &File, name: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, linkat};
        let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(draft));
        if linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok() {
            return Ok(());
        }
    }
    let mut copy = File::create_new(name)?;
    let copied = draft.rewind().and_then(|()| io::copy(&mut draft, &mut copy)).and_then(|_| copy.sync_all());
    copied.inspect_err(|_| drop(fs::remove_file(name)))
}

/// Refuses an output file that is one of the inputs.
pub fn keep_inputs(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    let Ok(real) = fs::canonicalize(output) else { return Ok(()) };
    if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
        return Err(Error::new("is an input, and would be overwritten: choose another name").in_file(output));
    }
    Ok(())
}
