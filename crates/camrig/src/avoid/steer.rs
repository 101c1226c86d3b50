//! Whiskers: the room that the boom would have at other headings and pitches, where the subject will soon be.
//!
//! This only probes and advises. The camera turns in the next frame, and only if the player is leaving it alone.

use std::f32::consts::TAU;

use glam::Vec3;

use super::course::Course;
use super::room::is_thin;
use super::slide::Axes;
use crate::ProbeKind;
use crate::input::Tick;
use crate::math::angles::{Angles, wrap};
use crate::math::portable::Portable;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::state::{RawPose, Steering};
use crate::world::scene::{Scene, Spot};

/// Headings round the whole circle. They stay put as the view turns, so a turn does not make them stale.
const HEADINGS: usize = 24;
const STEP: f32 = TAU / HEADINGS as f32;
/// How many headings to either side of the view's are probed: while all of them are open, and otherwise.
const NEAR: i32 = 2;
const FAR: i32 = 7;
/// Radians. The pitches that are tried, from the one that the ground asks for.
const PITCHES: [f32; 4] = [0.0, -0.2, 0.25, 0.5];
/// Seconds. How far ahead the whiskers start, and the time in which all of them are probed once.
const AHEAD_TIME: f32 = 0.35;
const ROUND_TIME: f32 = 0.09;
/// Seconds. Smooths what a whisker finds.
const MEMORY_TIME: f32 = 0.03;
/// The share of the boom that is enough. No turn is made for more.
const ENOUGH: f32 = 0.9;
/// The share of the boom that a radian of turn must win: in yaw, away from the way of travel, and in pitch.
const TURN_COST: f32 = 0.25;
const ASTRAY_COST: f32 = 0.08;
const PITCH_COST: f32 = 0.7;
/// The share of any room that is lost on the way to a heading which counts against it.
const CROSSING_COST: f32 = 1.0;
/// The share of the boom by which another way must be better than the one being taken. It is what stops hunting.
const COMMITMENT: f32 = 0.12;
/// A heading is open if it has this share of the chosen one's room.
const OPEN_SHARE: f32 = 0.9;
/// Metres. How far ahead the ground is read.
const GROUND_AHEAD: f32 = 2.5;
/// Radians. The steepest climb and drop that the view pitches for.
const STEEPEST_CLIMB: f32 = 0.4;
const STEEPEST_DROP: f32 = 0.8;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "save", saved(check = |steer| steer.pitch < PITCHES.len() && (-1..=1).contains(&steer.side)))]
pub(super) struct Steer {
    /// The share of the boom that is *lost* at each heading and each pitch, so that the default is open.
    lost: [f32; HEADINGS],
    lost_at_pitch: [f32; PITCHES.len()],
    /// The yaw of heading 0. It is the first that the boom had, so that a level which is turned plays the same.
    zero: Option<f32>,
    /// Radians, downhill.
    slope: f32,
    /// The way being taken: the sign of the turn, and the index of the pitch.
    side: i32,
    pitch: usize,
    /// How far through the round of probes it is, from 0 to 1.
    round: f32,
    is_crowded: bool,
}

/// The boom that the whiskers stand for.
struct Whiskers<'a, 'b> {
    scene: &'a mut Scene<'b>,
    tick: &'a Tick<'a>,
    start: Spot,
    length: f32,
    radius: f32,
}

impl Steer {
    pub fn advise(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        raw: &RawPose,
        anchor: Spot,
        radius: f32,
    ) -> Steering {
        let settings = &tick.settings.steer;
        let is_on = settings.enabled || settings.slope > 0.0;
        let Some(travel) = is_on.then(|| Angles::along(tick.motion.velocity, tick.motion.horizon)).flatten() else {
            return Steering { open: None, pitch: self.pitch(tick) };
        };
        // Lag turns the boom a little from the view.
        let boom = Angles::along(-raw.boom, tick.motion.horizon).unwrap_or(raw.angles);
        let zero = *self.zero.get_or_insert(boom.yaw);
        let (before, here) = (self.round, ((boom.yaw - zero) / STEP).round() as i32);
        self.round = before + (tick.input.dt / ROUND_TIME).min(1.0);
        // Job `index` of `count` falls due once in each round.
        let after = self.round;
        let due = |count: usize| (before * count as f32) as usize..(after * count as f32) as usize;
        self.round = after.fract();

        if settings.slope > 0.0 && !tick.input.subject.airborne && !due(1).is_empty() {
            self.slope = slope_ahead(scene, tick, anchor, raw.angles.yaw).unwrap_or(self.slope);
        }
        if !settings.enabled {
            return Steering { open: None, pitch: self.pitch(tick) };
        }
        let reach = if self.is_crowded { FAR } else { NEAR };
        let (count, pitches) =
            ((2 * reach + 1) as usize, if self.is_crowded || self.pitch != 0 { PITCHES.len() } else { 0 });
        let jobs = due(count + pitches);
        if !jobs.is_empty() {
            let ahead = Course::find(scene, tick.motion.velocity, anchor, AHEAD_TIME, radius)
                .after(tick.motion.velocity, AHEAD_TIME);
            let start = scene.walk_loosely(anchor, anchor.at + ahead);
            // A boom that has backed off gives that up before the view is turned for it.
            let length = raw.boom.length();
            let length = length.min((tick.settings.distance * tick.scale).max(0.6 * length));
            let mut whiskers = Whiskers { scene, tick, start, length, radius };
            let base = tick.settings.pitch_degrees.to_radians() + self.slope * settings.slope;
            for job in jobs.map(|job| job % (count + pitches)) {
                let (lost, angles, is_near) = if job < count {
                    let heading = here + job as i32 - reach;
                    (
                        &mut self.lost[index(heading)],
                        Angles::new(zero + heading as f32 * STEP, boom.pitch),
                        (heading - here).abs() <= 1,
                    )
                } else {
                    (&mut self.lost_at_pitch[job - count], Angles::new(boom.yaw, base + PITCHES[job - count]), false)
                };
                *lost += (whiskers.loss(angles, is_near) - *lost) * ROUND_TIME / (ROUND_TIME + MEMORY_TIME);
            }
            self.is_crowded = (-NEAR..=NEAR).any(|turn| self.room(here + turn) < ENOUGH);
            if pitches > 0 {
                self.choose_pitch();
            }
        }
        Steering { open: self.open_turns(boom.yaw - zero, here, travel.yaw - zero), pitch: self.pitch(tick) }
    }

    fn room(&self, heading: i32) -> f32 {
        (1.0 - self.lost[index(heading)]).min(ENOUGH)
    }

    fn pitch(&self, tick: &Tick<'_>) -> f32 {
        self.slope * tick.settings.steer.slope + PITCHES[self.pitch]
    }

    fn choose_pitch(&mut self) {
        let worth = |pitch: usize| {
            let kept = if pitch == self.pitch { COMMITMENT / 2.0 } else { 0.0 };
            (1.0 - self.lost_at_pitch[pitch]).min(ENOUGH) - PITCH_COST * PITCHES[pitch].abs() + kept
        };
        self.pitch = (0..PITCHES.len()).fold(0, |best, next| if worth(next) > worth(best) { next } else { best });
    }

    /// Chooses the best heading, and returns the run of open ones round it. The yaws are from heading 0.
    fn open_turns(&mut self, yaw: f32, here: i32, travel: f32) -> Option<[f32; 2]> {
        if !self.is_crowded {
            self.side = 0;
            return None;
        }
        let astray = |heading: i32| ASTRAY_COST * wrap(heading as f32 * STEP - travel).abs();
        let present = self.room(here);
        let (mut best, mut most) = (here, present - astray(here));
        for side in [-1, 1].into_iter().filter(|_| present < ENOUGH) {
            let (mut least, kept) = (present, COMMITMENT * (side * self.side) as f32);
            for turn in 1..=FAR {
                let heading = here + side * turn;
                least = least.min(self.room(heading));
                let costs = TURN_COST * turn as f32 * STEP + astray(heading) + CROSSING_COST * (present - least);
                let worth = self.room(heading) - costs + kept.min(0.0);
                if worth > most && self.room(heading) > present {
                    (best, most) = (heading, worth);
                }
            }
        }
        if best != here || present >= ENOUGH {
            self.side = (best - here).signum();
        }
        let is_open = |heading: &i32| self.room(*heading) >= OPEN_SHARE * self.room(best);
        let least = (here - FAR..best).rev().take_while(is_open).last().unwrap_or(best);
        let greatest = (best + 1..=here + FAR).take_while(is_open).last().unwrap_or(best);
        Some([least, greatest].map(|heading| heading as f32 * STEP - yaw))
    }
}

fn index(heading: i32) -> usize {
    heading.rem_euclid(HEADINGS as i32) as usize
}

impl Whiskers<'_, '_> {
    /// The share of the boom that would be lost. What moves is no reason to turn, and nor is a pole that `is_near`.
    fn loss(&mut self, angles: Angles, is_near: bool) -> f32 {
        let rotation = angles.rotation(self.tick.motion.horizon);
        let (axes, carried) = (Axes::new(rotation * Vec3::Z, rotation), self.tick.motion.carried);
        let Ok(reach) =
            self.scene.sweep(ProbeKind::Forecast, self.start, self.start.at + axes.back * self.length, self.radius)
        else {
            return 0.0;
        };
        match reach.hit {
            Some(hit) if hit.moving == carried && !reach.started_inside() => {
                let passes = is_near && is_thin(self.scene, self.tick, self.start, axes, self.length, &hit);
                if passes { 0.0 } else { 1.0 - reach.room / self.length.max(SIGHT_RADIUS) }
            }
            _ => 0.0,
        }
    }
}

/// How steeply the ground falls between the feet and a place ahead of the view, unless a wall is close in front.
fn slope_ahead(scene: &mut Scene<'_>, tick: &Tick<'_>, anchor: Spot, yaw: f32) -> Option<f32> {
    let (up, distance) = (tick.motion.up(), GROUND_AHEAD * tick.scale);
    let forward = Angles::new(yaw, 0.0).rotation(tick.motion.horizon) * Vec3::NEG_Z;
    let level = scene.sweep(ProbeKind::Forecast, anchor, anchor.at + forward * distance, 4.0 * SIGHT_RADIUS).ok()?;
    let (over, run) = (scene.walk(anchor, level.end.at), level.room.min(distance));
    if run < distance / 2.0 {
        return Some(0.0);
    }
    let lowest = over.at - up * (over.at.dot(up) + run * STEEPEST_DROP.tangent());
    let ground = scene.sweep(ProbeKind::Forecast, over, lowest, SIGHT_RADIUS).ok()?;
    // Where there is no ground within reach, there may be none at all: over the edge of the world, or in a test.
    let fall = ground.hit.map(|_| -ground.end.at.dot(up) + SIGHT_RADIUS);
    let has_floor = fall.is_some() || !scene.sees(anchor, -up * (0.5 * tick.scale));
    let slope = fall.map_or(STEEPEST_DROP, |fall| fall.arctangent2(run));
    has_floor.then_some(if slope.abs() < 0.03 { 0.0 } else { slope.max(-STEEPEST_CLIMB) })
}
