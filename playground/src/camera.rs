//! The camera, and the keys that show what it can do.

use avian3d::prelude::{ColliderOf, RigidBody};
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_camrig::camrig::director::Key;
use bevy_camrig::prelude::*;

use crate::level::{Landmark, Level};
use crate::player::Player;

const PRESETS: [(KeyCode, Preset); 6] = [
    (KeyCode::Digit1, Preset::Orbit),
    (KeyCode::Digit2, Preset::Chase),
    (KeyCode::Digit3, Preset::Shoulder),
    (KeyCode::Digit4, Preset::Sidescroll),
    (KeyCode::Digit5, Preset::LockOn),
    (KeyCode::Digit6, Preset::FirstPerson),
];

/// Something to lock on to. It circles this point.
#[derive(Component)]
struct Wisp(Vec3);

pub fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_systems(Update, (describe_player, switch_preset, show_off.run_if(resource_exists::<Level>), fly_wisp));
}

fn settings(preset: Preset) -> Settings {
    let mut settings = Settings::new(preset);
    settings.look.key_degrees_per_second = 140.0;
    // The hat is wide.
    (settings.fade.invisible_within, settings.fade.opaque_beyond) = (0.35, 0.8);
    if preset == Preset::Orbit {
        (settings.distance, settings.pitch_degrees) = (4.5, 10.0);
    }
    settings
}

fn spawn(
    player: On<Add, Player>,
    mut commands: Commands,
    level: Res<Level>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let start = level.places[0];
    commands.entity(player.entity).insert(CameraSubject::default());
    let wisp = commands.spawn((
        Wisp(start.feet + vec3(2.0, 2.2, -7.0)),
        Mesh3d(meshes.add(Sphere::new(0.18))),
        MeshMaterial3d(materials.add(StandardMaterial { unlit: true, ..Color::srgb(1.0, 0.35, 0.9).into() })),
        NotShadowCaster,
    ));
    let mut rig = CameraRig::with_settings(player.entity, settings(Preset::Orbit))?;
    rig.lock_on = Some(wisp.id());
    rig.set_yaw_degrees(start.yaw_degrees);
    commands.spawn((rig, CameraBindings::default(), IsDefaultUiCamera));
    Ok(())
}

/// Names the lift while the player rides it, so that the camera does not lag behind.
fn describe_player(
    player: Single<(&Player, &mut CameraSubject)>,
    parts: Query<&ColliderOf>,
    bodies: Query<&RigidBody>,
) {
    let (player, mut subject) = player.into_inner();
    let under = player.ground.and_then(|ground| parts.get(ground).ok()).map(|part| part.body);
    subject.platform = under.filter(|&body| bodies.get(body).is_ok_and(RigidBody::is_kinematic));
    subject.airborne = player.ground.is_none();
}

fn switch_preset(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>) {
    for (_, preset) in PRESETS.into_iter().filter(|&(key, _)| keys.just_pressed(key)) {
        commands.write_message(CameraCommand::blend_to(settings(preset), 0.5));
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
    visibility.set_if_neq(if rig.settings().preset == Preset::LockOn {
        Visibility::Visible
    } else {
        Visibility::Hidden
    });
}
