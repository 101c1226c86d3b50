//! A scenario's level, read from its file.

use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use camrig_mesh::{Import, Marker, MeshWorld, Role};
use camrig_portal::CellGraph;

use crate::internal::error::{Error, Result};
use crate::internal::exact::{Soup, widen};
use crate::internal::scenario::{Level, UpAxis};

/// A level's triangles, in metres with Y up. Its two trees are built when first needed, and then shared.
#[derive(Debug, Default)]
pub struct LevelMesh {
    /// In the order of the parts.
    triangles: Vec<[[f32; 3]; 3]>,
    /// Those that stop the camera come first.
    parts: Vec<Part>,
    /// How many of the triangles stop the camera.
    solid_count: usize,
    pub warnings: Vec<String>,
    world: OnceLock<MeshWorld>,
    soup: OnceLock<Soup>,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Empty if the file gives none.
    pub name: String,
    pub role: Role,
    pub is_two_sided: bool,
    triangles: Range<usize>,
}

/// Reads the file at `path` as `level` says.
pub fn import(path: &Path, level: &Level) -> Result<camrig_mesh::Level> {
    let up = match level.up {
        UpAxis::Y => camrig_mesh::UpAxis::Y,
        UpAxis::Z => camrig_mesh::UpAxis::Z,
    };
    let mut import = Import::new().scale(level.scale).up(up).roles(level.parsed_roles()?);
    if let Some(scene) = &level.scene {
        import = import.scene(scene);
    }
    import.read(path).map_err(Error::new)
}

impl LevelMesh {
    /// One solid part, with no name.
    pub fn new(triangles: Vec<[[f32; 3]; 3]>) -> Self {
        let parts = vec![Part { triangles: 0..triangles.len(), ..Part::default() }];
        Self { solid_count: triangles.len(), triangles, parts, ..Self::default() }
    }

    /// A mesh that marks out one of the `cells`, or one of their portals, is no solid.
    pub fn load(path: &Path, level: &Level, cells: Option<&CellGraph>) -> Result<Self> {
        let is_in_cells = |name: &str| match (Marker::of(name), cells) {
            (Some(Marker::Room(name)), Some(cells)) => cells.cell(name).is_some(),
            (Some(Marker::Portal(name)), Some(cells)) => cells.portal(name).is_some(),
            _ => false,
        };
        let mut mesh = Self::without(&import(path, level)?, is_in_cells);
        mesh.warnings.extend(mesh.solid_markers());
        Ok(mesh)
    }

    /// Leaves out what is ignored, and the parts whose names `is_left_out` picks.
    pub fn without(level: &camrig_mesh::Level, is_left_out: impl Fn(&str) -> bool) -> Self {
        let is_kept = |part: &camrig_mesh::Part<'_>| part.role() != Role::Ignored && !is_left_out(part.name());
        let mut kept: Vec<_> = level.parts().filter(is_kept).collect();
        kept.sort_by_key(|part| !part.role().stops_camera());

        let mut mesh = Self { warnings: level.warnings().to_vec(), ..Self::default() };
        mesh.triangles.reserve_exact(kept.iter().map(|part| part.triangles().len()).sum());
        for part in kept {
            let start = mesh.triangles.len();
            mesh.triangles.extend(part.triangles());
            if part.role().stops_camera() {
                mesh.solid_count = mesh.triangles.len();
            }
            let name = if part.name().is_empty() { part.material().unwrap_or_default() } else { part.name() };
            mesh.parts.push(Part {
                name: name.to_owned(),
                role: part.role(),
                is_two_sided: part.is_two_sided(),
                triangles: start..mesh.triangles.len(),
            });
        }
        mesh
    }

    /// A lone `Living_Room` is likely scenery, so it takes a portal too to be suspect.
    fn solid_markers(&self) -> Option<String> {
        let solids = || self.parts.iter().filter(|part| part.role.stops_camera()).map(|part| part.name.as_str());
        let room = solids().find(|name| matches!(Marker::of(name), Some(Marker::Room(_))))?;
        let portal = solids().find(|name| matches!(Marker::of(name), Some(Marker::Portal(_))))?;
        Some(format!("{room:?} and {portal:?} are named as a room and a portal, but are solid: turn on `conventions`"))
    }

    /// Those that stop the camera.
    pub fn triangles(&self) -> &[[[f32; 3]; 3]] {
        &self.triangles[..self.solid_count]
    }

    /// Each part, with its triangles.
    pub fn parts(&self) -> impl Iterator<Item = (&Part, &[[[f32; 3]; 3]])> {
        self.parts.iter().map(|part| (part, &self.triangles[part.triangles.clone()]))
    }

    /// The part that one of [`triangles`](Self::triangles) belongs to.
    pub fn part_at(&self, triangle: usize) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.triangles.end <= triangle)]
    }

    /// The level as the camera sees it.
    pub fn world(&self) -> &MeshWorld {
        self.world.get_or_init(|| MeshWorld::from_triangles(self.triangles()))
    }

    /// The level as the exact tests see it.
    pub fn soup(&self) -> &Soup {
        self.soup.get_or_init(|| Soup::new(self.triangles().iter().map(widen).collect()))
    }
}
