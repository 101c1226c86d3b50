//! A ring of segments, each a saved state and all that came after it.

use std::collections::VecDeque;

use super::{Call, Listening, Shown};
use crate::bytes::Saved;
use crate::choose::SharedSetup;
use crate::{Input, World};

/// The time that is asked for is split into this many segments. One more is being written.
const FULL_SEGMENTS: usize = 4;
/// A segment ends early at this many frames, or this many bytes, so that memory is bounded at any frame rate.
const MOST_FRAMES: usize = 20_000;
const MOST_BYTES: usize = 16 << 20;
/// Bytes a second that each log has room for from the start: 500 a frame at 240 Hz. A busier rig's grow.
const USUAL_RATE: f32 = 120e3;
/// Bytes. A state has room for this much more than the first one took.
const STATE_GROWTH: usize = 32 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub setup: SharedSetup,
    /// All of the rig but its setup, from before the first call.
    pub state: Vec<u8>,
    /// Each step is followed by what it showed.
    pub calls: Vec<u8>,
    pub answers: Vec<u8>,
    seconds: f32,
    frames: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    seconds: f32,
    /// From the oldest. Those that have yet to be used are at the front.
    ring: VecDeque<Segment>,
    used: usize,
}

impl Recorder {
    pub const LONGEST: f32 = 120.0;

    pub fn new(seconds: f32, setup: SharedSetup, state: &[u8]) -> Self {
        let log = || Vec::with_capacity((seconds / FULL_SEGMENTS as f32 * USUAL_RATE) as usize + STATE_GROWTH);
        let segment = |_| Segment {
            setup: setup.clone(),
            state: Vec::with_capacity(state.len() + STATE_GROWTH),
            calls: log(),
            answers: log(),
            seconds: 0.0,
            frames: 0,
        };
        let mut recorder = Self { seconds, ring: (0..=FULL_SEGMENTS).map(segment).collect(), used: 0 };
        recorder.begin_segment(setup).extend_from_slice(state);
        recorder
    }

    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// From the oldest. There is always one.
    pub fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.ring.range(self.ring.len() - self.used..)
    }

    /// Whether the segment that is being written should end, after the frame that it has just been given.
    pub fn is_full(&self) -> bool {
        let Segment { calls, answers, seconds, frames, .. } = &self.ring[FULL_SEGMENTS];
        *seconds >= self.seconds / FULL_SEGMENTS as f32
            || *frames >= MOST_FRAMES
            || calls.len() + answers.len() >= MOST_BYTES
    }

    /// Reuses the oldest segment. Returns where to write the rig's state.
    pub fn begin_segment(&mut self, setup: SharedSetup) -> &mut Vec<u8> {
        self.ring.rotate_left(1);
        self.used = (self.used + 1).min(self.ring.len());
        let segment = &mut self.ring[FULL_SEGMENTS];
        (segment.setup, segment.seconds, segment.frames) = (setup, 0.0, 0);
        segment.calls.clear();
        segment.answers.clear();
        segment.state.clear();
        &mut segment.state
    }

    /// Forgets every segment, and begins one.
    pub fn restart(&mut self, setup: SharedSetup) -> &mut Vec<u8> {
        self.used = 0;
        self.begin_segment(setup)
    }

    /// Whether a call was left out, so that nothing before it can be replayed up to now.
    pub fn has_overflowed(&self) -> bool {
        self.ring[FULL_SEGMENTS].calls.len() >= 2 * MOST_BYTES
    }

    pub fn note(&mut self, call: &Call<'_>) {
        // A game may go on calling a rig that it no longer updates.
        if !self.has_overflowed() {
            call.write(&mut self.ring[FULL_SEGMENTS].calls);
        }
    }

    /// The world to run a frame in.
    pub fn listen<'a>(&'a mut self, world: &'a dyn World) -> Listening<'a> {
        Listening::new(world, &mut self.ring[FULL_SEGMENTS].answers)
    }

    pub fn note_step(&mut self, input: &Input, shown: Shown<'_>) {
        let segment = &mut self.ring[FULL_SEGMENTS];
        Call::Step(*input, shown).write(&mut segment.calls);
        segment.seconds += input.real_dt.max(0.0);
        segment.frames += 1;
    }
}
