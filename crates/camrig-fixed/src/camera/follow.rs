//! One step of the camera, stage by stage.

use super::aim::Aim;
use super::goal::{Boom, Stance};
use super::guard::Guard;
use super::probe::Probe;
use super::push;
use super::rest::Rest;
use super::trail::Trail;
use crate::angle::turn_toward;
use crate::vector::Vector;
use crate::{Acceleration, Frame, ONE, Subject, TURN};

/// How far round the subject the goal may be from the eye, so that the eye circles it instead of flying through it.
const SWING: i32 = TURN / 8;
/// Jumps that may fail to show the subject before the camera cuts.
const JUMPS: i32 = 4;

/// All that one step leaves to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Follow {
    pub subject: Subject,
    eye: Vector,
    velocity: Vector,
    aim: Aim,
    boom: Boom,
    trail: Trail,
    pub rest: Rest,
    /// The yaw that was probed, the room found at it, and the height goal.
    surroundings: (i32, i64, i64),
    hidden_steps: i32,
}

impl Follow {
    /// Puts the eye straight at its goal.
    pub fn cut(probe: &Probe<'_>, subject: Subject) -> (Self, Frame) {
        let stance = Stance::find(probe, subject);
        let yaw = subject.facing.rem_euclid(TURN);
        let room = stance.room_behind(probe, yaw, Vector::ZERO);
        let aim = Aim { yaw, pitch: 0 };
        let guard = Guard { probe, eye: stance.anchor, aim, pivot: stance.pivot };
        let eye = guard.travel(stance.goal(probe, yaw, room));
        let follow = Self {
            subject,
            eye,
            velocity: Vector::ZERO,
            aim: aim.toward(stance.pivot - eye),
            boom: Boom { length: room, hold: 0 },
            trail: Trail::new(stance.anchor, eye),
            rest: Rest::default(),
            surroundings: (yaw, room, stance.height_goal),
            hidden_steps: 0,
        };
        (follow, Frame { cut: true, ..follow.frame(&stance, Acceleration::default()) })
    }

    /// `None` if the eye has no way to the subject, and must cut.
    pub fn step(&mut self, probe: &Probe<'_>, subject: Subject, stride: Vector) -> Option<Frame> {
        let stance = Stance::find(probe, subject);
        let goal = self.choose_goal(probe, &stance, subject, stride);
        let waypoint = self.trail.waypoint(probe, self.eye, &stance, goal);
        let hidden = !stance.is_seen_from(probe, self.eye);
        let top_speed = i64::from(probe.settings.top_speed).max(stride.length() * 5 / 4);

        let pulled = self.pull(probe, waypoint.unwrap_or(goal), hidden) + self.carry(probe, stride);
        let off_walls = pulled + push::from_walls(probe, self.eye, self.aim.yaw);
        let into_view = off_walls + push::from_view(probe, stance.anchor, self.eye);

        let ideal = stance.behind(subject.facing, probe.settings.distance.into());
        let resting_speed = self.rest.allow(top_speed, (ideal - self.eye).length());
        let speed = if hidden { top_speed } else { resting_speed };
        self.velocity = (self.velocity + into_view).times((ONE - probe.settings.drag).into()).at_most(speed);

        let guard = Guard { probe, eye: self.eye, aim: self.aim, pivot: stance.pivot };
        let must_jump = hidden && (self.hidden_steps >= probe.settings.patience || probe.is_in_a_box(self.eye));
        let eye = match speed {
            _ if must_jump => guard.travel(self.first_in_sight(probe, &stance, waypoint?)),
            0 => guard.stay(),
            _ => guard.travel((self.eye + self.velocity).kept_in_world()),
        };
        self.arrive(probe, &stance, eye);

        // Jumps that get nowhere, as at a gap that a line fits through and the lens does not.
        let stuck = self.hidden_steps > probe.settings.patience.saturating_add(JUMPS);
        let acceleration = Acceleration { goal: pulled.narrow(), walls: off_walls.narrow(), view: into_view.narrow() };
        (!stuck).then(|| self.frame(&stance, acceleration))
    }

    fn choose_goal(&mut self, probe: &Probe<'_>, stance: &Stance, subject: Subject, stride: Vector) -> Vector {
        let yaw = turn_toward(self.aim.yaw, subject.facing, SWING);
        let room = stance.room_behind(probe, yaw, stride);
        let surroundings = (yaw, room, stance.height_goal);
        let world_changed = yaw == self.surroundings.0 && surroundings != self.surroundings;
        if subject != self.subject || world_changed {
            self.rest = Rest::default();
        }
        (self.subject, self.surroundings) = (subject, surroundings);
        self.boom.fit(room, probe.settings.distance.into());
        stance.goal(probe, yaw, self.boom.length)
    }

    fn pull(&self, probe: &Probe<'_>, toward: Vector, hidden: bool) -> Vector {
        let pull = if hidden { (probe.settings.pull * 2).min(ONE) } else { probe.settings.pull };
        (toward - self.eye).times(pull.into())
    }

    /// Enough to match half of the subject's speed along the boom, so that lag stretches the boom half as much.
    fn carry(&self, probe: &Probe<'_>, stride: Vector) -> Vector {
        let (back, drag) = (self.aim.matrix().axis(2), i64::from(probe.settings.drag));
        back.times(stride.along(back)).scaled(drag, 2 * (i64::from(ONE) - drag))
    }

    /// The least jump toward the waypoint that shows the subject, or else the whole way.
    fn first_in_sight(&self, probe: &Probe<'_>, stance: &Stance, waypoint: Vector) -> Vector {
        let mut places = (1..8).map(|eighths| self.eye + (waypoint - self.eye).scaled(eighths, 8));
        places.find(|&place| probe.is_open(stance.anchor, place)).unwrap_or(waypoint)
    }

    fn arrive(&mut self, probe: &Probe<'_>, stance: &Stance, eye: Vector) {
        // A wall takes speed away, but neither it nor a jump adds any.
        self.velocity = (eye - self.eye).at_most(self.velocity.length() + 1);
        self.eye = eye;
        self.aim = self.aim.toward(stance.pivot - eye);
        self.trail.extend(stance.anchor, probe.clearance);
        if stance.is_seen_from(probe, eye) {
            (self.hidden_steps, self.trail.lookout) = (0, eye);
        } else {
            self.hidden_steps = self.hidden_steps.saturating_add(1);
        }
    }

    fn frame(&self, stance: &Stance, acceleration: Acceleration) -> Frame {
        Frame {
            eye: self.eye.narrow(),
            yaw: self.aim.yaw,
            pitch: self.aim.pitch,
            pivot: stance.pivot.narrow(),
            height_goal: stance.height_goal as i32,
            acceleration,
            velocity: self.velocity.narrow(),
            cut: false,
            hidden: self.hidden_steps > 0,
        }
    }

    /// Every number in the state, in a fixed order.
    pub fn words(&self) -> impl Iterator<Item = i64> {
        let Self { subject, eye, velocity, aim, boom, trail, rest, surroundings, hidden_steps } = *self;
        let (probed_yaw, room, height_goal) = surroundings;
        let points = [subject.feet.into(), eye, velocity, trail.lookout].into_iter().chain(trail.crumbs);
        let small = [subject.facing, aim.yaw, aim.pitch, boom.hold, probed_yaw, hidden_steps].map(i64::from);
        let large = [boom.length, room, height_goal, rest.nearest.unwrap_or(-1), rest.idle_steps.into()];
        points.flat_map(|point| point.0).chain(small).chain(large)
    }
}
