//! The keys that move the character, and those for the window.

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_camrig::prelude::*;

use crate::level::Level;
use crate::player::Player;

pub fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, steer.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(Update, (travel.run_if(resource_exists::<Level>), grab_cursor, take_screenshot));
}

fn steer(
    mut player: Single<&mut Player>,
    rig: Single<&CameraRig>,
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
) {
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let sticks = pads.iter().map(Gamepad::left_stick).filter(|tilt| tilt.length() > 0.15).sum::<Vec2>();
    let on_screen = vec2(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyW, KeyCode::KeyS)) + sticks;
    let aims = matches!(rig.settings().preset, Preset::Shoulder | Preset::LockOn | Preset::FirstPerson);

    let intent = &mut player.intent;
    intent.direction = rig.movement(on_screen.clamp_length_max(1.0));
    intent.facing = aims.then(|| rig.movement(Vec2::Y));
    intent.runs = keys.pressed(KeyCode::ShiftLeft) || pads.iter().any(|pad| pad.pressed(GamepadButton::East));
    intent.jumps |= keys.just_pressed(KeyCode::Space) || pads.iter().any(|pad| pad.just_pressed(GamepadButton::South));
}

/// Jumps to the next place, or back to this one after a fall.
fn travel(
    player: Single<(&mut Player, &mut Transform)>,
    mut rig: Single<&mut CameraRig>,
    level: Res<Level>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let (mut player, mut transform) = player.into_inner();
    let moves_on = keys.just_pressed(KeyCode::KeyT);
    if moves_on || transform.translation.y < level.bottom {
        let index = (player.place + usize::from(moves_on)) % level.places.len();
        let place = level.places[index];
        *player = Player { place: index, ..default() };
        transform.translation = place.feet;
        transform.rotation = Quat::from_rotation_y(place.yaw_degrees.to_radians());
        rig.teleport();
        let pitch = rig.settings().pitch_degrees;
        rig.set_pitch_degrees(pitch);
        match rig.settings().preset {
            Preset::Chase => rig.set_yaw_degrees(0.0),
            Preset::Sidescroll => {}
            _ => rig.set_yaw_degrees(place.yaw_degrees),
        }
    }
}

fn grab_cursor(
    mut cursor: Single<&mut CursorOptions>,
    mouse: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    if mouse.just_pressed(MouseButton::Left) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    } else if keys.just_pressed(KeyCode::Escape) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
    }
}

fn take_screenshot(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::F12)
        && let Some(name) =
            (1..).map(|number| format!("playground-{number}.png")).find(|name| !std::path::Path::new(name).exists())
    {
        commands.spawn(Screenshot::primary_window()).observe(save_to_disk(name));
    }
}
