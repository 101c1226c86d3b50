//! A scenario's geometry, as data.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use camrig_mesh::{Import, MeshWorld};
use camrig_portal::CellGraph;
use glam::{DVec3, DVec4};

use crate::internal::error::{Error, Result};
use crate::internal::exact::{Cuboid, Soup, Triangle, widen};
use crate::internal::scenario::{Block, BoxKind, Scenario, UpAxis};
use crate::internal::track::{Key, Track};

/// A level's triangles, in metres with Y up. Its two trees are built when first needed, and then shared.
#[derive(Debug, Default)]
pub struct LevelMesh {
    triangles: Vec<[[f32; 3]; 3]>,
    world: OnceLock<MeshWorld>,
    soup: OnceLock<Soup>,
}

impl LevelMesh {
    pub fn new(triangles: Vec<[[f32; 3]; 3]>) -> Self {
        Self { triangles, ..Self::default() }
    }

    pub fn load(path: &Path, scale: f64, up: UpAxis) -> Result<Self> {
        let up = match up {
            UpAxis::Y => camrig_mesh::UpAxis::Y,
            UpAxis::Z => camrig_mesh::UpAxis::Z,
        };
        Import::new().scale(scale).up(up).load(path).map(Self::new).map_err(Error::new)
    }

    pub fn triangles(&self) -> &[[[f32; 3]; 3]] {
        &self.triangles
    }

    /// The level as the camera sees it.
    pub fn world(&self) -> &MeshWorld {
        self.world.get_or_init(|| MeshWorld::from_triangles(&self.triangles))
    }

    /// The level as the exact tests see it.
    pub fn soup(&self) -> &Soup {
        self.soup.get_or_init(|| Soup::new(self.triangles.iter().map(widen).collect()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub level: Arc<LevelMesh>,
    /// The quads.
    pub sheets: Vec<Triangle>,
    /// In the scenario's order.
    pub boxes: Vec<SceneBox>,
    pub cells: Option<Arc<CellGraph>>,
}

impl Scene {
    pub fn load(scenario: &Scenario) -> Result<Self> {
        Ok(Self { cells: crate::internal::cells::load(scenario)?, ..Self::load_solids(scenario)? })
    }

    fn load_solids(scenario: &Scenario) -> Result<Self> {
        let named = scenario.level.as_ref().and_then(|level| Some((level.mesh.as_ref()?, level)));
        let Some((mesh, level)) = named else { return Ok(Self::with_level(scenario, Arc::default())) };
        let loaded = LevelMesh::load(&scenario.resolve(mesh), level.scale, level.up);
        Ok(Self::with_level(scenario, loaded.map_err(|error| scenario.blame(error.at("level.mesh")))?.into()))
    }

    /// Takes `level` in place of whatever file the scenario names, and leaves out its cells.
    pub fn with_level(scenario: &Scenario, level: Arc<LevelMesh>) -> Self {
        let halves = |[a, b, c, d]: [DVec3; 4]| [[a, b, c], [a, c, d]];
        let sheets = scenario.quads.iter().flat_map(|quad| halves(quad.corners.map(DVec3::from))).collect();
        Self { level, sheets, boxes: scenario.boxes.iter().map(SceneBox::new).collect(), cells: None }
    }

    /// The level, the quads, and the solid boxes that stay still.
    pub fn static_triangles(&self) -> Vec<[[f32; 3]; 3]> {
        let still = self.boxes.iter().filter(|block| block.kind == BoxKind::Solid && !block.moves());
        let props = self.sheets.iter().copied().chain(still.flat_map(|block| block.pose_at(0.0).triangles()));
        self.level.triangles.iter().copied().chain(props.map(|triangle| narrow(&triangle))).collect()
    }
}

pub fn narrow(triangle: &Triangle) -> [[f32; 3]; 3] {
    triangle.map(|corner| corner.as_vec3().into())
}

#[derive(Clone, Debug)]
pub struct SceneBox {
    pub name: String,
    pub kind: BoxKind,
    pub color: Option<[u8; 3]>,
    pub size: DVec3,
    moves: bool,
    /// The centre, then the yaw.
    track: Track<DVec4>,
}

impl SceneBox {
    pub fn new(block: &Block) -> Self {
        let start = DVec3::from(block.center.unwrap_or_default()).extend(block.yaw);
        let track = Track::new(start, &block.keys, |key, before| {
            let value = key.center.map_or(before.truncate(), DVec3::from).extend(key.yaw.unwrap_or(before.w));
            Key { t: key.t, value, teleport: key.teleport }
        });
        let Block { kind, color, .. } = *block;
        Self { name: block.name.clone(), kind, color, size: block.size.into(), moves: !block.keys.is_empty(), track }
    }

    pub fn moves(&self) -> bool {
        self.moves
    }

    pub fn pose_at(&self, t: f64) -> Cuboid {
        let pose = self.track.at(t);
        Cuboid { center: pose.truncate(), size: self.size, yaw_degrees: pose.w }
    }
}
