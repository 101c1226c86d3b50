//! Random geometry, chosen to be awkward.

use glam::{DQuat, DVec3};

use super::dice::Dice;
use crate::scenario::{Block, BoxKey, BoxKind, Quad, Round, Scenario};

/// How far from its centre a made world reaches, in metres.
pub const REACH: f64 = 5.0;

/// Triangles at all angles, with slivers and ones of no area among them.
pub fn soup(dice: &mut Dice, center: DVec3, scenario: &mut Scenario) {
    for _ in 0..dice.scale(3.0..120.0) as usize {
        let (a, size) = (center + dice.offset(REACH), dice.scale(0.05..8.0));
        let b = a + dice.offset(size);
        let c = match dice.count(0..10) {
            0 => a.midpoint(b),
            1 => b + dice.offset(0.002),
            _ => a + dice.offset(size),
        };
        let d = if dice.chance(0.3) { a + c - b } else { c };
        scenario.quads.push(Quad { corners: [a, b, c, d].map(Into::into), ..Quad::default() });
    }
}

/// A floor with poles, panels, blocks and balls on it, some overlapping.
pub fn clutter(dice: &mut Dice, center: DVec3, scenario: &mut Scenario) {
    scenario.boxes.push(Block::new("floor", center - DVec3::Y * 0.5, [40.0, 1.0, 40.0]));
    for _ in 0..dice.count(1..25) {
        let at = center + dice.offset(REACH).with_y(dice.within(0.0..3.0));
        let block = block(dice, at);
        match dice.count(0..10) {
            0 => scenario.spheres.push(round(&block, None)),
            1 => scenario.capsules.push(round(&block, Some(block.size[1]))),
            _ => scenario.boxes.push(block),
        }
    }
}

/// A shaft, a corridor, a crawlway or a wedge round the subject, often too small for the lens.
pub fn squeeze(dice: &mut Dice, center: DVec3, scenario: &mut Scenario) {
    let (yaw, middle) = (dice.pick(&[0.0, 45.0, 17.0]), center + DVec3::Y * 0.9);
    let as_sheets = dice.chance(0.5);
    for outward in [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z] {
        if dice.chance(0.3) {
            continue;
        }
        let (gap, thickness) = (dice.scale(0.03..2.0), dice.scale(0.01..2.0));
        let yaw = yaw + dice.maybe(0.3, |dice| dice.about(30.0)).unwrap_or(0.0);
        let turn = DQuat::from_rotation_y(yaw.to_radians());
        if as_sheets {
            let (u, v) = outward.any_orthonormal_pair();
            let corners =
                [u + v, u - v, -u - v, v - u].map(|corner| (middle + turn * (outward * gap + corner * 8.0)).into());
            scenario.quads.push(Quad { corners, ..Quad::default() });
        } else {
            let size = DVec3::splat(16.0) + outward.abs() * (thickness - 16.0);
            let wall = Block::new("wall", middle + turn * outward * (gap + thickness / 2.0), size);
            scenario.boxes.push(Block { yaw, ..wall });
        }
    }
}

/// Boxes that slide, spin and jump about where the subject is.
pub fn movers(dice: &mut Dice, subject_at: impl Fn(f64) -> DVec3, scenario: &mut Scenario) {
    for index in 0..dice.count(1..5) {
        let key = |t: f64, dice: &mut Dice| BoxKey {
            t,
            center: Some((subject_at(t) + DVec3::Y + dice.offset(3.5)).into()),
            yaw: dice.maybe(0.5, |dice| dice.about(400.0)),
            teleport: dice.chance(0.1),
            ..BoxKey::default()
        };
        let keys = dice.times(scenario.duration, 0.2..4.0).into_iter().map(|t| key(t, dice)).collect();
        scenario.boxes.push(Block { name: format!("mover {index}"), keys, ..block(dice, subject_at(0.0)) });
    }
}

fn block(dice: &mut Dice, center: DVec3) -> Block {
    let size = [dice.scale(0.02..5.0), dice.scale(0.1..8.0), dice.scale(0.02..5.0)];
    let kind = if dice.chance(0.1) { dice.pick(&[BoxKind::Foliage, BoxKind::Owned]) } else { BoxKind::Solid };
    let yaw = dice.maybe(0.6, |dice| dice.about(180.0)).unwrap_or(0.0);
    let [pitch, roll] = dice.maybe(0.2, |dice| [dice.about(90.0), dice.about(90.0)]).unwrap_or_default();
    Block { yaw, pitch, roll, kind, ..Block::new("", center, size) }
}

/// A sphere or a capsule in a box's place.
fn round(block: &Block, length: Option<f64>) -> Round {
    let Block { center, yaw, pitch, roll, kind, .. } = *block;
    Round { center, radius: block.size[0] / 2.0, length, yaw, pitch, roll, kind, ..Round::default() }
}
