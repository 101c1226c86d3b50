//! Level files, read as named triangles.

mod contents;
mod error;
mod file;
#[cfg(feature = "gltf")]
mod gltf;
mod level;
mod limits;
#[cfg(feature = "obj")]
mod obj;
mod space;

use std::path::Path;

use crate::{MeshWorld, Roles, Triangle};
pub use error::LoadError;
use error::{Result, refuse};
pub use level::{Level, Part};
use space::Space;
pub use space::UpAxis;

/// Reads a level, in metres with Y up. Textures and OBJ's material files are not read, and may be missing.
///
/// ```no_run
/// use camrig_mesh::{Import, Role, Roles, UpAxis};
///
/// let roles = Roles::new().rule(Role::Ignored, "Sky*").rule(Role::Foliage, "Leaves");
/// let level = Import::new().scale(0.01).up(UpAxis::Z).roles(roles).read("castle.obj")?;
/// let world = level.world();
/// # Ok::<(), camrig_mesh::LoadError>(())
/// ```
///
/// # Limits
/// - 512 MiB a file, and as much again for all that a glTF file reads from other files or unpacks.
/// - 10 million triangles, with every instance counted, and none over a million kilometres from the origin.
/// - A million items in each list of a glTF file. A name is cut to 256 characters.
/// - 30 million vertices and a million names in an OBJ file, and 4,096 corners in a face.
/// - A glTF file may name other plain files by relative paths. It cannot name a URL, an absolute path or a device.
#[derive(Clone, Debug)]
#[must_use]
pub struct Import {
    space: Space,
    roles: Roles,
    scene: Option<String>,
}

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF 2, as text or as GLB. It may be quantized or packed with meshopt, and with the feature `draco`, with Draco.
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
        Self { space: Space { scale: 1.0, up: UpAxis::Y }, roles: Roles::new(), scene: None }
    }

    /// Metres for each of the file's units: 0.01 for centimetres.
    pub fn scale(self, scale: f64) -> Self {
        Self { space: Space { scale, ..self.space }, ..self }
    }

    /// Which of the file's axes points up.
    pub fn up(self, up: UpAxis) -> Self {
        Self { space: Space { up, ..self.space }, ..self }
    }

    /// The rules that give each part its role. By default all is solid.
    pub fn roles(self, roles: Roles) -> Self {
        Self { roles, ..self }
    }

    /// The scene of a glTF file to read, by its name or its number from 0, in place of the default one.
    pub fn scene(self, scene: impl Into<String>) -> Self {
        Self { scene: Some(scene.into()), ..self }
    }

    /// The parts of a `.gltf`, `.glb` or `.obj` file, with their names and roles.
    ///
    /// # Errors
    /// If the file is missing, damaged, over a [limit](Self#limits), has no triangles or lacks the scene asked for, or
    /// the scale is not above 0.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Level, LoadError> {
        let path = path.as_ref();
        let read = || {
            let bytes = file::read(path, u64::MAX)?;
            self.decode(&bytes, Format::of(path)?, path.parent())
        };
        read().map_err(|error| error.in_file(path))
    }

    /// As [`read`](Self::read), from memory. It opens no file, so a glTF file must hold its own buffers.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_bytes(&self, bytes: &[u8], format: Format) -> Result<Level, LoadError> {
        limits::check_bytes(bytes.len() as u64)?;
        self.decode(bytes, format, None)
    }

    /// Just the triangles that stop the camera, those of no area too. For names, foliage and warnings, use
    /// [`read`](Self::read).
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Vec<Triangle>, LoadError> {
        self.read(path).map(Level::into_solids)
    }

    /// As [`load`](Self::load), from memory. It opens no file, so a glTF file must hold its own buffers. For names,
    /// foliage and warnings, use [`read_bytes`](Self::read_bytes).
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn parse(&self, bytes: &[u8], format: Format) -> Result<Vec<Triangle>, LoadError> {
        self.read_bytes(bytes, format).map(Level::into_solids)
    }

    #[cfg_attr(not(feature = "gltf"), expect(unused_variables))]
    fn decode(&self, bytes: &[u8], format: Format, folder: Option<&Path>) -> Result<Level> {
        let scale = self.space.scale;
        if !(scale > 0.0 && scale.is_finite()) {
            refuse!("the scale must be a number above 0, not {scale}");
        }
        if bytes.is_empty() {
            refuse!("the file is empty");
        }
        if bytes.starts_with(b"version https://git-lfs") {
            refuse!("this is a Git LFS pointer, not the level itself; run `git lfs pull`");
        }
        let contents = match format {
            #[cfg(feature = "gltf")]
            Format::Gltf => gltf::read(bytes, folder, &self.space, self.scene.as_deref())?,
            #[cfg(feature = "obj")]
            Format::Obj if self.scene.is_some() => refuse!("an OBJ file has no scenes to choose from"),
            #[cfg(feature = "obj")]
            Format::Obj => obj::read(&file::text(bytes), &self.space)?,
        };
        match contents.warnings.first() {
            _ if !contents.triangles.is_empty() => Ok(Level::new(contents, &self.roles)),
            Some(warning) => refuse!("the level has no triangles: {warning}"),
            None => refuse!("the level has no triangles"),
        }
    }
}

impl MeshWorld {
    /// A world whose level is a glTF, GLB or OBJ file, in metres with Y up, and all solid. For other units, or for
    /// roles, see [`Import`].
    ///
    /// # Errors
    /// As [`Import::read`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Ok(Self::from_triangles(&Import::new().load(path)?))
    }
}
