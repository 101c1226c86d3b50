//! A scenario's geometry, as data.

use std::collections::BTreeMap;
use std::sync::Arc;

use camrig_portal::CellGraph;
use glam::DVec3;

use crate::internal::cells;
use crate::internal::error::Result;
use crate::internal::exact::Triangle;
pub use crate::internal::level_mesh::LevelMesh;
use crate::internal::scenario::{BoxKind, Level, Scenario};
pub use crate::internal::scene_box::SceneBox;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub level: Arc<LevelMesh>,
    /// The quads.
    pub sheets: Vec<Triangle>,
    /// The layers that each of those names, if any.
    pub sheet_layers: Vec<Option<u32>>,
    /// The layers that the scenario's camera does not meet.
    pub masked: u32,
    /// The boxes, spheres and capsules, in that order and then the scenario's.
    pub boxes: Vec<SceneBox>,
    pub cells: Option<Arc<CellGraph>>,
}

impl Scene {
    pub fn load(scenario: &Scenario) -> Result<Self> {
        let cells = cells::load(scenario)?;
        let mut level = LevelMesh::default();
        if let Some(named @ Level { mesh: Some(mesh), .. }) = &scenario.level {
            let loaded = LevelMesh::load(&scenario.resolve(mesh), named, cells.as_deref());
            level = loaded.map_err(|error| scenario.blame(error.at("level.mesh")))?;
        }
        Ok(Self { cells, ..Self::with_level(scenario, level.into()) })
    }

    /// Takes `level` in place of whatever file the scenario names, and leaves out its cells.
    pub fn with_level(scenario: &Scenario, level: Arc<LevelMesh>) -> Self {
        let halves = |[a, b, c, d]: [DVec3; 4]| [[a, b, c], [a, c, d]];
        let sheets = scenario.quads.iter().flat_map(|quad| halves(quad.corners.map(DVec3::from))).collect();
        let sheet_layers: Vec<_> = scenario.quads.iter().flat_map(|quad| [quad.layers; 2]).collect();
        let boxes: Vec<_> =
            scenario.boxes.iter().map(SceneBox::new).chain(scenario.rounds().map(SceneBox::round)).collect();
        let has_layers = boxes.iter().map(|block| &block.layers).chain(&sheet_layers).any(Option::is_some);
        let masked = if has_layers { scenario.settings().map_or(0, |settings| !settings.collision.layers) } else { 0 };
        Self { level, sheets, sheet_layers, masked, boxes, cells: None }
    }

    /// What names no layers is always solid, so that a mask that is wrong by mistake still fails.
    pub fn is_masked(&self, layers: Option<u32>) -> bool {
        layers.is_some_and(|layers| layers & !self.masked == 0)
    }

    /// The quads that the camera must keep out of.
    pub fn solid_sheets(&self) -> impl Iterator<Item = Triangle> {
        let layered = self.sheets.iter().zip(&self.sheet_layers);
        layered.filter(|(_, layers)| !self.is_masked(**layers)).map(|(sheet, _)| *sheet)
    }

    /// The quads that share each set of layers.
    pub fn sheets_by_layers(&self) -> BTreeMap<Option<u32>, Vec<[[f32; 3]; 3]>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (sheet, layers) in self.sheets.iter().zip(&self.sheet_layers) {
            groups.entry(*layers).or_default().push(narrow(sheet));
        }
        groups
    }

    /// The boxes, spheres and capsules that it must keep out of.
    pub fn solid_boxes(&self) -> impl Iterator<Item = &SceneBox> {
        self.boxes.iter().filter(|block| self.is_solid(block))
    }

    pub fn is_solid(&self, block: &SceneBox) -> bool {
        block.kind == BoxKind::Solid && !self.is_masked(block.layers)
    }

    /// The level, the quads, and the solid boxes that stay still.
    pub fn static_triangles(&self) -> Vec<[[f32; 3]; 3]> {
        let still = self.solid_boxes().filter(|block| !block.moves());
        let props = self.solid_sheets().chain(still.flat_map(|block| block.volume_at(0.0).triangles()));
        self.level.triangles().iter().copied().chain(props.map(|triangle| narrow(&triangle))).collect()
    }
}

pub fn narrow(triangle: &Triangle) -> [[f32; 3]; 3] {
    triangle.map(|corner| corner.as_vec3().into())
}
