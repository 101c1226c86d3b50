//! The keys that move the character, and those for the window.

use std::path::Path;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_camrig::prelude::*;

use crate::activity::{Activity, is_playing};
use crate::input::Controller;
use crate::level::Level;
use crate::player::Player;

pub fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, steer.run_if(is_playing).in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(
            Update,
            (
                travel.run_if(resource_exists::<Level>).run_if(resource_equals(Activity::Walking)),
                grab_cursor,
                save_files,
            ),
        );
}

fn steer(mut player: Single<&mut Player>, mut rig: Single<&mut CameraRig>, activity: Res<Activity>, input: Controller) {
    let intent = &mut player.intent;
    if *activity != Activity::Walking {
        (intent.direction, intent.jumps) = (Vec3::ZERO, false);
        return;
    }
    let aims = matches!(rig.live_settings().preset, Preset::Shoulder | Preset::LockOn | Preset::FirstPerson);
    intent.direction = rig.move_direction(input.stick().clamp_length_max(1.0)).into();
    intent.facing = aims.then(|| rig.movement(Vec2::Y));
    intent.runs = input.runs();
    intent.jumps |= input.jumps();
}

/// Jumps to the next place or the one before, or back to this one after a fall.
fn travel(
    player: Single<(&mut Player, &mut Transform)>,
    mut rig: Single<&mut CameraRig>,
    level: Res<Level>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let (mut player, mut transform) = player.into_inner();
    let count = level.places.len();
    let places_on = match (keys.just_pressed(KeyCode::KeyT), keys.just_pressed(KeyCode::KeyR)) {
        (true, _) => 1,
        (_, true) => count - 1,
        _ if transform.translation.y < level.bottom => 0,
        _ => return,
    };
    let index = (player.place + places_on) % count;
    let place = level.places[index];
    *player = Player { place: index, is_crawling: player.is_crawling, ..default() };
    transform.translation = place.feet;
    transform.rotation = Quat::from_rotation_y(place.yaw_degrees.to_radians());
    rig.teleport();
    let Settings { pitch_degrees, preset, .. } = *rig.live_settings();
    rig.set_pitch_degrees(pitch_degrees);
    match preset {
        Preset::Chase => rig.set_yaw_degrees(0.0),
        Preset::Sidescroll | Preset::TopDown => {}
        _ => rig.set_yaw_degrees(place.yaw_degrees),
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

fn save_files(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::F9) {
        commands.write_message(CameraCommand::save_recording(unused_name("camrec")));
    }
    if keys.just_pressed(KeyCode::F12) {
        commands.spawn(Screenshot::primary_window()).observe(save_to_disk(unused_name("png")));
    }
}

fn unused_name(extension: &str) -> String {
    let mut names = (1..).map(|number| format!("playground-{number}.{extension}"));
    names.find(|name| !Path::new(name).exists()).expect("the numbers do not run out")
}
