//! A crawlspace with a bend in it.

use bevy::prelude::*;
use bevy_camrig::Obstacle;

use super::builder::{Builder, Paint};

/// Where the floor of its mouth is. It runs toward −Z, and then toward +X.
pub const MOUTH: Vec3 = vec3(14.0, 0.0, -4.0);
const HEIGHT: f32 = 1.1;

pub fn build(builder: &mut Builder) {
    let mut block = |paint, a: Vec3, b: Vec3| {
        builder.block(paint, (MOUTH + a).into(), (MOUTH + b).into()).insert(Obstacle::Opaque);
    };
    for ([x0, z0], [x1, z1]) in [
        ([-1.1, 0.0], [-0.8, -6.1]),
        ([0.8, 0.0], [1.1, -4.2]),
        ([-0.8, -5.8], [4.0, -6.1]),
        ([1.1, -3.9], [4.0, -4.2]),
    ] {
        block(Paint::STONE, vec3(x0, 0.0, z0), vec3(x1, HEIGHT, z1));
    }
    block(Paint::GRANITE, vec3(-1.2, HEIGHT, 0.1), vec3(1.2, HEIGHT + 0.25, -6.2));
    block(Paint::GRANITE, vec3(1.2, HEIGHT, -3.8), vec3(4.1, HEIGHT + 0.25, -6.2));
}
