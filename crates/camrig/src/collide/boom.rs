//! The last leg: where the eye goes when something comes between it and the subject.
//!
//! The eye rides the boom whenever the boom is free. When it is not, the eye may stay off the chain for a moment, to
//! let something pass or to come in round it, but only by moves that are themselves swept. Otherwise it jumps.

use glam::Vec3;

use super::forecast::{Forecast, Room};
use super::leg::Leg;
use super::plan::{Standing, plan};
use crate::aim::Aim;
use crate::scene::{Reach, Scene, Spot};
use crate::tick::Tick;
use crate::tolerance::{SETTLED, SIGHT_RADIUS};
use crate::{Hit, ProbeKind, Unavailable};

/// The boom that is wished for this frame.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub body: Spot,
    pub start: Spot,
    pub direction: Vec3,
    pub full: f32,
    /// How far to sweep. A chase camera's `full` is little more than it had last frame, which says nothing of the room.
    pub reach: f32,
    pub radius: f32,
}

impl Line {
    fn at(&self, length: f32) -> Vec3 {
        self.start.at + self.direction * length
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Boom {
    pub leg: Leg,
    pub eye: Spot,
    /// The eye is off the line, on its way round something.
    astray: bool,
    /// Where the boom started when it was last free: a point that the eye can reach, on the subject's side.
    gate: Vec3,
    pub hidden_for: f32,
    /// Last frame's start and wished end.
    last_line: (Vec3, Vec3),
}

impl Boom {
    /// Takes an eye that was placed without the chain, from which the boom carries on.
    pub fn rest(&mut self, eye: Spot, full: f32, length: f32) {
        *self = Self { leg: Leg::new(full, length), eye, gate: eye.at, ..Self::default() };
    }

    /// Moves the eye, and returns what is in the boom's way.
    pub fn place(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        aim: &Aim,
        line: Line,
        forecast: &Forecast,
    ) -> Result<Option<Hit>, Unavailable> {
        let reach = scene.sweep(ProbeKind::Chain, line.start, line.at(line.reach), line.radius)?;
        let last_line = std::mem::replace(&mut self.last_line, (line.start.at, line.at(line.full)));
        let before = self.leg.length().min(line.full);
        self.eye.at = tick.motion.left_behind(self.eye.at);
        self.gate = tick.motion.left_behind(self.gate);

        let mut now = Room { boom: reach.room, ..Room::along(line.start.at, line.direction) };
        if reach.room < before {
            now.sight = scene.sweep(ProbeKind::Sight, line.start, line.at(before), SIGHT_RADIUS)?.room;
        }
        let standing = Standing {
            eye: self.eye,
            length: before,
            full: line.reach,
            radius: line.radius,
            hidden_for: self.hidden_for,
        };
        let plan = plan(scene, tick, forecast, now, standing);
        let length =
            self.leg.ease(tick, line.full, if plan.passing { f32::INFINITY } else { reach.room }, plan.outlook);

        // With no time passing, nothing would ever end a spell off the chain.
        let moved_in_no_time =
            tick.input.real_dt == 0.0 && (last_line != self.last_line || tick.motion.moved != Vec3::ZERO);
        let settings = tick.settings;
        let is_hard = tick.restart
            || moved_in_no_time
            || settings.classic_stiffness().is_some()
            || settings.calm.max_hidden_time == 0.0 && settings.collision.pull_in_for_occlusion;
        let stride = settings.calm.glide_speed * tick.scale * tick.input.real_dt;
        let rides = !self.astray && (length <= reach.room || before - reach.room <= stride + SETTLED);

        let mut way = Way { scene, tick, aim, line, reach, from: self.eye, before, stride };
        let off_chain = if is_hard || rides { None } else { way.find(self, length, plan.passing, now.sight) };
        if let Some(step) = off_chain {
            let length = step.eye.at.distance(line.start.at);
            if step.astray {
                self.leg.settle_at(
                    length,
                    if stride > 0.0 { (length - before) / tick.input.real_dt } else { self.leg.speed() },
                );
            } else {
                self.leg.settle_at(step.length, self.leg.speed());
            }
            (self.eye, self.astray, self.hidden_for) = (step.eye, step.astray, step.hidden_for);
        } else {
            let length = self.leg.limit(reach.room);
            self.eye = if length == line.reach { reach.end } else { scene.walk(line.start, line.at(length)) };
            (self.astray, self.gate, self.hidden_for) = (false, line.start.at, 0.0);
        }
        Ok(reach.hit)
    }
}

/// A place for the eye that is not at the end of a free chain.
struct Step {
    eye: Spot,
    length: f32,
    astray: bool,
    hidden_for: f32,
}

/// The search for one.
struct Way<'a, 'b> {
    scene: &'a mut Scene<'b>,
    tick: &'a Tick<'a>,
    aim: &'a Aim,
    line: Line,
    reach: Reach,
    from: Spot,
    /// Last frame's length.
    before: f32,
    /// The most that the length may change in this frame.
    stride: f32,
}

impl Way<'_, '_> {
    fn find(&mut self, boom: &Boom, length: f32, passing: bool, sight: f32) -> Option<Step> {
        let line = self.line;
        let inside = length.min(self.reach.room);
        let mut step = None;
        if passing {
            step = self.head_for(line.at(length), length, boom.astray);
        }
        if step.is_none() {
            step = self.head_for(line.at(inside), inside, true);
            if step.as_ref().is_some_and(|step| !step.astray) {
                return None;
            }
        }
        if step.is_none() && !passing {
            step = self.head_for(boom.gate, 0.0, true).map(|step| Step { astray: true, ..step });
        }
        if step.is_none() && (sight >= self.before || self.is_thin(sight)) {
            step = self.head_for(line.at(self.before), self.before, boom.astray);
        }
        let mut step = step?;

        if step.astray && !self.frames_subject(step.eye.at) {
            return None;
        }
        let seen = !self.tick.settings.collision.pull_in_for_occlusion
            || (!step.astray && sight >= self.before && step.length <= self.before)
            || self.scene.sees(line.start, step.eye.at)
            || self.scene.sees(line.body, step.eye.at);
        step.hidden_for = if seen { 0.0 } else { boom.hidden_for + self.tick.input.real_dt };
        (step.hidden_for <= self.tick.settings.calm.max_hidden_time).then_some(step)
    }

    /// A step toward `goal`, if the whole way there is free. It is the whole way unless it is `paced`.
    fn head_for(&mut self, goal: Vec3, length: f32, paced: bool) -> Option<Step> {
        let radius = self.line.radius - self.scene.skin.margin;
        let end = self.scene.travel(ProbeKind::Travel, self.from, goal, radius)?;
        let share = if paced { self.share_of(goal - self.from.at)? } else { 1.0 };
        let eye = if share < 1.0 { self.scene.walk(self.from, self.from.at.lerp(goal, share)) } else { end };
        Some(Step { eye, length, astray: share < 1.0, hidden_for: 0.0 })
    }

    /// How much of a move can be made in this frame, unless the subject is too fast for the eye to keep its pace.
    fn share_of(&self, way: Vec3) -> Option<f32> {
        let offset = self.from.at - self.line.start.at;
        let mut share = ((1.4 * self.stride + self.tick.motion.moved.length()) / way.length()).min(1.0);
        let (shortest, longest) = (self.before - self.stride, self.before + self.stride);
        let (start, end) = (offset.length(), (offset + way * share).length());
        if end < shortest {
            share *= ((start - shortest) / (start - end)).clamp(0.0, 1.0);
        }
        let length = (offset + way * share).length();
        (shortest - 0.1 * self.stride - SETTLED..=longest + SETTLED).contains(&length).then_some(share)
    }

    fn frames_subject(&self, eye: Vec3) -> bool {
        let pivot = self.aim.rotation.inverse() * (self.aim.pivot - eye);
        pivot.truncate().abs().cmplt(self.aim.lens.half_size() * (-pivot.z * 0.95)).all()
    }

    /// Whether the eye can see past both sides of what stands `sight` along the boom, or both over and under it.
    fn is_thin(&mut self, sight: f32) -> bool {
        let width = self.tick.settings.calm.thin_width * self.tick.scale;
        let beyond = self.line.at((sight - width).max(0.0));
        [Vec3::X, Vec3::Y].into_iter().any(|axis| {
            let aside = self.aim.rotation * axis * width;
            self.scene.sees(self.from, beyond + aside) && self.scene.sees(self.from, beyond - aside)
        })
    }
}
