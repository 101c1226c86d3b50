//! Random shots and kicks.

use glam::DVec3;

use super::dice::Dice;
use crate::scenario::{Event, Shot};

/// Shots round about the subject, in solids or not. They overlap, so blends are interrupted and reversed.
pub fn shots(dice: &mut Dice, duration: f64, subject_at: impl Fn(f64) -> DVec3) -> Vec<Shot> {
    let blend = |dice: &mut Dice| dice.maybe(0.8, |dice| dice.scale(0.05..3.0)).unwrap_or(0.0);
    let shot = |_| {
        let start = dice.within(0.0..duration);
        let head = subject_at(start) + DVec3::Y * 1.5;
        Shot {
            start,
            end: Some(start + dice.scale(0.05..5.0)),
            eye: (head + dice.offset(6.0) * DVec3::new(1.0, 0.3, 1.0)).into(),
            look_at: (head + dice.offset(2.0)).into(),
            fov: dice.maybe(0.5, |dice| dice.within(10.0..150.0)),
            priority: dice.count(0..3) as i32,
            blend_in: blend(dice),
            blend_out: blend(dice),
        }
    };
    (0..1 + (duration / 4.0).min(7.0) as usize).map(shot).collect()
}

pub fn kicks(dice: &mut Dice, duration: f64) -> Vec<Event> {
    let kick = |t: f64, dice: &mut Dice| Event {
        t,
        shake: dice.maybe(0.7, |dice| dice.scale(0.05..3.0)),
        fov_kick: dice.maybe(0.4, |dice| dice.within(-20.0..45.0)),
        distance_kick: dice.maybe(0.4, |dice| dice.about(3.0)),
        ..Event::default()
    };
    dice.times(duration, 0.2..5.0).into_iter().map(|t| kick(t, dice)).collect()
}
