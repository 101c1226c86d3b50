//! A small game in which to feel camrig.

mod camera;
mod controls;
mod figure;
mod legend;
mod level;
mod overview;
mod player;
mod script;
mod spring_arm;

use std::path::{Path, PathBuf};

use avian3d::prelude::*;
use bevy::asset::UnapprovedPathMode;
use bevy::prelude::*;
use bevy_camrig::CamrigPlugin;
use clap::{CommandFactory, Parser, error::ErrorKind};

use level::{LevelFile, LevelPlugin};

/// A small game in which to feel camrig. The keys are shown on screen.
#[derive(Parser)]
struct Args {
    /// A .gltf or .glb level to walk in, instead of the built-in one
    level: Option<PathBuf>,
    /// Multiplies the level's size, to bring it to metres
    #[arg(long, default_value_t = 1.0, requires = "level", value_parser = parse_scale)]
    scale: f32,
    /// Where the feet start, in metres [default: on a large floor]
    #[arg(long, value_name = "X,Y,Z", requires = "level", allow_hyphen_values = true, value_parser = parse_point)]
    start: Option<Vec3>,
    /// Presses these keys in turn and quits, as in "T W+Shift:2 :0.5 F12". After a colon: seconds to hold, or to wait
    #[arg(long, value_name = "KEYS")]
    script: Option<script::Script>,
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (1e-6..=1e6).contains(scale)).ok_or("expected a number from 0.000001 to 1000000")
}

fn parse_point(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, z]) if vec3(x, y, z).length() < 1e6 => Ok(vec3(x, y, z)),
        _ => Err("expected three numbers, such as 0,1.5,-4, within 1000 km of the origin"),
    }
}

/// The file's folder, and its name.
fn locate(path: &Path) -> Result<(String, PathBuf), String> {
    let path = path.canonicalize().map_err(|error| error.to_string())?;
    let is_gltf =
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gltf") || end.eq_ignore_ascii_case("glb"));
    match (path.parent().and_then(Path::to_str), path.file_name()) {
        (Some(folder), Some(name)) if is_gltf => Ok((folder.to_owned(), name.into())),
        (None, _) if is_gltf => Err("the folder's name is not Unicode".to_owned()),
        _ => Err("expected a .gltf or .glb file".to_owned()),
    }
}

fn main() -> AppExit {
    let args = Args::parse();
    // A level may keep its textures in a folder beside its own.
    let mut assets = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    let file = args.level.map(|path| {
        let refuse = |cause| Args::command().error(ErrorKind::Io, format!("{}: {cause}", path.display())).exit();
        let (folder, name) = locate(&path).unwrap_or_else(refuse);
        assets.file_path = folder;
        LevelFile { name, scale: args.scale, start: args.start }
    });
    let window = Window { title: "camrig playground".to_owned(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(assets).set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((PhysicsPlugins::default(), CamrigPlugin, LevelPlugin { file }))
        .add_plugins((
            player::plugin,
            figure::plugin,
            controls::plugin,
            camera::plugin,
            spring_arm::plugin,
            overview::plugin,
            legend::plugin,
        ))
        .add_plugins(script::ScriptPlugin(args.script))
        .run()
}
