//! How much room the chain will have over the next moments, if the subject and the view keep moving as they are.
//!
//! Each slot is for one instant, so under steady motion it stays true until that instant comes. Only new slots, and
//! those that a change of course has put wrong, cost any sweeps.

use glam::{Quat, Vec2, Vec3, Vec4};

use super::course::{Course, Turn};
use super::room::{Chain, Room};
use super::slide::Slide;
use crate::input::Tick;
use crate::math::damping::settle;
use crate::world::scene::Scene;

/// Slots in the anticipation time. Those beyond it tell what will pass, and whether growing back would last.
const ANTICIPATED: usize = 8;
pub(super) const SLOTS: usize = 13;
const ALL_SLOTS: Slots = (1 << SLOTS) - 1;
/// The most slots probed in a frame, and in a second.
const BUDGET: f32 = 6.0;
const PROBE_RATE: f32 = 150.0;
/// A slot is probed again when its guess is off by this many metres, plus this many a second until it comes.
const STALE_DISTANCE: f32 = 0.04;
const STALE_SPEED: f32 = 0.7;
/// Seconds. Smooths the climb of a subject that is on the ground, so that one step down is not taken for a fall.
const CLIMB_TIME: f32 = 0.15;
/// Metres. If nothing will move this far, the future is the present.
const STILL: f32 = 0.03;

/// One number for each place in the ring, side by side, so that four are worked on at once. The last three are spare.
type Lanes = [Vec4; 4];
const LANE: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

/// A set of slots, one bit each, from the nearest.
pub(super) type Slots = u16;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Forecast {
    /// A ring, which starts at `first`.
    rooms: [Room; SLOTS],
    first: usize,
    known: Slots,
    /// Those in which some leg is short of room.
    blocked: Slots,
    /// What each was probed for: the middle of the boom's travel from here, and the turn from here.
    travel: [Lanes; 3],
    turned: [Lanes; 2],
    /// Seconds to the first slot, and from each to the next.
    phase: f32,
    spacing: f32,
    turn: Turn,
    /// The subject's, with steps smoothed out.
    velocity: Vec3,
    course: Option<Course>,
    /// How many slots may be probed. It grows with time, so that a high frame rate costs no more in a second.
    allowance: f32,
    /// There is a forecast.
    pub active: bool,
}

/// The room at one instant.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub index: usize,
    /// Seconds until it comes.
    pub time: f32,
    pub room: &'a Room,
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
    /// The slots that have been probed, from the nearest.
    pub fn known(&self) -> impl Iterator<Item = Slot<'_>> {
        self.slots(self.known)
    }

    pub fn known_after(&self, slot: Slot<'_>) -> impl Iterator<Item = Slot<'_>> {
        self.slots(self.known & (ALL_SLOTS << 1 << slot.index))
    }

    /// The slots in which some leg is short of room, but for these.
    pub fn blocked(&self, but_for: Slots) -> impl Iterator<Item = Slot<'_>> {
        self.slots(self.blocked & !but_for)
    }

    pub fn is_open(&self) -> bool {
        self.blocked == 0
    }

    /// Where the boom starts in a slot.
    pub fn start_of(&self, slot: Slot<'_>) -> Vec3 {
        slot.room.start + self.travel_at(self.place_of(slot.index))
    }

    fn slots(&self, mut set: Slots) -> impl Iterator<Item = Slot<'_>> {
        std::iter::from_fn(move || {
            let index = set.trailing_zeros() as usize;
            set &= set.wrapping_sub(1);
            (index < SLOTS).then(|| Slot { index, time: self.time_of(index), room: &self.rooms[self.place_of(index)] })
        })
    }

    fn travel_at(&self, place: usize) -> Vec3 {
        let [x, y, z] = &self.travel;
        Vec3::new(x[place / 4][place % 4], y[place / 4][place % 4], z[place / 4][place % 4])
    }

    fn time_of(&self, index: usize) -> f32 {
        self.phase + self.spacing * index as f32
    }

    fn place_of(&self, index: usize) -> usize {
        let place = self.first.min(SLOTS - 1) + index;
        if place < SLOTS { place } else { place - SLOTS }
    }

    /// `now` is the chain as it is wished for in this frame.
    pub fn refresh(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, view: Viewing, now: &Chain, slide: &Slide) {
        if tick.input.dt == 0.0 {
            return;
        }
        self.advance(tick, view);
        let speed = self.velocity.length() + self.turn.rate.length() * now.full;
        self.active = speed * self.spacing * SLOTS as f32 >= STILL * tick.scale && tick.camera.avoidance.is_calm;
        if !self.active {
            (self.known, self.blocked, self.course) = (0, 0, None);
            return;
        }

        if self.allowance < 1.0 {
            return;
        }

        // Zoom and lag move the eye in view space. The middle of the boom stands for all of it.
        let middle = view.rotation.inverse() * (now.side + now.axes.back * now.full) / 2.0;
        let mut staleness = self.staleness(tick, middle, now.full / 2.0);
        while self.allowance >= 1.0 {
            let Some(next) = self.most_wanted(&staleness) else { break };
            let place = self.place_of(next);
            staleness[place / 4] =
                Vec4::select(LANE.cmpeq(Vec4::splat((place % 4) as f32)), Vec4::ZERO, staleness[place / 4]);
            self.allowance -= 1.0;
            self.probe(scene, tick, now, slide, next, middle);
        }
    }

    /// The nearest slot that was never probed, or else the stalest, if it is too stale.
    fn most_wanted(&self, staleness: &Lanes) -> Option<usize> {
        let mut wanted = !self.known & ALL_SLOTS;
        if wanted == 0 {
            let [a, b, c, d] = *staleness;
            let worst = a.max(b).max(c.max(d)).max_element();
            if worst > 1.0 {
                let is_worst = |lanes: usize| staleness[lanes].cmpeq(Vec4::splat(worst)).bitmask() << (4 * lanes);
                let places = is_worst(0) | is_worst(1) | is_worst(2) | is_worst(3);
                wanted = ((places | places << SLOTS) >> self.place_of(0)) as Slots & ALL_SLOTS;
            }
        }
        (wanted != 0).then_some(wanted.trailing_zeros() as usize)
    }

    /// How far off the guess is at each place in the ring, where 1 is the most that is allowed.
    fn staleness(&self, tick: &Tick<'_>, middle: Vec3, lever: f32) -> Lanes {
        let mut staleness = Lanes::default();
        for (lanes, staleness) in staleness.iter_mut().enumerate() {
            let index = LANE + (4.0 * lanes as f32 - self.first as f32);
            let index = Vec4::select(index.cmplt(Vec4::ZERO), index + SLOTS as f32, index);
            let time = self.phase + self.spacing * index;
            let mut error = Vec4::ZERO;
            for axis in 0..3 {
                let off = self.travel[axis][lanes] - (time * self.velocity[axis] + middle[axis]);
                error += off * off;
            }
            for (turned, turn) in self.turned.iter().zip(self.turn.after_each(time)) {
                let off = (turned[lanes] - turn) * lever;
                error += off * off;
            }
            let allowed = (STALE_DISTANCE + STALE_SPEED * time) * tick.scale;
            *staleness = error / (allowed * allowed);
        }
        staleness[3] = Vec4::select(LANE.cmplt(Vec4::splat((SLOTS - 12) as f32)), staleness[3], Vec4::ZERO);
        staleness
    }

    fn probe(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        now: &Chain,
        slide: &Slide,
        index: usize,
        middle: Vec3,
    ) {
        let (time, place, bit) = (self.time_of(index), self.place_of(index), 1 << index);
        let (velocity, duration) = (self.velocity, self.spacing * SLOTS as f32);
        self.course.take_if(|course| !course.holds_for(velocity));
        let course = self.course.get_or_insert_with(|| Course::find(scene, velocity, now.body, duration, now.radius));
        let (travel, turned) = (velocity * time + middle, self.turn.after(time));
        let mut turn = Quat::IDENTITY;
        for (axis, angle) in [(tick.motion.up(), turned.x), (now.axes.right, -turned.y)] {
            if angle != 0.0 {
                turn *= Quat::from_axis_angle(axis, angle);
            }
        }
        let then = Chain {
            body: scene.walk_loosely(now.body, now.body.at + course.after(velocity, time)),
            checks_neck: self.known & bit == 0 || self.rooms[place].neck < f32::INFINITY,
            side: turn * now.side,
            axes: now.axes.turned(turn),
            slide: slide.after(time),
            ..*now
        };
        let room = &mut self.rooms[place];
        *room = Room::probe(scene, tick, &then);
        // Kept from the travel, which is brought up to date on every frame.
        room.start -= travel;
        self.known |= bit;
        self.blocked = if room.is_open() { self.blocked & !bit } else { self.blocked | bit };
        (0..3).for_each(|axis| self.travel[axis][place / 4][place % 4] = travel[axis]);
        (0..2).for_each(|axis| self.turned[axis][place / 4][place % 4] = turned[axis]);
    }

    fn advance(&mut self, tick: &Tick<'_>, view: Viewing) {
        let (dt, motion) = (tick.input.dt, tick.motion);
        self.spacing = tick.settings.calm.anticipation_time / ANTICIPATED as f32;
        self.allowance = (self.allowance + PROBE_RATE * dt).min(BUDGET);
        let (up, left) = (motion.up(), CLIMB_TIME / (CLIMB_TIME + dt));
        let climb = if tick.input.subject.airborne { 0.0 } else { (self.velocity - motion.velocity).dot(up) * left };
        self.velocity = motion.velocity + up * settle(climb);
        self.turn.advance(tick, view.turned, view.pitch);
        self.course = self.course.and_then(|course| course.aged(dt));

        self.phase = self.phase.min(self.spacing) - dt;
        for _ in 0..SLOTS {
            if self.phase > 0.0 {
                break;
            }
            self.phase += self.spacing;
            (self.first, self.known, self.blocked) = (self.place_of(1), self.known >> 1, self.blocked >> 1);
        }
        self.phase = self.phase.max(0.0);
        for lanes in 0..4 {
            (0..3).for_each(|axis| self.travel[axis][lanes] -= motion.moved[axis]);
            (0..2).for_each(|axis| self.turned[axis][lanes] -= view.turned[axis]);
        }
    }
}
