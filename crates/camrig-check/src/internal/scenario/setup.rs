//! A scenario's many cameras: its own `cameras` and `blends`, or those of a setup's file.

use std::path::{Path, PathBuf};

use camrig::{Settings, Setup};
use serde_json::{Map, Value, json};

use super::Scenario;
use super::settings::{BUILD, CameraTable, check_names, entry};
use crate::internal::document::{Document, field, from_value, same_name, tree_of};
use crate::internal::error::{Error, Result};

/// A valid setup, as it is written. A settings file has become a setup of one camera.
#[derive(Clone, Debug)]
pub struct SetupFile {
    path: Option<PathBuf>,
    shared: CameraTable,
    cameras: Vec<CameraTable>,
    blends: Vec<Value>,
    shots: Option<Value>,
}

impl SetupFile {
    pub fn load(path: &Path) -> Result<Self> {
        Ok(Self { path: Some(path.to_owned()), ..Self::read(&Document::open(path)?)? })
    }

    /// Accepts what a game does, since it reads as a game would.
    pub fn read(document: &Document) -> Result<Self> {
        document.read::<Setup>()?.validate().map_err(|error| document.locate(restated(&error)))?;
        let mut table: CameraTable = from_value(&tree_of(document)?)?;
        let [shared, cameras, blends, shots] =
            ["camera", "cameras", "blends", "shots"].map(|name| take(&mut table, name));
        table.insert("name".to_owned(), "main".into());
        Ok(Self {
            path: None,
            shared: shared.as_ref().map_or(Ok(Map::new()), from_value)?,
            cameras: cameras.as_ref().map_or(Ok(vec![table]), from_value)?,
            blends: blends.as_ref().map_or(Ok(Vec::new()), from_value)?,
            shots,
        })
    }
}

impl Scenario {
    pub fn has_setup(&self) -> bool {
        !self.cameras.is_empty()
    }

    /// Reads the file that `setup` names, if it names one.
    pub fn load_setup(&mut self) -> Result<()> {
        let Some(name) = self.setup.take() else { return Ok(()) };
        let file = SetupFile::load(&self.resolve(&name));
        self.take_setup(&file.map_err(|error| self.blame(Error::new(error).at("setup")))?);
        self.validate().map_err(|error| self.blame(error))
    }

    /// Takes a game's cameras in place of its own. The lens and the subject's build stay, unless the setup gives them.
    pub fn replace_setup(&mut self, file: &SetupFile) {
        let (build, lens) = (self.with_build(&Map::new()), std::mem::take(&mut self.lens));
        self.camera.clear();
        self.take_setup(file);
        lay_beneath(&mut self.camera, &build);
        let default = super::Lens::default();
        let given = |theirs: f64, default: f64, ours: f64| if theirs == default { ours } else { theirs };
        self.lens.fov = given(self.lens.fov, default.fov, lens.fov);
        self.lens.near = given(self.lens.near, default.near, lens.near);
        self.lens.aspect = lens.aspect;
    }

    /// The scenario's own `camera` and `lens` stand over what the file shares among its cameras.
    fn take_setup(&mut self, file: &SetupFile) {
        let SetupFile { path, mut shared, cameras, blends, shots } = file.clone();
        if let Some(lens) =
            shared.iter_mut().find(|(name, _)| same_name(name, "lens")).and_then(|(_, lens)| lens.as_object_mut())
        {
            let default = super::Lens::default();
            for (name, ours, default) in
                [("fov_degrees", &mut self.lens.fov, default.fov), ("near", &mut self.lens.near, default.near)]
            {
                *ours =
                    take(lens, name).and_then(|theirs| theirs.as_f64()).filter(|_| *ours == default).unwrap_or(*ours);
            }
        }
        lay_beneath(&mut self.camera, &shared);
        // A build that every camera repeats is the subject's, as in a settings file, or a setup that code wrote.
        for name in BUILD {
            let values: Vec<_> =
                cameras.iter().map(|camera| camera.iter().find(|(key, _)| same_name(key, name))).collect();
            if let Some((_, first)) = values[0].filter(|_| values.iter().all(Option::is_some)) {
                *entry(&mut self.camera, name).or_insert(Value::Null) = first.clone();
            }
        }
        (self.setup_path, self.cameras, self.blends, self.stored_shots) = (path, cameras, blends, shots);
    }

    /// What the rig starts with: its cameras, or the one that `camera` describes.
    pub fn rig_setup(&self) -> Result<Setup> {
        if self.has_setup() {
            self.setup_from(&self.cameras, &self.blends)
        } else {
            self.settings_from(&self.camera).map(Setup::from)
        }
    }

    /// The first camera's.
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.rig_setup()?.cameras.swap_remove(0).settings)
    }

    /// A setup of these cameras, which take the scenario's `camera` and `lens` beneath their own settings.
    pub fn setup_from(&self, cameras: &[CameraTable], blends: &[Value]) -> Result<Setup> {
        check_names(&self.camera.clone().into()).map_err(|error| error.at("camera"))?;
        let lens = json!({ "fov_degrees": self.lens.fov, "near": self.lens.near });
        let mut shared = self.camera.clone();
        lay_beneath(&mut shared, &Map::from_iter([("lens".to_owned(), lens)]));
        let mut table = json!({ "camera": shared, "cameras": cameras, "blends": blends });
        if let Some(shots) = &self.stored_shots {
            table["shots"] = shots.clone();
        }
        let setup: Setup = from_value(&table)?;
        setup.validate().map_err(|error| restated(&error))?;
        Ok(setup)
    }

    /// The settings that will have no effect.
    pub fn setup_warnings(&self) -> Vec<Error> {
        let warnings = self.rig_setup().map(|setup| setup.warnings()).unwrap_or_default();
        let locate = |warning: &camrig::Error| match self.setup_path.as_ref().map(Document::open) {
            Some(Ok(file)) => file.locate(restated(warning)),
            _ if self.has_setup() => self.blame(restated(warning)),
            _ => self.blame(restated(warning).at("camera")),
        };
        // Finding a line parses the file again.
        warnings.iter().take(20).map(locate).collect()
    }
}

/// A setup given where a scenario belongs would only be told that it has no `duration`.
pub(super) fn explain(document: &Document, error: Error) -> Error {
    let is_a_setup = |tree: Value| field(&tree, "duration").is_none() && field(&tree, "cameras").is_some();
    if error.place().is_none() && tree_of(document).is_ok_and(is_a_setup) {
        let cause = "has no `duration`: if it is a setup, give it to --setup, or name it in a scenario's `setup`";
        return document.locate(Error::new(cause));
    }
    error
}

fn restated(error: &camrig::Error) -> Error {
    let camera = error.camera().map(|name| format!(" (camera `{name}`)")).unwrap_or_default();
    Error::new(format!("{}{camera}", error.problem())).at(error.field())
}

fn take(table: &mut CameraTable, name: &str) -> Option<Value> {
    let key = table.keys().find(|key| same_name(key, name))?.clone();
    table.remove(&key).filter(|value| !value.is_null())
}

/// Adds what `table` leaves out, within its groups too.
fn lay_beneath(table: &mut CameraTable, defaults: &CameraTable) {
    for (name, default) in defaults {
        if let (Value::Object(group), Value::Object(defaults)) =
            (entry(table, name).or_insert_with(|| default.clone()), default)
        {
            lay_beneath(group, defaults);
        }
    }
}
