//! Random ways for the subject to move, and for the player to turn the camera.

use glam::DVec3;

use super::dice::Dice;
use crate::exact::Soup;
use crate::scenario::{InputKey, OrbitKey, SubjectKey, TargetKey};

/// Strolls, dashes and stands about within `reach` of a point, through whatever is in the way.
pub fn roam(dice: &mut Dice, duration: f64, center: DVec3, reach: DVec3) -> Vec<SubjectKey> {
    let mut at = center;
    let mut key = |t: f64, dice: &mut Dice| {
        if dice.chance(0.8) {
            at = at.lerp(center + dice.offset(1.0) * reach, dice.scale(0.02..1.0));
        }
        SubjectKey { teleport: dice.chance(0.03), ..SubjectKey::at(t, at) }
    };
    dice.times(duration, 0.1..2.5).into_iter().map(|t| key(t, dice)).collect()
}

/// Walks a level's floors, right up to its walls, and now and then through one.
pub fn walk(dice: &mut Dice, duration: f64, level: &Soup) -> Vec<SubjectKey> {
    let mut at = standing_place(dice, level);
    let mut key = |t: f64, dice: &mut Dice| {
        let teleport = dice.chance(0.04);
        at = if teleport { standing_place(dice, level) } else { step(dice, at, level) };
        SubjectKey { teleport, ..SubjectKey::at(t, at) }
    };
    dice.times(duration, 0.15..1.5).into_iter().map(|t| key(t, dice)).collect()
}

/// A point on a level triangle, if one turns up. Small triangles are as likely as large, so detail is visited most.
pub fn standing_place(dice: &mut Dice, level: &Soup) -> DVec3 {
    let mut place = DVec3::ZERO;
    for _ in 0..30 {
        let [a, b, c] = dice.pick(level.triangles());
        place = a.lerp(b, dice.within(0.0..1.0)).lerp(c, dice.within(0.0..1.0));
        let is_level = (b - a).cross(c - a).normalize_or_zero().y.abs() > 0.7;
        if is_level && !level.meets_segment(place + DVec3::Y * 0.01, place + DVec3::Y) {
            break;
        }
    }
    place
}

fn step(dice: &mut Dice, from: DVec3, level: &Soup) -> DVec3 {
    let body = from + DVec3::Y * 0.9;
    let mut next = body + dice.offset(3.0).with_y(0.0);
    if let Some((distance, _)) = level.first_hit(body, next).filter(|_| dice.chance(0.95)) {
        next = body.move_towards(next, (distance - dice.scale(0.01..0.5)).max(0.0));
    }
    level.first_hit(next, next - DVec3::Y * 4.0).map_or(from, |(drop, _)| next - DVec3::Y * drop)
}

/// Turns the subject, and sometimes tips it, lifts it off the ground or changes its size.
pub fn pose(dice: &mut Dice, keys: &mut [SubjectKey]) {
    let (tips, jumps) = (dice.chance(0.15), dice.chance(0.3));
    let (mut facing, mut up) = (0.0, DVec3::Y);
    keys[0].span = dice.maybe(0.3, |dice| dice.scale(0.5..6.0));
    for key in keys {
        facing += dice.about(150.0);
        key.facing = Some(facing);
        key.airborne = jumps.then(|| dice.chance(0.4));
        if tips {
            up = (up + dice.offset(0.55)).normalize();
            key.up = Some(up.into());
        }
    }
}

pub fn orbit(dice: &mut Dice, duration: f64) -> Vec<OrbitKey> {
    let (mut yaw, swing, steepest) = (dice.about(180.0), dice.scale(10.0..500.0), dice.pick(&[30.0, 60.0, 90.0]));
    let mut key = |t: f64, dice: &mut Dice| {
        yaw += dice.about(swing);
        OrbitKey {
            t,
            yaw: Some(yaw),
            pitch: dice.maybe(0.7, |dice| dice.about(1.1 * steepest).clamp(-steepest, steepest)),
            distance: dice.maybe(0.3, |dice| if dice.chance(0.05) { 0.0 } else { dice.scale(0.3..14.0) }),
            teleport: dice.chance(0.02),
        }
    };
    dice.times(duration, 0.05..3.0).into_iter().map(|t| key(t, dice)).collect()
}

pub fn input(dice: &mut Dice, duration: f64) -> Vec<InputKey> {
    let pair = |dice: &mut Dice, most: f64| dice.maybe(0.5, |dice| [dice.about(most), dice.about(most)]);
    let key = |t: f64, dice: &mut Dice| InputKey {
        t,
        mouse: Some(pair(dice, 4000.0).unwrap_or_default()),
        stick: Some(pair(dice, 1.0).unwrap_or_default()),
        paused: Some(dice.chance(0.08)),
        keys: Some(dice.maybe(0.2, |dice| dice.offset(1.0)).unwrap_or_default().into()),
    };
    dice.times(duration, 0.1..2.0).into_iter().map(|t| key(t, dice)).collect()
}

/// A second actor that comes and goes, from far off to right overhead.
pub fn target(dice: &mut Dice, duration: f64, subject_at: impl Fn(f64) -> DVec3) -> Vec<TargetKey> {
    let key = |t: f64, dice: &mut Dice| {
        let reach = dice.scale(0.1..15.0);
        let at = TargetKey::at(t, subject_at(t) + DVec3::Y * 1.5 + dice.offset(reach));
        TargetKey { present: Some(dice.chance(0.9)), teleport: dice.chance(0.15), ..at }
    };
    dice.times(duration, 0.2..3.0).into_iter().map(|t| key(t, dice)).collect()
}
