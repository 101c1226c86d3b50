//! Bindings, and messages.

use bevy::input::mouse::MouseMotion;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_camrig::prelude::*;
use camrig::director::ShotEventKind;

use crate::backends::Backend;
use crate::harness::{Game, assert_near};

fn bound_camera(game: &mut Game, bindings: CameraBindings) -> Entity {
    let (_, camera) = game.target_and_camera();
    game.entity(camera).insert(bindings);
    game.run_frames(1);
    camera
}

fn yaw(game: &Game, camera: Entity) -> f32 {
    game.get::<CameraRig>(camera).yaw_degrees().round()
}

#[test]
fn the_mouse_turns_only_while_dragged_or_grabbed_by_the_game() {
    let mut game = Game::new(Backend::Meshes);
    let (camera, window) = (bound_camera(&mut game, default()), game.spawn(CursorOptions::default()));
    let move_mouse = |game: &mut Game| {
        game.world_mut().write_message(MouseMotion { delta: vec2(100.0, 0.0) });
        game.run_frames(1);
        yaw(game, camera)
    };
    assert_eq!(move_mouse(&mut game), 0.0);
    game.world_mut().resource_mut::<ButtonInput<MouseButton>>().press(MouseButton::Right);
    assert_eq!(move_mouse(&mut game), -8.0);
    assert_eq!(game.get::<CursorOptions>(window).grab_mode, CursorGrabMode::None);
    game.world_mut().resource_mut::<ButtonInput<MouseButton>>().release_all();
    game.edit::<CursorOptions>(window).grab_mode = CursorGrabMode::Locked;
    assert_eq!(move_mouse(&mut game), -16.0);
}

#[test]
fn keys_turn_the_camera_while_the_game_is_paused() {
    let mut game = Game::new(Backend::Meshes);
    let camera = bound_camera(&mut game, default());
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowLeft);
    game.run_frames(15);
    game.world_mut().resource_mut::<ButtonInput<KeyCode>>().release_all();
    game.run_frames(15);
    assert_eq!(yaw(&game, camera), 80.0);
}

#[test]
fn each_player_has_their_own_gamepad() {
    let mut game = Game::new(Backend::Meshes);
    let pads = [(); 2].map(|()| game.spawn(Gamepad::default()));
    let cameras = pads.map(|pad| bound_camera(&mut game, CameraBindings::gamepad(pad)));
    game.edit::<Gamepad>(pads[1]).analog_mut().set(GamepadAxis::RightStickX, 1.0);
    game.run_frames(30);
    assert_eq!(cameras.map(|camera| yaw(&game, camera)), [0.0, -100.0]);
}

#[test]
fn a_resting_gamepad_leaves_the_games_own_stick_alone() {
    let mut game = Game::new(Backend::Meshes);
    let (pad, camera) = (game.spawn(Gamepad::default()), bound_camera(&mut game, default()));
    game.edit::<Gamepad>(pad).analog_mut().set(GamepadAxis::RightStickY, 0.03);
    for _ in 0..30 {
        game.edit::<CameraRig>(camera).stick(Vec2::X);
        game.run_frames(1);
    }
    assert_eq!(yaw(&game, camera), -100.0);
}

#[test]
fn a_teleport_reaches_only_its_camera_in_the_same_frame() {
    let mut game = Game::new(Backend::Meshes);
    let (target, first) = game.target_and_camera();
    let second = game.spawn(CameraRig::new(target));
    game.run_frames(2);
    game.take_events(second);
    game.edit::<Transform>(target).translation.x = 2.0;
    game.world_mut().write_message(CameraCommand::teleport().to(second));
    game.run_frames(1);
    assert_near(game.eye(second), vec3(2.0, 1.5, 4.0));
    assert!(game.eye(first).x < 1.9);
    assert_eq!(game.take_events(second), [CameraEventKind::Cut]);
}

fn events_of(game: &mut Game, camera: Entity, command: CameraCommand) -> Vec<CameraEventKind> {
    game.run_frames(1);
    game.take_events(camera);
    game.world_mut().write_message(command);
    let frame = |_| {
        game.run_frames(1);
        game.take_events(camera)
    };
    (0..120).flat_map(frame).collect()
}

#[test]
fn a_blend_reports_its_start_and_its_end_however_short() {
    for seconds in [0.5, 0.001] {
        let mut game = Game::new(Backend::Meshes);
        let (_, camera) = game.target_and_camera();
        let events = events_of(&mut game, camera, CameraCommand::blend_to(Settings::shoulder(), seconds));
        assert_eq!(events, [CameraEventKind::BlendStarted, CameraEventKind::BlendFinished]);
        assert_near(game.eye(camera), vec3(0.5, 1.5, 2.0));
    }
}

#[test]
fn a_shot_takes_over_and_hands_back_even_when_the_target_is_gone() {
    use CameraEventKind::{HandedBack, Shot as Of, TakenOver};
    for is_gone in [false, true] {
        let mut game = Game::new(Backend::Meshes);
        let (target, camera) = game.target_and_camera();
        game.run_frames(1);
        if is_gone {
            game.entity(target).despawn();
        }
        let shot = Shot::fixed(vec3(5.0, 5.0, 5.0), Vec3::ZERO).blend_in(0.5).hold(0.25);
        let events = events_of(&mut game, camera, CameraCommand::play(shot.clone()));
        let [TakenOver, Of(first), Of(last), HandedBack] = events[..] else { panic!("{events:?}") };
        assert_eq!([first.kind, last.kind], [ShotEventKind::Started, ShotEventKind::Finished]);
        assert_near(game.eye(camera), vec3(0.0, 1.5, 4.0));

        events_of(&mut game, camera, CameraCommand::play(shot.hold(60.0)));
        assert_near(game.eye(camera), vec3(5.0, 5.0, 5.0));
        assert_eq!(events_of(&mut game, camera, CameraCommand::stop_all_shots()).last(), Some(&HandedBack));
    }
}

#[test]
fn kicks_reach_the_transform_and_the_projection() {
    let mut game = Game::new(Backend::Meshes);
    let (_, camera) = game.target_and_camera();
    game.run_frames(1);
    let commands = [CameraCommand::shake(f32::NAN), CameraCommand::shake(1.0), CameraCommand::kick(Kick::fov(10.0))];
    game.world_mut().write_message_batch(commands);
    game.run_frames(6);
    assert!(game.eye(camera).distance(vec3(0.0, 1.5, 4.0)) > 0.005);
    assert!(game.lens(camera).fov.to_degrees() > 63.0);
}
