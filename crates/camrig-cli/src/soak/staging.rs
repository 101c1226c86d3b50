//! Random shots and kicks, and the watch on a blend's steps.

use camrig::Frame;
use camrig::director::Easing;
use glam::{DVec3, Vec3};

use super::dice::Dice;
use crate::oracle::Oracle;
use crate::scenario::{Event, Followed, Shot, ShotKey};

/// Shots round about the subject, in solids or not. They overlap, so blends are interrupted and reversed.
pub fn shots(dice: &mut Dice, duration: f64, subject_at: impl Fn(f64) -> DVec3) -> Vec<Shot> {
    let shot = |_| {
        let start = dice.within(0.0..duration);
        let head = subject_at(start) + DVec3::Y * 1.5;
        let next = dice.maybe(0.15, |dice| Shot { hold: Some(dice.within(0.0..1.0)), ..view(dice, head) });
        Shot { start, end: Some(start + dice.scale(0.05..5.0)), then: next.into_iter().collect(), ..view(dice, head) }
    };
    (0..1 + (duration / 4.0).min(7.0) as usize).map(shot).collect()
}

/// A fixed shot, one that follows the subject, or a path.
fn view(dice: &mut Dice, head: DVec3) -> Shot {
    let blend = |dice: &mut Dice| dice.maybe(0.8, |dice| dice.scale(0.05..3.0)).unwrap_or(0.0);
    let offset = |dice: &mut Dice| dice.offset(6.0) * DVec3::new(1.0, 0.3, 1.0);
    let pose = |dice: &mut Dice| (Some((head + offset(dice)).into()), Some((head + dice.offset(2.0)).into()));
    let fov = |dice: &mut Dice| dice.maybe(0.5, |dice| dice.within(10.0..150.0));
    let (eye, look_at) = pose(dice);
    let shot = Shot {
        fov: fov(dice),
        roll: dice.maybe(0.2, |dice| dice.about(180.0)).unwrap_or(0.0),
        priority: dice.count(0..3) as i32,
        blend_in: blend(dice),
        blend_out: blend(dice),
        easing: Easing::ALL[dice.count(0..Easing::ALL.len())],
        arc: dice.count(0..3) == 0,
        ..Shot::default()
    };
    let key = |dice: &mut Dice| {
        let posed =
            dice.maybe(0.7, pose).map(|(eye, look_at)| ShotKey { eye, look_at, fov: fov(dice), ..ShotKey::default() });
        posed.unwrap_or(ShotKey { chase: true, ..ShotKey::default() })
    };
    match dice.count(0..8) {
        0 => Shot { eye, track: Some(Followed::Subject), ..shot },
        1 => Shot { offset: Some(offset(dice).into()), track: Some(Followed::Target), ..shot },
        2 => Shot {
            keys: (0..dice.count(1..5)).map(|_| key(dice)).collect(),
            travel_time: Some(dice.scale(0.5..5.0)),
            ..shot
        },
        _ => Shot { eye, look_at, ..shot },
    }
}

pub fn kicks(dice: &mut Dice, duration: f64) -> Vec<Event> {
    let kick = |t: f64, dice: &mut Dice| Event {
        t,
        shake: dice.maybe(0.7, |dice| dice.scale(0.05..3.0)),
        fov_kick: dice.maybe(0.4, |dice| dice.within(-20.0..45.0)),
        distance_kick: dice.maybe(0.4, |dice| dice.about(3.0)),
        recoil: dice.maybe(0.2, |dice| [dice.about(10.0), dice.about(10.0)]),
        ..Event::default()
    };
    dice.times(duration, 0.2..5.0).into_iter().map(|t| kick(t, dice)).collect()
}

/// Follows the eye from frame to frame.
#[derive(Default)]
pub struct Steps {
    /// Last frame's, if it was safe.
    eye: Option<DVec3>,
    directed: bool,
}

impl Steps {
    /// Whether the step to this frame is a shot's or a blend's, is no cut, and crosses a still solid.
    pub fn tunnels(&mut self, oracle: &Oracle<'_>, frame: &Frame, directed: bool) -> bool {
        let eye = frame.status().is_safe().then(|| Vec3::from(frame.eye()).as_dvec3());
        let last = std::mem::replace(self, Self { eye, directed });
        (directed || last.directed) && !frame.is_cut() && last.eye.zip(eye).is_some_and(|(a, b)| oracle.tunnels(a, b))
    }
}
