//! What the names in a glTF level mean: roles, rooms and portals.

mod culling;
mod names;
mod rooms;

use bevy::prelude::*;

pub use culling::RoomCullingPlugin;
pub use names::{CameraLevel, LevelRole};
pub use rooms::LevelRooms;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(names::read_names);
}
