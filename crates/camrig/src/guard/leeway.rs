//! Gives each kick as much room as there is.
//!
//! Room is given up at once and won back slowly, so that a kick against a wall dies early and does not rattle.

use glam::{Quat, Vec3};

use super::Candidate;
use super::fit::{Fitted, Refuge, fit, near_in};
use crate::damping::remaining;
use crate::scene::{Scene, Spot};
use crate::seat::Seat;
use crate::tick::Tick;
use crate::{Lens, ProbeKind, Status};

/// Metres, degrees, and shares of the whole shake, that are won back in a second.
const RECOVERY: (f32, f32, f32) = (1.5, 30.0, 4.0);
/// Seconds. How far ahead a kick of distance looks for walls, and how quickly it gives way to them.
const FORESIGHT_TIMES: [f32; 2] = [0.12, 0.3];
const GIVE_WAY_TIME: f32 = 0.07;
/// A wider lens moves the eye by at most this many times what it grew: enough for a corner, too little for a wedge.
const FURTHEST_PUSH: f32 = 1.8;
/// The subject is in a tight place if a solid is within this many radii of the lens.
const CRAMPED_RADII: f32 = 1.4;
/// Degrees. No kick opens the lens past this, where its corners run off to infinity.
const WIDEST_KICK: f32 = 160.0;
/// The most times that one frame's kicks are cut back for hiding the subject.
const RETREATS: usize = 5;

/// The most that each kick may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leeway {
    back: f32,
    fov_degrees: f32,
    shake: f32,
    /// Last frame's way back from the view.
    backward: Option<Vec3>,
}

impl Default for Leeway {
    fn default() -> Self {
        Self { back: f32::INFINITY, fov_degrees: f32::INFINITY, shake: 1.0, backward: None }
    }
}

/// One frame's kicks, and where they start from.
struct Kicked<'a, 'b> {
    scene: &'a mut Scene<'b>,
    tick: &'a Tick<'a>,
    candidate: &'a Candidate<'a>,
    refuge: Refuge,
    steady: Fitted,
    rotation: Quat,
    /// Whether the eye is the game camera's.
    chasing: bool,
}

impl Leeway {
    /// The eye before shake, and the final eye and lens.
    pub(super) fn kick(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        candidate: &Candidate<'_>,
        refuge: Refuge,
        steady: Fitted,
        rotation: Quat,
    ) -> (Vec3, Fitted) {
        let (jolt, dt) = (candidate.jolt, tick.input.dt);
        if (jolt.shake, jolt.back, jolt.fov_degrees) == (Vec3::ZERO, 0.0, 0.0) || !steady.status.is_safe() {
            *self = Self::default();
            return (steady.eye.at, steady);
        }
        let chasing = candidate.staged.is_none_or(|staged| staged.eye == candidate.chase.eye);
        let mut kicked = Kicked { scene, tick, candidate, refuge, steady, rotation, chasing };
        self.back += RECOVERY.0 * tick.scale * dt;
        self.fov_degrees += RECOVERY.1 * dt;
        self.shake = (self.shake + RECOVERY.2 * dt).min(1.0);
        kicked.foresee(self);

        let mut may_push = true;
        for retreat in 0..RETREATS {
            let backed = kicked.back_off(self);
            let opened = kicked.open(self, backed, may_push);
            let shaken = kicked.shake(self, opened);
            if !kicked.hides(shaken.eye) {
                return (opened.eye.at, kicked.regain_near(shaken));
            } else if shaken.eye != opened.eye && !kicked.hides(opened.eye) {
                self.shake = if retreat < 2 { self.shake / 2.0 } else { 0.0 };
            } else if backed != steady.eye {
                self.back = if retreat < 1 { backed.at.distance(steady.eye.at) / 2.0 } else { 0.0 };
            } else {
                may_push = false;
            }
        }
        let opened = kicked.open(self, steady.eye, false);
        (steady.eye.at, kicked.regain_near(opened))
    }
}

impl Kicked<'_, '_> {
    /// The sphere that can slide from an eye that was checked with this lens.
    fn radius(&self, lens: Lens) -> f32 {
        lens.radius() + self.scene.skin.least() - 4.0 * self.scene.skin.stop_short.min(1e-4)
    }

    /// The kick of distance. It never overtakes the subject, and leaves a view from its eyes alone.
    fn wished_back(&self) -> f32 {
        let Candidate { aim, chase, jolt, .. } = self.candidate;
        let nearest = -chase.eye.at.distance(chase.anchor.at) / 2.0;
        if self.chasing { jolt.back.clamp(nearest, aim.boom.length()) } else { jolt.back }
    }

    /// Gives way ahead of the walls that a lengthened boom is about to meet.
    fn foresee(&mut self, leeway: &mut Leeway) {
        let (backward, dt, wished) = (self.rotation * Vec3::Z, self.tick.input.dt, self.wished_back());
        let last = leeway.backward.replace(backward).unwrap_or(backward);
        if !self.chasing || wished <= 0.0 || dt == 0.0 {
            return;
        }
        let boom = (self.steady.eye.at - self.refuge.anchor.at).dot(backward);
        let (start, radius) = (self.steady.eye.at - backward * boom, self.radius(self.steady.lens));
        let mut room = wished;
        for time in FORESIGHT_TIMES {
            let from = self.scene.walk_loosely(self.refuge.anchor, start + self.tick.motion.velocity * time);
            let way = (backward + (backward - last) * (time / dt)).normalize_or(backward) * (boom + wished);
            if let Ok(reach) = self.scene.sweep(ProbeKind::Forecast, from, from.at + way, radius)
                && !reach.started_inside()
            {
                room = room.min((reach.room - boom).max(0.0));
            }
        }
        if room < wished.min(leeway.back) {
            leeway.back = room + (wished.min(leeway.back) - room) * remaining(GIVE_WAY_TIME, dt);
        }
    }

    fn back_off(&mut self, leeway: &mut Leeway) -> Spot {
        let (from, back) = (self.steady.eye, self.wished_back().clamp(-leeway.back, leeway.back));
        if back == 0.0 {
            return from;
        }
        let to = from.at + self.rotation * Vec3::Z * back;
        match self.scene.sweep(ProbeKind::Guard, from, to, self.radius(self.steady.lens) + self.scene.skin.margin / 2.0)
        {
            Ok(reach) if reach.is_free() => reach.end,
            Ok(reach) => {
                leeway.back = reach.room;
                self.scene.walk(from, reach.end.at)
            }
            Err(_) => from,
        }
    }

    /// The kick of the lens, at an eye that has room for the steady one.
    fn open(&mut self, leeway: &mut Leeway, eye: Spot, may_push: bool) -> Fitted {
        let (steady, skin) = (self.steady, self.scene.skin);
        let base = steady.lens.fov_degrees;
        let kick = self.candidate.jolt.fov_degrees.min(leeway.fov_degrees);
        let fov_degrees = (base + kick).clamp(base.min(1.0), base.max(WIDEST_KICK));
        if fov_degrees <= base {
            return Fitted { eye, lens: Lens { fov_degrees, ..steady.lens }, ..steady };
        }
        let lens = Lens { fov_degrees, near: self.candidate.aim.lens.near, ..steady.lens };
        let tight = steady.lens.near < lens.near;
        let grown = if may_push && !tight { lens.radius() - steady.lens.radius() } else { 0.0 };
        let seat = self.push(eye, skin.probe(lens.radius()), FURTHEST_PUSH * grown);

        let mut opened = near_in(self.scene, seat, lens, self.refuge.min_near);
        if opened.status != Status::Clear && !tight && self.chasing && !self.is_cramped(lens) {
            // The boom is passing through a gap. Pulling in would be a pop, so the kick is what gives.
            let fov_degrees = lens.widest_within(seat.clearance - skin.least()).clamp(base, fov_degrees);
            leeway.fov_degrees = fov_degrees - base;
            let eye = if fov_degrees > base { seat.spot } else { eye };
            opened = Fitted { eye, lens: Lens { fov_degrees, ..lens }, status: Status::Clear };
        } else if !opened.status.is_safe() {
            opened = Some(fit(self.scene, self.refuge, eye, lens, true))
                .filter(|fitted| fitted.status.is_safe() && fitted.eye.at.distance(eye.at) <= lens.radius())
                .unwrap_or(Fitted { eye, ..steady });
        }
        let pushed = if opened.eye == eye { Status::Clear } else { Status::PushedOut };
        Fitted { status: opened.status.max(steady.status).max(pushed), ..opened }
    }

    /// Toward room for a sphere, by no more than `most`.
    fn push(&mut self, eye: Spot, radius: f32, most: f32) -> Seat {
        let mut spot = eye;
        if most > 0.0 {
            let (seat, most) = (self.scene.seat(eye, radius), most + 2.0 * self.scene.skin.margin);
            if seat.spot.at.distance(eye.at) <= most {
                return seat;
            }
            let to = eye.at.move_towards(seat.spot.at, most);
            spot = self.scene.travel(ProbeKind::Guard, eye, to, self.radius(self.steady.lens)).unwrap_or(eye);
        }
        Seat { spot, clearance: self.scene.clearance(spot, radius) }
    }

    fn is_cramped(&mut self, lens: Lens) -> bool {
        let (body, radius) = (self.refuge.body, CRAMPED_RADII * lens.radius());
        let pivot = self.scene.walk_loosely(body, self.tick.pivot());
        [body, pivot].into_iter().any(|spot| self.scene.clearance(spot, radius).abs() < radius)
    }

    fn shake(&mut self, leeway: &Leeway, opened: Fitted) -> Fitted {
        let offset = self.rotation * self.candidate.jolt.shake * leeway.shake;
        Fitted { eye: self.scene.slide(ProbeKind::Guard, opened.eye, offset, self.radius(opened.lens)), ..opened }
    }

    /// The near plane came in for the steady eye and lens. The kicks may have left it more room.
    fn regain_near(&mut self, shown: Fitted) -> Fitted {
        let lens = Lens { near: self.candidate.aim.lens.near, ..shown.lens };
        if shown.lens.near >= lens.near {
            return shown;
        }
        let clearance = self.scene.clearance(shown.eye, self.scene.skin.probe(lens.radius()));
        let roomier = near_in(self.scene, Seat { spot: shown.eye, clearance }, lens, self.refuge.min_near);
        let status = roomier.status.max(shown.status.min(Status::PushedOut));
        if roomier.lens.near > shown.lens.near { Fitted { status, ..roomier } } else { shown }
    }

    /// Whether the kicks hide a subject that the game camera can see.
    fn hides(&mut self, eye: Spot) -> bool {
        let matters = self.chasing && self.tick.settings.collision.pull_in_for_occlusion && eye != self.steady.eye;
        matters && !self.sees_subject(eye) && self.sees_subject(self.steady.eye)
    }

    fn sees_subject(&mut self, eye: Spot) -> bool {
        let Refuge { anchor, body, .. } = self.refuge;
        self.scene.sees(anchor, eye.at) || self.scene.sees(body, eye.at)
    }
}
