//! An arena with a giant and two helpers. Inside it, the camera keeps all three on screen with the player.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::figure::{Figure, Gait};
use crate::level::{ARENA, Builder, Form, Paint, standing};
use crate::player::Player;

const RADIUS: f32 = 11.0;

/// Circles the middle of the arena, and watches the player.
#[derive(Component)]
struct Fighter {
    radius: f32,
    start: f32,
    speed: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, circle);
}

fn spawn(mut builder: Builder) {
    builder.decor(Form::Cylinder, Paint::PAVING[0], standing(ARENA - Vec3::Y * 0.1, 2.0 * RADIUS, 0.11));
    for stone in 0..12 {
        let turn = Quat::from_rotation_y((stone as f32 + 0.5) * TAU / 12.0);
        let place = standing(ARENA + turn * Vec3::Z * (RADIUS + 0.5), 0.8, 1.4 + 0.5 * (stone % 3) as f32);
        builder.solid(Form::Cube, Paint::GRANITE, place.with_rotation(turn));
    }
    builder.commands.spawn((CameraZone::sphere("in-arena", RADIUS), Transform::from_translation(ARENA)));

    let giant = (Fighter { radius: 2.0, start: 0.0, speed: 0.9 }, 2.8, Color::srgb_u8(84, 52, 120));
    let helpers =
        [1.0, 4.0].map(|start| (Fighter { radius: 6.0, start, speed: -1.6 }, 0.9, Color::srgb_u8(150, 90, 170)));
    for (fighter, size, coat) in helpers.into_iter().chain([giant]) {
        // The ball is in the figure's own space, so it grows with the giant.
        let actor = CameraActor::new(0.95).at(Vec3::Y * 0.9);
        builder.commands.spawn((
            fighter,
            Figure { coat },
            Transform::from_scale(Vec3::splat(size)),
            actor,
            Obstacle::Character,
        ));
    }
}

fn circle(
    mut fighters: Query<(&Fighter, &mut Transform, &mut Gait), Without<Player>>,
    player: Single<&Transform, With<Player>>,
    time: Res<Time>,
) {
    for (fighter, mut transform, mut gait) in &mut fighters {
        let angle = fighter.start + time.elapsed_secs_wrapped() * fighter.speed / fighter.radius;
        transform.translation = ARENA + Quat::from_rotation_y(angle) * Vec3::Z * fighter.radius;
        transform.look_at(player.translation.with_y(ARENA.y), Vec3::Y);
        gait.speed = fighter.speed.abs() / transform.scale.y;
    }
}
