//! Carries the eye to where a director wants it, by moves that are all swept.
//!
//! The eye keeps to the director's own course while the way ahead is free. When it is not, a route is planned over
//! the next few frames, and flown in what is left of the blend's time.

mod band;
mod pace;
mod plan;
mod scout;
mod search;

use band::Band;
use glam::Vec3;
use pace::{Pace, Slack};
use plan::Plan;
use scout::Scout;
pub(super) use search::Trees;

use super::viewpoint::{Live, Order};
use crate::world::depenetrate::FreeSpace;
use crate::world::scene::{Scene, Spot};
use crate::{Lens, ProbeKind};

/// The sphere that is carried, as a share of the lens's. The guard pushes out the rest, so a graze needs no detour.
const CARRIED_SHARE: f32 = 0.6;
/// Seconds. An eye that has not arrived this long after its blend ended never will.
const MOST_OVERDUE: f32 = 3.0;
/// Metres. The longest detour outside a blend: enough for a pillar that a path brushes, and too little for a wall.
const SIDESTEP: f32 = 2.5;

/// The eye cannot get there but by a cut.
pub(super) struct NoWay;

pub(super) struct Moved {
    pub eye: Spot,
    /// This frame's, and the last's.
    pub rail: [Spot; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    /// Where the director says.
    Course,
    /// In a line to the goal, from off the course.
    Straight,
    /// This far along the route.
    Round(f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Dolly {
    /// The feet that all of this is relative to.
    origin: Vec3,
    rail: Spot,
    /// Last frame's goal.
    goal: Vec3,
    way: Way,
    route: Band,
    plan: Option<Plan>,
    pace: Pace,
    slack: Slack,
    overdue: f32,
}

/// One frame's work.
struct Trip<'a, 'b> {
    scout: Scout<'a, 'b>,
    live: &'a Live<'a>,
    order: &'a Order,
    /// The order's goal, pushed out of any solid.
    goal: Spot,
    /// The radius that the eye is kept from solids, where there is room.
    carried: f32,
    /// How far the feet have moved since the last frame, backward.
    shift: Vec3,
}

impl Dolly {
    pub fn new(origin: Vec3, rail: Spot) -> Self {
        Self {
            origin,
            rail,
            goal: rail.at,
            way: Way::Course,
            route: Band::default(),
            plan: None,
            pace: Pace::default(),
            slack: Slack::default(),
            overdue: 0.0,
        }
    }

    pub fn is_on_course(&self) -> bool {
        self.way == Way::Course && self.plan.is_none()
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.origin += offset;
    }

    pub fn jump(&mut self, scene: &mut Scene<'_>, live: &Live<'_>, to: Vec3, lens: Lens) -> Moved {
        *self = Self::new(scene.origin, seat(scene, live, to, carried(scene, lens)).spot);
        Moved { eye: self.rail, rail: [self.rail; 2] }
    }

    pub fn follow(
        &mut self,
        scene: &mut Scene<'_>,
        live: &Live<'_>,
        order: &Order,
        lens: Lens,
        trees: &mut Trees,
    ) -> Result<Moved, NoWay> {
        if order.cut {
            return Ok(self.jump(scene, live, order.wanted.eye, lens));
        }
        let shift = self.recenter(scene.origin);
        let (carried, dt) = (carried(scene, lens), live.tick.input.dt);
        let (here, goal) = (scene.depenetrate(self.rail, carried), seat(scene, live, order.goal.eye, carried));
        let room = here.clearance.min(goal.clearance);
        if room <= 0.0 {
            // Buried, so nothing can be swept. The guard finds somewhere, and flags a cut if that is a jump.
            return if order.progress < 1.0 { Err(NoWay) } else { Ok(self.jump(scene, live, order.wanted.eye, lens)) };
        }
        let (last, scout) = (here.spot, Scout::new(scene, live.tick, 0.9 * room, lens));
        let trip = &mut Trip { scout, live, order, goal: goal.spot, carried, shift };
        self.rail = last;

        if order.fresh {
            (self.plan, self.goal, self.overdue) = (None, trip.goal.at, 0.0);
            if self.way != Way::Course {
                self.take(Way::Straight);
                self.pace = Pace::new(1.0, self.rail.at.distance(trip.goal.at) / live.tick.scale);
            }
        }
        let left = self.pace.left;
        let blocked = !self.advance(trip);
        self.slack.follow(self.rail.at - last.at, dt, if left > 0.0 { self.pace.left / left } else { 0.0 });
        if self.way == Way::Course {
            self.slack.release();
        }
        if dt > 0.0 {
            self.look_ahead(trip, blocked, trees)?;
        }
        self.goal = trip.goal.at;
        self.overdue = if order.progress < 1.0 || self.is_on_course() { 0.0 } else { self.overdue + dt };
        if self.overdue > MOST_OVERDUE {
            return Err(NoWay);
        }
        let eye = self.slack.apply(trip.scout.scene, self.rail, trip.scout.radius);
        Ok(Moved { eye, rail: [self.rail, last] })
    }

    fn recenter(&mut self, origin: Vec3) -> Vec3 {
        let shift = std::mem::replace(&mut self.origin, origin) - origin;
        self.rail.at += shift;
        self.goal += shift;
        self.route.shift(shift);
        if let Some(plan) = &mut self.plan {
            plan.shift(shift);
        }
        shift
    }

    fn take(&mut self, way: Way) {
        self.way = way;
        self.slack.expect_seam();
    }

    /// Makes this frame's move, and says whether any could be made.
    fn advance(&mut self, trip: &mut Trip<'_, '_>) -> bool {
        let (order, goal, dt) = (trip.order, trip.goal.at, trip.live.tick.input.dt);
        if self.way == Way::Course {
            let wanted = order.wanted.eye + (goal - order.goal.eye) * order.progress;
            // A shot in the very middle of a wall has two ways out. Keep the one that it has.
            let pushed = goal.distance(order.goal.eye);
            let stays = pushed > 0.0 && self.rail.at.distance(order.goal.eye) <= pushed + trip.scout.scene.skin.margin;
            return self.step(trip, wanted) || stays;
        } else if dt == 0.0 {
            return true;
        }
        let (left, drift) = (self.pace.left, goal - self.goal);
        let kept = self.pace.advance(order.progress, dt);
        let arrived = if let Way::Round(behind) = self.way {
            let (length, end) = (self.route.length(), self.route.end());
            // The goal's own pace is added as the blend goes on, as it is in a blend with nothing in the way.
            let fleeing = goal.distance(end) - self.goal.distance(end);
            let ahead = length - behind + goal.distance(end);
            let stride = (ahead - (ahead - fleeing * (1.0 - left)) * kept).clamp(0.0, (length - behind).max(0.0));
            // In a long frame, the line between two places on the route may cut a corner.
            let mut strides = (0..6).map(|halvings| stride / f32::from(1u8 << halvings));
            let Some(made) = strides.find(|stride| self.step(trip, self.route.at(behind + stride))) else {
                return false;
            };
            self.way = Way::Round(behind + made);
            made == stride && end.distance(goal) <= trip.scout.scene.skin.margin
        } else if self.step(trip, goal - (self.goal - self.rail.at + drift * left) * kept) {
            true
        } else {
            return false;
        };
        if arrived && self.pace.left == 0.0 {
            (self.way, self.plan) = (Way::Course, None);
        }
        true
    }

    fn step(&mut self, trip: &mut Trip<'_, '_>, to: Vec3) -> bool {
        let (scene, motion) = (&mut *trip.scout.scene, trip.live.tick.motion);
        if to == self.rail.at {
            return true;
        }
        let target = if to == trip.goal.at {
            trip.goal
        } else {
            let target = scene.walk_loosely(self.rail, to);
            scene.depenetrate(target, trip.carried).spot
        };
        let mut from = self.rail;
        for carried in [false, true] {
            match scene.sweep(ProbeKind::Travel, from, target.at, trip.scout.radius / 2.0) {
                Ok(reach) if reach.is_free() => self.rail = Spot { cell: reach.end.cell.or(target.cell), ..target },
                // A vehicle's own wall has come past last frame's eye, so ask again as a passenger.
                Ok(reach) if !carried && motion.carried && reach.hit.is_some_and(|hit| hit.moving) => {
                    from.at = motion.left_behind(from.at - trip.shift);
                    continue;
                }
                Ok(_) => break,
                Err(_) => self.rail = scene.find(target.at),
            }
            return true;
        }
        false
    }

    /// Checks the way ahead, and works on another if that is not free.
    fn look_ahead(&mut self, trip: &mut Trip<'_, '_>, blocked: bool, trees: &mut Trees) -> Result<(), NoWay> {
        let (order, goal, tick) = (trip.order, trip.goal, trip.live.tick);
        let drift = self.route.end().distance(goal.at);
        let needs_plan = match self.way {
            Way::Course if !blocked && trip.course_is_free(self.rail) => false,
            Way::Round(_) if !blocked && drift <= trip.scout.scene.skin.margin => false,
            Way::Round(behind) if !blocked => {
                let near_end = self.route.length() - behind < 2.0 * trip.scout.spacing;
                if trip.scout.sees_widely(self.rail, goal.at, near_end) {
                    self.depart(trip, Way::Straight, self.rail.at.distance(goal.at));
                } else if self.plan.is_none() && (near_end || drift > trip.scout.spacing) {
                    self.plan = Some(Plan::extending(&self.route, behind, trip.scout.radius));
                }
                self.way != Way::Straight && self.plan.is_some()
            }
            way => {
                let free = trip.scout.travel(self.rail, goal.at).is_some();
                if free && way != Way::Straight {
                    self.depart(trip, Way::Straight, self.rail.at.distance(goal.at));
                }
                !free
            }
        };
        if !needs_plan {
            self.plan = None;
            return Ok(());
        }

        let (settings, late) = (&tick.settings.director, order.progress >= 1.0);
        let detour =
            if late && self.way == Way::Course { settings.max_detour.min(SIDESTEP) } else { settings.max_detour };
        let plan = self.plan.get_or_insert_with(|| Plan::new(trip.scout.radius));
        let ends = [self.rail, goal];
        if let Some(route) = plan.advance(&mut trip.scout, trees, ends, detour * tick.scale, settings, late)? {
            self.depart(trip, Way::Round(0.0), route.length());
            (self.route, self.plan) = (route, None);
        }
        Ok(())
    }

    /// Takes a way of this `length` from here.
    fn depart(&mut self, trip: &Trip<'_, '_>, way: Way, length: f32) {
        let before = match self.way {
            Way::Course => 0.0,
            Way::Straight => self.rail.at.distance(trip.goal.at),
            Way::Round(behind) => self.route.length() - behind + self.route.end().distance(trip.goal.at),
        };
        if self.way == Way::Course || self.pace.left == 0.0 || length > 1.25 * before + trip.scout.spacing {
            self.pace = Pace::new(1.0 - trip.order.progress, length / trip.live.tick.scale);
        }
        self.take(way);
    }
}

impl Trip<'_, '_> {
    fn course_is_free(&mut self, from: Spot) -> bool {
        let (order, goal) = (self.order, self.goal.at);
        let mut ahead = order.ahead.iter().map(|&point| if point == order.goal.eye { goal } else { point });
        ahead.try_fold(from, |from, to| self.scout.travel(from, to)).is_some()
    }
}

fn carried(scene: &Scene<'_>, lens: Lens) -> f32 {
    CARRIED_SHARE * lens.radius() + scene.skin.least()
}

fn seat(scene: &mut Scene<'_>, live: &Live<'_>, at: Vec3, radius: f32) -> FreeSpace {
    let spot = if at == live.chase_spot.at { live.chase_spot } else { scene.find(at) };
    scene.depenetrate(spot, radius)
}
