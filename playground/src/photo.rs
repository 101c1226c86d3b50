//! A photo mode: time stops, and the player flies the `free` camera.

use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::activity::Caption;
use crate::input::Controller;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fly);
}

fn fly(
    mut rig: Single<&mut CameraRig>,
    mut time: ResMut<Time<Virtual>>,
    mut caption: ResMut<Caption>,
    input: Controller,
) -> Result {
    if input.just_pressed(KeyCode::KeyP, GamepadButton::Select) {
        time.toggle();
        rig.set_flag("photo", time.is_paused())?;
    }
    if time.is_paused() {
        let stick = input.stick();
        rig.fly(stick.x, input.axis(KeyCode::Space, KeyCode::ShiftLeft), stick.y);
        caption.0 = "WASD, Space and Shift fly. The wheel zooms, and P goes back.";
    }
    Ok(())
}
