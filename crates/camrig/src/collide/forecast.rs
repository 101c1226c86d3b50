//! How much room the chain will have over the next moments, if the subject and the view keep moving as they are.
//!
//! Each slot is for one instant, so under steady motion it stays true until that instant comes. Only new slots, and
//! those that a change of course has put wrong, cost any sweeps.

use glam::{Quat, Vec2, Vec3};

use super::anchor::head_room;
use super::shoulder::{Offsets, sight_room};
use crate::aim::Aim;
use crate::damping::remaining;
use crate::scene::{Scene, Spot};
use crate::tick::Tick;
use crate::tolerance::SIGHT_RADIUS;
use crate::{ProbeKind, Unavailable};

/// Slots in the anticipation time. Those beyond it tell what will pass, and whether growing back would last.
const ANTICIPATED: usize = 8;
pub(super) const SLOTS: usize = 13;
/// The most slots probed in a frame.
const BUDGET: usize = 4;
/// Radians. A flick of the mouse does not go on for the whole forecast.
const LONGEST_TURN: f32 = 1.2;

/// The room for each leg at one instant. It is infinite where the leg is free.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub neck: f32,
    pub shoulder: f32,
    pub boom: f32,
    /// How far along the boom the pivot can be seen from.
    pub sight: f32,
    /// What is in the boom's way will have moved by then.
    pub fleeting: bool,
    /// Where the boom starts, and its direction.
    pub start: Vec3,
    pub direction: Vec3,
}

impl Room {
    const OPEN: Self = Self {
        neck: f32::INFINITY,
        shoulder: f32::INFINITY,
        boom: f32::INFINITY,
        sight: f32::INFINITY,
        fleeting: false,
        start: Vec3::ZERO,
        direction: Vec3::Z,
    };

    pub fn along(start: Vec3, direction: Vec3) -> Self {
        Self { start, direction, ..Self::OPEN }
    }
}

/// The chain that is expected at one instant.
#[derive(Clone, Copy, Debug, Default)]
struct Guess {
    travel: Vec3,
    side: Vec3,
    boom: Vec3,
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
    /// Nothing is moving, so the future is the present.
    pub still: bool,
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

    /// `turned` is how far the view turned this frame, and `boom` is as long as the boom wishes to be.
    pub fn refresh(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        aim: &Aim,
        turned: Vec2,
        body: Spot,
        offsets: Offsets,
    ) {
        self.advance(tick, turned);
        let horizon = self.spacing * SLOTS as f32;
        let sweep_speed = tick.motion.velocity.length() + self.turn_rate.length() * offsets.boom.length();
        self.still = sweep_speed * horizon < 0.03 * tick.scale || tick.settings.classic_stiffness().is_some();
        if self.still {
            self.slots = [None; SLOTS];
            return;
        }
        if tick.input.dt == 0.0 {
            return;
        }

        let guesses = self.guesses(tick, aim, offsets);
        let mut errors: [f32; SLOTS] = std::array::from_fn(|index| {
            let Some(Slot { guess: old, .. }) = self.slots[index] else { return 1e3 / (1 + index) as f32 };
            let new = guesses[index];
            let error = old.travel.distance(new.travel) + 0.5 * old.boom.distance(new.boom);
            error / ((0.04 + 0.2 * self.time_of(index)) * tick.scale)
        });
        let mut path = None;
        for _ in 0..BUDGET {
            let worst = (0..SLOTS).fold(0, |worst, index| if errors[index] > errors[worst] { index } else { worst });
            if std::mem::take(&mut errors[worst]) <= 1.0 {
                break;
            }
            let path = *path.get_or_insert_with(|| Path::find(scene, tick, body, horizon, offsets.radius));
            let then = scene.walk_loosely(body, body.at + path.travel(self.time_of(worst)));
            let offsets = Offsets { side: guesses[worst].side, boom: guesses[worst].boom, ..offsets };
            let room = probe(scene, tick, then, then.at + aim.pivot - body.at, offsets);
            let unknown = || Room {
                fleeting: true,
                ..Room::along(then.at + aim.pivot - body.at, offsets.boom.normalize_or_zero())
            };
            self.slots[worst] = Some(Slot { guess: guesses[worst], room: room.ok().flatten().unwrap_or_else(unknown) });
        }
    }

    fn advance(&mut self, tick: &Tick<'_>, turned: Vec2) {
        let (dt, motion) = (tick.input.dt, tick.motion);
        self.spacing = tick.settings.calm.anticipation_time / ANTICIPATED as f32;
        if dt > 0.0 {
            self.turn_rate = (turned / dt).lerp(self.turn_rate, remaining(0.03, dt));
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
            slot.room.start = motion.left_behind(slot.room.start);
        }
    }

    fn guesses(&self, tick: &Tick<'_>, aim: &Aim, offsets: Offsets) -> [Guess; SLOTS] {
        let horizon = self.spacing * SLOTS as f32;
        let look = &tick.settings.look;
        let pitch = aim.angles.pitch;
        let pitch_left = (look.min_pitch_degrees.to_radians() - pitch).min(0.0)
            ..=(look.max_pitch_degrees.to_radians() - pitch).max(0.0);
        let rate = self.turn_rate.clamp_length_max(LONGEST_TURN / horizon);
        let pitch_rate = (rate.y * horizon).clamp(*pitch_left.start(), *pitch_left.end()) / horizon;
        let turns = |time: f32| {
            (
                Quat::from_axis_angle(tick.motion.up(), rate.x * time),
                Quat::from_axis_angle(aim.right(), -pitch_rate * time),
            )
        };
        let ((mut yaw, mut pitch), (yaw_step, pitch_step)) = (turns(self.phase), turns(self.spacing));
        std::array::from_fn(|index| {
            let turn = yaw * pitch;
            (yaw, pitch) = (yaw * yaw_step, pitch * pitch_step);
            let side = if offsets.side == Vec3::ZERO { Vec3::ZERO } else { turn * offsets.side };
            Guess { travel: tick.motion.velocity * self.time_of(index), side, boom: turn * offsets.boom }
        })
    }
}

/// Where the body will go: straight on, then along what it runs into.
#[derive(Clone, Copy)]
struct Path {
    /// Each part's velocity, and the seconds that it lasts.
    parts: [(Vec3, f32); 2],
}

impl Path {
    fn find(scene: &mut Scene<'_>, tick: &Tick<'_>, body: Spot, horizon: f32, radius: f32) -> Self {
        let mut parts = [(Vec3::ZERO, 0.0); 2];
        let (mut from, mut velocity, mut time_left) = (body, tick.motion.velocity, horizon);
        for (part, radius) in parts.iter_mut().zip([radius + 2.0 * scene.skin.margin, radius + scene.skin.margin]) {
            let speed = velocity.length();
            if speed * time_left < SIGHT_RADIUS {
                break;
            }
            let to = from.at + velocity * time_left;
            let mut reach = scene.sweep(ProbeKind::Forecast, from, to, radius);
            if reach.is_ok_and(|reach| reach.started_inside()) {
                reach = scene.sweep(ProbeKind::Forecast, from, to, radius / 4.0);
            }
            let Ok(reach) = reach else { break };
            *part = (velocity, time_left.min(reach.room / speed));
            let Some(normal) = reach.hit.and_then(|hit| hit.normal) else { break };
            (from, velocity, time_left) = (reach.end, velocity.reject_from(normal.into()), time_left - part.1);
        }
        Self { parts }
    }

    fn travel(&self, time: f32) -> Vec3 {
        let [(first, first_time), (second, second_time)] = self.parts;
        first * time.min(first_time) + second * (time - first_time).clamp(0.0, second_time)
    }
}

/// Sweeps the chain from a body that is not there yet. Nothing is known if it would have to be pushed out first.
fn probe(
    scene: &mut Scene<'_>,
    tick: &Tick<'_>,
    body: Spot,
    pivot: Vec3,
    offsets: Offsets,
) -> Result<Option<Room>, Unavailable> {
    let kind = ProbeKind::Forecast;
    // From a platform, it is the ground that moves.
    let lasting = |room: f32, moving: bool| if moving == tick.motion.carried { room } else { f32::INFINITY };
    let Some((neck, moving)) = head_room(scene, kind, body, pivot, offsets.radius + 2.0 * scene.skin.margin)? else {
        return Ok(None);
    };
    let head = scene.walk_loosely(body, body.at + (pivot - body.at).clamp_length_max(neck));
    let mut room = Room { neck: lasting(neck, moving), ..Room::along(head.at, offsets.boom.normalize_or_zero()) };

    let mut start = head;
    if offsets.side != Vec3::ZERO {
        let reach = scene.sweep(kind, head, head.at + offsets.side, offsets.radius + scene.skin.margin)?;
        if let Some(hit) = reach.hit.filter(|_| !reach.started_inside()) {
            room.shoulder = lasting(reach.room, hit.moving);
        }
        (start, room.start) = (reach.end, reach.end.at);
    }

    let end = start.at + offsets.boom;
    let mut reach = scene.sweep(kind, start, end, offsets.radius)?;
    let overlapped = reach.started_inside();
    if !reach.is_free() {
        let sight = scene.sweep(kind, start, end, SIGHT_RADIUS)?;
        room.sight = if sight.started_inside() { f32::INFINITY } else { sight.room };
        if overlapped {
            // The real pivot will be pushed out, so only what crosses the line itself is sure to be in the way.
            reach = sight;
            reach.room = (room.sight - offsets.radius).max(0.0);
        }
    }
    room.boom = reach.room;
    room.fleeting = reach.hit.is_some_and(|hit| hit.moving != tick.motion.carried);

    if offsets.side != Vec3::ZERO && !overlapped && tick.settings.collision.pull_in_for_occlusion {
        let reached = Offsets { side: start.at - head.at, boom: reach.end.at - start.at, ..offsets };
        room.shoulder = room.shoulder.min(sight_room(scene, head, reached)?);
    }
    Ok(Some(room))
}
