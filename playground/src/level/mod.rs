//! The built-in level, or the user's own.

mod builder;
mod culvert;
mod garden;
pub mod house;
mod imported;
mod sky;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_camrig::CameraZone;
use bevy_camrig::camrig_mesh::Roles;

pub use builder::{Builder, Form, Paint, between, scatter, standing};

/// Where the crowd is.
pub const SQUARE: Vec3 = vec3(5.0, 0.0, 13.0);
/// Where the merchant stands.
pub const STALL: Vec3 = vec3(-5.0, 0.0, 13.0);
pub const ARENA: Vec3 = vec3(44.0, 0.0, -4.0);
/// Where the kart is parked.
pub const PITS: Vec3 = vec3(0.0, 0.0, 31.0);

/// The asset source that is the folder of the user's level.
pub const LEVEL_SOURCE: &str = "level";

pub struct LevelPlugin {
    /// A glTF file to play in, instead of the built-in level.
    pub file: Option<LevelFile>,
}

#[derive(Resource, Clone)]
pub struct LevelFile {
    /// Within the asset source [`LEVEL_SOURCE`].
    pub name: PathBuf,
    pub scale: f32,
    pub start: Option<Vec3>,
    pub roles: Roles,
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
    pub name: &'static str,
    pub feet: Vec3,
    pub yaw_degrees: f32,
}

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(sky::plugin);
        match &self.file {
            Some(file) => app.insert_resource(file.clone()).add_plugins(imported::plugin),
            None => app.add_systems(Startup, build),
        };
    }
}

fn build(mut builder: Builder) {
    garden::build(&mut builder);
    house::build(&mut builder);
    culvert::build(&mut builder);
    for (flag, center, size) in [
        ("in-cellar", vec3(-3.0, -1.7, -11.2), vec3(7.4, 1.8, 5.8)),
        ("in-colonnade", vec3(-9.5, 1.5, 2.3), vec3(3.0, 3.0, 15.0)),
    ] {
        builder.commands.spawn((CameraZone::cuboid(flag, size), Transform::from_translation(center)));
    }
    let place = |name, feet: Vec3, yaw_degrees| Place { name, feet, yaw_degrees };
    builder.commands.insert_resource(Level {
        places: vec![
            place("courtyard", vec3(-1.5, 0.0, 7.0), -8.0),
            place("crowd", SQUARE + vec3(0.0, 0.0, -0.4), 20.0),
            place("merchant", STALL + vec3(1.6, 0.0, -0.6), 110.0),
            place("colonnade", vec3(-9.5, 0.0, 8.0), 0.0),
            place("bushes", vec3(8.0, 0.0, 2.2), 20.0),
            place("crawlspace", culvert::MOUTH + Vec3::Z * 2.0, 0.0),
            place("door", vec3(-3.0, 0.0, -5.0), 0.0),
            place("hall", vec3(-2.5, 0.0, -11.8), -50.0),
            place("cellar", vec3(-3.0, house::CELLAR_FLOOR, -11.0), -60.0),
            place("stair", vec3(0.0, 0.0, -7.1), -90.0),
            place("lift", vec3(house::LIFT.x, 0.0, -8.5), 10.0),
            place("arena", ARENA + Vec3::NEG_X * 8.0, -90.0),
            place("track", PITS + vec3(-1.5, 0.0, -1.5), -120.0),
        ],
        bottom: -20.0,
        landmark: Landmark { center: Vec3::new(0.0, 2.0, -6.0), radius: 15.0 },
    });
}
