//! Carries the eye to where a director wants it, by moves that are all swept.
//!
//! The eye keeps to the director's own course while the way ahead is free. When it is not, a route is planned over
//! the next few frames, and flown in what is left of the blend's time.

use glam::Vec3;

use super::elastic_band::ElasticBand;
use super::pace::{Momentum, Pace};
use super::planner::Planner;
use super::rrt_connect::Trees;
use super::sweeper::Sweeper;
use super::{Intent, NoWay};
use crate::input::Tick;
use crate::world::depenetrate::FreeSpace;
use crate::world::scene::{Scene, Spot};
use crate::{Lens, ProbeKind};

/// The sphere that is carried, as a share of the lens's. The guard pushes out the rest, so a graze needs no detour.
const CARRIED_SHARE: f32 = 0.6;
/// Seconds. An eye that has not arrived this long after its blend ended never will.
const MOST_OVERDUE: f32 = 3.0;
/// Metres. The longest detour outside a blend: enough for a pillar that a path brushes, and too little for a wall.
const SIDESTEP: f32 = 2.5;

pub(crate) struct Moved {
    pub eye: Spot,
    /// This frame's, and the last's.
    pub route: [Spot; 2],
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
pub(crate) struct RouteFollower {
    /// The feet that all of this is relative to.
    origin: Vec3,
    /// On the route: momentum is added to this.
    eye: Spot,
    /// Last frame's goal.
    goal: Vec3,
    way: Way,
    band: ElasticBand,
    planner: Option<Planner>,
    pace: Pace,
    momentum: Momentum,
    overdue: f32,
}

/// One frame's work.
struct Step<'a, 'b> {
    sweeper: Sweeper<'a, 'b>,
    tick: &'a Tick<'a>,
    intent: &'a Intent,
    /// The intent's goal, pushed out of any solid.
    goal: Spot,
    /// The radius that the eye is kept from solids, where there is room.
    carried: f32,
    /// How far the feet have moved since the last frame, backward.
    shift: Vec3,
}

impl RouteFollower {
    pub fn new(origin: Vec3, eye: Spot) -> Self {
        Self {
            origin,
            eye,
            goal: eye.at,
            way: Way::Course,
            band: ElasticBand::default(),
            planner: None,
            pace: Pace::default(),
            momentum: Momentum::default(),
            overdue: 0.0,
        }
    }

    pub fn is_on_course(&self) -> bool {
        self.way == Way::Course && self.planner.is_none()
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.origin += offset;
    }

    pub fn jump(&mut self, scene: &mut Scene<'_>, known: Spot, to: Vec3, lens: Lens) -> Moved {
        *self = Self::new(scene.origin, find_room(scene, known, to, carried(scene, lens)).spot);
        Moved { eye: self.eye, route: [self.eye; 2] }
    }

    pub fn follow(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        intent: &Intent,
        lens: Lens,
        trees: &mut Trees,
    ) -> Result<Moved, NoWay> {
        if intent.cut {
            return Ok(self.jump(scene, intent.known, intent.wanted.eye, lens));
        }
        let shift = self.recenter(scene.origin);
        let (carried, dt) = (carried(scene, lens), intent.dt(tick));
        let (here, goal) =
            (scene.depenetrate(self.eye, carried), find_room(scene, intent.known, intent.goal.eye, carried));
        let room = here.clearance.min(goal.clearance);
        if room <= 0.0 {
            // Buried, so nothing can be swept. The guard finds somewhere, and flags a cut if that is a jump.
            return if intent.progress < 1.0 {
                Err(NoWay)
            } else {
                Ok(self.jump(scene, intent.known, intent.wanted.eye, lens))
            };
        }
        let (last, sweeper) = (here.spot, Sweeper::new(scene, tick, 0.9 * room, lens));
        let step = &mut Step { sweeper, tick, intent, goal: goal.spot, carried, shift };
        self.eye = last;

        if intent.fresh {
            (self.planner, self.goal, self.overdue) = (None, step.goal.at, 0.0);
            if self.way != Way::Course {
                self.change_way(Way::Straight);
                self.pace = Pace::new(1.0, self.eye.at.distance(step.goal.at) / tick.scale);
            }
        }
        let left = self.pace.left;
        let blocked = !self.advance(step);
        self.momentum.follow(self.eye.at - last.at, dt, if left > 0.0 { self.pace.left / left } else { 0.0 });
        if self.way == Way::Course {
            self.momentum.release();
        }
        if dt > 0.0 {
            self.look_ahead(step, blocked, trees)?;
        }
        self.goal = step.goal.at;
        self.overdue = if intent.progress < 1.0 || self.is_on_course() { 0.0 } else { self.overdue + dt };
        if self.overdue > MOST_OVERDUE {
            return Err(NoWay);
        }
        let eye = self.momentum.apply(step.sweeper.scene, self.eye, step.sweeper.radius);
        Ok(Moved { eye, route: [self.eye, last] })
    }

    fn recenter(&mut self, origin: Vec3) -> Vec3 {
        let shift = std::mem::replace(&mut self.origin, origin) - origin;
        self.eye.at += shift;
        self.goal += shift;
        self.band.shift(shift);
        if let Some(planner) = &mut self.planner {
            planner.shift(shift);
        }
        shift
    }

    fn change_way(&mut self, way: Way) {
        self.way = way;
        self.momentum.expect_seam();
    }

    /// Makes this frame's move, and says whether any could be made.
    fn advance(&mut self, step: &mut Step<'_, '_>) -> bool {
        let (intent, goal, dt) = (step.intent, step.goal.at, step.intent.dt(step.tick));
        if self.way == Way::Course {
            let wanted = intent.wanted.eye + (goal - intent.goal.eye) * intent.progress;
            // A shot in the very middle of a wall has two ways out. Keep the one that it has.
            let pushed = goal.distance(intent.goal.eye);
            let stays =
                pushed > 0.0 && self.eye.at.distance(intent.goal.eye) <= pushed + step.sweeper.scene.skin.margin;
            return self.move_to(step, wanted) || stays;
        } else if dt == 0.0 {
            return true;
        }
        let (left, drift) = (self.pace.left, goal - self.goal);
        let kept = self.pace.advance(intent.progress, dt);
        let arrived = if let Way::Round(behind) = self.way {
            let (length, end) = (self.band.length(), self.band.end());
            // The goal's own pace is added as the blend goes on, as it is in a blend with nothing in the way.
            let fleeing = goal.distance(end) - self.goal.distance(end);
            let ahead = length - behind + goal.distance(end);
            let stride = (ahead - (ahead - fleeing * (1.0 - left)) * kept).clamp(0.0, (length - behind).max(0.0));
            // In a long frame, the line between two places on the route may cut a corner.
            let mut strides = (0..6).map(|halvings| stride / f32::from(1u8 << halvings));
            let Some(made) = strides.find(|stride| self.move_to(step, self.band.at(behind + stride))) else {
                return false;
            };
            self.way = Way::Round(behind + made);
            made == stride && end.distance(goal) <= step.sweeper.scene.skin.margin
        } else if self.move_to(step, goal - (self.goal - self.eye.at + drift * left) * kept) {
            true
        } else {
            return false;
        };
        if arrived && self.pace.left == 0.0 {
            (self.way, self.planner) = (Way::Course, None);
        }
        true
    }

    fn move_to(&mut self, step: &mut Step<'_, '_>, to: Vec3) -> bool {
        let (scene, motion) = (&mut *step.sweeper.scene, step.tick.motion);
        if to == self.eye.at {
            return true;
        }
        let target = if to == step.goal.at {
            step.goal
        } else {
            let target = scene.walk_loosely(self.eye, to);
            scene.depenetrate(target, step.carried).spot
        };
        let mut from = self.eye;
        for carried in [false, true] {
            match scene.sweep(ProbeKind::Travel, from, target.at, step.sweeper.radius / 2.0) {
                Ok(reach) if reach.is_free() => self.eye = Spot { cell: reach.end.cell.or(target.cell), ..target },
                // A vehicle's own wall has come past last frame's eye, so ask again as a passenger.
                Ok(reach) if !carried && motion.carried && reach.hit.is_some_and(|hit| hit.moving) => {
                    from.at = motion.left_behind(from.at - step.shift);
                    continue;
                }
                Ok(_) => break,
                Err(_) => self.eye = scene.find(target.at),
            }
            return true;
        }
        false
    }

    /// Checks the way ahead, and works on another if that is not free.
    fn look_ahead(&mut self, step: &mut Step<'_, '_>, blocked: bool, trees: &mut Trees) -> Result<(), NoWay> {
        let (intent, goal, tick) = (step.intent, step.goal, step.tick);
        let drift = self.band.end().distance(goal.at);
        let needs_route = match self.way {
            Way::Course if !blocked && step.course_is_free(self.eye) => false,
            Way::Round(_) if !blocked && drift <= step.sweeper.scene.skin.margin => false,
            Way::Round(behind) if !blocked => {
                let near_end = self.band.length() - behind < 2.0 * step.sweeper.spacing;
                if step.sweeper.sees_widely(self.eye, goal.at, near_end) {
                    self.depart(step, Way::Straight, self.eye.at.distance(goal.at));
                } else if self.planner.is_none() && (near_end || drift > step.sweeper.spacing) {
                    self.planner = Some(Planner::extending(&self.band, behind, step.sweeper.radius));
                }
                self.way != Way::Straight && self.planner.is_some()
            }
            way => {
                let free = step.sweeper.travel(self.eye, goal.at).is_some();
                if free && way != Way::Straight {
                    self.depart(step, Way::Straight, self.eye.at.distance(goal.at));
                }
                !free
            }
        };
        if !needs_route {
            self.planner = None;
            return Ok(());
        }

        let (settings, late) = (&tick.settings.director, intent.progress >= 1.0);
        let detour =
            if late && self.way == Way::Course { settings.max_detour.min(SIDESTEP) } else { settings.max_detour };
        let planner = self.planner.get_or_insert_with(|| Planner::new(step.sweeper.radius));
        let ends = [self.eye, goal];
        if let Some(route) = planner.advance(&mut step.sweeper, trees, ends, detour * tick.scale, settings, late)? {
            self.depart(step, Way::Round(0.0), route.length());
            (self.band, self.planner) = (route, None);
        }
        Ok(())
    }

    /// Takes a way of this `length` from here.
    fn depart(&mut self, step: &Step<'_, '_>, way: Way, length: f32) {
        let before = match self.way {
            Way::Course => 0.0,
            Way::Straight => self.eye.at.distance(step.goal.at),
            Way::Round(behind) => self.band.length() - behind + self.band.end().distance(step.goal.at),
        };
        if self.way == Way::Course || self.pace.left == 0.0 || length > 1.25 * before + step.sweeper.spacing {
            self.pace = Pace::new(1.0 - step.intent.progress, length / step.tick.scale);
        }
        self.change_way(way);
    }
}

impl Step<'_, '_> {
    fn course_is_free(&mut self, from: Spot) -> bool {
        let (intent, goal) = (self.intent, self.goal.at);
        let mut ahead = intent.ahead.iter().map(|&point| if point == intent.goal.eye { goal } else { point });
        ahead.try_fold(from, |from, to| self.sweeper.travel(from, to)).is_some()
    }
}

fn carried(scene: &Scene<'_>, lens: Lens) -> f32 {
    CARRIED_SHARE * lens.radius() + scene.skin.least()
}

fn find_room(scene: &mut Scene<'_>, known: Spot, at: Vec3, radius: f32) -> FreeSpace {
    let spot = if at == known.at { known } else { scene.find(at) };
    scene.depenetrate(spot, radius)
}
