//! A glTF file's bytes, fetched and unpacked when first needed, so that those of textures never are.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::Path;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::meshopt;
use super::schema::{Buffer, Document};
use crate::import::error::{LoadError, Result, quoted, refuse};
use crate::import::file;
use crate::import::limits::check_bytes;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub struct Buffers<'a> {
    pub document: &'a Document,
    binary_chunk: Option<&'a [u8]>,
    /// Where relative paths start. With none, no file is opened.
    folder: Option<&'a Path>,
    fetched: Vec<OnceCell<Cow<'a, [u8]>>>,
    unpacked: Vec<OnceCell<Vec<u8>>>,
    bytes_spent: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, binary_chunk: Option<&'a [u8]>, folder: Option<&'a Path>) -> Self {
        let fetched = vec![OnceCell::new(); document.buffers.0.len()];
        let unpacked = vec![OnceCell::new(); document.buffer_views.0.len()];
        Self { document, binary_chunk, folder, fetched, unpacked, bytes_spent: Cell::new(0) }
    }

    /// Counts work against the limit, so that a small file cannot ask for the same large thing many times.
    pub fn spend(&self, bytes: u64) -> Result<()> {
        self.bytes_spent.update(|spent| spent.saturating_add(bytes));
        check_bytes(self.bytes_spent.get())
    }

    #[cfg(feature = "draco")]
    pub fn bytes_left(&self) -> u64 {
        crate::import::limits::MOST_BYTES.saturating_sub(self.bytes_spent.get())
    }

    /// A view's bytes, and its stride, which is 0 if its elements are packed tight.
    pub fn view(&self, index: usize) -> Result<(&[u8], u32)> {
        let view = self.document.buffer_views.find("bufferViews", index)?;
        let bytes = match &view.extensions.meshopt {
            None => self.range(view.buffer, view.byte_offset, view.byte_length),
            Some(packed) => cached(&self.unpacked[index], || {
                self.spend(u64::from(packed.count) * u64::from(packed.byte_stride))?;
                meshopt::unpack(packed, self.range(packed.buffer, packed.byte_offset, packed.byte_length)?)
            })
            .map(Vec::as_slice),
        };
        Ok((bytes.map_err(|error| error.at(format_args!("bufferViews[{index}]")))?, view.byte_stride))
    }

    fn range(&self, index: usize, offset: u32, length: u32) -> Result<&[u8]> {
        let buffer = self.document.buffers.find("buffers", index)?;
        let bytes = cached(&self.fetched[index], || self.fetch(buffer, index))
            .map_err(|error| error.at(format_args!("buffers[{index}]")))?;
        match bytes.get(offset as usize..).and_then(|rest| rest.get(..length as usize)) {
            Some(range) => Ok(range),
            None => {
                refuse!("{length} bytes from byte {offset} do not fit in buffers[{index}], which has {}", bytes.len())
            }
        }
    }

    fn fetch(&self, buffer: &Buffer, index: usize) -> Result<Cow<'a, [u8]>> {
        let bytes = match (buffer.uri.as_deref(), self.binary_chunk) {
            (None, Some(chunk)) if index == 0 => Cow::Borrowed(chunk),
            (None, _) => refuse!("it has no `uri`, and is not the binary chunk of a GLB"),
            (Some(uri), _) if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) => {
                let Some((_, encoded)) = uri.split_once(";base64,") else { refuse!("its data is not in base64") };
                BASE64
                    .decode(Cow::from(percent_encoding::percent_decode_str(encoded)))
                    .map_err(|error| LoadError::new(format_args!("its base64 is damaged: {error}")))?
                    .into()
            }
            (Some(uri), _) => self.read_beside(uri, buffer.byte_length.into())?.into(),
        };
        if bytes.len() < buffer.byte_length as usize {
            refuse!("its data is cut short: it should have {} bytes, and has {}", buffer.byte_length, bytes.len());
        }
        Ok(bytes)
    }

    fn read_beside(&self, uri: &str, length: u64) -> Result<Vec<u8>> {
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        if name.starts_with('/') || name.split('/').next().is_some_and(|start| start.contains(':')) {
            refuse!(
                "{} is a URL or an absolute path; a buffer must be embedded, or named by a relative path",
                quoted(uri)
            );
        }
        let Some(folder) = self.folder else {
            refuse!("{} is another file, which a level read from memory cannot use", quoted(&name))
        };
        self.spend(length)?;
        file::read(&folder.join(&name), length)
            .map_err(|error| LoadError::new(format_args!("{}: {error}", quoted(&name))))
    }
}

fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
