//! What the player is doing, which decides what the keys mean.

use bevy::prelude::*;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Walking,
    Driving,
    /// The number of the line that is being said.
    Talking(usize),
}

/// A line at the foot of the screen: what can be done here, or what is being said. It is cleared on every frame.
#[derive(Resource, Default)]
pub struct Caption(pub &'static str);

pub fn plugin(app: &mut App) {
    app.init_resource::<Activity>().init_resource::<Caption>().add_systems(First, |mut caption: ResMut<Caption>| {
        caption.0 = "";
    });
}

/// Time stands still in the photo mode.
pub fn is_playing(time: Res<Time<Virtual>>) -> bool {
    !time.is_paused()
}
