//! Where the eye wants to be: behind the subject, under the ceiling, and short of the walls.

use super::probe::Probe;
use crate::vector::Vector;
use crate::{Matrix, Subject};

/// Steps for which a shortened boom stays short, so that a row of pillars does not pump it.
const HOLD: i32 = 9;
/// A boom grows back by this share of its full length in a step.
const REGROWTH: i64 = 32;

/// The subject, as the ray up found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stance {
    pub body: Vector,
    pub pivot: Vector,
    /// Where lines to the eye start: the pivot, unless a ceiling is lower.
    pub anchor: Vector,
    pub height_goal: i64,
}

impl Stance {
    pub fn find(probe: &Probe<'_>, subject: Subject) -> Self {
        let feet = Vector::from(subject.feet);
        let above = |height: i32| feet.with_y(feet.y() + i64::from(height)).kept_in_world();
        let settings = probe.settings;
        let (body, pivot) = (above(settings.body_height), above(settings.pivot_height));
        let wished = above(settings.pivot_height + settings.height).y();
        let top = wished.max(pivot.y()).max(body.y());
        let ceiling = probe.test(body, body.with_y(top + probe.clearance));
        let highest = ceiling.map_or(top, |ceiling| (ceiling.point.y() - probe.clearance).max(body.y()));
        Self { body, pivot, anchor: pivot.with_y(pivot.y().min(highest)), height_goal: wished.min(highest) }
    }

    /// The place at the height goal from which a camera with this yaw faces the subject, walls ignored.
    pub fn behind(&self, yaw: i32, distance: i64) -> Vector {
        (self.anchor + Matrix::from_yaw_pitch(yaw, 0).axis(2).times(distance)).with_y(self.height_goal)
    }

    /// How long the boom can be at this yaw, on the level: now, and where the subject is heading.
    pub fn room_behind(&self, probe: &Probe<'_>, yaw: i32, velocity: Vector) -> i64 {
        let full = i64::from(probe.settings.distance);
        let boom = self.behind(yaw, full) - self.anchor;
        let room_at = |anchor: Vector| (probe.reach(anchor, anchor + boom) - anchor).with_y(0).length();
        let room = room_at(self.anchor);
        let lead = velocity.scaled(probe.settings.look_ahead.into(), 1);
        if lead == Vector::ZERO {
            return room;
        }
        // What is only foreseen never brings the eye right up to the subject.
        room.min(room_at(probe.reach(self.anchor, self.anchor + lead)).max(full / 3))
    }

    /// A place in sight of the subject. It keeps its height as the boom shortens, to look down on a cornered subject.
    pub fn goal(&self, probe: &Probe<'_>, yaw: i32, distance: i64) -> Vector {
        probe.reach(self.anchor, self.behind(yaw, distance))
    }

    pub fn is_seen_from(&self, probe: &Probe<'_>, eye: Vector) -> bool {
        probe.is_open(self.anchor, eye) || probe.is_open(self.body, eye)
    }
}

/// The boom's length on the level. It shortens at once, waits, and grows back slowly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Boom {
    pub length: i64,
    pub hold: i32,
}

impl Boom {
    pub fn fit(&mut self, room: i64, full: i64) {
        let growth = full / REGROWTH + 1;
        if room < self.length - growth {
            self.hold = HOLD;
        }
        self.length = room.min(self.length + if self.hold == 0 { growth } else { 0 });
        self.hold = (self.hold - 1).max(0);
    }
}
