//! Primitives that are packed with Draco.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::Array;
use super::buffers::Buffers;
use super::schema::{Attributes, Draco};
use crate::import::error::{LoadError, Result, refuse};
use crate::import::limits::{MOST_TRIANGLES, room_for};

pub struct Unpacked<'a> {
    mesh: Mesh,
    /// Draco's own numbers for the attributes that it holds.
    pub ids: &'a Attributes,
}

impl<'a> Unpacked<'a> {
    pub fn new(buffers: &Buffers<'_>, draco: &'a Draco) -> Result<Self> {
        let Some(view) = draco.buffer_view else { refuse!("Draco compression needs a bufferView") };
        let (packed, _) = buffers.view(view)?;
        let limits = DecodeLimits::default()
            .with_max_faces(MOST_TRIANGLES)
            .with_max_points(3 * MOST_TRIANGLES)
            .with_max_decoded_bytes(buffers.bytes_left());
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(packed).with_limits(limits), &mut mesh)
            .map_err(|error| LoadError::new(format_args!("its Draco data is damaged, or too large: {error}")))?;
        // Normals and colours are unpacked too, though they are not kept.
        let attribute_bytes = (0..mesh.num_attributes()).map(|id| mesh.attribute(id).buffer().data_size() as u64);
        buffers.spend(attribute_bytes.sum::<u64>() + size_of_val(mesh.faces()) as u64)?;
        Ok(Self { mesh, ids: &draco.attributes })
    }

    pub fn indices(&self) -> Result<Array<'static, 1>> {
        let mut bytes = room_for(size_of_val(self.mesh.faces()) as u64)?;
        bytes.extend(self.mesh.faces().as_flattened().iter().flat_map(|point| point.0.to_le_bytes()));
        Ok(Array::of_indices(bytes))
    }

    /// The attribute that Draco calls `id`, and the file describes in `accessor`.
    pub fn attribute<const N: usize>(
        &self,
        buffers: &Buffers<'_>,
        id: usize,
        accessor: usize,
    ) -> Result<Array<'static, N>> {
        let attribute = self.mesh.attribute_by_unique_id(id as u32);
        let Some(attribute) = attribute.filter(|attribute| usize::from(attribute.num_components()) == N) else {
            refuse!("its Draco data has no attribute {id} of {N} components");
        };
        buffers.spend(self.mesh.num_points() as u64 * size_of::<[f32; N]>() as u64)?;
        let accessor = buffers.document.accessors.find("accessors", accessor)?;
        Array::of_floats(&attribute.read_f32s(self.mesh.num_points(), N), accessor)
    }
}
