//! `camrig cells`

use std::path::{Path, PathBuf};

use camrig_mesh::{Marker, Role};
use camrig_portal::{CellGraph, Layout};
use serde::Serialize;

use super::{JSON_VERSION, Verdict, print, print_json, warn_of_level};
use crate::cell_check::{self, Outcome};
use crate::document::Syntax;
use crate::error::{Error, Result};
use crate::floor::Character;
use crate::level_mesh::{self, LevelMesh};
use crate::level_options::LevelOptions;
use crate::scenario::{LEVEL_EXTENSIONS, Level, has_extension};
use crate::words::{coordinates, counted};
use crate::{choices, files};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("task").required(true).args(["output", "check"]))]
pub struct Args {
    /// A glTF, GLB or OBJ file
    level: PathBuf,
    /// Write a cells file, JSON or TOML, from the meshes named NAME-room and NAME-portal
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Cast rays through the level, to find openings that this cells file has no portal for, and floor with no cell
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// For --check: the player's height, in metres
    #[arg(long, default_value_t = 1.8, value_parser = choices::length)]
    height: f32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: LevelOptions,
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let settings = args.options.applied_to(Level::default());
    let level = level_mesh::import(&args.level, &settings)?;
    warn_of_level(&args.level, level.warnings());
    // A rule such as solid=Living_Room says that a mesh only looks like a marker.
    let roles = settings.parsed_roles()?.conventions(true);
    let is_marker = |name: &str| Marker::of(name).is_some() && roles.of(name, [], false) == Role::Ignored;
    match (&args.output, &args.check) {
        (Some(path), _) => write(args, &level, &is_marker, path),
        (None, Some(path)) => check(args, LevelMesh::without(&level, is_marker), path),
        (None, None) => Err(Error::new("give -o FILE or --check FILE")),
    }
}

#[derive(Serialize)]
struct Written<'a> {
    version: u32,
    cells: usize,
    portals: usize,
    warnings: &'a [String],
}

fn write(args: &Args, level: &camrig_mesh::Level, is_marker: &dyn Fn(&str) -> bool, path: &Path) -> Result<Verdict> {
    files::keep_inputs(path, [&args.level])?;
    if has_extension(path, LEVEL_EXTENSIONS) {
        return Err(Error::new("is a level's name: a cells file ends in .json or .toml").in_file(path));
    }
    let is_used = |part: &camrig_mesh::Part<'_>| match Marker::of(part.name()) {
        Some(_) => is_marker(part.name()),
        None => part.role() != Role::Ignored,
    };
    let layout = Layout::from_meshes(level.parts().filter(is_used).map(|part| (part.name(), part.triangles())));
    let layout = layout.map_err(|error| Error::new(error).in_file(&args.level))?;
    warn_of_level(&args.level, layout.warnings());

    let json = layout.to_json();
    let file: serde_json::Value = serde_json::from_str(&json).map_err(Error::new)?;
    let text = if Syntax::of(path) == Some(Syntax::Toml) { toml::to_string(&file).map_err(Error::new)? } else { json };
    files::write_whole(path, |out| out.write_all(text.as_bytes()))?;

    let [cells, portals] = ["cells", "portals"].map(|list| file[list].as_array().map_or(0, Vec::len));
    if args.json {
        print_json(&Written { version: JSON_VERSION, cells, portals, warnings: layout.warnings() })?;
    } else {
        print(&format!("{}: {} and {}\n", path.display(), counted(cells, "cell"), counted(portals, "portal")))?;
    }
    Ok(Verdict::Held)
}

#[derive(Serialize)]
struct Checked<'a> {
    version: u32,
    holds: bool,
    #[serde(flatten)]
    outcome: &'a Outcome,
}

fn check(args: &Args, level: LevelMesh, path: &Path) -> Result<Verdict> {
    let graph = CellGraph::load(path).map_err(Error::new)?;
    let outcome = cell_check::check(level, &graph, Character::of_height(args.height));
    let outcome = outcome.map_err(|error| error.in_file(&args.level))?;
    let holds = outcome.openings.is_empty() && outcome.floors.is_empty();
    if args.json {
        print_json(&Checked { version: JSON_VERSION, holds, outcome: &outcome })?;
    } else {
        print(&describe(&outcome))?;
    }
    Ok(Verdict::of(holds))
}

fn describe(Outcome { openings, floors, eyes, rays }: &Outcome) -> String {
    let mut text = String::new();
    for opening in openings {
        let ([first, second], [x, y, z]) = (&opening.cells, opening.size);
        let place = coordinates(opening.position);
        text += &format!("no portal at {place}, between {first:?} and {second:?}: about {x:.1} × {y:.1} × {z:.1} m\n");
    }
    for floor in floors {
        text += &format!("no cell at {}: {:.1} m² of floor\n", coordinates(floor.position), floor.area);
    }
    let (openings, floors) = (counted(openings.len(), "opening"), counted(floors.len(), "floor"));
    text + &format!("{openings} with no portal, and {floors} with no cell, by {rays} rays from {eyes} eyes\n")
}
