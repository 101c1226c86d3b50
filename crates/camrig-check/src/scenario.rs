//! A scenario, loaded and ready to run.

use std::fmt;
use std::path::Path;

use camrig::{Rig, Settings, Setup, World};
use camrig_document::{Document, Error};

use crate::internal::document::from_value;
use crate::internal::feed::Feed;
use crate::internal::run::{CameraKind, run};
use crate::internal::scene::{LevelMesh, Scene};
use crate::internal::timeline::Timeline;
use crate::internal::{metrics, scenario};
use crate::report::Report;
use crate::solid::Solid;
use crate::step::Step;
use crate::trace::Trace;

/// A place, what the player does there, and what is expected of the camera. `docs/formats.md` describes the file.
#[derive(Clone)]
pub struct Scenario {
    file: scenario::Scenario,
    scene: Scene,
    timeline: Timeline,
    feed: Feed,
}

impl Scenario {
    /// Reads a TOML or JSON file, and the level that it names.
    ///
    /// # Errors
    /// If a file cannot be read, or is not valid. The error names the file, the line and the field.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = scenario::Scenario::load(path)?;
        Self::new(Scene::load(&file)?, file)
    }

    /// Reads TOML or JSON text. Paths in it are relative to the working folder.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut file = scenario::Scenario::parse(&Document::from_text(text)?)?;
        file.load_setup()?;
        Self::new(Scene::load(&file)?, file)
    }

    fn new(scene: Scene, file: scenario::Scenario) -> Result<Self, Error> {
        file.validate()?;
        Ok(Self { timeline: Timeline::new(&file), feed: Feed::new(&file)?, scene, file })
    }

    /// The name of its file, with no folder or extension.
    pub fn name(&self) -> String {
        self.file.name()
    }

    /// Takes the game's own settings, with their lens, in place of the scenario's `camera`.
    ///
    /// # Errors
    /// If they are not valid.
    pub fn with_settings(mut self, settings: &Settings) -> Result<Self, Error> {
        settings.validate().map_err(Error::new)?;
        self.file.adopt(&from_value(&serde_json::to_value(settings).map_err(Error::new)?)?)?;
        self.with_new_cameras()
    }

    /// Takes the game's own cameras in place of the scenario's. Its metrics then use the first camera's `pivot_height`.
    ///
    /// # Errors
    /// If the setup is not valid.
    pub fn with_setup(mut self, setup: &Setup) -> Result<Self, Error> {
        let text = serde_json::to_string(setup).map_err(Error::new)?;
        self.file.replace_setup(&scenario::SetupFile::read(&Document::from_text(&text)?)?);
        self.with_new_cameras()
    }

    /// They may meet other layers.
    fn with_new_cameras(self) -> Result<Self, Error> {
        let scene = Scene::with_level(&self.file, self.scene.level);
        Self::new(Scene { cells: self.scene.cells, ..scene }, self.file)
    }

    /// Runs at this many frames a second, whatever the file says.
    ///
    /// # Errors
    /// If that is not above 0, or makes too many frames.
    pub fn with_hz(mut self, hz: f64) -> Result<Self, Error> {
        (self.file.hz, self.file.frame_times) = (Some(hz), None);
        Self::new(self.scene, self.file)
    }

    /// Turns the whole scenario about +Y at the origin, and then moves it. A camera should do the same there.
    ///
    /// # Errors
    /// If it has a level, which stays where it is.
    pub fn placed(mut self, yaw_degrees: f64, offset: [f64; 3]) -> Result<Self, Error> {
        if !self.scene.level.triangles().is_empty() {
            return Err(Error::new("a scenario with a level cannot be turned or moved"));
        }
        self.file.place(scenario::Placement { yaw_degrees, offset })?;
        Self::new(Scene::load(&self.file)?, self.file)
    }

    /// Takes the game's own triangles, in metres with Y up, in place of the file that `level` names.
    #[must_use]
    pub fn with_level(mut self, triangles: impl IntoIterator<Item = [[f32; 3]; 3]>) -> Self {
        self.scene.level = LevelMesh::new(triangles.into_iter().collect()).into();
        self
    }

    /// Runs camrig in the scenario's own geometry, as `camrig run` does.
    ///
    /// # Errors
    /// If the rig refuses an event or a shot.
    pub fn run(&self) -> Result<Trace, Error> {
        run(&self.file, &self.scene, CameraKind::Rig).map(Trace)
    }

    /// Runs camrig in the game's own world, which should hold the same solids. If they move, play the
    /// [`steps`](Self::steps) instead.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_in(&self, world: &dyn World) -> Result<Trace, Error> {
        let (mut rig, mut trace) = (self.rig()?, Trace::new());
        for step in self.steps() {
            step.apply(&mut rig)?;
            trace.push(step.time(), &rig.step(&step.input(), world));
        }
        Ok(trace)
    }

    /// A rig as the scenario starts it. It passes over colliders whose owner is `OwnerId(1)`.
    ///
    /// # Errors
    /// If the rig refuses the settings.
    pub fn rig(&self) -> Result<Rig, Error> {
        self.feed.rig()
    }

    /// Its level, and the rest of its geometry.
    pub fn solids(&self) -> Vec<Solid> {
        Solid::all_in(&self.scene)
    }

    /// Its frames, in order.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_>> {
        self.timeline.cues().map(|cue| Step { cue, feed: &self.feed })
    }

    /// Measures what any camera did in this scenario.
    ///
    /// # Errors
    /// If the trace has not one frame for each step, at its time, or if a frame is no view at all.
    pub fn measure(&self, trace: &Trace) -> Result<Report, Error> {
        trace.0.validate()?;
        let samples = metrics::measure(&self.file, &self.scene, &trace.0)?;
        Ok(Report { summary: metrics::Report::new(&self.file, &samples), samples })
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("name", &self.name()).finish_non_exhaustive()
    }
}
