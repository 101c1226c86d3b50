//! A scenario: a place, what the player does there, and what is expected of the camera. `docs/formats.md` is the manual.

mod clock;
mod geometry;
pub mod integer;
mod keys;
mod overrides;
mod placement;
mod recorded;
mod rules;
mod settings;
mod setup;
mod staging;
mod validate;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use camrig_portal::CellGraph;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::clock::{END_SLACK, frame_times};
pub use self::geometry::{Block, BoxKey, BoxKind, Level, Quad, Round, UpAxis};
pub use self::keys::{Actor, ActorKey, Event, InputKey, OrbitKey, SubjectKey, TargetKey, View};
pub use self::overrides::read_settings;
pub use self::placement::{BEHIND_THE_FACING, Placement};
pub use self::recorded::{Moment, RECORDING_EXTENSION, Recorded};
pub use self::settings::{BUILD, CameraTable};
pub use self::setup::SetupFile;
pub use self::staging::{Followed, Shot, ShotKey};
use crate::internal::document::{Document, Syntax, read_versioned};
use crate::internal::error::{Error, Result};
use crate::metric::Metric;

/// The newest version of the format.
pub const VERSION: u32 = 1;
/// How the names of level files end.
pub const LEVEL_EXTENSIONS: &[&str] = &["gltf", "glb", "obj"];

/// The file, as plain data. One that is built in code should pass [`validate`](Self::validate) before it is run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub version: u32,
    pub duration: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hz: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame_times: Option<Vec<f64>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lens: Lens,
    #[serde(default, skip_serializing_if = "is_default")]
    pub camera: CameraTable,
    /// A file to take `cameras`, `blends` and `shots` from. Loading does so, and empties this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub setup: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cameras: Vec<CameraTable>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blends: Vec<Value>,
    /// A setup's shots, by name.
    #[serde(default, skip_serializing_if = "is_default", rename = "shots")]
    pub stored_shots: Option<Value>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<Level>,
    #[serde(default, skip_serializing_if = "is_default", rename = "box")]
    pub boxes: Vec<Block>,
    #[serde(default, skip_serializing_if = "is_default", rename = "sphere")]
    pub spheres: Vec<Round>,
    #[serde(default, skip_serializing_if = "is_default", rename = "capsule")]
    pub capsules: Vec<Round>,
    #[serde(default, skip_serializing_if = "is_default", rename = "quad")]
    pub quads: Vec<Quad>,
    /// The height of a surface that the near plane must not straddle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub water: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub subject: Vec<SubjectKey>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Vec<TargetKey>,
    #[serde(default, skip_serializing_if = "is_default", rename = "actor")]
    pub actors: Vec<Actor>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub orbit: Vec<OrbitKey>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub input: Vec<InputKey>,
    #[serde(default, skip_serializing_if = "is_default", rename = "event")]
    pub events: Vec<Event>,
    #[serde(default, skip_serializing_if = "is_default", rename = "shot")]
    pub shots: Vec<Shot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub expect: Vec<Expect>,
    /// The file that it came from. Its own paths are relative to that.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// The file that its cameras came from.
    #[serde(skip)]
    pub setup_path: Option<PathBuf>,
    #[serde(skip)]
    pub built_in_cells: Option<BuiltInCells>,
    #[serde(skip)]
    pub recorded: Option<Arc<Recorded>>,
}

/// Cells that are in no file.
#[derive(Clone, Debug)]
pub struct BuiltInCells(pub Arc<CellGraph>);

impl PartialEq for BuiltInCells {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Whether a file's name ends in one of these, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Scenario {
    /// A subject that stands still in an empty world.
    pub fn new(duration: f64) -> Self {
        Self { version: VERSION, duration, ..Self::default() }
    }

    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if has_extension(path, &[RECORDING_EXTENSION]) {
            return Self::load_recording(path);
        }
        if has_extension(path, LEVEL_EXTENSIONS) {
            let cause =
                "is a level, not a scenario: name it in a scenario's `level.mesh`, or give it to `camrig audit`";
            return Err(Error::new(cause).in_file(path));
        }
        let mut scenario = Self { path: Some(path.to_owned()), ..Self::parse(&Document::open(path)?)? };
        scenario.load_setup()?;
        Ok(scenario)
    }

    /// It opens no file, so one that names a `setup` still needs [`load_setup`](Self::load_setup).
    pub fn parse(document: &Document) -> Result<Self> {
        let scenario: Self = read_versioned(document, VERSION).map_err(|error| setup::explain(document, error))?;
        scenario.validate().map_err(|error| document.locate(error))?;
        Ok(scenario)
    }

    pub fn to_text(&self, syntax: Syntax) -> Result<String> {
        match syntax {
            Syntax::Toml => toml::to_string(self).map_err(Error::new),
            Syntax::Json => serde_json::to_string_pretty(self).map(|text| text + "\n").map_err(Error::new),
        }
    }

    /// What to call it in a table.
    pub fn name(&self) -> String {
        let stem = self.path.as_deref().and_then(Path::file_stem);
        stem.map_or_else(|| "built-in walk".to_owned(), |stem| stem.to_string_lossy().into_owned())
    }

    /// Where a path that the scenario names is. Either kind of slash serves, unless a file has `\` in its own name.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        let folder = self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let as_written = folder.join(path);
        if as_written.is_file() { as_written } else { folder.join(path.to_string_lossy().replace('\\', "/")) }
    }

    /// The indices of the boxes that have each name.
    pub fn boxes_by_name(&self) -> BTreeMap<&str, Vec<usize>> {
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for (index, block) in self.boxes.iter().enumerate().filter(|(_, block)| !block.name.is_empty()) {
            named.entry(block.name.as_str()).or_default().push(index);
        }
        named
    }

    /// The spheres, and then the capsules.
    pub fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.spheres.iter().chain(&self.capsules)
    }

    /// The files that running it reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let named = self.level.iter().flat_map(|level| level.mesh.iter().chain(&level.cells));
        named.map(|path| self.resolve(path)).chain(self.path.clone()).chain(self.setup_path.clone()).collect()
    }

    /// Puts the scenario's file, and the line of the field, on an error that names no file.
    pub fn blame(&self, error: Error) -> Error {
        let Some(path) = self.path.as_ref().filter(|_| error.file().is_none()) else { return error };
        match Document::open(path) {
            Ok(document) => document.locate(error),
            Err(_) => error.in_file(path),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lens {
    /// Vertical, in degrees.
    pub fov: f64,
    pub aspect: f64,
    pub near: f64,
}

impl Default for Lens {
    fn default() -> Self {
        Self { fov: 60.0, aspect: 16.0 / 9.0, near: 0.1 }
    }
}

/// Bounds on a metric, over the frames from `from` to `to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    pub metric: Metric,
    #[serde(skip_serializing_if = "is_default")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub max: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<f64>,
}

impl Expect {
    pub fn at_most(metric: Metric, max: f64) -> Self {
        Self { metric, min: None, max: Some(max), from: None, to: None }
    }

    pub fn at_least(metric: Metric, min: f64) -> Self {
        Self { metric, min: Some(min), max: None, from: None, to: None }
    }

    /// Those of `frames` that fall in the window, whose ends are included.
    pub fn window<'a, T>(&self, frames: &'a [T], time: impl Fn(&T) -> f64) -> &'a [T] {
        let start = frames.partition_point(|frame| self.from.is_some_and(|from| time(frame) < from - END_SLACK));
        let end = frames.partition_point(|frame| self.to.is_none_or(|to| time(frame) <= to + END_SLACK));
        frames.get(start..end).unwrap_or_default()
    }
}
