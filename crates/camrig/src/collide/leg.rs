//! The length of one leg of the chain: in ahead of a wall, a hold, and gently out again.

use crate::damping::Spring;
use crate::tick::Tick;

const HOLD_BUCKETS: usize = 8;

/// What the near future asks of a leg.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// Be no longer than this soon.
    pub goal: f32,
    /// Do not grow past this.
    pub ceiling: f32,
}

impl Outlook {
    pub const OPEN: Self = Self { goal: f32::INFINITY, ceiling: f32::INFINITY };
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    length: Spring,
    /// The length that was wished for last frame.
    full: f32,
    /// The least room in each slice of the hold time, newest first.
    recent: [f32; HOLD_BUCKETS + 1],
    slice_age: f32,
}

impl Default for Leg {
    fn default() -> Self {
        Self { length: Spring::default(), full: 0.0, recent: [f32::INFINITY; HOLD_BUCKETS + 1], slice_age: 0.0 }
    }
}

impl Leg {
    pub fn new(full: f32, length: f32) -> Self {
        Self { length: Spring::at(length.min(full)), full, ..Self::default() }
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

    /// Eases toward `full`. It never grows past `room`, but is left to [`limit`](Self::limit) if it is past it already.
    pub fn ease(&mut self, tick: &Tick<'_>, full: f32, room: f32, outlook: Outlook) -> f32 {
        let (calm, dt) = (&tick.settings.calm, tick.input.dt);
        let was_full = std::mem::replace(&mut self.full, full);
        if tick.restart || tick.settings.classic_stiffness().is_some() {
            *self = Self::new(full, full);
            return full;
        }
        let ceiling = self.hold(room.min(outlook.goal), calm.hold_time, dt).min(outlook.ceiling);
        // Zoom and lag have their own easing, so a leg that nothing holds keeps up with them.
        if full > was_full && (self.length.value >= was_full || ceiling >= full) {
            let gain = (full - was_full) * if was_full > 0.0 { self.length.value / was_full } else { 1.0 };
            let grown = if self.length.value >= was_full { full } else { self.length.value + gain };
            self.length.value = grown.min(ceiling).max(self.length.value);
        }
        self.length.value = self.length.value.min(full);

        if outlook.goal < self.length.value {
            self.length.speed = self.length.speed.min(0.0);
            self.length.approach_within(outlook.goal, 0.05, calm.glide_speed * tick.scale, dt);
        } else if ceiling > self.length.value {
            self.length.speed = self.length.speed.max(0.0);
            self.length.approach_within(ceiling.min(full), calm.recovery_time, calm.recovery_speed * tick.scale, dt);
        } else if dt > 0.0 {
            self.length.speed = 0.0;
        }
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

    /// Notes the room that there is now, and returns the least of late.
    fn hold(&mut self, room: f32, hold_time: f32, dt: f32) -> f32 {
        let slice = hold_time / HOLD_BUCKETS as f32;
        self.slice_age += dt;
        for _ in 0..self.recent.len() {
            if self.slice_age < slice || dt == 0.0 {
                break;
            }
            self.slice_age -= slice;
            self.recent.copy_within(..HOLD_BUCKETS, 1);
            self.recent[0] = f32::INFINITY;
        }
        self.slice_age = self.slice_age.min(slice);
        self.recent[0] = self.recent[0].min(room);
        self.recent.into_iter().fold(f32::INFINITY, f32::min)
    }
}
