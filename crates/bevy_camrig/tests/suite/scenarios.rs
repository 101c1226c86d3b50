//! Scenarios, played in an app and judged from the transform and projection that would be drawn.

use bevy::prelude::*;
use bevy_camrig::FadedMeshes;
use bevy_camrig::prelude::*;
use camrig_check::{Metric, Scenario, Shape, Solid, SolidKind, Step, Trace, TraceFrame};

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::Game;

for_each_backend!(the_safe_scenarios_hold);

fn the_safe_scenarios_hold(backend: Backend) {
    play_folder(backend, "safe");
}

#[test]
#[cfg(feature = "avian")]
fn the_play_scenarios_hold_with_avian() {
    play_folder(Backend::Avian, "play");
}

#[test]
#[cfg(feature = "avian")]
fn the_cameras_scenarios_hold_with_avian() {
    play_folder(Backend::Avian, "cameras");
}

fn play_folder(backend: Backend, folder: &str) {
    let (mut played, mut frames, mut failures) = (0, 0, Vec::new());
    for entry in std::fs::read_dir(format!("{}/../../scenarios/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
        let scenario = Scenario::load(entry.unwrap().path()).unwrap();
        if !backend.has_volumes() && scenario.name() == "starts-inside" {
            continue;
        }
        let report = scenario.measure(&play(backend, &scenario)).unwrap();
        assert_eq!(report.value(Metric::ClippedFrames), 0.0, "{report}");
        failures.extend(report.failures());
        (played, frames) = (played + 1, frames + report.frames());
    }
    println!("{backend:?}, {folder}: {played} scenarios, {frames} frames, none clipped");
    assert!(played > 0 && failures.is_empty(), "{failures:#?}");
}

fn placed(position: [f32; 3], rotation: [f32; 4]) -> Transform {
    Transform::from_translation(position.into()).with_rotation(Quat::from_array(rotation))
}

fn place_of(solid: &Solid, time: f64) -> Transform {
    placed(solid.position_at(time), solid.rotation_at(time))
}

/// Returns those that move.
fn build_solids(game: &mut Game, scenario: &Scenario, target: Entity) -> Vec<(Entity, Solid)> {
    let mut movers = Vec::new();
    for solid in scenario.solids() {
        let form = match *solid.shape() {
            Shape::Cuboid(size) => Form::Cuboid(size.into()),
            Shape::Sphere(radius) => Form::Sphere(radius),
            Shape::Capsule { radius, length } => Form::Capsule { radius, length },
            Shape::Triangles(ref triangles) => Form::Triangles(triangles.clone()),
            ref other => panic!("no form for {other:?}"),
        };
        let (backend, entity) = (game.backend, game.spawn(place_of(&solid, 0.0)));
        backend.make_solid(game.entity(entity), &form, solid.layers());
        match solid.kind() {
            SolidKind::Owned => _ = game.entity(entity).insert(ChildOf(target)),
            SolidKind::Foliage => _ = game.entity(entity).insert(Obstacle::Foliage),
            _ => movers.extend(solid.moves().then_some((entity, solid))),
        }
    }
    movers
}

fn subject_of(step: &Step) -> CameraSubject {
    let given = *step.input().subject();
    let mut subject = CameraSubject::default();
    subject.origin_height = Some(0.0);
    subject.up = Dir3::new(given.up().into()).unwrap();
    subject.airborne = given == given.in_air();
    subject
}

fn play(backend: Backend, scenario: &Scenario) -> Trace {
    let mut game = Game::new(backend);
    let (target, camera) = game.target_and_camera();
    let (model, enemy) = (game.spawn((Mesh3d::default(), ChildOf(target))), game.spawn(Transform::IDENTITY));
    **game.edit::<CameraRig>(camera) = scenario.rig().unwrap();
    let movers = build_solids(&mut game, scenario, target);

    let mut trace = Trace::new();
    for step in scenario.steps() {
        for (entity, solid) in &movers {
            *game.edit(*entity) = place_of(solid, step.time());
        }
        game.entity(target).insert((placed(step.feet(), step.rotation()), subject_of(&step)));
        game.edit::<Transform>(enemy).translation = step.target().unwrap_or_default().into();
        game.edit::<CameraRig>(camera).lock_on = step.target().map(|_| enemy);
        game.resize(camera, uvec2((step.aspect() * 90_000.0).round() as u32, 90_000));
        step.apply(&mut game.edit::<CameraRig>(camera)).unwrap();
        game.step(step.dt());

        let cut = game.take_events(camera).contains(&CameraEventKind::Cut);
        let (drawn, lens) = (game.get::<GlobalTransform>(camera), game.lens(camera));
        let (eye, rotation) = (drawn.translation().to_array(), drawn.rotation().to_array());
        let frame = TraceFrame::new(eye, rotation, lens.fov.to_degrees(), lens.aspect_ratio, lens.near);
        let frame = frame.with_opacity(game.get::<FadedMeshes>(camera).opacity(model));
        trace.push(step.time(), frame.with_cut(cut).with_camera(game.frame(camera).camera()));
    }
    trace
}
