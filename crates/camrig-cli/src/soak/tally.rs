//! What a soak has covered.

use camrig::{Frame, Status};
use serde::Serialize;

/// How many frames were run, and how hard they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub frames: u64,
    pub obstructed: u64,
    pub pushed_out: u64,
    pub near_plane_in: u64,
    /// The rig said that it found no safe pose.
    pub reported_unsafe: u64,
    /// Of the world, in one frame.
    pub most_queries: u32,
    /// The frames on which each of the rules for a clear view applied.
    pub due_at_rest: u64,
    pub due_on_screen: u64,
    pub due_in_sight: u64,
    pub due_unblinded: u64,
}

impl Tally {
    pub(super) fn count(&mut self, frame: &Frame) {
        let status = frame.status();
        self.most_queries = self.most_queries.max(frame.query_count());
        self.frames += 1;
        self.obstructed += u64::from(status == Status::Obstructed);
        self.pushed_out += u64::from(status == Status::PushedOut);
        self.near_plane_in += u64::from(status == Status::NearPlaneIn);
        self.reported_unsafe += u64::from(status == Status::Unsafe);
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.frames += other.frames;
        self.obstructed += other.obstructed;
        self.pushed_out += other.pushed_out;
        self.near_plane_in += other.near_plane_in;
        self.reported_unsafe += other.reported_unsafe;
        self.due_at_rest += other.due_at_rest;
        self.due_on_screen += other.due_on_screen;
        self.due_in_sight += other.due_in_sight;
        self.due_unblinded += other.due_unblinded;
        self.most_queries = self.most_queries.max(other.most_queries);
    }
}
