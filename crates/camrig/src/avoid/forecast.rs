//! How much room the chain will have over the next moments, if the subject and the view keep moving as they are.
//!
//! Each slot is for one instant, so under steady motion it stays true until that instant comes. Only new slots, and
//! those that a change of course has put wrong, cost any sweeps.

use glam::{Quat, Vec2, Vec3};

use super::course::{Course, Turn};
use super::room::{Chain, Room};
use super::slide::Slide;
use crate::input::Tick;
use crate::world::scene::Scene;

/// Slots in the anticipation time. Those beyond it tell what will pass, and whether growing back would last.
const ANTICIPATED: usize = 8;
pub(super) const SLOTS: usize = 13;
/// The most slots probed in a frame, and in a second.
const BUDGET: f32 = 6.0;
const PROBE_RATE: f32 = 180.0;
/// A slot is probed again when its guess is off by this many metres, plus this many a second until it comes.
const STALE_DISTANCE: f32 = 0.04;
const STALE_SPEED: f32 = 0.7;
/// Seconds. Smooths the climb of a subject that is on the ground, so that one step down is not taken for a fall.
const CLIMB_TIME: f32 = 0.15;
/// Metres. If nothing will move this far, the future is the present.
const STILL: f32 = 0.03;

/// How the chain at one instant differs from the chain now.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Guess {
    travel: Vec3,
    turn: Vec2,
    /// The eye's offset in view space, which zoom and lag change.
    offset: Vec3,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Slot {
    guess: Guess,
    room: Room,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Forecast {
    slots: [Option<Slot>; SLOTS],
    /// Seconds to the first slot, and from each to the next.
    phase: f32,
    spacing: f32,
    turn: Turn,
    /// The subject's, with steps smoothed out.
    velocity: Vec3,
    /// How many slots may be probed. It grows with time, so that a high frame rate costs no more in a second.
    allowance: f32,
    /// There is a forecast.
    pub active: bool,
}

/// How the view stands and moves.
#[derive(Clone, Copy)]
pub(super) struct Viewing {
    pub rotation: Quat,
    pub pitch: f32,
    /// In this frame, in yaw and pitch.
    pub turned: Vec2,
}

impl Forecast {
    /// The slots that are known, each with the seconds until it comes.
    pub fn rooms(&self) -> impl Iterator<Item = (f32, &Room)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((self.time_of(index), &slot.as_ref()?.room)))
    }

    fn time_of(&self, index: usize) -> f32 {
        self.phase + self.spacing * index as f32
    }

    /// `now` is the chain as it is wished for in this frame.
    pub fn refresh(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, view: Viewing, now: &Chain, slide: &Slide) {
        if tick.input.dt == 0.0 {
            return;
        }
        self.advance(tick, view);
        let duration = self.spacing * SLOTS as f32;
        let speed = self.velocity.length() + self.turn.rate.length() * now.full;
        self.active = speed * duration >= STILL * tick.scale && tick.camera.avoidance.is_calm;
        if !self.active {
            self.slots = [None; SLOTS];
            return;
        }

        let offset = view.rotation.inverse() * (now.side + now.axes.back * now.full);
        let guess = |time: f32| Guess { travel: self.velocity * time, turn: self.turn.after(time), offset };
        let guesses: [Guess; SLOTS] = std::array::from_fn(|index| guess(self.time_of(index)));
        let mut staleness: [f32; SLOTS] = std::array::from_fn(|index| {
            let Some(Slot { guess: old, .. }) = &self.slots[index] else { return 1e6 / (1 + index) as f32 };
            let (new, allowed) = (guesses[index], (STALE_DISTANCE + STALE_SPEED * self.time_of(index)) * tick.scale);
            // The middle of the boom stands for all of it.
            let swing =
                old.offset.distance_squared(new.offset) + old.turn.distance_squared(new.turn) * now.full.powi(2);
            (old.travel.distance_squared(new.travel) + swing / 4.0) / (allowed * allowed)
        });

        let mut course = None;
        while self.allowance >= 1.0 {
            let worst = (0..SLOTS).fold(0, |worst, next| if staleness[next] > staleness[worst] { next } else { worst });
            if std::mem::take(&mut staleness[worst]) <= 1.0 {
                break;
            }
            self.allowance -= 1.0;
            let (time, guess) = (self.time_of(worst), guesses[worst]);
            let course =
                course.get_or_insert_with(|| Course::find(scene, self.velocity, now.body, duration, now.radius));
            let turn = Quat::from_axis_angle(tick.motion.up(), guess.turn.x)
                * Quat::from_axis_angle(now.axes.right, -guess.turn.y);
            let then = Chain {
                body: scene.walk_loosely(now.body, now.body.at + course.after(time)),
                checks_neck: self.slots[worst].is_none_or(|slot| slot.room.neck < f32::INFINITY),
                side: turn * now.side,
                axes: now.axes.turned(turn),
                slide: slide.after(time),
                ..*now
            };
            self.slots[worst] = Some(Slot { guess, room: Room::probe(scene, tick, &then) });
        }
    }

    fn advance(&mut self, tick: &Tick<'_>, view: Viewing) {
        let (dt, motion) = (tick.input.dt, tick.motion);
        self.spacing = tick.settings.calm.anticipation_time / ANTICIPATED as f32;
        self.allowance = (self.allowance + PROBE_RATE * dt).min(BUDGET);
        let (up, left) = (motion.up(), CLIMB_TIME / (CLIMB_TIME + dt));
        let unsmoothed =
            if tick.input.subject.airborne { 0.0 } else { (self.velocity - motion.velocity).dot(up) * left };
        self.velocity = motion.velocity + up * unsmoothed;
        self.turn.advance(tick, view.turned, view.pitch);
        self.phase = self.phase.min(self.spacing) - dt;
        for _ in 0..SLOTS {
            if self.phase > 0.0 {
                break;
            }
            self.phase += self.spacing;
            self.slots.copy_within(1.., 0);
            self.slots[SLOTS - 1] = None;
        }
        self.phase = self.phase.max(0.0);
        for slot in self.slots.iter_mut().flatten() {
            slot.guess.travel -= motion.moved;
            slot.guess.turn -= view.turned;
            slot.room.start -= motion.moved;
        }
    }
}
