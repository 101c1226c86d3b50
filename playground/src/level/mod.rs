//! The built-in level, or the user's own.

mod builder;
mod garden;
mod house;
mod imported;
mod machines;
mod sky;

use std::path::PathBuf;

use bevy::prelude::*;

use builder::Builder;

pub struct LevelPlugin {
    /// A glTF file to play in, instead of the built-in level.
    pub file: Option<LevelFile>,
}

#[derive(Resource, Clone)]
pub struct LevelFile {
    /// Within the asset folder.
    pub name: PathBuf,
    pub scale: f32,
    pub start: Option<Vec3>,
}

/// Present once the level can be walked in.
#[derive(Resource)]
pub struct Level {
    /// Never empty. The player starts at the first.
    pub places: Vec<Place>,
    /// Below this the player has fallen out.
    pub bottom: f32,
    /// What a flythrough circles.
    pub landmark: Landmark,
}

#[derive(Clone, Copy)]
pub struct Landmark {
    pub center: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub feet: Vec3,
    pub yaw_degrees: f32,
}

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(sky::plugin);
        match &self.file {
            Some(file) => app.insert_resource(file.clone()).add_plugins(imported::plugin),
            None => app.add_plugins(machines::plugin).add_systems(Startup, build),
        };
    }
}

fn build(mut builder: Builder) {
    garden::build(&mut builder);
    house::build(&mut builder);
    machines::build(&mut builder);
    let place = |feet: [f32; 3], yaw_degrees| Place { feet: feet.into(), yaw_degrees };
    builder.commands.insert_resource(Level {
        places: vec![
            place([-1.5, 0.0, 7.0], -8.0),                    // courtyard
            place([-9.5, 0.0, 8.0], -70.0),                   // colonnade
            place([8.0, 0.0, 2.2], 20.0),                     // bushes
            place([-3.0, 0.0, -5.0], 0.0),                    // door
            place([-2.5, 0.0, -11.8], -50.0),                 // hall
            place([-4.0, house::CELLAR_FLOOR, -11.0], -60.0), // cellar
            place([0.0, 0.0, -7.1], -90.0),                   // stair
            place([machines::LIFT.x, 0.0, -8.5], 10.0),       // lift
        ],
        bottom: -20.0,
        landmark: Landmark { center: Vec3::new(0.0, 2.0, -6.0), radius: 15.0 },
    });
}
