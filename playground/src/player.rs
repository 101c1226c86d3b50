//! The character's movement: a capsule that floats over steps, moved at the physics rate and interpolated.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::figure::{Figure, Gait, Posture};
use crate::level::Level;

pub const COAT: Color = Color::srgb_u8(214, 69, 56);
const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;
const CRAWL_HEIGHT: f32 = 1.0;
/// The capsule starts this high, so lower things are stepped on.
const STEP: f32 = 0.4;
const WALK_SPEED: f32 = 3.8;
const CRAWL_SPEED: f32 = 1.8;
const RUN_SPEED: f32 = 7.5;
const JUMP_SPEED: f32 = 7.0;
const GRAVITY: f32 = 20.0;

/// The entity's origin is at the feet.
#[derive(Component, Default)]
#[require(RigidBody::Kinematic, CustomPositionIntegration, TransformInterpolation, Visibility)]
pub struct Player {
    pub intent: Intent,
    pub velocity: Vec3,
    /// What it stands on.
    pub ground: Option<Entity>,
    pub is_crawling: bool,
    /// Which of the level's places it last jumped to.
    pub place: usize,
}

#[derive(Default)]
pub struct Intent {
    /// In world space, no longer than 1.
    pub direction: Vec3,
    /// The way to face, if not the way it walks.
    pub facing: Option<Vec3>,
    pub runs: bool,
    /// Kept until a physics step has seen it.
    pub jumps: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, spawn.run_if(resource_added::<Level>))
        .add_systems(Update, animate)
        .add_systems(FixedUpdate, (duck, walk).chain());
}

fn capsule(height: f32) -> Collider {
    Collider::capsule_endpoints(RADIUS, Vec3::Y * (STEP + RADIUS), Vec3::Y * (height - RADIUS))
}

fn spawn(mut commands: Commands, level: Res<Level>) {
    let start = level.places[0];
    let place =
        Transform::from_translation(start.feet).with_rotation(Quat::from_rotation_y(start.yaw_degrees.to_radians()));
    let for_cameras = (CameraSubject::default(), CameraFlags::default());
    commands.spawn((Player::default(), Figure { coat: COAT }, capsule(HEIGHT), place, for_cameras));
}

/// Crawls wherever there is no room to stand, but room to crawl, here or a step ahead.
fn duck(mut commands: Commands, player: Single<(Entity, &mut Player, &Transform)>, physics: SpatialQuery) {
    let (entity, mut player, transform) = player.into_inner();
    let filter = SpatialQueryFilter::from_excluded_entities([entity]);
    let is_low = |feet: Vec3| {
        let headroom = physics.cast_ray(feet + Vec3::Y * STEP, Dir3::Y, HEIGHT - STEP - 0.05, true, &filter);
        headroom.is_some_and(|hit| STEP + hit.distance > CRAWL_HEIGHT)
    };
    let offsets = [0.6, 0.3, 0.0, -RADIUS].map(|ahead| transform.forward() * ahead);
    let must_crawl = player.ground.is_some() && offsets.iter().any(|&offset| is_low(transform.translation + offset));
    if must_crawl != player.is_crawling {
        player.is_crawling = must_crawl;
        commands.entity(entity).insert(capsule(if must_crawl { CRAWL_HEIGHT } else { HEIGHT }));
    }
}

fn animate(player: Single<(&Player, &mut Gait)>) {
    let (player, mut gait) = player.into_inner();
    gait.speed = player.velocity.xz().length();
    gait.posture = match (player.is_crawling, player.ground) {
        (true, _) => Posture::Crawling,
        (false, Some(_)) => Posture::Upright,
        (false, None) => Posture::Airborne,
    };
}

fn walk(player: Single<(Entity, &mut Player, &mut Transform, &Collider)>, mover: MoveAndSlide, time: Res<Time>) {
    let (entity, mut player, mut transform, collider) = player.into_inner();
    let (dt, filter) = (time.delta_secs(), SpatialQueryFilter::from_excluded_entities([entity]));

    let speed = match (player.is_crawling, player.intent.runs) {
        (true, _) => CRAWL_SPEED,
        (false, true) => RUN_SPEED,
        (false, false) => WALK_SPEED,
    };
    let wanted = player.intent.direction * speed;
    let grip = if player.ground.is_some() { 35.0 } else { 12.0 };
    let mut velocity = player.velocity.with_y(0.0).move_towards(wanted, grip * dt);
    let jumps = std::mem::take(&mut player.intent.jumps) && !player.is_crawling;
    velocity.y = match player.ground {
        Some(_) if jumps => JUMP_SPEED,
        Some(_) => 0.0,
        None => (player.velocity.y - GRAVITY * dt).max(-STEP / dt),
    };

    let config = MoveAndSlideConfig::default();
    let moved = mover.move_and_slide(
        collider,
        transform.translation,
        Quat::IDENTITY,
        velocity,
        time.delta(),
        &config,
        &filter,
        |_| MoveAndSlideHitResponse::Accept,
    );
    transform.translation = moved.position;
    // Sliding over an edge must not launch the character.
    player.velocity = moved.projected_velocity.with_y(moved.projected_velocity.y.min(velocity.y.max(0.0)));

    let (sole, hips) = (RADIUS * 0.6, STEP + RADIUS);
    let snap = if player.ground.is_some() { STEP } else { 0.0 };
    let below = mover.spatial_query.cast_shape(
        &Collider::sphere(sole),
        transform.translation + Vec3::Y * hips,
        Quat::IDENTITY,
        Dir3::NEG_Y,
        &ShapeCastConfig::from_max_distance(hips - sole + snap),
        &filter,
    );
    let below = below.filter(|_| player.velocity.y <= 0.0);
    player.ground = below.map(|hit| hit.entity);
    if let Some(hit) = below {
        let floor = transform.translation.y + hips - sole - hit.distance;
        transform.translation.y.smooth_nudge(&floor, 30.0, dt);
    }

    if let Ok(facing) = Dir3::new(player.intent.facing.unwrap_or(player.intent.direction)) {
        let turned = Transform::IDENTITY.looking_to(facing, Vec3::Y).rotation;
        transform.rotation.smooth_nudge(&turned, 14.0, dt);
    }
}
