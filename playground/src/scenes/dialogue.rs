//! A merchant to talk to. The shots are in the setup file, and each line skips to the next.

use bevy::prelude::*;
use bevy_camrig::camrig::ShotId;
use bevy_camrig::prelude::*;

use crate::activity::{Activity, Caption, is_playing};
use crate::figure::Figure;
use crate::input::Controller;
use crate::level::{Builder, Form, Paint, STALL, between, standing};
use crate::player::Player;

const LINES: [&str; 3] = [
    "Merchant: Good day! You have come a long way.  (E)",
    "Merchant: A hat like that is worth three of my melons.  (E)",
    "You: It is not for sale.  (E)",
];
/// How near the player must be to talk, in metres.
const REACH: f32 = 2.6;
const HEAD: Vec3 = vec3(0.0, 1.55, 0.0);

#[derive(Component)]
struct Merchant;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, talk.run_if(is_playing)).add_observer(mark_head);
}

fn mark_head(player: On<Add, Player>, mut commands: Commands) {
    commands.entity(player.entity).with_child((CameraMark::new("hero"), Transform::from_translation(HEAD)));
}

fn spawn(mut builder: Builder) {
    let place = Transform::from_translation(STALL).looking_to(Vec3::X, Vec3::Y);
    let head = (CameraMark::new("merchant"), Transform::from_translation(HEAD));
    builder.commands.spawn((Merchant, Figure { coat: Paint::TEAL.color() }, place, children![head]));

    let by_stall = |a: Vec3, b: Vec3| between((STALL + a).into(), (STALL + b).into());
    builder.solid(Form::Cube, Paint::WOOD, by_stall(vec3(-3.4, 0.0, -1.2), vec3(-2.6, 0.85, 1.2)));
    builder.solid(Form::Cube, Paint::TILES[0], by_stall(vec3(-3.7, 2.3, -1.5), vec3(-2.2, 2.38, 1.5)));
    for z in [-1.3, 1.3] {
        builder.solid(Form::Cube, Paint::WOOD, standing(STALL + vec3(-3.4, 0.0, z), 0.1, 2.3));
    }
    for melon in 0..5 {
        let foot = STALL + vec3(-3.0, 0.85, -0.9 + 0.45 * melon as f32);
        builder.decor(Form::Blob, Paint::pick(Paint::LEAVES, melon), standing(foot, 0.36, 0.3));
    }
}

fn talk(
    player: Single<(&mut Player, &Transform)>,
    mut merchant: Single<&mut Transform, (With<Merchant>, Without<Player>)>,
    mut rig: Single<&mut CameraRig>,
    (mut activity, mut caption, time): (ResMut<Activity>, ResMut<Caption>, Res<Time>),
    input: Controller,
    mut shots: Local<Option<ShotId>>,
) {
    let (mut player, transform) = player.into_inner();
    match *activity {
        Activity::Walking if transform.translation.distance(STALL) < REACH => {
            caption.0 = "E: talk";
            if input.interacts() {
                // The setup may have been edited to have no such shots, and then there are only words.
                *shots = rig.play_named("talk").inspect_err(|error| warn!("{error}")).ok();
                *activity = Activity::Talking(0);
            }
        }
        Activity::Talking(line) => {
            caption.0 = LINES[line];
            let toward = (STALL - transform.translation).with_y(0.0);
            player.intent.facing = Some(toward);
            let facing_player = Transform::IDENTITY.looking_to(-toward, Vec3::Y).rotation;
            merchant.rotation.smooth_nudge(&facing_player, 6.0, time.delta_secs());
            if input.interacts() {
                if let Some(shots) = *shots {
                    rig.skip(shots);
                }
                *activity = if line + 1 < LINES.len() { Activity::Talking(line + 1) } else { Activity::Walking };
            }
        }
        _ => {}
    }
}
