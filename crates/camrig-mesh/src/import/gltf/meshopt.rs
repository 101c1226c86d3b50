//! Buffer views that are packed with meshopt.

use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::schema::Meshopt;
use crate::import::error::{LoadError, Result, quoted, refuse};
use crate::import::limits::room_for;

/// No stream unpacks to more than this many times its size, so a greater claim is refused before memory is taken.
const GREATEST_RATIO: u64 = 2048;

pub fn unpack(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (view.count as usize, view.byte_stride as usize);
    let size = u64::from(view.count) * u64::from(view.byte_stride);
    if size > GREATEST_RATIO * packed.len() as u64 {
        return Err(damaged());
    }
    let mut bytes = room_for(size)?;
    match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            bytes.resize(count * stride, 0);
            vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed).map_err(|_| damaged())?;
            unfilter(view.filter.as_deref().unwrap_or("NONE"), stride, &mut bytes)?;
        }
        ("TRIANGLES", _) if count % 3 != 0 => refuse!("meshopt triangles cannot have {count} indices"),
        (mode @ ("TRIANGLES" | "INDICES"), 2 | 4) => {
            let decode =
                if mode == "INDICES" { indexcodec::decode_index_sequence } else { indexcodec::decode_index_buffer };
            let mut indices: Vec<u32> = room_for(view.count.into())?;
            indices.resize(count, 0);
            decode(&mut indices, packed).map_err(|_| damaged())?;
            indices.iter().for_each(|index| bytes.extend(&index.to_le_bytes()[..stride]));
        }
        (mode, _) => refuse!("meshopt has no mode {} with a stride of {stride}", quoted(mode)),
    }
    Ok(bytes)
}

fn damaged() -> LoadError {
    LoadError::new("its meshopt data is damaged or cut short")
}

/// Undoes the filters that positions and rotations can have. The others are for normals and colours.
fn unfilter(filter: &str, stride: usize, bytes: &mut [u8]) -> Result<()> {
    match (filter, stride) {
        ("NONE", _) => {}
        ("EXPONENTIAL", _) => as_words(bytes, u32::from_le_bytes, vertexfilter::decode_filter_exp, u32::to_le_bytes),
        ("QUATERNION", 8) => as_words(bytes, i16::from_le_bytes, vertexfilter::decode_filter_quat, i16::to_le_bytes),
        _ => refuse!("geometry with a stride of {stride} cannot have the meshopt filter {}", quoted(filter)),
    }
    Ok(())
}

fn as_words<T, const N: usize>(
    bytes: &mut [u8],
    read: fn([u8; N]) -> T,
    change: fn(&mut [T]),
    write: fn(T) -> [u8; N],
) {
    for block in bytes.as_chunks_mut().0.chunks_mut(1024) {
        let mut words: Vec<T> = block.iter().copied().map(read).collect();
        change(&mut words);
        block.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = write(word));
    }
}
