//! The last leg, from the shoulder to the eye.

use glam::Vec3;

use super::detour::{Detour, Past};
use super::forecast::Forecast;
use super::leg::Leg;
use super::plan::{Standing, plan};
use super::room::Room;
use crate::input::Tick;
use crate::math::tolerance::{SETTLED, SIGHT_RADIUS};
use crate::state::RawPose;
use crate::world::scene::{Scene, Spot};
use crate::{Hit, ProbeKind, Unavailable};

/// The boom that is wished for this frame.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub body: Spot,
    pub start: Spot,
    pub direction: Vec3,
    pub full: f32,
    /// How far to sweep. A chase camera's `full` is little more than it had last frame, which says nothing of the room.
    pub reach: f32,
    pub radius: f32,
}

impl Line {
    pub fn at(&self, length: f32) -> Vec3 {
        self.start.at + self.direction * length
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Boom {
    pub leg: Leg,
    pub past: Past,
    /// Last frame's start and wished end.
    last_line: [Vec3; 2],
}

impl Boom {
    /// Takes an eye that was placed without the chain, from which the boom carries on.
    pub fn rest(&mut self, eye: Spot, full: f32, length: f32) {
        *self = Self { leg: Leg::new(full, length), past: Past::on_chain(eye, eye.at), ..Self::default() };
    }

    /// Moves the eye, and returns what is in the boom's way.
    pub fn place(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        raw: &RawPose,
        line: Line,
        forecast: &Forecast,
    ) -> Result<Option<Hit>, Unavailable> {
        let reach = scene.sweep(ProbeKind::Chain, line.start, line.at(line.reach), line.radius)?;
        let before = self.leg.length().min(line.full);
        self.past.leave_behind(tick.motion);

        let fleeting = reach.hit.is_some_and(|hit| hit.moving != tick.motion.carried);
        let mut now = Room { boom: reach.room, fleeting, ..Room::open(line.start.at, line.direction) };
        if reach.room < before - line.radius {
            now.sight = scene.sweep(ProbeKind::Sight, line.start, line.at(before), SIGHT_RADIUS)?.room;
        }
        let standing = Standing {
            eye: self.past.eye,
            length: before,
            full: line.reach,
            radius: line.radius,
            hidden_for: self.past.hidden_for,
            has_just_grown: self.leg.has_just_grown(),
        };
        let plan = plan(scene, tick, forecast, &now, standing);
        let length =
            self.leg.ease(tick, line.full, if plan.passing { f32::INFINITY } else { reach.room }, plan.outlook);

        let stride = tick.settings.calm.glide_speed * tick.scale * tick.input.real_dt;
        let rides = !self.past.astray && (length <= reach.room || before - reach.room <= stride + SETTLED);
        if self.may_leave_chain(tick, &line) && !rides {
            let detour = Detour { scene, tick, raw, line, now, past: self.past, before, stride };
            if let Some(past) = detour.find(length, &plan) {
                let reached = past.eye.at.distance(line.start.at);
                let is_paced = past.astray && stride > 0.0;
                let speed = if is_paced { (reached - before) / tick.input.real_dt } else { self.leg.speed() };
                self.leg.settle_at(if (reached - length).abs() < SETTLED { length } else { reached }, speed);
                self.past = past;
                return Ok(reach.hit);
            }
        }
        let length = self.leg.limit(reach.room);
        let eye = if length == line.reach { reach.end } else { scene.walk(line.start, line.at(length)) };
        self.past = Past::on_chain(eye, line.start.at);
        Ok(reach.hit)
    }

    fn may_leave_chain(&mut self, tick: &Tick<'_>, line: &Line) -> bool {
        let ends = [line.start.at, line.at(line.full)];
        let has_moved = std::mem::replace(&mut self.last_line, ends) != ends || tick.motion.moved != Vec3::ZERO;
        // With no time passing, nothing would ever end a spell off the chain.
        let is_timed = tick.input.real_dt > 0.0 || !has_moved;
        is_timed && tick.camera.avoidance.lets_things_pass && !tick.restart
    }
}
