//! The ground, a colonnade, a fountain, bushes and trees.

use std::f32::consts::TAU;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_camrig::Obstacle;

use super::builder::{Builder, Form, Paint, between, scatter, standing};
use super::house::{BACK, EAST, FRONT, WEST};

const EDGE: f32 = 150.0;

pub fn build(builder: &mut Builder) {
    ground(builder);
    colonnade(builder);
    fountain(builder, vec3(3.2, 0.0, 0.0));
    plants(builder);
}

fn ground(builder: &mut Builder) {
    // Four lawns round the house, which has a cellar.
    builder.block(Paint::GRASS, [-EDGE, -1.0, FRONT], [EDGE, 0.0, EDGE]);
    builder.block(Paint::GRASS, [-EDGE, -1.0, -EDGE], [EDGE, 0.0, BACK]);
    builder.block(Paint::GRASS, [-EDGE, -1.0, BACK], [WEST, 0.0, FRONT]);
    builder.block(Paint::GRASS, [EAST, -1.0, BACK], [EDGE, 0.0, FRONT]);

    let courtyard = (-4..0).flat_map(|x| (-7..9).map(move |z| (x, z)));
    let round_fountain = (0..5).flat_map(|x| (-7..3).map(move |z| (x, z)));
    let under_colonnade = (-9..-7).flat_map(|x| (-5..9).map(move |z| (x, z)));
    let between_them = (-7..-4).flat_map(|x| (1..3).map(move |z| (x, z)));
    for (x, z) in courtyard.chain(round_fountain).chain(under_colonnade).chain(between_them) {
        let [x0, z0] = [x as f32 * 1.19, z as f32 * 1.14];
        let slab = between([x0, -0.1, z0], [x0 + 1.14, 0.012, z0 + 1.09]);
        builder.decor(Form::Cube, Paint::pick(Paint::PAVING, x * 31 + z), slab).insert(NotShadowCaster);
    }
    for hill in 0..14 {
        let foot = Quat::from_rotation_y(hill as f32 * TAU / 14.0) * vec3(0.0, -2.0, 95.0 + 25.0 * scatter(hill));
        let size = vec3(75.0, 20.0 + 26.0 * scatter(hill + 50), 70.0);
        let place = Transform::from_translation(foot).with_scale(size);
        builder.solid(Form::Blob, Paint::pick(Paint::LEAVES, hill), place).insert(NotShadowCaster);
    }
}

fn colonnade(builder: &mut Builder) {
    let (rows, height) = ([-11.0, -8.0], 3.2);
    for x in rows {
        for bay in 0..8 {
            let foot = vec3(x, 0.0, -5.0 + bay as f32 * 2.1);
            builder.solid(Form::Cube, Paint::MARBLE, standing(foot, 0.55, 0.2));
            builder.solid(Form::Cylinder, Paint::MARBLE, standing(foot + Vec3::Y * 0.2, 0.36, height - 0.36));
            builder.solid(Form::Cube, Paint::MARBLE, standing(foot + Vec3::Y * (height - 0.16), 0.55, 0.16));
        }
        builder.block(Paint::MARBLE, [x - 0.2, height, -5.5], [x + 0.2, height + 0.3, 10.2]);
    }
    for rafter in 0..15 {
        let z = -5.0 + rafter as f32 * 1.05;
        builder.block(Paint::WOOD, [rows[0] - 0.6, height + 0.3, z - 0.06], [rows[1] + 0.6, height + 0.48, z + 0.06]);
    }
}

fn fountain(builder: &mut Builder, foot: Vec3) {
    let water = Paint(0x58_b6_d0);
    for (paint, lift, width, height) in [
        (Paint::MARBLE, 0.0, 3.0, 0.45),
        (water, 0.0, 2.6, 0.46),
        (Paint::MARBLE, 0.45, 0.35, 0.85),
        (Paint::MARBLE, 1.3, 1.2, 0.16),
        (water, 1.31, 1.0, 0.16),
    ] {
        builder.solid(Form::Cylinder, paint, standing(foot + Vec3::Y * lift, width, height));
    }
    builder.decor(Form::Blob, Paint::MARBLE, standing(foot + Vec3::Y * 1.45, 0.3, 0.5));
}

fn plants(builder: &mut Builder) {
    let bushes = [
        (8.85, 4.4, 2.3),
        (11.2, 3.6, 2.1),
        (6.2, 7.4, 1.6),
        (12.2, 7.6, 2.4),
        (10.6, 0.2, 1.7),
        (8.2, -2.6, 1.5),
        (2.0, 5.2, 1.0),
        (-6.0, -6.6, 1.3),
        (-6.3, -1.5, 1.1),
    ];
    for (seed, (x, z, height)) in (0..).step_by(5).zip(bushes) {
        leaves(builder, Form::Bush, standing(vec3(x, -0.1 * height, z), height, 1.1 * height), seed);
    }
    for tree in 0..22 {
        let foot = Quat::from_rotation_y(tree as f32 * TAU / 22.0) * Vec3::Z * (21.0 + 9.0 * scatter(tree));
        let (foot, height) = (foot + Vec3::NEG_Z * 4.0, 5.0 + 3.5 * scatter(tree + 90));
        let crown = if tree % 3 == 0 { vec2(0.8, 0.6) } else { vec2(0.3, 1.0) } * height;
        builder.solid(Form::Cylinder, Paint::WOOD, standing(foot, 0.35, 2.6));
        leaves(
            builder,
            Form::Blob,
            standing(foot + Vec3::Y * (height + 0.9 - crown.y).min(2.2), crown.x, crown.y),
            tree,
        );
    }
}

fn leaves(builder: &mut Builder, form: Form, place: Transform, seed: i32) {
    let turned = place.with_rotation(Quat::from_rotation_y(seed as f32));
    builder.decor(form, Paint::pick(Paint::LEAVES, seed), turned).insert(Obstacle::Foliage);
}
