//! The `safe` scenarios, played in an app and judged from the transform and projection that would be drawn.

use bevy::prelude::*;
use bevy_camrig::prelude::*;
use camrig_cli::exact::Cuboid;
use camrig_cli::feed::Feed;
use camrig_cli::metrics::{Metric, Report, measure};
use camrig_cli::scenario::{BoxKind, Scenario};
use camrig_cli::scene::{Scene, narrow};
use camrig_cli::timeline::Timeline;
use camrig_cli::trace::{Trace, TraceFrame};

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::Game;

for_each_backend!(the_safe_scenarios_hold);

fn the_safe_scenarios_hold(backend: Backend) {
    let (mut played, mut frames, mut failures) = (0, 0, Vec::new());
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/safe")).unwrap() {
        let scenario = Scenario::load(entry.unwrap().path()).unwrap();
        let scene = Scene::load(&scenario).unwrap();
        if !backend.has_volumes() && scenario.name() == "starts-inside" {
            continue;
        }
        let report = Report::new(&scenario, &measure(&scenario, &scene, &play(backend, &scenario, &scene)).unwrap());
        assert_eq!(report.value(Metric::ClippedFrames), 0.0, "{}", report.name);
        failures.extend(report.failures().map(|check| format!("{}: {check:?}", report.name)));
        (played, frames) = (played + 1, frames + report.frames);
    }
    println!("{backend:?}: {played} scenarios, {frames} frames, none clipped");
    assert!(played > 0 && failures.is_empty(), "{failures:#?}");
}

fn placed(center: [f64; 3], yaw_degrees: f64) -> Transform {
    Transform::from_translation(center.map(|x| x as f32).into())
        .with_rotation(Quat::from_rotation_y(yaw_degrees.to_radians() as f32))
}

fn place_of(cuboid: Cuboid) -> Transform {
    placed(cuboid.center.into(), cuboid.yaw_degrees)
}

fn play(backend: Backend, scenario: &Scenario, scene: &Scene) -> Trace {
    let (mut game, feed) = (Game::new(backend), Feed::new(scenario).unwrap());
    let (target, camera) = game.target_and_camera();
    let mut subject = CameraSubject::default();
    subject.origin_height = Some(0.0);
    game.entity(target).insert(subject);
    **game.edit::<CameraRig>(camera) = feed.rig().unwrap();

    if !scene.sheets.is_empty() {
        game.solid(&Form::Triangles(scene.sheets.iter().map(narrow).collect()), Transform::IDENTITY);
    }
    let mut movers = Vec::new();
    for block in &scene.boxes {
        let entity = game.solid(&Form::Cuboid(block.size.as_vec3().to_array().into()), place_of(block.pose_at(0.0)));
        match block.kind {
            BoxKind::Owned => _ = game.entity(entity).insert(ChildOf(target)),
            BoxKind::Foliage => _ = game.entity(entity).insert(Obstacle::Foliage),
            _ => movers.extend(block.moves().then_some((entity, block))),
        }
    }

    let timeline = Timeline::new(scenario);
    let frames = timeline.cues().map(|cue| {
        for &(entity, block) in &movers {
            *game.edit(entity) = place_of(block.pose_at(cue.t));
        }
        *game.edit(target) = placed(cue.feet.into(), cue.facing_degrees);
        game.resize(camera, uvec2((cue.aspect * 90_000.0).round() as u32, 90_000));
        feed.apply(&cue, &mut game.edit::<CameraRig>(camera)).unwrap();
        game.step(cue.dt);

        let cut = game.take_events(camera).contains(&CameraEventKind::Cut);
        let (drawn, lens) = (game.get::<GlobalTransform>(camera), game.lens(camera));
        TraceFrame {
            t: cue.t,
            eye: drawn.translation().as_dvec3().into(),
            rotation: drawn.rotation().as_dquat().to_array(),
            fov: f64::from(lens.fov).to_degrees(),
            aspect: lens.aspect_ratio.into(),
            near: lens.near.into(),
            cut,
            ..default()
        }
    });
    Trace { frames: frames.collect() }
}
