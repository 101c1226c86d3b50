//! The command line of `camrig audit`, and the files that it names.

use std::num::NonZeroU8;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use camrig::Settings;
use glam::Vec3;
use serde_json::Value;

use super::baseline::Baseline;
use crate::choices::length;
use crate::document::{self, Document, Syntax, same_name};
use crate::error::{Error, Result};
use crate::floor::Character;
use crate::floor::Starts;
use crate::floor::geometry::Bounds;
use crate::level_mesh::LevelMesh;
use crate::level_options::LevelOptions;
use crate::scenario::{CameraTable, Level, Scenario, SetupFile, UpAxis};
use crate::scene::Scene;
use crate::{house, limits};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A glTF, GLB or OBJ file; or a scenario, for its level, boxes and camera [default: the built-in house]
    pub(super) level: Option<PathBuf>,
    /// The folder for report.html, report.json and the findings' scenarios
    #[arg(long, short, value_name = "DIR")]
    pub(super) out: PathBuf,
    /// A point on a floor to audit as well as the main one, in metres with Y up; may be repeated
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    pub(super) start: Vec<Vec3>,
    /// Audit only the floors that --start names
    #[arg(long, requires = "start")]
    starts_only: bool,
    /// Audit only the floor between two corners, in metres with Y up: X,Y,Z,X,Y,Z, or X,Z,X,Z at any height
    #[arg(long, value_name = "CORNERS", value_parser = bounds, allow_hyphen_values = true)]
    bounds: Option<Bounds>,
    /// Metres between the places that are tried [default: four times the radius]
    #[arg(long, value_parser = length)]
    pub(super) spacing: Option<f32>,
    /// Findings to accept: only others make the exit code 1
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// Rewrite the baseline so that it accepts all that is found now
    #[arg(long, requires = "baseline")]
    pub(super) accept: bool,
    /// The result is the same for any number [default: all cores]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroU8>,
    /// Print report.json
    #[arg(long)]
    pub(super) json: bool,

    /// The game's camera settings, as TOML or JSON [default: the orbit preset]
    #[arg(long, value_name = "FILE", help_heading = "Camera")]
    settings: Option<PathBuf>,
    /// The game's setup, as TOML or JSON. Each place is tried with the camera that is live there
    #[arg(long, value_name = "FILE", conflicts_with = "settings", help_heading = "Camera")]
    setup: Option<PathBuf>,
    /// Raise one of the setup's flags; may be repeated
    #[arg(long, value_name = "NAME", help_heading = "Camera")]
    pub(super) flag: Vec<String>,
    /// Change a setting, as in --set preset=chase
    #[arg(long, value_name = "NAME=VALUE", help_heading = "Camera")]
    set: Vec<String>,
    /// The screen's width over its height [default: 16/9]
    #[arg(long, value_parser = within(0.1..=10.0), help_heading = "Camera")]
    aspect: Option<f64>,

    /// In metres
    #[arg(long, default_value_t = 0.25, value_parser = length, help_heading = "Character")]
    radius: f32,
    /// In metres
    #[arg(long, default_value_t = 1.8, value_parser = length, help_heading = "Character")]
    height: f32,
    /// The highest step that it climbs, in metres [default: 5/18 of the height]
    #[arg(long, value_parser = length, help_heading = "Character")]
    step: Option<f32>,
    /// The steepest slope that it stands on
    #[arg(long, value_name = "DEGREES", default_value_t = 50.0, value_parser = within(1.0..=85.0), help_heading = "Character")]
    slope: f64,
    /// Its walking speed, in metres a second
    #[arg(long, default_value_t = 3.0, value_parser = speed, help_heading = "Character")]
    pub(super) speed: f32,

    #[command(flatten)]
    options: LevelOptions,
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> std::result::Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("must be a number from {} to {}", range.start(), range.end()))
    }
}

fn speed(text: &str) -> std::result::Result<f32, String> {
    within(0.2..=100.0)(text).map(|speed| speed as f32)
}

fn coordinates(text: &str) -> Option<Vec<f32>> {
    let text = text.replace(['[', ']', '(', ')'], "").replace("..", ",");
    let numbers = text.split([',', ':']).map(within(-limits::MAGNITUDE..=limits::MAGNITUDE));
    numbers.map(|number| number.ok().map(|number| number as f32)).collect()
}

fn point(text: &str) -> std::result::Result<Vec3, String> {
    match coordinates(text).as_deref() {
        Some(&[x, y, z]) => Ok(Vec3::new(x, y, z)),
        _ => Err("must be three numbers, as in 4,0,-2.5".into()),
    }
}

fn bounds(text: &str) -> std::result::Result<Bounds, String> {
    match coordinates(text).as_deref() {
        Some(&[x1, y1, z1, x2, y2, z2]) => Ok(Bounds::of(&[Vec3::new(x1, y1, z1), Vec3::new(x2, y2, z2)])),
        Some(&[x1, z1, x2, z2]) => Ok(Bounds::of(&[Vec3::new(x1, f32::MIN, z1), Vec3::new(x2, f32::MAX, z2)])),
        _ => Err("must be two corners, as in -20,0,-20,20,10,20; or -20,-20,20,20 for any height".into()),
    }
}

impl Args {
    pub(super) fn character(&self) -> Character {
        let step = self.step.unwrap_or(Character::of_height(self.height).step);
        Character { radius: self.radius, height: self.height, step, slope_degrees: self.slope as f32 }
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.bounds.unwrap_or(Bounds::EVERYWHERE)
    }

    pub(super) fn starts(&self) -> Starts {
        if self.starts_only { Starts::Alone } else { Starts::AddToMain }
    }

    fn mesh(&self) -> Option<&Path> {
        self.level.as_deref().filter(|path| Syntax::of(path).is_none())
    }

    /// The level and the camera, as a scenario in which nothing moves.
    pub(super) fn game(&self) -> Result<Scenario> {
        let mut game = match (self.mesh(), &self.level) {
            (Some(mesh), _) => Scenario { level: Some(Level::new(mesh, 1.0, UpAxis::Y)), ..Scenario::new(0.0) },
            (None, Some(scenario)) => Scenario::load(scenario)?,
            (None, None) => house::scenario(),
        };
        game.boxes.retain(|block| block.keys.is_empty());
        game.spheres.retain(|round| round.keys.is_empty());
        game.capsules.retain(|round| round.keys.is_empty());
        match game.level.take().filter(|level| level.mesh.is_some()) {
            // The replays name only the mesh, and must meet the same world.
            Some(level) => game.level = Some(Level { cells: None, ..self.options.applied_to(level) }),
            None => self.options.refuse_any()?,
        }
        if let Some(path) = &self.settings {
            read_settings(path, &mut game).map_err(|error| error.in_file(path))?;
        }
        if let Some(path) = &self.setup {
            game.replace_setup(&SetupFile::load(path)?);
        }
        // They are what an unset option is anyway, and TOML cannot write them.
        game.cameras.iter_mut().chain([&mut game.camera]).for_each(remove_nulls);
        game.blends.iter_mut().filter_map(Value::as_object_mut).for_each(remove_nulls);
        self.set.iter().try_for_each(|assignment| game.set(assignment))?;
        game.lens.aspect = self.aspect.unwrap_or(game.lens.aspect);

        // The camera trusts the body to be free, which it is only inside the character.
        let body = game.settings()?.body_height;
        if body >= self.height {
            let cause = format!("the camera's body_height, {body}, is not inside a character {} m tall", self.height);
            return Err(Error::new(format!("{cause}: lower it and pivot_height, with --settings or --set")));
        }
        if self.character().step >= self.height {
            return Err(Error::new("--step must be less than --height"));
        }
        Ok(game)
    }

    pub(super) fn scene(&self, game: &Scenario) -> Result<Scene> {
        match self.mesh().zip(game.level.as_ref()) {
            Some((mesh, level)) => Ok(Scene::with_level(game, Arc::new(LevelMesh::load(mesh, level, None)?))),
            None => Scene::load(game),
        }
    }

    pub(super) fn baseline(&self) -> Result<Baseline> {
        match &self.baseline {
            Some(path) if path.exists() => Baseline::load(path),
            Some(path) if !self.accept => Err(Error::new("there is no such baseline: --accept makes it").in_file(path)),
            _ => Ok(Baseline::default()),
        }
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.level, &self.settings, &self.setup, &self.baseline].into_iter().flatten()
    }

    pub(super) fn level_name(&self) -> String {
        let name = self.level.as_deref().and_then(Path::file_name);
        name.map_or_else(|| "the built-in house".into(), |name| name.to_string_lossy().into_owned())
    }

    pub(super) fn other_up(&self, game: &Scenario) -> &'static str {
        if game.level.as_ref().is_some_and(|level| level.up == UpAxis::Z) { "y" } else { "z" }
    }
}

/// Reads the file as the game does, and gives it to the scenario, which keeps two of the lens's settings apart.
fn read_settings(path: &Path, game: &mut Scenario) -> Result<()> {
    let document = Document::open(path)?;
    let table = document::tree_of(&document)?;
    let settings: Settings = document::from_value(&table).map_err(|error| document.locate(error))?;
    settings.validate().map_err(|error| document.locate(Error::new(error.problem()).at(error.field())))?;
    let decimal = |value: f32| value.to_string().parse().unwrap_or(value.into());
    (game.lens.fov, game.lens.near) = (decimal(settings.lens.fov_degrees), decimal(settings.lens.near));

    game.camera = table.as_object().cloned().unwrap_or_default();
    (game.cameras, game.blends, game.setup_path) = Default::default();
    prune(&mut game.camera, &["version"]);
    for (name, group) in &mut game.camera {
        if let Value::Object(group) = group {
            prune(group, if same_name(name, "lens") { &["fov_degrees", "near"] } else { &[] });
        }
    }
    Ok(())
}

fn prune(table: &mut CameraTable, names: &[&str]) {
    table.retain(|key, _| !names.iter().any(|name| same_name(key, name)));
}

fn remove_nulls(table: &mut CameraTable) {
    table.retain(|_, value| !value.is_null());
    for value in table.values_mut() {
        let items = match value {
            Value::Array(items) => items.as_mut_slice(),
            other => std::slice::from_mut(other),
        };
        items.iter_mut().filter_map(Value::as_object_mut).for_each(remove_nulls);
    }
}
