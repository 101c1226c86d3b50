//! The character's movement: a capsule that floats over steps, moved at the physics rate and interpolated.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::level::Level;

const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;
/// The capsule starts this high, so lower things are stepped on.
const STEP: f32 = 0.4;
const WALK_SPEED: f32 = 3.8;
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
    app.add_systems(Update, spawn.run_if(resource_added::<Level>)).add_systems(FixedUpdate, walk);
}

fn spawn(mut commands: Commands, level: Res<Level>) {
    let collider = Collider::capsule_endpoints(RADIUS, Vec3::Y * (STEP + RADIUS), Vec3::Y * (HEIGHT - RADIUS));
    commands.spawn((Player::default(), collider, Transform::from_translation(level.places[0].feet)));
}

fn walk(player: Single<(Entity, &mut Player, &mut Transform, &Collider)>, mover: MoveAndSlide, time: Res<Time>) {
    let (entity, mut player, mut transform, collider) = player.into_inner();
    let (dt, filter) = (time.delta_secs(), SpatialQueryFilter::from_excluded_entities([entity]));

    let wanted = player.intent.direction * if player.intent.runs { RUN_SPEED } else { WALK_SPEED };
    let grip = if player.ground.is_some() { 35.0 } else { 12.0 };
    let mut velocity = player.velocity.with_y(0.0).move_towards(wanted, grip * dt);
    let jumps = std::mem::take(&mut player.intent.jumps);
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
