//! Where the eye goes when something breaks the chain.
//!
//! It may stay off the chain for a moment, to let the thing pass or to come in round it, but only by moves that are
//! themselves swept, and only while the subject stays on screen and is not hidden for long. Otherwise it jumps.

use glam::{Vec2, Vec3};

use super::line::Line;
use super::passing::Passing;
use super::slide::ON_SCREEN;
use crate::ProbeKind;
use crate::input::{Motion, Tick};
use crate::math::tolerance::SETTLED;
use crate::world::scene::{Scene, Spot};

/// The eye may move this many strides in a frame, since some of that goes sideways.
const LONGEST_STEP: f32 = 1.4;
/// An eye that is held back comes in by this many times as much.
const HURRY: f32 = 0.5;
/// In place of [`ON_SCREEN`], for a camera that turns to its subject, and would whip round after an eye that is held back.
const UNTURNED: f32 = 0.6;

/// Where the eye was put, and how it stands to the chain.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Whereabouts {
    pub eye: Spot,
    /// Something is between the boom's start and the eye, or brushes that line.
    pub is_off_chain: bool,
    /// Where the boom started when it was last free: a point that the eye can reach, on the subject's side.
    last_clear: Vec3,
    pub hidden_for: f32,
}

impl Whereabouts {
    pub fn on_chain(eye: Spot, start: Vec3) -> Self {
        Self { eye, is_off_chain: false, last_clear: start, hidden_for: 0.0 }
    }

    pub fn leave_behind(&mut self, motion: &Motion) {
        (self.eye.at, self.last_clear) = (motion.left_behind(self.eye.at), motion.left_behind(self.last_clear));
    }
}

pub(super) struct Detour<'a, 'b> {
    pub scene: &'a mut Scene<'b>,
    pub tick: &'a Tick<'a>,
    pub line: &'a Line<'a>,
    pub last: Whereabouts,
    pub passing: Passing,
    /// The most that the boom's length may change in this frame.
    pub stride: f32,
    pub last_length: f32,
    /// What is in the way stands still while the subject moves, so it may yet pass.
    pub may_wait: bool,
}

impl Detour<'_, '_> {
    /// The eye's place, as near to the boom of this slide and length as it can move. With none, it jumps to the chain.
    pub fn find(mut self, slide: Vec2, length: f32, room: f32) -> Option<Whereabouts> {
        let (line, from) = (self.line, self.last.eye);
        let wanted = line.at(slide, length);
        let end = line.at(slide, room.min(length));
        let eye = match self.scene.travel(ProbeKind::Travel, from, wanted, self.radius()) {
            Some(eye) if length <= room => return Some(Whereabouts::on_chain(eye, line.start.at)),
            Some(eye) if self.passing != Passing::No || self.sees_subject(eye) || self.can_reach(eye, end) => eye,
            // It would be shut out there, so it comes in now if it can.
            Some(eye) => self.come_in(from, end, length).or(self.may_wait.then_some(eye))?,
            None => {
                let slid = self.slide_toward(wanted);
                // What holds the eye back would soon have the subject off the screen, so it hurries in.
                let hurried = length.min(self.length_at(slid.at)) - HURRY * slid.at.distance(wanted);
                let may_stay = self.may_wait || self.passing != Passing::No;
                self.come_in(slid, end, hurried).or_else(|| (may_stay || self.sees_subject(slid)).then_some(slid))?
            }
        };
        let longest = (self.last_length + self.stride).min(line.full + line.radius).max(length + SETTLED);
        // An eye that a solid has moved onto goes nowhere by a sweep.
        let is_free = eye != from || self.can_reach(eye, eye.at);
        if !(is_free && self.length_at(eye.at) <= longest && self.frames_subject(eye.at)) {
            return None;
        }
        let is_seen = self.passing == Passing::Faded || self.sees_subject(eye);
        let hidden_for = if is_seen { 0.0 } else { self.last.hidden_for + self.tick.input.real_dt };
        let next = Whereabouts { eye, is_off_chain: true, hidden_for, ..self.last };
        (hidden_for <= self.tick.settings.calm.max_hidden_time).then_some(next)
    }

    fn radius(&self) -> f32 {
        self.line.radius - self.scene.skin.margin
    }

    fn can_reach(&mut self, from: Spot, to: Vec3) -> bool {
        self.scene.travel(ProbeKind::Travel, from, to, self.radius()).is_some()
    }

    fn sees_subject(&mut self, eye: Spot) -> bool {
        self.scene.sees(self.line.start, eye.at) || self.scene.sees(self.line.body, eye.at)
    }

    fn length_at(&self, eye: Vec3) -> f32 {
        eye.distance(self.line.start.at)
    }

    /// Heads for the chain's end, or else for where the boom was last clear, until the boom has this length.
    fn come_in(&mut self, from: Spot, end: Vec3, length: f32) -> Option<Spot> {
        let goal = [end, self.last.last_clear].into_iter().find(|&goal| self.can_reach(from, goal))?;
        let (offset, way) = (from.at - self.line.start.at, goal - from.at);
        let closing = -offset.normalize_or_zero().dot(way.normalize_or_zero());
        let spare = offset.length() - length.max(self.last_length - self.stride);
        let most = LONGEST_STEP * self.stride + self.tick.motion.moved.length();
        let paced = from.at.move_towards(goal, (spare / closing.max(SETTLED)).max(0.0).min(most));
        let eye = self.first_framed(paced, goal).unwrap_or(paced);
        Some(self.scene.walk(from, eye))
    }

    /// About the first place on a line from which the subject is on screen.
    fn first_framed(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let mut places = [0.0, 0.04, 0.08, 0.15, 0.25, 0.4, 0.6, 0.8].into_iter().map(|share| from.lerp(to, share));
        places.find(|&eye| self.frames_subject(eye))
    }

    /// Moves along what is in the way. A wall at a slant would bring the eye in faster than a glide, so there it hangs
    /// back for as long as the subject stays in view.
    fn slide_toward(&mut self, wanted: Vec3) -> Spot {
        let (from, start) = (self.last.eye, self.line.start.at);
        let slid = self.scene.slide(ProbeKind::Travel, from, wanted - from.at, self.radius());
        let (was, is, shortest) = (from.at.distance(start), slid.at.distance(start), self.last_length - self.stride);
        if is >= shortest.min(was) {
            return slid;
        }
        let paced = from.at.lerp(slid.at, ((was - shortest) / (was - is)).max(0.0));
        let framed = self.first_framed(paced, slid.at);
        framed.and_then(|eye| self.scene.travel(ProbeKind::Travel, from, eye, self.radius())).unwrap_or(slid)
    }

    fn frames_subject(&self, eye: Vec3) -> bool {
        let (raw, share) = (self.line.raw, if self.tick.camera.may_turn { UNTURNED } else { ON_SCREEN });
        let pivot = raw.rotation.inverse() * (raw.pivot - eye);
        pivot.truncate().abs().cmplt(raw.lens.half_size() * (-pivot.z * share)).all()
    }
}
