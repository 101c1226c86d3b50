//! Where the eye goes when something breaks the chain.
//!
//! It may stay off the chain for a moment, to let the thing pass or to come in round it, but only by moves that are
//! themselves swept, and only while the subject stays on screen and is not hidden for long. Otherwise it jumps.

use glam::Vec3;

use super::boom::Line;
use super::plan::Plan;
use super::room::Room;
use crate::ProbeKind;
use crate::input::Motion;
use crate::input::Tick;
use crate::math::tolerance::SETTLED;
use crate::state::RawPose;
use crate::world::scene::{Scene, Spot};

/// The eye may move this many strides in a frame, since some of that goes sideways, to keep up with the look.
const LONGEST_STEP: f32 = 1.4;
/// The pivot stays within this share of the screen, from its middle.
const ON_SCREEN: f32 = 0.95;

/// Where the eye was put, and how it stands to the chain.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Past {
    pub eye: Spot,
    /// The eye is off the boom's line, on its way round something.
    pub astray: bool,
    /// Where the boom started when it was last free: a point that the eye can reach, on the subject's side.
    gate: Vec3,
    pub hidden_for: f32,
}

impl Past {
    pub fn on_chain(eye: Spot, start: Vec3) -> Self {
        Self { eye, astray: false, gate: start, hidden_for: 0.0 }
    }

    pub fn leave_behind(&mut self, motion: &Motion) {
        (self.eye.at, self.gate) = (motion.left_behind(self.eye.at), motion.left_behind(self.gate));
    }
}

pub(super) struct Detour<'a, 'b> {
    pub scene: &'a mut Scene<'b>,
    pub tick: &'a Tick<'a>,
    pub raw: &'a RawPose,
    pub line: Line,
    pub now: Room,
    pub past: Past,
    /// Last frame's length.
    pub before: f32,
    /// The most that the length may change in this frame.
    pub stride: f32,
}

impl Detour<'_, '_> {
    /// This frame's place off the chain. With none, the eye goes to the chain's end.
    pub fn find(mut self, length: f32, plan: &Plan) -> Option<Past> {
        let mut next = self.step(length, plan)?;
        if next.astray && !self.frames_subject(next.eye.at) {
            return None;
        }
        let (line, settings) = (self.line, self.tick.settings);
        let is_seen = !settings.collision.pull_in_for_occlusion
            || self.scene.sees(line.start, next.eye.at)
            || self.scene.sees(line.body, next.eye.at);
        next.hidden_for = if is_seen { 0.0 } else { self.past.hidden_for + self.tick.input.real_dt };
        (next.hidden_for <= settings.calm.max_hidden_time).then_some(next)
    }

    /// The first that is open of: carry on, come straight in, come in the way that was last clear, and wait.
    fn step(&mut self, length: f32, plan: &Plan) -> Option<Past> {
        let (line, astray) = (self.line, self.past.astray);
        let hides = self.now.sight < self.before && self.tick.settings.collision.pull_in_for_occlusion;
        let is_planned = plan.passing && (!hides || plan.vouched || self.past.hidden_for > 0.0);
        let is_thin = hides && !is_planned && self.is_thin();
        let passing = is_planned || is_thin && (plan.passing || self.now.fleeting);
        if passing && let Some(next) = self.head_for(line.at(length), astray) {
            return Some(next);
        }
        if let Some(next) = self.head_for(line.at(length.min(self.now.boom)), true) {
            return next.astray.then_some(next);
        }
        if !passing && let Some(next) = self.head_for(self.past.gate, true) {
            return Some(Past { astray: true, ..next });
        }
        if !hides || is_thin { self.head_for(line.at(self.before), astray) } else { None }
    }

    /// A step toward `goal`, if the whole way there is free. It is the whole way unless it is `paced`.
    fn head_for(&mut self, goal: Vec3, paced: bool) -> Option<Past> {
        let (from, radius) = (self.past.eye, self.line.radius - self.scene.skin.margin);
        let end = self.scene.travel(ProbeKind::Travel, from, goal, radius)?;
        let share = if paced { self.share_of(goal - from.at)? } else { 1.0 };
        let eye = if share < 1.0 { self.scene.walk(from, from.at.lerp(goal, share)) } else { end };
        Some(Past { eye, astray: share < 1.0, ..self.past })
    }

    /// How much of a move can be made in this frame, unless the subject is too fast for the eye to keep its pace.
    fn share_of(&self, way: Vec3) -> Option<f32> {
        let offset = self.past.eye.at - self.line.start.at;
        let mut share = ((LONGEST_STEP * self.stride + self.tick.motion.moved.length()) / way.length()).min(1.0);
        let (shortest, longest) = (self.before - self.stride, self.before + self.stride);
        let (start, end) = (offset.length(), (offset + way * share).length());
        if end < shortest {
            share *= ((start - shortest) / (start - end).max(SETTLED)).clamp(0.0, 1.0);
        }
        // The length is not quite linear in the share, hence the tenth.
        let allowed = shortest - 0.1 * self.stride - SETTLED..=longest + SETTLED;
        allowed.contains(&(offset + way * share).length()).then_some(share)
    }

    fn frames_subject(&self, eye: Vec3) -> bool {
        let pivot = self.raw.rotation.inverse() * (self.raw.pivot - eye);
        pivot.truncate().abs().cmplt(self.raw.lens.half_size() * (-pivot.z * ON_SCREEN)).all()
    }

    /// Whether the eye can see past both sides of what hides the subject, or both over and under it.
    fn is_thin(&mut self) -> bool {
        let width = self.tick.settings.calm.thin_width * self.tick.scale;
        let beyond = self.line.at((self.now.sight - width).max(0.0));
        // The lines meet at the eye, so they must end further apart to be this far apart at the thing itself.
        let behind = (self.before - self.now.sight).max(width);
        [Vec3::X, Vec3::Y].into_iter().any(|axis| {
            let aside = self.raw.rotation * axis * (width * (behind + width.min(self.now.sight)) / behind.max(SETTLED));
            self.scene.sees(self.past.eye, beyond + aside) && self.scene.sees(self.past.eye, beyond - aside)
        })
    }
}
