//! The options that say how a level's file is read. Every command that takes one has them.

use camrig_mesh::Roles;

use crate::error::{Error, Result};
use crate::scenario::{Level, UpAxis};

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Level")]
pub struct LevelOptions {
    /// Metres to each of the file's units [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The axis that points up in the file [default: y]
    #[arg(long, value_parser = crate::choices::up_axis(), ignore_case = true)]
    up: Option<UpAxis>,
    /// Make the parts that a name matches solid, foliage, ignored, camera-only or player-only, as in
    /// --role 'ignored=Backdrop*'. It may be repeated, and the last match wins
    #[arg(long = "role", value_name = "ROLE=GLOB", value_parser = rule)]
    roles: Vec<String>,
    /// Take roles from Godot's -noimp and -colonly, Unreal's UCX_, NAME-room and NAME-portal, and masked or blended
    /// materials
    #[arg(long)]
    conventions: bool,
    /// The glTF scene to read, by its name or its number from 0 [default: the file's own]
    #[arg(long)]
    scene: Option<String>,
}

fn rule(text: &str) -> std::result::Result<String, camrig_mesh::RoleError> {
    Roles::new().parse_rule(text).map(|_| text.to_owned())
}

impl LevelOptions {
    /// Overrides what is given, and adds the rules after the level's own.
    pub fn applied_to(&self, level: Level) -> Level {
        let (scale, up) = (self.scale.unwrap_or(level.scale), self.up.unwrap_or(level.up));
        Level { scale, up, scene: self.scene.clone().or(level.scene.clone()), ..self.roles_added_to(level) }
    }

    pub fn roles_added_to(&self, mut level: Level) -> Level {
        level.roles.extend(self.roles.iter().cloned());
        level.conventions |= self.conventions;
        level
    }

    /// For a scenario that names no level's file.
    pub fn refuse_any(&self) -> Result<()> {
        if self.scale.is_some() || self.up.is_some() {
            return Err(Error::new("--scale and --up apply to a level's file, and none is given"));
        }
        if !self.roles.is_empty() || self.conventions || self.scene.is_some() {
            return Err(Error::new("--role, --conventions and --scene apply to a level's file, and none is given"));
        }
        Ok(())
    }
}
