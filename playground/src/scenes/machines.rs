//! Things that move: a door that opens for the player, and a lift.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::level::house::{DOOR_HEIGHT, DOORWAY, FRONT, LIFT, TERRACE};
use crate::level::{Builder, Form, Paint, between, standing};
use crate::player::Player;

const HINGE: Vec3 = vec3(DOORWAY[0] + 0.05, 0.0, FRONT - 0.25);

#[derive(Component)]
struct Door;

#[derive(Component)]
struct Lift;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(FixedUpdate, (swing_door, run_lift));
}

fn build(mut builder: Builder) {
    let mut machine = |at| {
        let parts = (RigidBody::Kinematic, TransformInterpolation, Visibility::default());
        builder.commands.spawn((Transform::from_translation(at), parts)).id()
    };
    let (door, lift) = (machine(HINGE), machine(LIFT));
    builder.commands.entity(door).insert(Door);
    builder.commands.entity(lift).insert(Lift);
    let mut attach = |machine, paint, a, b| {
        builder.block(paint, a, b).remove::<RigidBody>().insert(ChildOf(machine));
    };

    let width = DOORWAY[1] - DOORWAY[0] - 0.07;
    attach(door, Paint::TEAL, [-0.03, 0.02, -0.04], [width, DOOR_HEIGHT - 0.02, 0.04]);
    for y in [0.45, 1.85] {
        attach(door, Paint::IRON, [0.0, y, -0.05], [width * 0.7, y + 0.08, 0.05]);
    }
    attach(lift, Paint::WOOD, [-1.1, -0.15, -1.1], [1.1, 0.05, 1.1]);
    attach(lift, Paint::TEAL, [1.02, 0.05, -1.1], [1.1, 1.0, 1.1]);

    for z in [-1.25, 1.25] {
        builder.solid(Form::Cube, Paint::WOOD, standing(LIFT + vec3(1.1, 0.0, z), 0.18, TERRACE + 2.6));
    }
    let beam = between([1.0, TERRACE + 2.6, -1.5], [1.2, TERRACE + 2.8, 1.5]);
    builder.solid(Form::Cube, Paint::WOOD, beam.with_translation(beam.translation + LIFT));
}

fn swing_door(door: Single<(&Rotation, &mut AngularVelocity), With<Door>>, player: Single<&Transform, With<Player>>) {
    let (rotation, mut spin) = door.into_inner();
    let threshold = vec3((DOORWAY[0] + DOORWAY[1]) / 2.0, 0.0, FRONT);
    let goal = if player.translation.distance(threshold) < 2.4 { 100_f32.to_radians() } else { 0.0 };
    spin.y = ((goal - rotation.to_euler(EulerRot::YXZ).0) * 6.0).clamp(-4.0, 4.0);
}

fn run_lift(lift: Single<(&Position, &mut LinearVelocity), With<Lift>>, time: Res<Time>) {
    let (position, mut velocity) = lift.into_inner();
    // The wave overshoots both floors, so the lift waits at each.
    let goal = (0.5 - (time.elapsed_secs_wrapped() * 0.55).cos() * 0.75).clamp(0.0, 1.0) * TERRACE;
    velocity.y = (goal - position.y) * 5.0;
}
