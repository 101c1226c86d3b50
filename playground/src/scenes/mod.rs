//! The built-in level's people and machines, each of which shows one kind of camera.

mod boss;
mod crowd;
mod dialogue;
mod kart;
mod machines;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((boss::plugin, crowd::plugin, dialogue::plugin, kart::plugin, machines::plugin));
}
