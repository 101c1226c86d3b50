//! The length of one leg of the chain: in ahead of a wall, a hold, and gently out again.
//!
//! A glide goes at the even speed that arrives just in time, and every change of speed is eased.

use crate::input::Tick;
use crate::math::damping::{Spring, remaining, settle};

/// The hold time is remembered in this many slices.
const SLICES: usize = 12;
/// Seconds. Ease a glide as it gathers speed, and as it slows.
const RESPONSE_TIME: f32 = 0.03;
const SLOWING_TIME: f32 = 0.03;
/// A glide is paced as if it had this share of its time, plus this many seconds. It thus starts early, and ends softly.
const GLIDE_SHARE: f32 = 0.6;
const LANDING_TIME: f32 = 0.08;
/// The share of the anticipation time by which a leg that cannot leave the chain is early. Late, it would jump.
const STRICT_LEAD: f32 = 0.4;
/// The share of its time in which a glide to room that is certain is paced.
const STRICT_SHARE: f32 = 0.45;
/// No glide goes deeper than this share of the least room that is coming.
const DEEPEST: f32 = 0.85;
/// Metres a second squared. A wall that is further off in time is less certain, and is given this much more room.
const DOUBT: f32 = 2.5;
/// Seconds. Turning back within this long of growing is seen as a pump, and so is growing this soon after a glide.
const PUMP_TIME: f32 = 0.25;
const PAUSE_TIME: f32 = 0.06;
/// Metres a second. A leg that has just grown turns back only for a glide that is faster than this.
const RELUCTANCE: f32 = 10.0;
/// Metres a second. A slower change of length is not noticed.
const NOTICED_SPEED: f32 = 0.3;
/// Metres. A leg that is shorter than this recovers more briskly, since the subject fills the screen.
const CLOSE: f32 = 2.0;
/// Shares of the top speed of recovery: what a long leg keeps to, and what a leg gains in the recovery time.
const FAR_SPEED: f32 = 0.45;
const FAR_GAIN: f32 = 0.15;
const CLOSE_GAIN: f32 = 2.0;

/// What the near future asks of a leg.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// The greatest speed, outward, that keeps the leg within all the room that is coming.
    speed: f32,
    /// The same, counting only room that is certain.
    certain_speed: f32,
    /// The least room that is coming. The leg grows no further, and no glide needs to go deeper.
    pub ceiling: f32,
    pub foresight: Foresight,
}

/// How much the forecast knows of what is in the way now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Foresight {
    /// It stands still and the subject is passing it, so there is no need to hold once it is gone.
    Foreseen,
    /// There is no forecast, since nothing of the camera's is moving.
    AtRest,
    /// It moves, and may come back.
    Fleeting,
}

impl Outlook {
    pub fn open(foresight: Foresight) -> Self {
        Self { speed: f32::INFINITY, certain_speed: f32::INFINITY, ceiling: f32::INFINITY, foresight }
    }

    /// Takes in that `leg` will probably have no more than `room` in `time` seconds.
    pub fn expect(&mut self, tick: &Tick<'_>, leg: &Leg, time: f32, room: f32) {
        if room < leg.full {
            let spare = room + DOUBT * tick.scale * time * time - leg.length();
            self.speed = self.speed.min(spare / (GLIDE_SHARE * time + LANDING_TIME));
            self.ceiling = self.ceiling.min(room);
        }
    }

    /// The same, for a leg that must not be late.
    pub fn require(&mut self, tick: &Tick<'_>, leg: &Leg, time: f32, room: f32) {
        // It may be longer than the room for now, by less and less, and is there well before the wall is.
        let share = (time / tick.settings.calm.anticipation_time - STRICT_LEAD).max(0.0) / (1.0 - STRICT_LEAD);
        self.arrive(leg, 0.0, room + leg.full * share * share);
        self.ceiling = self.ceiling.min(room);
    }

    /// The same, for room that is certain.
    pub fn arrive(&mut self, leg: &Leg, time: f32, room: f32) {
        if room < leg.full {
            let speed = (room - leg.length()) / (STRICT_SHARE * time + 2.0 * RESPONSE_TIME);
            (self.speed, self.certain_speed) = (self.speed.min(speed), self.certain_speed.min(speed));
            self.ceiling = self.ceiling.min(room);
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Leg {
    length: Spring,
    /// The length that was wished for last frame.
    full: f32,
    /// The least room in each slice of the hold time, newest first.
    recent: [f32; SLICES + 1],
    slice_age: f32,
    /// Seconds left of the whole hold, after something that moves.
    wary_for: f32,
    /// Seconds left in which turning back in would be seen as a pump.
    fresh_for: f32,
    /// Seconds left in which growing again would be.
    paused_for: f32,
}

impl Default for Leg {
    fn default() -> Self {
        Self::new(0.0, 0.0)
    }
}

impl Leg {
    pub fn new(full: f32, length: f32) -> Self {
        let (length, recent) = (Spring::at(length.min(full)), [f32::INFINITY; SLICES + 1]);
        Self { length, full, recent, slice_age: 0.0, wary_for: 0.0, fresh_for: 0.0, paused_for: 0.0 }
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

    /// Nothing holds it, or has of late.
    pub fn is_free(&self) -> bool {
        let is_settled = !self.is_short() && self.length.speed == 0.0;
        is_settled
            && self.wary_for.max(self.fresh_for).max(self.paused_for) <= 0.0
            && self.recent.iter().fold(true, |all, &room| all & (room == f32::INFINITY))
    }

    /// For a leg that is free, and has all the room that it wants.
    pub fn extend_to(&mut self, full: f32) {
        (self.length.value, self.full) = (full, full);
    }

    /// Eases toward `full`. It never grows past `room`, but is left to [`limit`](Self::limit) if it is past it already.
    pub fn ease(&mut self, tick: &Tick<'_>, full: f32, room: f32, outlook: Outlook) -> f32 {
        let (calm, dt) = (&tick.settings.calm, tick.input.dt);
        if tick.restart || !tick.camera.avoidance.is_calm {
            *self = Self::new(full, full);
            return full;
        }
        if self.is_free() && room.min(outlook.ceiling) == f32::INFINITY {
            self.extend_to(full);
            return full;
        }
        let is_fleeting = room < full && outlook.foresight == Foresight::Fleeting;
        self.wary_for = if is_fleeting { calm.hold_time } else { self.wary_for - dt };
        if self.wary_for <= 0.0 && outlook.foresight == Foresight::Foreseen {
            self.recent[1..].fill(f32::INFINITY);
        }
        let ceiling = self.hold(room, calm.hold_time, dt).min(outlook.ceiling);
        self.keep_up(full, ceiling);
        if dt > 0.0 {
            let before = self.length.value;
            self.advance(tick, ceiling.min(full), outlook);
            self.stop_at(room.max(before).min(full));
            // Past its own start, a leg would be where nothing was swept.
            if self.length.value < 0.0 {
                self.length = Spring::at(0.0);
            }
        }
        self.length.value
    }

    fn advance(&mut self, tick: &Tick<'_>, goal: f32, outlook: Outlook) {
        let (dt, Spring { value: length, speed }) = (tick.input.dt, self.length);
        let noticed = NOTICED_SPEED * tick.scale;
        self.fresh_for = if speed > noticed { PUMP_TIME } else { self.fresh_for - dt };
        self.paused_for = if speed < -noticed { PAUSE_TIME } else { self.paused_for - dt };

        // A leg that has just grown stops, and waits to see whether the alarm is real.
        let is_reluctant = self.fresh_for > 0.0 && outlook.speed > -RELUCTANCE * tick.scale;
        let wanted = if is_reluctant { outlook.certain_speed } else { outlook.speed };
        let is_paused = self.paused_for > 0.0 && length > CLOSE * tick.scale / 2.0;
        if wanted > 0.0 && goal > length && speed > -noticed && !is_paused {
            self.recover(tick, goal);
            return;
        }
        let wanted = wanted.clamp(-tick.settings.calm.glide_speed * tick.scale, 0.0);
        let time = if wanted < speed { RESPONSE_TIME } else { SLOWING_TIME };
        let left = (speed - wanted) * remaining(time, dt);
        let moved = wanted * dt + (speed - wanted - left) * time;
        // A long frame must not carry a glide far past its end.
        let deepest = DEEPEST * outlook.ceiling.min(length);
        self.length = Spring { value: (length + moved).max(deepest), speed: settle(wanted + left) };
    }

    fn recover(&mut self, tick: &Tick<'_>, goal: f32) {
        let (calm, dt, before) = (&tick.settings.calm, tick.input.dt, self.length);
        let closeness = (2.0 - 2.0 * before.value / (CLOSE * tick.scale)).clamp(0.0, 1.0);
        self.length.approach(goal, calm.recovery_time * (1.0 - closeness / 2.0), dt);
        let between = |far: f32, close: f32| (far + (close - far) * closeness) * calm.recovery_speed * tick.scale;
        let (top_speed, gain) = (between(FAR_SPEED, 1.0), between(FAR_GAIN, CLOSE_GAIN));
        let speed = (before.speed + gain * dt / calm.recovery_time).min(top_speed);
        let furthest = before.value + before.speed.midpoint(speed) * dt;
        if self.length.value > furthest {
            self.length = Spring { value: furthest, speed };
        }
    }

    fn stop_at(&mut self, room: f32) {
        if self.length.value > room {
            self.length = Spring { value: room, speed: self.length.speed.min(0.0) };
        }
    }

    /// Shortens the leg at once, if it is longer than `room`.
    pub fn limit(&mut self, room: f32) -> f32 {
        self.recent[0] = self.recent[0].min(room);
        self.stop_at(room);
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
        self.recent.iter().fold(f32::INFINITY, |least, &room| if room < least { room } else { least })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Motion;
    use crate::settings::lower::CameraSpec;
    use crate::{Input, Settings, Subject};

    /// A leg's lengths over a second, as a wall that leaves it 1.5 of its 4 m comes in 0.6 s.
    fn glide(hz: u16) -> Vec<f32> {
        let (spec, dt) = (CameraSpec::new(Settings::orbit()), 1.0 / f32::from(hz));
        let input = Input::new(dt, &Subject::at([0.0; 3]), 1.0);
        let motion = Motion::new(&input);
        let (tick, mut leg) = (&Tick::new(&spec, &input, &motion, false), Leg::new(4.0, 4.0));
        let lengths = (0..hz).map(|frame| {
            let mut outlook = Outlook::open(Foresight::Foreseen);
            outlook.expect(tick, &leg, (0.6 - f32::from(frame) * dt).max(0.0), 1.5);
            leg.ease(tick, 4.0, f32::INFINITY, outlook)
        });
        lengths.collect()
    }

    #[test]
    fn a_glide_arrives_on_time_at_any_frame_rate_and_does_not_overshoot() {
        for hz in [30, 60, 240] {
            let lengths = glide(hz);
            assert!(lengths[usize::from(hz) * 6 / 10] < 1.75, "{hz}");
            assert!(lengths.iter().all(|&length| length > 1.45), "{hz}");
            assert!(lengths.windows(2).all(|pair| (pair[0] - pair[1]) * f32::from(hz) < 6.5), "{hz}");
        }
    }
}
