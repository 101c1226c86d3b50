//! A small game in which to feel camrig.

mod activity;
mod camera;
mod controls;
mod figure;
mod input;
mod legend;
mod level;
mod overview;
mod photo;
mod player;
mod scenes;
mod script;
mod spring_arm;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use avian3d::prelude::*;
use bevy::asset::UnapprovedPathMode;
use bevy::asset::io::{AssetSource, AssetSourceBuilder};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_camrig::camrig_mesh::Roles;
use bevy_camrig::{CamrigPlugin, RoomCullingPlugin};
use clap::{CommandFactory, Parser, error::ErrorKind};

use camera::SetupFile;
use level::{LEVEL_SOURCE, LevelFile, LevelPlugin};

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
    /// Gives a role to the level's parts whose names match, as in ignored=Backdrop*
    #[arg(long, value_name = "ROLE=GLOB", requires = "level")]
    role: Vec<String>,
    /// Reads roles from Godot's and Unreal's names, and takes see-through materials for foliage
    #[arg(long, requires = "level")]
    conventions: bool,
    /// The cameras. The file is read again whenever it is saved [default: playground/assets/cameras.toml]
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,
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

fn refuse(subject: impl Display, cause: impl Display) -> ! {
    Args::command().error(ErrorKind::ValueValidation, format!("{subject}: {cause}")).exit()
}

/// The file's folder, and its name.
fn locate(path: &Path, extensions: [&str; 2]) -> (String, PathBuf) {
    let whole = path.canonicalize().unwrap_or_else(|error| refuse(path.display(), error));
    let is_known = whole.extension().is_some_and(|end| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)));
    match (whole.parent().and_then(Path::to_str), whole.file_name()) {
        (Some(folder), Some(name)) if is_known => (folder.to_owned(), name.into()),
        (None, _) if is_known => refuse(path.display(), "the folder's name is not Unicode"),
        _ => refuse(path.display(), format!("expected a .{} or .{} file", extensions[0], extensions[1])),
    }
}

fn main() -> AppExit {
    let args = Args::parse();
    let mut app = App::new();
    let file = args.level.map(|path| {
        let (folder, name) = locate(&path, ["gltf", "glb"]);
        app.register_asset_source(LEVEL_SOURCE, AssetSourceBuilder::new(AssetSource::get_default_reader(folder)));
        let add_rule =
            |roles: Roles, rule: &String| roles.parse_rule(rule).unwrap_or_else(|error| refuse("--role", error));
        let roles = args.role.iter().fold(Roles::new().conventions(args.conventions), add_rule);
        LevelFile { name, scale: args.scale, start: args.start, roles }
    });
    let own_setup = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/cameras.toml");
    let (file_path, setup) = locate(&args.setup.unwrap_or(own_setup), ["toml", "json"]);
    // A level may keep its textures in a folder beside its own.
    let assets = AssetPlugin { file_path, unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    let window = Window { title: "camrig playground".to_owned(), ..default() };
    let windows = WindowPlugin { primary_window: Some(window), ..default() };
    // A script's screenshots must not depend on how soon a shader compiles.
    let renderer = RenderPlugin { synchronous_pipeline_compilation: args.script.is_some(), ..default() };

    app.add_plugins(DefaultPlugins.set(assets).set(windows).set(renderer));
    if file.is_none() {
        app.add_plugins(scenes::plugin);
    }
    app.insert_resource(SetupFile(setup))
        .add_plugins((PhysicsPlugins::default(), CamrigPlugin, RoomCullingPlugin, LevelPlugin { file }))
        .add_plugins((
            activity::plugin,
            player::plugin,
            figure::plugin,
            controls::plugin,
            camera::plugin,
            photo::plugin,
            spring_arm::plugin,
            overview::plugin,
            legend::plugin,
        ))
        .add_plugins(script::ScriptPlugin(args.script))
        .run()
}
