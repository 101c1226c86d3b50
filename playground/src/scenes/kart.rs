//! A kart, and a track for it. Getting in changes the camera's target, and the kart carries the flag for its camera.

use std::f32::consts::{FRAC_PI_2, TAU};

use avian3d::prelude::*;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::activity::{Activity, Caption, is_playing};
use crate::figure::{Figure, Gait, Posture};
use crate::input::Controller;
use crate::level::{Builder, Form, PITS, Paint, between, standing};
use crate::player::{COAT, Player};

const TRACK_RADIUS: f32 = 11.0;
const TOP_SPEED: f32 = 15.0;
/// How near the player must be to get in, in metres.
const REACH: f32 = 2.5;

#[derive(Component, Default)]
#[require(RigidBody::Kinematic, CustomPositionIntegration, TransformInterpolation, Visibility)]
struct Kart {
    velocity: Vec3,
}

/// Shown in place of the player.
#[derive(Component)]
struct Driver;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (build_track, build_kart))
        .add_systems(Update, (get_in_or_out.run_if(is_playing), show_driver).chain())
        .add_systems(FixedUpdate, drive);
}

fn build_track(mut builder: Builder) {
    let center = PITS + Vec3::Z * TRACK_RADIUS;
    for piece in 0..36 {
        let turn = Quat::from_rotation_y(piece as f32 * TAU / 36.0);
        let at = |radius: f32| center + turn * Vec3::Z * radius;
        let slab = Transform::from_translation(at(TRACK_RADIUS)).with_rotation(turn);
        let height = 0.02 + 0.004 * (piece % 2) as f32;
        builder.decor(Form::Cube, Paint::GRANITE, slab.with_scale(vec3(2.4, height, 5.0))).insert(NotShadowCaster);
        if piece % 2 == 0 {
            builder.decor(Form::Cylinder, Paint::TILES[0], standing(at(TRACK_RADIUS - 2.8), 0.3, 0.45));
        }
    }
    // A low bridge, which the camera must duck under at speed.
    let bridge = |a: Vec3, b: Vec3| between((center + a).into(), (center + b).into());
    builder.solid(Form::Cube, Paint::STONE, bridge(vec3(7.0, 2.0, -1.5), vec3(15.0, 2.8, 1.5)));
    for x in [7.0, 14.2] {
        builder.solid(Form::Cube, Paint::STONE, bridge(vec3(x, 0.0, -1.5), vec3(x + 0.8, 2.0, 1.5)));
    }
}

fn build_kart(mut builder: Builder) {
    let place = Transform::from_translation(PITS).with_rotation(Quat::from_rotation_y(-FRAC_PI_2));
    let collider = Collider::capsule_endpoints(0.55, vec3(0.0, 0.6, -0.4), vec3(0.0, 0.6, 0.4));
    let mut subject = CameraSubject::default();
    subject.origin_height = Some(0.0);
    let kart = builder.commands.spawn((Kart::default(), place, collider, subject, CameraFlags::new(["driving"]))).id();
    let mut parts = vec![
        (Form::Cube, Paint::TEAL, between([-0.45, 0.12, -0.9], [0.45, 0.3, 0.8])),
        (Form::Cube, Paint::TEAL, between([-0.3, 0.3, -0.85], [0.3, 0.48, -0.45])),
        (Form::Cube, Paint::IRON, between([-0.3, 0.3, 0.55], [0.3, 0.7, 0.75])),
    ];
    for (x, z) in [(-0.55, -0.6), (0.55, -0.6), (-0.55, 0.55), (0.55, 0.55)] {
        let wheel = Transform::from_xyz(x, 0.22, z).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
        parts.push((Form::Cylinder, Paint::IRON, wheel.with_scale(vec3(0.44, 0.22, 0.44))));
    }
    for (form, paint, place) in parts {
        builder.decor(form, paint, place).insert(ChildOf(kart));
    }
    builder.commands.spawn((Driver, Figure { coat: COAT }, Transform::from_xyz(0.0, -0.42, 0.25), ChildOf(kart)));
}

fn get_in_or_out(
    player: Single<(Entity, &mut Transform), With<Player>>,
    kart: Single<(Entity, &GlobalTransform), With<Kart>>,
    mut rig: Single<&mut CameraRig>,
    (mut activity, mut caption): (ResMut<Activity>, ResMut<Caption>),
    input: Controller,
) {
    let ((player, mut transform), (kart, parked)) = (player.into_inner(), *kart);
    match *activity {
        Activity::Walking if transform.translation.distance(parked.translation()) < REACH => {
            caption.0 = "E: drive";
            if input.interacts() {
                (*activity, rig.target) = (Activity::Driving, kart);
            }
        }
        Activity::Driving if input.interacts() => {
            transform.translation = parked.transform_point(Vec3::NEG_X * 1.2);
            transform.rotation = parked.rotation();
            (*activity, rig.target) = (Activity::Walking, player);
        }
        _ => {}
    }
}

fn show_driver(
    mut commands: Commands,
    player: Single<Entity, With<Player>>,
    driver: Single<(&mut Visibility, &mut Gait), With<Driver>>,
    activity: Res<Activity>,
) {
    if !activity.is_changed() {
        return;
    }
    let (mut driver, mut gait) = driver.into_inner();
    gait.posture = Posture::Seated;
    if *activity == Activity::Driving {
        *driver = Visibility::Inherited;
        commands.entity(*player).insert((Visibility::Hidden, ColliderDisabled));
    } else {
        *driver = Visibility::Hidden;
        commands.entity(*player).insert(Visibility::Inherited).remove::<ColliderDisabled>();
    }
}

fn drive(
    kart: Single<(Entity, &mut Kart, &mut Transform, &Collider)>,
    mover: MoveAndSlide,
    activity: Res<Activity>,
    input: Controller,
    time: Res<Time>,
) {
    let (entity, mut kart, mut transform, collider) = kart.into_inner();
    let (dt, stick) = (time.delta_secs(), if *activity == Activity::Driving { input.stick() } else { Vec2::ZERO });
    let speed = kart.velocity.dot(*transform.forward());
    transform.rotate_y(-stick.x * (speed * 0.35).clamp(-1.7, 1.7) * dt);

    // The tyres lose their grip while Shift is held, and the kart drifts.
    let grip = if input.runs() { 1.2 } else { 7.0 };
    let (forward, right) = (transform.forward(), transform.right());
    let wanted = stick.y * if stick.y > 0.0 { TOP_SPEED } else { TOP_SPEED / 3.0 };
    let along = kart.velocity.dot(*forward);
    let along = along + (wanted - along).clamp(-14.0 * dt, 9.0 * dt);
    let velocity = forward * along + right * kart.velocity.dot(*right) * (-grip * dt).exp();

    let moved = mover.move_and_slide(
        collider,
        transform.translation,
        transform.rotation,
        velocity,
        time.delta(),
        &MoveAndSlideConfig::default(),
        &SpatialQueryFilter::from_excluded_entities([entity]),
        |_| MoveAndSlideHitResponse::Accept,
    );
    // It keeps to the level ground.
    transform.translation = moved.position.with_y(PITS.y);
    kart.velocity = moved.projected_velocity.with_y(0.0);
}
