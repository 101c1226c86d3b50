//! The camera, and the keys that show what it can do.

use std::path::PathBuf;

use avian3d::prelude::{ColliderOf, RigidBody};
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_camrig::camrig::director::Key;
use bevy_camrig::prelude::*;

use crate::level::{Landmark, Level};
use crate::player::Player;

/// Each sets the flag `key-N`, for its number, and clears the others'.
const NUMBER_KEYS: [KeyCode; 10] = {
    use KeyCode::*;
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// The name of the setup file, in the default asset source.
#[derive(Resource)]
pub struct SetupFile(pub PathBuf);

/// Something to lock on to. It circles this point.
#[derive(Component)]
struct Wisp(Vec3);

pub fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_systems(Update, (describe_player, choose_camera, show_off.run_if(resource_exists::<Level>), fly_wisp));
}

fn spawn(
    player: On<Add, Player>,
    mut commands: Commands,
    (level, file, server): (Res<Level>, Res<SetupFile>, Res<AssetServer>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let start = level.places[0];
    let wisp = commands.spawn((
        Wisp(start.feet + vec3(2.0, 2.2, -7.0)),
        Mesh3d(meshes.add(Sphere::new(0.18))),
        MeshMaterial3d(materials.add(StandardMaterial { unlit: true, ..Color::srgb(1.0, 0.35, 0.9).into() })),
        NotShadowCaster,
    ));
    let mut rig = CameraRig::new(player.entity);
    rig.target_blend = 0.8;
    rig.lock_on = Some(wisp.id());
    let setup = CameraSetup(server.load(file.0.clone()));
    commands.spawn((
        rig,
        setup,
        CameraFlags::default(),
        CameraBindings::default(),
        CameraRecorder::default(),
        IsDefaultUiCamera,
    ));
}

/// Names the lift while the player rides it, so that the camera does not lag behind.
fn describe_player(
    player: Single<(&Player, &mut CameraSubject, &mut CameraFlags)>,
    parts: Query<&ColliderOf>,
    bodies: Query<&RigidBody>,
) {
    let (player, mut subject, mut flags) = player.into_inner();
    let under = player.ground.and_then(|ground| parts.get(ground).ok()).map(|part| part.body);
    subject.platform = under.filter(|&body| bodies.get(body).is_ok_and(RigidBody::is_kinematic));
    flags.set("crawling", player.is_crawling);
    subject.airborne = player.ground.is_none();
}

fn choose_camera(mut flags: Single<&mut CameraFlags, With<CameraRig>>, keys: Res<ButtonInput<KeyCode>>) {
    if let Some(number) = NUMBER_KEYS.iter().position(|&key| keys.just_pressed(key)) {
        **flags = CameraFlags::new([format!("key-{number}")]);
    }
}

fn show_off(mut rig: Single<&mut CameraRig>, keys: Res<ButtonInput<KeyCode>>, level: Res<Level>) -> Result {
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::KeyQ => rig.swap_shoulder(),
            KeyCode::KeyX => rig.shake(0.8)?,
            KeyCode::KeyF if rig.current_shot().is_some() => rig.stop_all_shots(),
            KeyCode::KeyF => _ = rig.play(flythrough(level.landmark))?,
            _ => {}
        }
    }
    Ok(())
}

/// Round the level, and down onto the game camera wherever that is by then.
fn flythrough(Landmark { center, radius }: Landmark) -> Shot {
    let round =
        [(40.0_f32, 0.5), (120.0, 0.65), (210.0, 0.65), (300.0, 0.6), (350.0, 0.35)].map(|(degrees, height)| {
            Key::new(center + Quat::from_rotation_y(degrees.to_radians()) * vec3(0.0, height, 1.0) * radius, center)
        });
    Shot::path(std::iter::once(Key::CHASE).chain(round).chain([Key::CHASE]), 14.0).blend_out(1.5)
}

fn fly_wisp(wisp: Single<(&Wisp, &mut Transform, &mut Visibility)>, rig: Single<&CameraRig>, time: Res<Time>) {
    let (wisp, mut transform, mut visibility) = wisp.into_inner();
    let turn = time.elapsed_secs_wrapped() * 0.5;
    transform.translation = wisp.0 + vec3(3.0 * turn.cos(), 0.5 * (3.0 * turn).sin(), 3.0 * turn.sin());
    visibility.set_if_neq(if rig.live_settings().preset == Preset::LockOn {
        Visibility::Visible
    } else {
        Visibility::Hidden
    });
}
