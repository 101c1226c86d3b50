//! Level files, read as plain triangles.

mod error;
mod file;
#[cfg(feature = "gltf")]
mod gltf;
mod limits;
#[cfg(feature = "obj")]
mod obj;

use std::path::Path;

use glam::DVec3;

use crate::Triangle;
pub use error::LoadError;
use error::{Result, refuse};

/// Reads a level's triangles, in metres with Y up. Materials and textures are not read, and may be missing.
///
/// ```no_run
/// use camrig_mesh::{Import, MeshWorld, UpAxis};
///
/// let triangles = Import::new().scale(0.01).up(UpAxis::Z).load("castle.obj")?;
/// let world = MeshWorld::from_triangles(&triangles);
/// # Ok::<(), camrig_mesh::LoadError>(())
/// ```
///
/// # Limits
/// - 512 MiB a file, and as much again for all that a glTF file reads from other files or unpacks.
/// - 10 million triangles, with every instance counted, and none over a million kilometres from the origin.
/// - A million items in each list of a glTF file. 30 million vertices in an OBJ file, and 4,096 corners in a face.
/// - A glTF file may name other plain files by relative paths. It cannot name a URL, an absolute path or a device.
#[derive(Clone, Debug)]
#[must_use]
pub struct Import {
    scale: f64,
    up: UpAxis,
}

/// Which of a file's axes points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As in camrig and glTF.
    #[default]
    Y,
    /// As in Blender and 3ds Max: x, y, z becomes x, z, −y.
    Z,
}

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF 2, as text or as GLB. It may be quantized or packed with meshopt, but not with Draco.
    #[cfg(feature = "gltf")]
    Gltf,
    /// Wavefront OBJ.
    #[cfg(feature = "obj")]
    Obj,
}

impl Format {
    const BY_EXTENSION: &[(&str, Self)] = &[
        #[cfg(feature = "gltf")]
        ("gltf", Self::Gltf),
        #[cfg(feature = "gltf")]
        ("glb", Self::Gltf),
        #[cfg(feature = "obj")]
        ("obj", Self::Obj),
    ];

    fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let known = Self::BY_EXTENSION.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
        known.map(|&(_, format)| format).ok_or_else(|| {
            let names: Vec<_> = Self::BY_EXTENSION.iter().map(|(name, _)| format!(".{name}")).collect();
            LoadError::new(format_args!(
                "a level's name must end in one of {}; export any other kind as one of these",
                names.join(", ")
            ))
        })
    }
}

impl Default for Import {
    fn default() -> Self {
        Self::new()
    }
}

impl Import {
    /// For a file in metres, with Y up.
    pub fn new() -> Self {
        Self { scale: 1.0, up: UpAxis::Y }
    }

    /// Metres for each of the file's units: 0.01 for centimetres.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Which of the file's axes points up.
    pub fn up(self, up: UpAxis) -> Self {
        Self { up, ..self }
    }

    /// The triangles of a `.gltf`, `.glb` or `.obj` file, those of no area too. Of a glTF file, it is the default scene.
    ///
    /// # Errors
    /// If the file is missing, damaged, over a [limit](Self#limits) or has no triangles, or the scale is not above 0.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Vec<Triangle>, LoadError> {
        let path = path.as_ref();
        let load = || {
            let bytes = file::read(path, u64::MAX)?;
            self.decode(&bytes, Format::of(path)?, path.parent())
        };
        load().map_err(|error| error.in_file(path))
    }

    /// As [`load`](Self::load), from memory. It opens no file, so a glTF file must hold its own buffers.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn parse(&self, bytes: &[u8], format: Format) -> Result<Vec<Triangle>, LoadError> {
        limits::check_bytes(bytes.len() as u64)?;
        self.decode(bytes, format, None)
    }

    #[cfg_attr(not(feature = "gltf"), expect(unused_variables))]
    fn decode(&self, bytes: &[u8], format: Format, folder: Option<&Path>) -> Result<Vec<Triangle>> {
        if !(self.scale > 0.0 && self.scale.is_finite()) {
            refuse!("the scale must be a number above 0, not {}", self.scale);
        }
        if bytes.is_empty() {
            refuse!("the file is empty");
        }
        if bytes.starts_with(b"version https://git-lfs") {
            refuse!("this is a Git LFS pointer, not the level itself; run `git lfs pull`");
        }
        let triangles = match format {
            #[cfg(feature = "gltf")]
            Format::Gltf => gltf::triangles(bytes, folder, self)?,
            #[cfg(feature = "obj")]
            Format::Obj => obj::triangles(&file::text(bytes), self)?,
        };
        if triangles.is_empty() {
            refuse!("the level has no triangles");
        }
        Ok(triangles)
    }

    /// A point of the file, in the world. This is the only place where it is rounded to f32.
    fn place(&self, point: DVec3) -> Result<[f32; 3]> {
        let DVec3 { x, y, z } = point * self.scale;
        if !point.is_finite() {
            refuse!("the vertex {point} is not finite");
        }
        if x.abs().max(y.abs()).max(z.abs()) > limits::FARTHEST {
            refuse!("the vertex [{x:e}, {y:e}, {z:e}] is beyond the limit of {:e} m from the origin", limits::FARTHEST);
        }
        let upright = match self.up {
            UpAxis::Y => [x, y, z],
            UpAxis::Z => [x, z, 0.0 - y],
        };
        Ok(upright.map(|coordinate| coordinate as f32))
    }
}
