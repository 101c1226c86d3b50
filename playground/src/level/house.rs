//! A hall with a cellar under it, and a wing with a roof terrace.

use bevy::prelude::*;
use bevy_camrig::Obstacle;

use super::builder::{Builder, Form, Paint, between, standing};

pub const WEST: f32 = -7.0;
pub const EAST: f32 = 7.0;
pub const FRONT: f32 = -8.0;
pub const BACK: f32 = -16.0;
pub const TERRACE: f32 = 3.2;
pub const CELLAR_FLOOR: f32 = -2.6;
pub const DOORWAY: [f32; 2] = [-3.8, -2.2];
pub const DOOR_HEIGHT: f32 = 2.4;
pub const LIFT: Vec3 = vec3(EAST + 1.25, 0.0, -11.0);
const WALL: f32 = 0.3;
/// Where the hall meets the wing.
const MIDDLE: f32 = 1.0;
const EAVES: f32 = 4.0;

pub fn build(builder: &mut Builder) {
    hall(builder);
    roof(builder);
    wing(builder);
    cellar(builder);
}

/// A gap in a wall: from and to along it, and then from and to in height.
type Opening = ([f32; 2], [f32; 2]);

fn window(center: f32) -> Opening {
    ([center - 0.55, center + 0.55], [1.1, 2.4])
}

#[derive(Clone, Copy)]
enum Run {
    AlongX { z: f32 },
    AlongZ { x: f32 },
}

impl Run {
    /// `depth` is measured toward +X or +Z.
    fn at(self, along: f32, y: f32, depth: f32) -> [f32; 3] {
        match self {
            Self::AlongX { z } => [along, y, z + depth],
            Self::AlongZ { x } => [x + depth, y, along],
        }
    }
}

/// The openings must be in rising order.
fn wall(builder: &mut Builder, run: Run, [mut from, end]: [f32; 2], height: f32, openings: &[Opening]) {
    let mut piece = |paint, [from, to]: [f32; 2], [low, high]: [f32; 2], proud: f32| {
        if high > low {
            builder.block(paint, run.at(from, low, -proud), run.at(to, high, WALL + proud)).insert(Obstacle::Opaque);
        }
    };
    for &([left, right], [sill, lintel]) in openings {
        piece(Paint::PLASTER, [from, left], [0.0, height], 0.0);
        piece(Paint::PLASTER, [left, right], [0.0, sill], 0.0);
        piece(Paint::PLASTER, [left, right], [lintel, height], 0.0);
        piece(Paint::WOOD, [left - 0.2, right + 0.2], [lintel - 0.01, lintel + 0.18], 0.04);
        if sill > 0.0 {
            piece(Paint::STONE, [left - 0.1, right + 0.1], [sill - 0.1, sill + 0.01], 0.07);
            piece(Paint::TEAL, [left - 0.45, left - 0.01], [sill, lintel], 0.03);
            piece(Paint::TEAL, [right + 0.01, right + 0.45], [sill, lintel], 0.03);
        }
        from = right;
    }
    piece(Paint::PLASTER, [from, end], [0.0, height], 0.0);
}

fn hall(builder: &mut Builder) {
    let door = (DOORWAY, [0.0, DOOR_HEIGHT]);
    let sides = [BACK + WALL, FRONT - WALL];
    wall(builder, Run::AlongX { z: FRONT - WALL }, [WEST, MIDDLE], EAVES, &[window(-5.5), door, window(-0.5)]);
    wall(builder, Run::AlongX { z: BACK }, [WEST, MIDDLE], EAVES, &[window(-3.0)]);
    wall(builder, Run::AlongZ { x: WEST }, sides, EAVES, &[window(-12.0)]);
    wall(builder, Run::AlongZ { x: MIDDLE - WALL }, sides, EAVES, &[([-12.4, -11.2], [0.0, 2.2])]);

    // The floor leaves a well for the cellar's stair, along the back wall.
    builder.block(Paint::WOOD, [WEST, -0.25, -14.3], [EAST, 0.0, FRONT]);
    builder.block(Paint::WOOD, [WEST, -0.25, BACK], [-5.4, 0.0, -14.3]);
    builder.block(Paint::WOOD, [-1.0, -0.25, BACK], [EAST, 0.0, -14.3]);
    for post in 0..6 {
        builder.solid(Form::Cube, Paint::WOOD, standing(vec3(-5.3 + post as f32 * 0.84, 0.0, -14.2), 0.08, 0.95));
    }
    builder.block(Paint::WOOD, [-5.4, 0.95, -14.26], [-1.0, 1.03, -14.14]);

    builder.decor(Form::Cube, Paint::TEAL, between([-4.4, 0.0, -13.0], [-1.2, 0.01, -10.0]));
    builder.block(Paint::WOOD, [-6.6, 0.72, -12.9], [-5.5, 0.8, -10.9]);
    for z in [-12.6, -11.2] {
        builder.solid(Form::Cube, Paint::WOOD, standing(vec3(-6.05, 0.0, z), 0.2, 0.72));
    }
    builder.lamp(vec3(-3.0, 3.3, -12.0));
}

fn roof(builder: &mut Builder) {
    let (ridge, half_width, rise) = ((WEST + MIDDLE) / 2.0, (MIDDLE - WEST) / 2.0, 2.0);
    builder.solid(Form::Prism, Paint::PLASTER, between([WEST, EAVES, BACK], [MIDDLE, EAVES + rise, FRONT]));
    for z in [-14.0, -12.0, -10.0] {
        builder.block(Paint::WOOD, [WEST + WALL, EAVES - 0.25, z - 0.1], [MIDDLE - WALL, EAVES, z + 0.1]);
    }
    for side in [-1.0, 1.0] {
        for row in 0..7 {
            let out = (row as f32 + 0.45) * 0.66;
            let center = vec3(ridge + side * out, EAVES + rise * (1.0 - out / half_width) + 0.12, (FRONT + BACK) / 2.0);
            let place = Transform::from_translation(center)
                .with_rotation(Quat::from_rotation_z(-side * 0.38))
                .with_scale(vec3(0.85, 0.14, 8.9 + row as f32 * 0.01));
            builder.solid(Form::Cube, Paint::TILES[row % 3], place).insert(Obstacle::Opaque);
        }
    }
    builder.solid(Form::Cube, Paint::STONE, standing(vec3(-5.2, 4.6, -13.5), 0.8, 2.2));
    let eye = Transform::from_xyz(ridge, EAVES + 0.6, FRONT).looking_to(Vec3::Y, Vec3::Z);
    builder.decor(Form::Cylinder, Paint::TEAL, eye.with_scale(vec3(0.8, 0.06, 0.8)));
}

fn wing(builder: &mut Builder) {
    let height = TERRACE - 0.2;
    wall(builder, Run::AlongX { z: FRONT - WALL }, [MIDDLE, EAST], height, &[]);
    wall(builder, Run::AlongX { z: BACK }, [MIDDLE, EAST], height, &[([3.4, 4.6], [0.0, 2.2])]);
    wall(builder, Run::AlongZ { x: EAST - WALL }, [BACK + WALL, FRONT - WALL], height, &[window(-14.0)]);
    builder.block(Paint::TILES[2], [MIDDLE, height, BACK - 0.1], [EAST + 0.1, TERRACE, FRONT + 0.1]);
    builder.lamp(vec3(4.0, 2.8, -12.0));

    // The parapet is open where the stair and the lift arrive.
    for ([x0, z0], [x1, z1]) in [
        ([MIDDLE, FRONT - 0.2], [5.6, FRONT]),
        ([MIDDLE, BACK], [EAST - 0.2, BACK + 0.2]),
        ([EAST - 0.2, BACK], [EAST, -12.2]),
        ([EAST - 0.2, -9.8], [EAST, FRONT]),
    ] {
        builder.block(Paint::PLASTER, [x0, TERRACE, z0], [x1, TERRACE + 0.8, z1]).insert(Obstacle::Opaque);
    }
    stair(builder, [MIDDLE, 5.6], [FRONT, FRONT + 1.5], [0.0, TERRACE], Paint::GRANITE);
    builder.block(Paint::GRANITE, [5.6, 0.0, FRONT + 0.1], [EAST, TERRACE, FRONT + 1.5]);
}

/// Steps that climb from the first X to the second.
fn stair(builder: &mut Builder, [foot, head]: [f32; 2], [z0, z1]: [f32; 2], [low, high]: [f32; 2], paint: Paint) {
    let steps = ((high - low) / 0.2).round();
    for step in 0..steps as u32 {
        let [start, end] = [step, step + 1].map(|step| step as f32 / steps);
        let (x0, x1, top) = (foot.lerp(head, start), foot.lerp(head, end), low.lerp(high, end));
        builder.block(paint, [x0, low, z0], [x1, top - 0.04, z1]).insert(Obstacle::Opaque);
        builder.block(Paint::PAVING[2], [x0, top - 0.04, z0], [x1, top, z1 + 0.03]).insert(Obstacle::Opaque);
    }
}

fn cellar(builder: &mut Builder) {
    let (floor, ceiling) = (CELLAR_FLOOR, -0.25);
    builder.block(Paint::GRANITE, [WEST, floor - 0.3, BACK], [MIDDLE, floor, FRONT]);
    builder.block(Paint::GRANITE, [WEST, floor, BACK], [WEST + WALL, ceiling, FRONT]);
    builder.block(Paint::GRANITE, [MIDDLE - WALL, floor, BACK], [MIDDLE, ceiling, FRONT]);
    builder.block(Paint::GRANITE, [WEST, floor, BACK], [MIDDLE, -0.001, BACK + WALL]);
    builder.block(Paint::GRANITE, [WEST, floor, FRONT - WALL], [MIDDLE, ceiling, FRONT]);
    stair(builder, [-4.9, -1.0], [BACK + WALL, -14.34], [floor, 0.0], Paint::GRANITE);
    for (x, z) in [(-4.6, -12.3), (-1.6, -12.3), (-1.6, -9.8)] {
        builder.solid(Form::Cube, Paint::STONE, standing(vec3(x, floor, z), 0.45, ceiling - floor));
    }
    for (x, z) in [(0.1, -9.0), (0.1, -10.0), (0.1, -13.4), (-0.8, -13.6), (-6.1, -8.9)] {
        builder.solid(Form::Cylinder, Paint::WOOD, standing(vec3(x, floor, z), 0.8, 0.95));
        for hoop in [0.15, 0.72] {
            builder.decor(Form::Cylinder, Paint::IRON, standing(vec3(x, floor + hoop, z), 0.83, 0.07));
        }
    }
    builder.lamp(vec3(-2.6, ceiling - 0.15, -11.2));
}
