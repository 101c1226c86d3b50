//! Typed arrays in a glTF file, read an element at a time.

use std::borrow::Cow;

use super::buffers::Buffers;
use super::schema::{Accessor, Sparse};
use crate::import::error::{Result, quoted, refuse};

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => refuse!("{code} is not a componentType"),
        })
    }

    fn for_indices(code: u32) -> Result<Self> {
        match Self::from_code(code)? {
            unsigned @ (Self::U8 | Self::U16 | Self::U32) => Ok(unsigned),
            _ => refuse!("indices must be unsigned integers, not componentType {code}"),
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value that stands for 1 in a normalized accessor.
    fn unit(self) -> Option<f64> {
        match self {
            Self::I8 => Some(i8::MAX.into()),
            Self::U8 => Some(u8::MAX.into()),
            Self::I16 => Some(i16::MAX.into()),
            Self::U16 => Some(u16::MAX.into()),
            Self::U32 => Some(u32::MAX.into()),
            Self::F32 => None,
        }
    }

    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// Elements of `N` components each, known to fit in their bytes.
struct Strided<'a, const N: usize> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    component: Component,
}

impl<'a, const N: usize> Strided<'a, N> {
    fn new(buffers: &'a Buffers<'_>, view: usize, offset: u32, count: u32, component: Component) -> Result<Self> {
        let (bytes, stride) = buffers.view(view)?;
        let size = N * component.size();
        let stride = if stride == 0 { size } else { stride as usize };
        if stride < size {
            refuse!("its elements take {size} bytes, and the byteStride of bufferViews[{view}] is {stride}");
        }
        let span = count.checked_sub(1).map_or(0, |last| u64::from(last) * stride as u64 + size as u64);
        match bytes.get(offset as usize..).filter(|rest| rest.len() as u64 >= span) {
            Some(bytes) => Ok(Self { bytes: bytes.into(), stride, component }),
            None => refuse!("its {count} elements do not fit in bufferViews[{view}], which has {} bytes", bytes.len()),
        }
    }

    fn get(&self, index: usize) -> [f64; N] {
        std::array::from_fn(|part| {
            self.component.read(&self.bytes[index * self.stride + part * self.component.size()..])
        })
    }
}

/// An accessor whose elements have `N` components.
pub struct Array<'a, const N: usize> {
    pub count: usize,
    /// With none, all is zero but the replacements.
    base: Option<Strided<'a, N>>,
    /// The indices that a sparse accessor replaces, in rising order, and their values.
    replacements: Option<(Vec<u32>, Strided<'a, N>)>,
    unit: Option<f64>,
}

impl<'a, const N: usize> Array<'a, N> {
    /// A scalar accessor is taken to hold indices.
    pub fn open(buffers: &'a Buffers<'_>, index: usize) -> Result<Self> {
        let accessor = buffers.document.accessors.find("accessors", index)?;
        Self::new(buffers, accessor).map_err(|error| error.at(format_args!("accessors[{index}]")))
    }

    fn new(buffers: &'a Buffers<'_>, accessor: &Accessor) -> Result<Self> {
        let &Accessor { buffer_view, byte_offset, component_type, normalized, count, ref kind, ref sparse } = accessor;
        let wanted = if N == 16 { "MAT4" } else { ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1] };
        if kind != wanted {
            refuse!("its type is {}, where {wanted} is needed", quoted(kind));
        }
        if buffer_view.is_none() && sparse.is_none() {
            let required: Vec<_> =
                buffers.document.extensions_required.0.iter().take(8).map(|name| quoted(name)).collect();
            refuse!("it has no bufferView; the extensions that the file requires are [{}]", required.join(", "));
        }
        let component =
            if N == 1 { Component::for_indices(component_type) } else { Component::from_code(component_type) }?;
        Ok(Self {
            count: count as usize,
            base: buffer_view.map(|view| Strided::new(buffers, view, byte_offset, count, component)).transpose()?,
            replacements: sparse.as_ref().map(|sparse| replacements(buffers, sparse, component, count)).transpose()?,
            unit: component.unit().filter(|_| normalized && N > 1),
        })
    }

    /// Refuses an array that has fewer elements than its primitive has vertices.
    pub fn covering(self, vertices: usize, what: &str) -> Result<Self> {
        if self.count < vertices {
            refuse!("it has {vertices} vertices, and {what} has {}", self.count);
        }
        Ok(self)
    }

    /// `index` must be below the count.
    pub fn get(&self, index: usize) -> [f64; N] {
        let replaced = self
            .replacements
            .as_ref()
            .and_then(|(indices, values)| indices.binary_search(&(index as u32)).ok().map(|found| values.get(found)));
        let raw = replaced.or_else(|| self.base.as_ref().map(|base| base.get(index))).unwrap_or([0.0; N]);
        self.unit.map_or(raw, |unit| raw.map(|value| (value / unit).max(-1.0)))
    }
}

#[cfg(feature = "draco")]
impl<const N: usize> Array<'static, N> {
    /// Values that were unpacked for an accessor, which still says whether they are normalized.
    pub fn of_floats(values: &[f32], accessor: &Accessor) -> Result<Self> {
        let unit = Component::from_code(accessor.component_type)?.unit().filter(|_| accessor.normalized);
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Ok(Self { unit, ..Self::of_bytes(bytes, Component::F32) })
    }

    /// From little-endian `u32`s.
    pub fn of_indices(bytes: Vec<u8>) -> Self {
        Self::of_bytes(bytes, Component::U32)
    }

    fn of_bytes(bytes: Vec<u8>, component: Component) -> Self {
        let stride = N * component.size();
        let count = bytes.len() / stride;
        Self { count, base: Some(Strided { bytes: bytes.into(), stride, component }), replacements: None, unit: None }
    }
}

fn replacements<'a, const N: usize>(
    buffers: &'a Buffers<'_>,
    Sparse { count, indices, values }: &Sparse,
    component: Component,
    whole_count: u32,
) -> Result<(Vec<u32>, Strided<'a, N>)> {
    buffers.spend(u64::from(*count) * size_of::<u32>() as u64)?;
    let index_type = Component::for_indices(indices.component_type)?;
    let indices = Strided::<1>::new(buffers, indices.buffer_view, indices.byte_offset, *count, index_type)?;
    let values = Strided::new(buffers, values.buffer_view, values.byte_offset, *count, component)?;
    let indices: Vec<u32> = (0..*count as usize).map(|index| indices.get(index)[0] as u32).collect();
    if !indices.is_sorted_by(|a, b| a < b) || indices.last().is_some_and(|&last| last >= whole_count) {
        refuse!("its sparse indices must rise, and stay below its count of {whole_count}");
    }
    Ok((indices, values))
}
