//! The length of one leg of the chain: in ahead of a wall, a hold, and gently out again.

use crate::input::Tick;
use crate::math::damping::Spring;

/// The hold time is remembered in this many slices. Where the forecast shows that room will last, two are enough.
const SLICES: usize = 12;
const FORESEEN_SLICES: usize = 2;
/// Seconds. Eases the start and the end of a glide in.
const GLIDE_TIME: f32 = 0.07;
/// Seconds. Shortening within this long of growing is seen as a pump.
const PUMP_TIME: f32 = 0.3;
/// Metres a second. Slower growth is not noticed.
const NOTICED_SPEED: f32 = 0.2;

/// What the near future asks of a leg.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// Be no longer than this soon.
    pub goal: f32,
    /// Do not grow past this.
    pub ceiling: f32,
    /// The forecast covers what is in the way now: the subject is passing it, and it stands still.
    pub foreseen: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    length: Spring,
    /// The length that was wished for last frame.
    full: f32,
    /// The least room in each slice of the hold time, newest first.
    recent: [f32; SLICES + 1],
    slice_age: f32,
    /// Seconds left of the whole hold, after something that was not foreseen.
    wary_for: f32,
    /// Seconds left in which shortening would be a pump.
    fresh_for: f32,
}

impl Default for Leg {
    fn default() -> Self {
        Self::new(0.0, 0.0)
    }
}

impl Leg {
    pub fn new(full: f32, length: f32) -> Self {
        let (length, recent) = (Spring::at(length.min(full)), [f32::INFINITY; SLICES + 1]);
        Self { length, full, recent, slice_age: 0.0, wary_for: 0.0, fresh_for: 0.0 }
    }

    pub fn length(&self) -> f32 {
        self.length.value
    }

    pub fn speed(&self) -> f32 {
        self.length.speed
    }

    pub fn is_short(&self) -> bool {
        self.length.value < self.full
    }

    pub fn has_just_grown(&self) -> bool {
        self.fresh_for > 0.0
    }

    /// Eases toward `full`. It never grows past `room`, but is left to [`limit`](Self::limit) if it is past it already.
    pub fn ease(&mut self, tick: &Tick<'_>, full: f32, room: f32, outlook: Outlook) -> f32 {
        let (calm, dt) = (&tick.settings.calm, tick.input.dt);
        if tick.restart || !tick.camera.avoidance.is_calm {
            *self = Self::new(full, full);
            return full;
        }
        let room = room.min(outlook.goal);
        self.wary_for = if room < full && !outlook.foreseen { calm.hold_time } else { self.wary_for - dt };
        let ceiling = self.hold(room, calm.hold_time, dt).min(outlook.ceiling);
        self.keep_up(full, ceiling);

        if outlook.goal < self.length.value {
            self.length.speed = self.length.speed.min(0.0);
            self.length.approach_within(outlook.goal, GLIDE_TIME, calm.glide_speed * tick.scale, dt);
        } else if ceiling > self.length.value {
            self.length.speed = self.length.speed.max(0.0);
            self.length.approach_within(ceiling.min(full), calm.recovery_time, calm.recovery_speed * tick.scale, dt);
        } else if dt > 0.0 {
            self.length.speed = 0.0;
        }
        self.fresh_for = if self.length.speed > NOTICED_SPEED * tick.scale { PUMP_TIME } else { self.fresh_for - dt };
        self.length.value
    }

    /// Shortens the leg at once, if it is longer than `room`.
    pub fn limit(&mut self, room: f32) -> f32 {
        self.recent[0] = self.recent[0].min(room);
        if self.length.value > room {
            self.length = Spring { value: room, speed: self.length.speed.min(0.0) };
        }
        self.length.value
    }

    /// Takes the length at which the eye was really placed.
    pub fn settle_at(&mut self, length: f32, speed: f32) {
        self.length = Spring { value: length, speed };
    }

    /// Zoom and lag have their own easing, so a leg that nothing holds follows them with none.
    fn keep_up(&mut self, full: f32, ceiling: f32) {
        let (length, was_full) = (self.length.value, std::mem::replace(&mut self.full, full));
        let grown = match (length >= was_full, ceiling >= full) {
            (true, _) => full.min(ceiling),
            (false, true) => length * (full / was_full),
            (false, false) => length,
        };
        self.length.value = grown.max(length).min(full);
    }

    /// Notes the room that there is now, and returns the least of late.
    fn hold(&mut self, room: f32, hold_time: f32, dt: f32) -> f32 {
        if dt > 0.0 {
            self.slice_age += dt;
            let slice = hold_time / SLICES as f32;
            if self.slice_age >= slice {
                let passed = ((self.slice_age / slice) as usize).min(self.recent.len());
                self.recent.rotate_right(passed);
                self.recent[..passed].fill(f32::INFINITY);
                self.slice_age = (self.slice_age - slice * passed as f32).clamp(0.0, slice);
            }
        }
        self.recent[0] = self.recent[0].min(room);
        if self.wary_for <= 0.0 {
            self.recent[FORESEEN_SLICES + 1..].fill(f32::INFINITY);
        }
        self.recent.iter().fold(f32::INFINITY, |least, &room| if room < least { room } else { least })
    }
}
