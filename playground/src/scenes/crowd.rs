//! People who mill about. They never move the camera, and fade when they are in its way or at its eye.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::figure::{Figure, Gait};
use crate::level::{Builder, Form, Paint, SQUARE, scatter, standing};

const PEOPLE: i32 = 14;

/// Walks a circle round the square.
#[derive(Component)]
struct Stroller {
    radius: f32,
    start: f32,
    /// Negative for the other way round.
    speed: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, stroll);
}

fn spawn(mut builder: Builder) {
    builder.decor(Form::Cylinder, Paint::PAVING[1], standing(SQUARE - Vec3::Y * 0.1, 9.6, 0.11));
    for person in 0..PEOPLE {
        let speed = (0.8 + 0.6 * scatter(person)) * if person % 2 == 0 { 1.0 } else { -1.0 };
        builder.commands.spawn((
            Figure { coat: Color::hsl(70.0 + 250.0 * scatter(person + 40), 0.45, 0.5) },
            Stroller { radius: 1.2 + 0.75 * (person % 5) as f32, start: person as f32 * TAU * 0.382, speed },
            Obstacle::Character,
        ));
    }
}

fn stroll(mut people: Query<(&Stroller, &mut Transform, &mut Gait)>, time: Res<Time>) {
    for (stroller, mut transform, mut gait) in &mut people {
        let angle = stroller.start + time.elapsed_secs_wrapped() * stroller.speed / stroller.radius;
        let turn = Quat::from_rotation_y(angle);
        transform.translation = SQUARE + turn * Vec3::Z * stroller.radius;
        transform.look_to(turn * Vec3::X * stroller.speed, Vec3::Y);
        gait.speed = stroller.speed.abs();
    }
}
