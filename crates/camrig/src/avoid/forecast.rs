//! How much room the chain will have over the next moments, if the subject and the view keep moving as they are.
//!
//! Each slot is for one instant, so under steady motion it stays true until that instant comes. Only new slots, and
//! those that a change of course has put wrong, cost any sweeps.

use glam::{Quat, Vec2, Vec3};

use super::Request;
use super::course::{Path, Turn};
use super::room::Room;
use super::shoulder::Offsets;
use crate::input::Tick;
use crate::math::damping::remaining;
use crate::world::scene::Scene;

/// Slots in the anticipation time. Those beyond it tell what will pass, and whether growing back would last.
const ANTICIPATED: usize = 8;
pub(super) const SLOTS: usize = 13;
/// The most slots probed in a frame.
const BUDGET: usize = 4;
/// Seconds. Smooths the turn rate over the steps of a mouse.
const TURN_TIME: f32 = 0.02;
/// A slot is probed again when its guess is off by this many metres, plus this many a second until it comes.
const STALE: (f32, f32) = (0.04, 0.4);
/// Metres. If nothing will move this far, the future is the present.
const STILL: f32 = 0.03;

/// How the chain at one instant differs from the chain now.
#[derive(Clone, Copy, Debug)]
struct Guess {
    travel: Vec3,
    turn: Vec2,
    /// The eye's offset in view space, which zoom and lag change.
    offset: Vec3,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    guess: Guess,
    room: Room,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forecast {
    slots: [Option<Slot>; SLOTS],
    /// Seconds to the first slot, and from each to the next.
    phase: f32,
    pub spacing: f32,
    /// Yaw and pitch, in radians a second.
    turn_rate: Vec2,
    /// There is a forecast.
    pub active: bool,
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

    /// `offsets` are the wished ones, and `shoulder` is how far out that can be expected to get.
    pub fn refresh(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        request: &Request<'_>,
        offsets: Offsets,
        shoulder: f32,
    ) {
        let Request { raw, body, .. } = *request;
        if tick.input.dt == 0.0 {
            return;
        }
        self.advance(tick, request.turned);
        let (duration, length) = (self.spacing * SLOTS as f32, offsets.boom.length());
        let speed = tick.motion.velocity.length() + self.turn_rate.length() * length;
        self.active = speed * duration >= STILL * tick.scale && tick.camera.avoidance.is_calm;
        if !self.active {
            self.slots = [None; SLOTS];
            return;
        }

        let turn = Turn::new(tick, raw.angles.pitch, self.turn_rate);
        let offset = raw.rotation.inverse() * (offsets.side + offsets.boom);
        let guess = |time: f32| Guess { travel: tick.motion.velocity * time, turn: turn.after(time), offset };
        let mut staleness: [f32; SLOTS] = std::array::from_fn(|index| {
            let Some(Slot { guess: old, .. }) = &self.slots[index] else { return 1e6 / (1 + index) as f32 };
            let (time, new) = (self.time_of(index), guess(self.time_of(index)));
            // The middle of the boom stands for all of it.
            let swing = old.offset.distance_squared(new.offset) + old.turn.distance_squared(new.turn) * length * length;
            (old.travel.distance_squared(new.travel) + swing / 4.0) / ((STALE.0 + STALE.1 * time) * tick.scale).powi(2)
        });

        let mut path = None;
        for _ in 0..BUDGET {
            let worst = (0..SLOTS).fold(0, |worst, next| if staleness[next] > staleness[worst] { next } else { worst });
            if std::mem::take(&mut staleness[worst]) <= 1.0 {
                break;
            }
            let (time, guess) = (self.time_of(worst), guess(self.time_of(worst)));
            let path = path.get_or_insert_with(|| Path::find(scene, tick, body, duration, offsets.radius));
            let then = scene.walk_loosely(body, body.at + path.after(time));
            let turned = Quat::from_axis_angle(tick.motion.up(), guess.turn.x)
                * Quat::from_axis_angle(raw.right(), -guess.turn.y);
            let offsets = Offsets { side: turned * offsets.side, boom: turned * offsets.boom, ..offsets };
            let room = Room::probe(scene, tick, then, raw.pivot - body.at, offsets, shoulder);
            self.slots[worst] = Some(Slot { guess, room });
        }
    }

    fn advance(&mut self, tick: &Tick<'_>, turned: Vec2) {
        let (dt, motion) = (tick.input.dt, tick.motion);
        self.spacing = tick.settings.calm.anticipation_time / ANTICIPATED as f32;
        self.turn_rate = (turned / dt).lerp(self.turn_rate, remaining(TURN_TIME, dt));
        if self.turn_rate.length_squared() < 1e-12 {
            self.turn_rate = Vec2::ZERO;
        }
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
            slot.guess.turn -= turned;
            slot.room.start -= motion.moved;
        }
    }
}
