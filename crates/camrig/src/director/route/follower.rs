//! Carries the eye to where a director wants it, by moves that are all swept.
//!
//! The eye keeps to the director's own course while the way ahead is free. When it is not, a route is planned over
//! the next few frames, and flown in what is left of the blend's time.

use glam::{Quat, Vec3};

use super::elastic_band::ElasticBand;
use super::pace::{Momentum, Pace};
use super::planner::Planner;
use super::ride::{Sidestep, Travel};
use super::rrt_connect::Trees;
use super::sweeper::Sweeper;
use super::{Intent, NoWay};
use crate::blend::Viewpoint;
use crate::input::Tick;
use crate::math::damping::{Spring, smoothstep};
use crate::world::depenetrate::FreeSpace;
use crate::world::scene::{Scene, Spot};
use crate::{Lens, ProbeKind};

/// The sphere that is carried, as a share of the lens's. The guard pushes out the rest, so a graze needs no detour.
const CARRIED_SHARE: f32 = 0.6;
/// Seconds. An eye that has not arrived this long after its blend ended never will.
const MOST_OVERDUE: f32 = 3.0;
/// Seconds. The same, with a fast subject.
const MOST_ASTRAY: f32 = 1.0;
/// Seconds. Eases the turn toward the subject in and out, if a blend that watches it follows one that does not.
const WATCH_TIME: f32 = 0.2;
/// Metres. How much of the route ahead is checked for a subject that has walked into it.
const CHECKED_AHEAD: f32 = 3.0;
/// Metres. The longest detour outside a blend: enough for a pillar that a path brushes, and too little for a wall.
const SIDESTEP: f32 = 2.5;

pub(crate) struct Moved {
    pub eye: Spot,
    pub rotation: Quat,
    /// This frame's, and the last's.
    pub route: [Spot; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
enum Way {
    /// Where the director says.
    Course,
    /// In a line to the goal, from off the course.
    Straight,
    /// This far along the route.
    Round(f32),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "save", saved(check = |it| !matches!(it.way, Way::Round(_)) || !it.band.is_empty()))]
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
    travel: Travel,
    sidestep: Sidestep,
    /// How much of the turn toward the subject is made, while the eye is off its course.
    watch: Option<Spring>,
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
    /// The blend rides with a fast subject, and the goal has not been looked at.
    rides: bool,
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
            travel: Travel::default(),
            sidestep: Sidestep::default(),
            watch: None,
        }
    }

    pub fn is_on_course(&self) -> bool {
        self.way == Way::Course && self.planner.is_none() && self.sidestep.is_settled()
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.origin += offset;
    }

    /// Cuts to where the eye is wanted. `lens` is the game camera's, which the intent has its own field of view for.
    pub fn jump(&mut self, scene: &mut Scene<'_>, intent: &Intent, lens: Lens) -> Moved {
        let carried = carried(scene, Lens { fov_degrees: intent.wanted.fov_degrees, ..lens });
        *self = Self::new(scene.origin, find_room(scene, intent.known, intent.wanted.eye, carried).spot);
        Moved { eye: self.eye, rotation: intent.wanted.rotation, route: [self.eye; 2] }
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
            return Ok(self.jump(scene, intent, lens));
        }
        let (shift, lens) = (self.recenter(scene.origin), Lens { fov_degrees: intent.wanted.fov_degrees, ..lens });
        self.travel.update(tick, intent, -shift);
        let carried = carried(scene, lens);
        let here = scene.depenetrate(self.eye, carried);
        let rides = self.travel.is_riding && self.way == Way::Course && self.planner.is_none();
        // A goal that is only passing through a post is no reason to stop.
        let goal = if rides { here } else { find_room(scene, intent.known, intent.goal.eye, carried) };
        let room = here.clearance.min(goal.clearance);
        if room <= 0.0 {
            // Buried, so nothing can be swept. The guard finds somewhere, and flags a cut if that is a jump.
            return if intent.progress < 1.0 { Err(NoWay) } else { Ok(self.jump(scene, intent, lens)) };
        }
        let goal = if rides { Spot { at: intent.goal.eye, cell: None } } else { goal.spot };
        let (last, sweeper) = (here.spot, Sweeper::new(scene, tick, 0.9 * room, lens));
        let step = &mut Step { sweeper, tick, intent, goal, carried, shift, rides };
        self.eye = last;
        if intent.fresh {
            self.overdue = 0.0;
        }
        let eye = if rides { self.ride(step, trees)? } else { self.find_way(step, trees)? };
        self.goal = step.goal.at;
        Ok(Moved { eye, rotation: self.rotation(tick, intent, eye.at), route: [self.eye, last] })
    }

    /// The view as it is wanted, turned by as much as the subject has moved in it because the eye is off its course.
    fn rotation(&mut self, tick: &Tick<'_>, intent: &Intent, eye: Vec3) -> Quat {
        let (wanted, watches) = (intent.wanted, f32::from(intent.watched.is_some()));
        if self.is_on_course() {
            self.watch = None;
            return wanted.rotation;
        }
        let pivot = intent.watched.unwrap_or(tick.pivot());
        let watch = self.watch.get_or_insert(Spring::at(watches));
        watch.approach(watches, WATCH_TIME, intent.dt(tick));
        let turned = Viewpoint { eye, ..wanted }.framing(wanted.sees(pivot), pivot, tick.motion.up());
        // From the subject's own eyes, it is in no direction.
        let share = watch.value * smoothstep(wanted.eye.distance(pivot) / (0.2 * tick.scale));
        wanted.rotation.slerp(turned.rotation, share)
    }

    /// One frame with a fast subject.
    fn ride(&mut self, step: &mut Step<'_, '_>, trees: &mut Trees) -> Result<Spot, NoWay> {
        let (tick, intent, dt, last) = (step.tick, step.intent, step.intent.dt(step.tick), self.eye.at);
        self.sidestep = self.sidestep.after(dt);
        let to = intent.wanted.eye + self.sidestep.offset;
        if !self.move_to(step, to) {
            self.eye = step.sweeper.scene.slide(ProbeKind::Travel, self.eye, to - last, step.sweeper.radius);
            self.sidestep.hold_at(self.eye.at - intent.wanted.eye);
        }
        self.momentum.follow(self.eye.at - last, dt, 0.0);
        self.momentum.release();

        let has_landed = intent.progress >= 1.0 && intent.goal.eye == intent.known.at;
        if has_landed {
            self.sidestep.leave_lane();
        } else if dt > 0.0 && !self.sidestep.choose_lane(&mut step.sweeper, tick, intent, &self.travel, self.eye) {
            // An eye that has yet to get up to speed, such as one that leaves a building, has time for a search.
            let is_slow = self.eye.at.distance(last) < 0.25 * self.travel.velocity.length() * dt;
            if is_slow && intent.progress < 0.25 && self.sidestep.is_settled() {
                step.goal = find_room(step.sweeper.scene, intent.known, intent.goal.eye, step.carried).spot;
                self.look_ahead(step, false, trees)?;
            }
        }

        // A lane is as good as the course for as long as it shows the subject.
        let is_astray = intent.progress >= 1.0
            && !self.sidestep.is_settled()
            && (has_landed || !step.sweeper.scene.sees(self.eye, tick.pivot()));
        self.overdue = if is_astray { self.overdue + dt } else { 0.0 };
        if self.overdue > MOST_ASTRAY || self.sidestep.is_left_behind(tick, intent, &self.travel) {
            return Err(NoWay);
        }
        Ok(self.eye)
    }

    /// One frame on the course, or on a way round what blocks it.
    fn find_way(&mut self, step: &mut Step<'_, '_>, trees: &mut Trees) -> Result<Spot, NoWay> {
        let (tick, intent, dt, last) = (step.tick, step.intent, step.intent.dt(step.tick), self.eye);
        if !std::mem::take(&mut self.sidestep).is_settled() {
            self.depart(step, Way::Straight, last.at.distance(step.goal.at));
        }
        if intent.fresh {
            (self.planner, self.goal) = (None, step.goal.at);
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
        self.overdue = if intent.progress < 1.0 || self.is_on_course() { 0.0 } else { self.overdue + dt };
        if self.overdue > if self.travel.is_riding { MOST_ASTRAY } else { MOST_OVERDUE } {
            return Err(NoWay);
        }
        Ok(self.momentum.apply(step.sweeper.scene, self.eye, step.sweeper.radius))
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
        let target = if to == step.goal.at && !step.rides {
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
        // The course goes round the subject by itself.
        let is_free = self.way == Way::Course && !blocked && step.course_is_free(self.eye);
        step.sweeper.avoid_subject(tick, [self.eye.at, goal.at]);
        let blocked = blocked || self.meets_subject(step);
        let needs_route = match self.way {
            Way::Course if is_free => false,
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

    fn meets_subject(&self, step: &Step<'_, '_>) -> bool {
        let Way::Round(behind) = self.way else { return false };
        let mut places = (1..=10_u8).map(|tenth| behind + CHECKED_AHEAD * step.tick.scale * f32::from(tenth) / 10.0);
        places.any(|along| step.sweeper.is_in_subject(self.band.at(along)))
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
