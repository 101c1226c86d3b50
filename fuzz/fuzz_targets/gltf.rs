#![no_main]

use camrig_fuzz::read_level;
use camrig_mesh::Format;

/// A GLB with its lengths mended, since almost any edit to one's JSON would be refused for them alone.
fn mended(glb: &[u8]) -> Option<Vec<u8>> {
    let chunks = glb.strip_prefix(b"glTF")?.get(16..)?;
    let mark = chunks.windows(4).position(|word| word == b"BIN\0")?;
    let mut body = Vec::new();
    for (kind, data, padding) in [(b"JSON", &chunks[..mark.checked_sub(4)?], b' '), (b"BIN\0", &chunks[mark + 4..], 0)]
    {
        let length = data.len().next_multiple_of(4);
        body.extend([&(length as u32).to_le_bytes(), kind, data].concat());
        body.resize(body.len() + length - data.len(), padding);
    }
    Some([&b"glTF"[..], &2_u32.to_le_bytes(), &(12 + body.len() as u32).to_le_bytes(), &body].concat())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_level(bytes, Format::Gltf);
    if let Some(glb) = mended(bytes).filter(|glb| glb != bytes) {
        read_level(&glb, Format::Gltf);
    }
});
