//! Shots of two: the two-shot, and over the shoulder. All of a scene's keep to one side of the line between the two.

use std::f32::consts::PI;

use glam::{Mat3, Quat, Vec2, Vec3};

use super::Mark;
use super::context::Context;
use super::mark::Sphere;
use super::sight::free_share;
use crate::Lens;
use crate::math::damping::{Spring, smoothstep};
use crate::math::portable::Portable;
use crate::math::pose::look_along;
use crate::math::reframe::reframe;
use crate::world::scene::Scene;

/// Where a two-shot puts the one on the right, unless it is told: the other is across from it.
const PLACE: Vec2 = Vec2::new(0.4, 0.1);
/// The share of the screen's height that a two-shot then lets either one reach.
const FILL: f32 = 0.7;
/// Where a shot over the left one's shoulder puts the other.
const FACING_PLACE: Vec2 = Vec2::new(0.2, 0.1);
/// Metres.
const LEAST_APART: f32 = 0.2;
/// Places on the arc from behind one of them to behind the other, the best first.
const ARC_SHARES: [f32; 9] = [0.5, 0.38, 0.62, 0.27, 0.73, 0.18, 0.82, 0.1, 0.9];
/// Seconds. Eases the eye along the arc, and is how long a better place must stay free before the eye goes back.
const ARC_TIME: f32 = 0.3;
const RETURN_TIME: f32 = 1.0;
/// Metres. The room that a place on the arc keeps round it, so that the eye moves on before a wall arrives.
const ROOM: f32 = 0.3;
/// Radians. The furthest that the eye goes above or below the two, to level the horizon.
const STEEPEST: f32 = 0.5;
/// Damps that climb where it would do little, so that a bobbing head does not swing the eye.
const CLIMB_DAMPING: f32 = 0.03;
/// Radians. An arc is chosen for its roll, where that would be more than this.
const SLIGHT_ROLL: f32 = 0.03;

/// The 180° rule: which of two is on the left, for as long as the shots are of them.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct LineOfAction(Option<[Mark; 2]>);

impl LineOfAction {
    /// 1 if the first is on the left, and otherwise −1. `choose` says so for a new pair.
    fn side(&mut self, [first, second]: [Mark; 2], choose: impl FnOnce() -> f32) -> f32 {
        let side = match self.0 {
            Some(pair) if pair == [first, second] => 1.0,
            Some(pair) if pair == [second, first] => -1.0,
            _ => choose(),
        };
        self.set([first, second], side);
        side
    }

    fn set(&mut self, [first, second]: [Mark; 2], side: f32) {
        self.0 = Some(if side > 0.0 { [first, second] } else { [second, first] });
    }
}

/// Two marks in one frame.
pub(super) struct Pair<'a> {
    pub marks: [Mark; 2],
    pub spheres: [Sphere; 2],
    pub context: &'a Context<'a>,
    pub lens: Lens,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "save", saved(check = |it| it.arc.is_none_or(|(_, index)| index < ARC_SHARES.len())))]
pub(super) struct Dialogue {
    side: Option<f32>,
    /// Level, and across the line from the first to the second, to its right. It is kept while the line has no length.
    across: Option<Vec3>,
    /// The eye's share of the arc, and the place in [`ARC_SHARES`] that it is making for.
    arc: Option<(Spring, usize)>,
    /// Seconds for which a better place has been free.
    better_for: f32,
    /// No place on the arc has a clear view.
    pub is_cramped: bool,
}

/// Every eye that sees two points at a given angle apart lies on a torus about them (Lino and Christie's toric space).
#[derive(Clone, Copy)]
struct Torus {
    ends: [Vec3; 2],
    /// In view space.
    sights: [Vec3; 2],
    along: Vec3,
    /// Toward the eye's side.
    across: Vec3,
    up: Vec3,
    /// The places on the screen must be kept, even if the horizon then tilts.
    is_exact: bool,
}

impl Torus {
    /// The view from a share of the arc, turned about the line by `climb`.
    fn view(&self, share: f32, climb: f32) -> (Vec3, Quat) {
        let apart = self.sights[0].angle_between(self.sights[1]).max(1e-3);
        let at_first = share * (PI - apart);
        let out = Quat::from_axis_angle(self.along, climb) * self.across;
        let way = |angle: f32| self.along * angle.cosine() + out * angle.sine();
        // By the law of sines.
        let distance = self.ends[0].distance(self.ends[1]) * (apart + at_first).sine() / apart.sine();
        let seen = [-way(at_first), -way(at_first + apart)];
        let rotation = Quat::from_mat3(&(axes(seen) * axes(self.sights).transpose())).normalize();
        (self.ends[0] + way(at_first) * distance, rotation)
    }

    fn roll(&self, rotation: Quat) -> f32 {
        (rotation * Vec3::X).dot(self.up)
    }

    /// The view from a share of the arc, with the horizon as level as can be.
    fn level_view(&self, share: f32) -> (Vec3, Quat) {
        if !self.is_exact {
            let (eye, rotation) = self.view(share, 0.0);
            return (eye, look_along(rotation * Vec3::NEG_Z, self.up, rotation));
        }
        // The roll is a sinusoid in the climb, and near enough to a line over so short a range.
        let [below, level, above] = [-STEEPEST, 0.0, STEEPEST].map(|climb| self.roll(self.view(share, climb).1));
        let slope = (above - below) / (2.0 * STEEPEST);
        self.view(share, (-level * slope / (slope * slope + CLIMB_DAMPING)).clamp(-STEEPEST, STEEPEST))
    }
}

/// Three axes, fixed to two directions.
fn axes([first, second]: [Vec3; 2]) -> Mat3 {
    let normal = first.cross(second).normalize_or(first.any_orthonormal_vector());
    Mat3::from_cols(first, normal, first.cross(normal))
}

fn sight(place: Vec2, lens: Lens) -> Vec3 {
    (place * lens.half_size()).extend(-1.0).normalize()
}

impl Dialogue {
    /// The eye and the rotation of a two-shot.
    pub fn two_shot(
        &mut self,
        scene: &mut Scene<'_>,
        pair: &Pair<'_>,
        places: Option<[Vec2; 2]>,
        line: &mut LineOfAction,
    ) -> (Vec3, Quat) {
        let (along, across) = self.line(pair);
        // Two who stand in one place are taken as a little apart, or the eye would be there too.
        let [first, second] = pair.spheres.map(|sphere| sphere.center);
        let spread = along * (LEAST_APART * pair.context.tick.scale - first.distance(second)).max(0.0) / 2.0;
        let ends = [first - spread, second + spread];
        let torus = |side: f32| {
            let places = places.unwrap_or_else(|| pair.roomy_places(ends[1] - ends[0], side));
            let sights = places.map(|place| sight(place, pair.lens));
            let up = pair.context.tick.motion.up();
            Torus { ends, sights, along, across: across * side, up, is_exact: false }
        };
        let side = *self.side.get_or_insert_with(|| match places {
            Some([first, second]) => {
                let side = (second.x - first.x).signum();
                line.set(pair.marks, side);
                side
            }
            None => line.side(pair.marks, || pair.choose_side(scene, across, |side| torus(side).level_view(0.5).0)),
        });
        let torus = Torus { is_exact: places.is_some(), ..torus(side) };
        let share = self.follow_arc(scene, pair, &torus);
        torus.level_view(share)
    }

    /// The eye of a shot over the first one's shoulder.
    pub fn over_shoulder(&mut self, scene: &mut Scene<'_>, pair: &Pair<'_>, line: &mut LineOfAction) -> Vec3 {
        let (tick, near) = (pair.context.tick, pair.spheres[0]);
        let (_, across) = self.line(pair);
        let up = tick.motion.up();
        // Far enough back for the near one's head to be on screen, and far enough out to see past it.
        let (back, out) = (2.6 * near.radius + 0.35 * tick.scale, near.radius + 0.45 * tick.scale);
        let eye = |side: f32| near.center - up.cross(across) * back + across * (side * out) + up * (0.3 * near.radius);
        eye(*self.side.get_or_insert_with(|| line.side(pair.marks, || pair.choose_side(scene, across, eye))))
    }

    /// Turns a view that looks at the far one, to leave room for the near one's shoulder.
    pub fn make_room(&self, rotation: Quat, lens: Lens, up: Vec3) -> Quat {
        let place = FACING_PLACE * Vec2::new(self.side.unwrap_or(1.0), 1.0);
        reframe(rotation, sight(place, lens), rotation * Vec3::NEG_Z, up)
    }

    /// The directions along the line, and across it.
    fn line(&mut self, pair: &Pair<'_>) -> (Vec3, Vec3) {
        let (tick, line) = (pair.context.tick, pair.spheres[1].center - pair.spheres[0].center);
        let (up, last) = (tick.motion.up(), self.across.unwrap_or(pair.context.chase.rotation * Vec3::Z));
        let last = last.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
        let across = line.cross(up);
        let is_clear = smoothstep(across.length() / (0.2 * tick.scale));
        let across = *self.across.insert(last.lerp(across.normalize_or(last), is_clear).normalize_or(last));
        let along = line.normalize_or(up.cross(across));
        (along, across.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector()))
    }

    /// Eases along the arc to the best place that is free.
    fn follow_arc(&mut self, scene: &mut Scene<'_>, pair: &Pair<'_>, torus: &Torus) -> f32 {
        let (tick, dt) = (pair.context.tick, pair.context.tick.input.dt);
        let mut best = (0, f32::NEG_INFINITY);
        let mut present = f32::NEG_INFINITY;
        let mut score = |index: usize| {
            let (eye, rotation) = torus.level_view(ARC_SHARES[index]);
            let is_too_near = pair.spheres.iter().any(|it| eye.distance(it.center) < it.radius + ROOM * tick.scale);
            let free = pair.free_share(scene, eye) - if is_too_near { 0.5 } else { 0.0 };
            (free - 0.5 * (torus.roll(rotation).abs() - SLIGHT_ROLL).max(0.0), free < 1.0)
        };
        for (index, place) in ARC_SHARES.into_iter().enumerate() {
            let (points, _) = score(index);
            // The nearer of two places wins a tie, so that the eye does not cross the whole arc.
            let travel = self.arc.map_or(0.0, |(share, _)| (share.value - place).abs());
            let points = points - 0.1 * (place - 0.5).abs() - 0.02 * travel;
            if points > best.1 {
                best = (index, points);
            }
            if self.arc.is_some_and(|(_, goal)| goal == index) {
                present = points;
            }
            if index == 0 && points > 0.99 {
                break;
            }
        }
        let (mut share, mut goal) = self.arc.unwrap_or((Spring::at(ARC_SHARES[best.0]), best.0));
        self.better_for = if best.1 > present + 1e-3 { self.better_for + dt } else { 0.0 };
        let is_blocked = score(goal).1;
        if self.better_for > RETURN_TIME || (is_blocked && best.1 > present + 0.02) {
            (goal, self.better_for) = (best.0, 0.0);
        }
        self.is_cramped = is_blocked && score(goal).1;
        share.approach(ARC_SHARES[goal], ARC_TIME, dt);
        self.arc = Some((share, goal));
        share.value
    }
}

impl Pair<'_> {
    /// Places on the screen that are no further apart than keeps both whole.
    fn roomy_places(&self, line: Vec3, side: f32) -> [Vec2; 2] {
        let ([first, second], half_size) = (self.spheres, self.lens.half_size());
        let up = self.context.tick.motion.up();
        let (radius, width) = (first.radius.max(second.radius), line.reject_from_normalized(up).length() / 2.0);
        let for_height = (radius + line.dot(up).abs() / 2.0) / (FILL * half_size.y);
        let distance = for_height.max((radius + width) / (0.9 * half_size.x));
        let across = (line.length() / (2.0 * distance * half_size.x)).clamp(2e-3, PLACE.x) * side;
        [Vec2::new(-across, PLACE.y), Vec2::new(across, PLACE.y)]
    }

    /// The least share that is free of the way from either one to an eye with room round it.
    fn free_share(&self, scene: &mut Scene<'_>, eye: Vec3) -> f32 {
        let (room, radius) = (ROOM * self.context.tick.scale, scene.skin.probe(self.lens.radius()));
        let shares = self.spheres.map(|sphere| {
            let beyond = eye + (eye - sphere.center).normalize_or_zero() * room;
            free_share(scene, sphere, beyond, radius.max(room / 2.0))
        });
        shares[0].min(shares[1])
    }

    /// The side that the game camera is on, unless the other has clearly more room.
    fn choose_side(&self, scene: &mut Scene<'_>, across: Vec3, eye: impl Fn(f32) -> Vec3) -> f32 {
        let offset = (self.context.chase.eye - self.spheres[0].center).dot(across);
        let side = if offset < -0.01 * self.context.tick.scale { -1.0 } else { 1.0 };
        let [own, other] = [side, -side].map(|side| self.free_share(scene, eye(side)));
        if other > own + 0.1 { -side } else { side }
    }
}
