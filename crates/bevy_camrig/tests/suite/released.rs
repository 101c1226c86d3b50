//! A program written for release 0.1.0, which uses all that it made public. It must build and run as it stands.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_camrig::camrig::director::ShotEvent;
use bevy_camrig::camrig::{Error, Rig, Sweep, World as _};
use bevy_camrig::prelude::{
    CameraBindings, CameraCommand, CameraEvent, CameraEventKind, CameraFade, CameraGizmos, CameraRig, CameraSolid,
    CameraSubject, CamrigPlugin, CamrigSystems, Kick, Obstacle, Preset, Settings, Shot,
};
use bevy_camrig::{CameraWorld, Faded, GamepadChoice};

fn spawn(mut commands: Commands) -> Result {
    let (mut subject, mut fade, mut bindings) = (CameraSubject::default(), CameraFade::NONE, CameraBindings::default());
    (subject.origin_height, subject.span, subject.forward, subject.up) = (Some(0.0), Some(2.0), Dir3::Z, Dir3::Y);
    (subject.pivot, subject.platform, subject.ground_normal, subject.airborne) = (None, None, Some(Dir3::Y), false);
    (fade.subject, fade.occluder_opacity, fade.occluder_time) = (true, 0.5_f32, 0.1_f32);
    (bindings.mouse, bindings.drag_button) = (false, Some(MouseButton::Left));
    (bindings.look_keys, bindings.zoom_keys) = (Some([KeyCode::KeyA; 4]), Some([KeyCode::KeyZ; 2]));
    let player = commands.spawn((Transform::IDENTITY, subject)).id();
    for choice in [GamepadChoice::Any, GamepadChoice::None, GamepadChoice::Only(player)] {
        bindings.gamepad = choice;
    }
    for obstacle in [Obstacle::Foliage, Obstacle::Fading, Obstacle::Opaque, Obstacle::Ignored] {
        commands.spawn((obstacle, CameraSolid::on_layers(CameraSolid::default().layers << 1)));
    }

    let mut rig = CameraRig::with_settings(player, Settings::new(Preset::Chase))?;
    (rig.target, rig.lock_on, rig.ignore, rig.enabled) = (player, Some(player), vec![player], true);
    let _: &mut Rig = &mut rig;
    commands.spawn((rig.clone(), fade, bindings));
    let camera =
        commands.spawn((CameraRig::new(player), CameraBindings::gamepad(player), CameraGizmos::default())).id();
    for command in [
        CameraCommand::new(|rig: &mut Rig| -> Result<(), Error> { rig.shake(0.1) }).to(camera),
        CameraCommand::shake(0.1),
        CameraCommand::kick(Kick::fov(1.0)),
        CameraCommand::play(Shot::fixed(Vec3::ONE, Vec3::ZERO)),
        CameraCommand::stop_all_shots(),
        CameraCommand::teleport(),
        CameraCommand::rebase(Vec3::ZERO),
        CameraCommand::blend_to(Settings::shoulder(), 0.25),
    ] {
        commands.write_message(command.clone());
    }
    Ok(())
}

/// `CameraWorld` leaves transforms and rigs free for the game to write.
fn walk(
    world: CameraWorld,
    mut cameras: Query<&mut CameraRig>,
    mut poses: Query<(&mut Transform, &mut GlobalTransform)>,
) {
    for rig in &mut cameras {
        let step: Vec3 = rig.movement(Vec2::Y) * 0.01;
        if world.sweep(&Sweep::new(Vec3::ZERO, step, 0.1)).is_ok_and(|swept| swept.hit.is_none()) {
            poses.get_mut(rig.target).unwrap().0.translation += step;
        }
    }
}

#[derive(Resource, Default)]
struct Cuts(Vec<Entity>);

fn listen(mut events: MessageReader<CameraEvent>, faded: Query<&Faded>, mut cuts: ResMut<Cuts>) {
    use CameraEventKind::*;
    for &CameraEvent { camera, kind, .. } in events.read() {
        match kind {
            Cut => cuts.0.push(camera),
            Shot(ShotEvent { .. }) | BlendStarted | BlendFinished | TakenOver | HandedBack => {}
            _ => {}
        }
    }
    assert!(faded.iter().copied().all(|faded: Faded| faded.opacity() < 1.0));
}

#[test]
fn it_runs() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, CamrigPlugin))
        .init_resource::<Cuts>()
        .add_systems(Startup, spawn)
        .add_systems(PostUpdate, walk.after(CamrigSystems::Bindings).before(CamrigSystems::Solids))
        .add_systems(PostUpdate, listen.after(CamrigSystems::Rig).after(CamrigSystems::Fade).before(AssetEventSystems));
    app.update();
    assert_eq!(app.world().resource::<Cuts>().0.len(), 2);
}

#[test]
fn its_components_keep_the_paths_that_scene_files_name_them_by() {
    let paths = [
        (CameraRig::type_path(), "camera::CameraRig"),
        (CameraSubject::type_path(), "camera::CameraSubject"),
        (CameraBindings::type_path(), "bindings::CameraBindings"),
        (CameraFade::type_path(), "fade::CameraFade"),
        (Faded::type_path(), "fade::Faded"),
        (CameraGizmos::type_path(), "gizmos::CameraGizmos"),
        (CameraSolid::type_path(), "solids::CameraSolid"),
        (Obstacle::type_path(), "solids::Obstacle"),
    ];
    for (found, wanted) in paths {
        assert_eq!(found, format!("bevy_camrig::{wanted}"));
    }
}
