//! Choosing among cameras of one priority, by how well each sees the subject.

use glam::Vec3;

use crate::input::Tick;
use crate::world::scene::{Scene, Spot};

/// Metres to each side of the pivot at which sight is tested too, so that a pole hides only a part of the subject.
const HALF_WIDTH: f32 = 0.25;
/// Seconds. The subject is looked for where it will be after this long.
const AHEAD_TIME: f32 = 0.5;
/// The share of a score that is for seeing it there.
const AHEAD_SHARE: f32 = 0.25;
/// A rival must lead by this: more than any one line of sight is worth.
const CLEAR_LEAD: f32 = 0.4;
/// Seconds for which it must keep that lead.
const LEAD_TIME: f32 = 0.25;
/// The most cameras that are scored in one frame, at up to 4 queries each, when none of them is live.
const MOST_AT_ONCE: usize = 8;

/// From 0 for a subject that is hidden and will stay so, to 1 for one that is in full view. `eye` is relative to the
/// feet.
pub(super) fn score(scene: &mut Scene<'_>, tick: &Tick<'_>, body: Spot, eye: Vec3) -> f32 {
    let (pivot, up) = (tick.pivot(), tick.motion.up());
    let side = (eye - pivot).cross(up).normalize_or(tick.motion.horizon * Vec3::X) * (HALF_WIDTH * tick.scale);
    let mut sight = |point: Vec3| {
        let from = scene.walk_loosely(body, point);
        f32::from(scene.sees(from, eye))
    };
    let now = (sight(pivot) + sight(pivot + side) + sight(pivot - side)) / 3.0;
    let travel = tick.motion.velocity.reject_from_normalized(up) * AHEAD_TIME;
    let soon = if travel.length() > 2.0 * HALF_WIDTH * tick.scale { sight(pivot + travel) } else { now };
    now + (soon - now) * AHEAD_SHARE
}

/// The best of some cameras, and the earliest among equals.
pub(super) fn pick(tied: &[usize], mut score_of: impl FnMut(usize) -> f32) -> usize {
    let mut best = (tied[0], -1.0);
    for &camera in tied.iter().take(MOST_AT_ONCE) {
        let score = score_of(camera);
        if score > best.1 {
            best = (camera, score);
        }
        if score >= 1.0 {
            break;
        }
    }
    best.0
}

/// The challenge to the live camera. A frame scores that one and, only if its view is poor, two rivals at most.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Contest {
    /// Whose turn it is to be scored.
    turn: usize,
    /// The best of those that are clearly better than the live one.
    rival: Option<usize>,
    /// Seconds for which there has been one.
    led_for: f32,
}

impl Contest {
    /// The camera that should be live. `tied` has `live` and at least one other.
    pub fn run(&mut self, live: usize, tied: &[usize], dt: f32, mut score_of: impl FnMut(usize) -> f32) -> usize {
        let to_beat = score_of(live) + CLEAR_LEAD;
        if to_beat > 1.0 {
            *self = Self::default();
            return live;
        }
        let mut leader = self.rival.filter(|rival| tied.contains(rival)).map(|rival| (rival, score_of(rival)));
        self.turn = self.turn % tied.len() + 1;
        let next = tied[self.turn - 1];
        if next != live && leader.is_none_or(|(rival, score)| rival != next && score < 1.0) {
            let score = score_of(next);
            if leader.is_none_or(|(_, best)| score > best) {
                leader = Some((next, score));
            }
        }
        self.rival = leader.filter(|&(_, score)| score >= to_beat).map(|(rival, _)| rival);
        self.led_for = if self.rival.is_some() { self.led_for + dt } else { 0.0 };
        self.rival.filter(|_| self.led_for >= LEAD_TIME).unwrap_or(live)
    }
}
