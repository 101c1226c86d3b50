//! Setups, and the entities that drive them.

use bevy::prelude::*;
use bevy_camrig::SetupAsset;
use bevy_camrig::prelude::*;
use camrig::director::Mark;
use camrig::setup::Camera;
use camrig::{ActorId, Setup, Zone};

use crate::backends::Backend;
use crate::harness::{Game, assert_near};

/// A target at the origin, and a rig with an orbit camera named `main` and this one over it.
fn with_camera(game: &mut Game, camera: Camera) -> (Entity, Entity) {
    let setup = Setup::from(Settings::orbit()).with_camera(camera.priority(1).blend(0.0));
    let target = game.spawn(Transform::IDENTITY);
    let setup = CameraSetup(game.world_mut().add_asset(SetupAsset(setup)));
    (target, game.spawn((CameraRig::new(target), setup)))
}

fn live(game: &mut Game, camera: Entity) -> String {
    game.run_frames(1);
    game.frame(camera).camera().to_owned()
}

#[test]
fn flags_on_the_target_or_the_camera_last_as_long_as_they_are_there() {
    let mut game = Game::new(Backend::Meshes);
    let (target, camera) = with_camera(&mut game, Camera::new("aim", Settings::shoulder()).when("aiming"));
    game.edit::<CameraRig>(camera).set_flag("the game's own", true).unwrap();
    let stranger = game.spawn(CameraFlags::new(["aiming"]));
    assert_eq!(live(&mut game, camera), "main");
    game.entity(stranger).despawn();
    for carrier in [target, camera] {
        game.entity(carrier).insert(CameraFlags::new(["aiming"]));
        assert_eq!(live(&mut game, camera), "aim");
        game.edit::<CameraFlags>(carrier).set("aiming", false);
        assert_eq!(live(&mut game, camera), "main");
        game.edit::<CameraFlags>(carrier).set("aiming", true);
        assert_eq!(live(&mut game, camera), "aim");
        game.entity(carrier).remove::<CameraFlags>();
        assert_eq!(live(&mut game, camera), "main");
    }
    assert!(game.get::<CameraRig>(camera).flag("the game's own"));
}

#[test]
fn a_switch_is_a_message_and_an_event_on_the_camera() {
    #[derive(Resource)]
    struct Heard(CameraSwitch);
    let mut game = Game::new(Backend::Meshes);
    let (target, camera) = with_camera(&mut game, Camera::new("aim", Settings::shoulder()).when("aiming"));
    game.run_frames(2);
    game.take_events(camera);
    game.entity(camera)
        .observe(|switch: On<CameraSwitch>, mut commands: Commands| commands.insert_resource(Heard(switch.clone())));
    game.entity(target).insert(CameraFlags::new(["aiming"]));
    game.run_frames(1);
    let Heard(switch) = game.world().resource();
    assert_eq!((&*switch.from, &*switch.to, switch.seconds), ("main", "aim", 0.0));
    assert_eq!(game.take_events(camera), [CameraEventKind::Switched, CameraEventKind::Cut]);
}

#[test]
fn a_zone_follows_its_entity_holds_at_its_edge_and_goes_with_it() {
    let mut game = Game::new(Backend::Meshes);
    let (_, camera) = with_camera(&mut game, Camera::new("lift", Settings::shoulder()).when("aboard"));
    // Turned and scaled, the zone reaches 4 m each way along X.
    let lift =
        game.spawn(Transform::from_rotation(Quat::from_rotation_y(90_f32.to_radians())).with_scale(Vec3::splat(2.0)));
    game.spawn((CameraZone::cuboid("aboard", vec3(1.0, 2.0, 4.0)), ChildOf(lift)));
    for (x, expected) in [(4.2, "main"), (3.9, "lift"), (4.4, "lift"), (4.6, "main"), (-3.0, "lift")] {
        game.edit::<Transform>(lift).translation.x = x;
        assert_eq!(live(&mut game, camera), expected, "at {x}");
    }
    game.entity(lift).despawn();
    assert_eq!(live(&mut game, camera), "main");
}

#[test]
fn marks_carry_a_setups_zone_and_its_fixed_eye() {
    let mut game = Game::new(Backend::Meshes);
    let mut settings = Settings::new(Preset::Fixed);
    (settings.fixed.eye, settings.mount) = ([0.0, 3.0, 2.0], Some("ship".into()));
    let cabin = Camera::new("cabin", settings).zone(Zone::sphere([0.0, 500.0, 0.0], 3.0).named("ship"));
    let (_, camera) = with_camera(&mut game, cabin);
    let place = Transform::from_xyz(10.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(90_f32.to_radians()));
    let ship = game.spawn((place, children![CameraMark::new("ship")]));
    assert_eq!(live(&mut game, camera), "main");
    for x in [2.0, 1.9, 1.8] {
        game.edit::<Transform>(ship).translation.x = x;
        assert_eq!(live(&mut game, camera), "cabin");
        assert_near(game.eye(camera), vec3(x + 2.0, 3.0, 0.0));
    }
}

#[test]
fn a_shot_stands_on_one_mark_and_tracks_another() {
    let mut game = Game::new(Backend::Meshes);
    let (_, camera) = game.target_and_camera();
    game.spawn((CameraMark::new("tower"), Transform::from_xyz(0.0, 9.0, 50.0)));
    let bird = game.spawn(CameraMark::new("bird"));
    game.edit::<CameraRig>(camera).play(Shot::tracking(Mark::actor("tower"), Mark::actor("bird"))).unwrap();
    for place in [vec3(5.0, 9.0, 45.0), vec3(5.2, 9.5, 45.0)] {
        game.edit::<Transform>(bird).translation = place;
        game.run_frames(1);
        assert_near(game.eye(camera), vec3(0.0, 9.0, 50.0));
        assert_near(*game.get::<GlobalTransform>(camera).forward(), (place - game.eye(camera)).normalize());
    }
}

#[test]
fn a_rail_follows_its_entity_and_outlasts_a_new_setup() {
    let mut game = Game::new(Backend::Meshes);
    let (_, camera) = with_camera(&mut game, Camera::new("dolly", Settings::new(Preset::Rail)));
    let rail =
        game.spawn((CameraRail::new("dolly", [Vec3::NEG_Z * 5.0, Vec3::Z * 5.0]), Transform::from_xyz(6.0, 1.5, 0.0)));
    game.run_frames(1);
    assert_near(game.eye(camera), vec3(6.0, 1.5, 0.0));
    game.edit::<Transform>(rail).translation.x = 6.1;
    game.run_frames(1);
    assert_near(game.eye(camera), vec3(6.1, 1.5, 0.0));

    let handle = game.get::<CameraSetup>(camera).0.clone();
    game.world_mut().resource_mut::<Assets<SetupAsset>>().get_mut(&handle).unwrap().cameras[1]
        .settings
        .lens
        .fov_degrees = 40.0;
    game.run_frames(90);
    assert_near(game.eye(camera), vec3(6.1, 1.5, 0.0));
    assert!((game.lens(camera).fov.to_degrees() - 40.0).abs() < 1e-3);
}

#[test]
fn an_actor_follows_its_entity_and_eases_in_and_out() {
    let mut game = Game::new(Backend::Meshes);
    let (_, camera) = game.target_and_camera();
    let actors = |game: &Game| game.get::<CameraRig>(camera).actors().to_vec();
    game.run_frames(2);
    let place = Transform::from_xyz(100.0, 0.0, 0.0).with_scale(Vec3::splat(3.0));
    let boss = game.spawn((CameraActor::new(1.0).at(Vec3::Y).named("boss"), place));
    game.run_frames(2);
    assert_eq!(actors(&game), [], "it is out of range");

    game.edit::<Transform>(boss).translation.x = 8.0;
    game.run_frames(18);
    let [actor] = actors(&game)[..] else { panic!() };
    assert_eq!((actor.center, actor.radius, actor.id), ([8.0, 3.0, 0.0], 3.0, Some(ActorId::named("boss"))));
    assert!((0.4..0.6).contains(&actor.weight));
    game.run_frames(30);
    game.entity(boss).despawn();
    game.run_frames(18);
    assert!((0.4..0.6).contains(&actors(&game)[0].weight));
    game.run_frames(30);
    assert_eq!(actors(&game), []);
}

#[test]
fn a_change_of_target_can_blend_even_from_one_that_is_gone() {
    for is_gone in [false, true] {
        let mut game = Game::new(Backend::Meshes);
        let (target, camera) = game.target_and_camera();
        game.edit::<CameraRig>(camera).target_blend = 1.0;
        game.run_frames(2);
        if is_gone {
            game.entity(target).despawn();
            game.run_frames(2);
        }
        game.edit::<CameraRig>(camera).target = game.spawn(Transform::from_xyz(3.0, 0.0, 0.0));
        for _ in 0..120 {
            let before = game.eye(camera);
            game.run_frames(1);
            assert!(!game.frame(camera).is_cut() && game.eye(camera).distance(before) < 0.15);
        }
        assert_near(game.eye(camera), vec3(3.0, 1.5, 4.0));
    }
}

#[cfg(feature = "serde")]
mod files {
    use std::path::Path;

    use bevy::asset::AssetLoadFailedEvent;
    use bevy::asset::io::AssetSourceBuilder;
    use bevy::asset::io::memory::{Dir, MemoryAssetReader};

    use super::*;

    const PATH: &str = "memory://cameras.toml";

    /// Loading takes a thread of its own, and so any number of frames.
    fn run_until(game: &mut Game, is_done: impl Fn(&Game) -> bool) {
        while !is_done(game) {
            game.run_frames(1);
            std::thread::yield_now();
        }
    }

    #[test]
    fn a_file_is_waited_for_and_read_again_and_a_bad_edit_changes_nothing() {
        let folder = Dir::default();
        let root = folder.clone();
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let mut app = App::new();
        app.register_asset_source("memory", source);
        let mut game = Game::in_app(app, Backend::Meshes, |_| {});
        let server = game.world().resource::<AssetServer>().clone();
        let write = |fov: &str| {
            let text = format!("version = 1\n[[cameras]]\nname = \"explore\"\nlens = {{ fov_degrees = {fov} }}\n");
            folder.insert_asset_text(Path::new("cameras.toml"), &text);
        };
        let fov = |game: &Game, camera| game.lens(camera).fov.to_degrees().round();

        write("50");
        let (_, camera) = game.target_and_camera();
        game.entity(camera).insert(CameraSetup(server.load(PATH)));
        run_until(&mut game, |game| game.get::<CameraRig>(camera).frame().is_some());
        assert_eq!((game.frame(camera).camera(), fov(&game, camera)), ("explore", 50.0));

        write("500");
        server.reload(PATH);
        let failures = |game: &Game| -> Vec<String> {
            let messages = game.world().resource::<Messages<AssetLoadFailedEvent<SetupAsset>>>();
            messages.get_cursor().read(messages).map(|failure| failure.error.to_string()).collect()
        };
        run_until(&mut game, |game| !failures(game).is_empty());
        let message = &failures(&game)[0];
        assert!(["cameras.toml", "line 4", "fov_degrees"].iter().all(|part| message.contains(part)), "{message}");
        game.run_frames(60);
        assert_eq!(fov(&game, camera), 50.0);

        write("70");
        server.reload(PATH);
        run_until(&mut game, |game| {
            assert!(!game.frame(camera).is_cut());
            fov(game, camera) == 70.0
        });
    }

    #[test]
    fn a_rig_whose_file_is_missing_runs_without_it() {
        let mut game = Game::new(Backend::Meshes);
        let (_, camera) = game.target_and_camera();
        let handle = game.world().resource::<AssetServer>().load("no such file.toml");
        game.entity(camera).insert(CameraSetup(handle));
        run_until(&mut game, |game| game.get::<CameraRig>(camera).frame().is_some());
        assert_near(game.eye(camera), vec3(0.0, 1.5, 4.0));
    }
}
