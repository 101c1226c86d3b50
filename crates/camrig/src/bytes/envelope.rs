//! What every version of a binary format is wrapped in: eight bytes that name it, its version (u32), the length of the
//! whole (u64), the body, and the FNV-1a hash of all that (u64). Numbers are little-endian.

use super::{Reader, Saved};
use crate::Error;
use crate::math::hash::fnv;

const HEAD: usize = 20;
const TAIL: usize = 8;

pub(crate) struct Format {
    /// What errors call it.
    pub name: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
    pub most_bytes: usize,
}

impl Format {
    pub fn seal(&self, write_body: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut out = Vec::new();
        (self.magic, self.version, 0_u64).write(&mut out);
        write_body(&mut out);
        let length = (out.len() + TAIL) as u64;
        out[HEAD - 8..HEAD].copy_from_slice(&length.to_le_bytes());
        fnv(&out).write(&mut out);
        out
    }

    /// The body.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], Error> {
        let found = bytes.len();
        if found > self.most_bytes {
            return Err(self.error(format!("is {found} bytes, over the limit of {} MiB", self.most_bytes >> 20)));
        }
        if !self.magic.starts_with(&bytes[..found.min(self.magic.len())]) {
            return Err(self.error("is some other kind of data"));
        }
        let head = Reader::of_state(bytes).read::<([u8; 8], u32, u64)>().filter(|_| found >= HEAD + TAIL);
        let Some((_, version, length)) = head else {
            return Err(self.error(format!("is cut short: it has only {found} bytes")));
        };
        let (hashed, hash) = bytes.split_at(found - TAIL);
        if length > found as u64 {
            Err(self.error(format!("is cut short: it has {found} of its {length} bytes")))
        } else if length < found as u64 {
            Err(self.error(format!("is damaged: it has {found} bytes, and should have {length}")))
        } else if hash != fnv(hashed).to_le_bytes() {
            Err(self.error("is damaged: its checksum is wrong"))
        } else if version != self.version {
            Err(self.error(format!("is version {version}, and this camrig reads version {}", self.version)))
        } else {
            Ok(&hashed[HEAD..])
        }
    }

    pub fn error(&self, problem: impl Into<String>) -> Error {
        Error::new(self.name, problem)
    }

    /// For a body that its checksum vouches for, but that camrig did not write.
    pub fn malformed(&self) -> Error {
        self.error("is damaged: its contents are malformed")
    }
}
