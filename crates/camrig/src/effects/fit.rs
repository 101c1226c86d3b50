//! Gives each kick as much room as there is.
//!
//! Room is given up at once and won back slowly, so that a kick against a wall dies early and does not rattle.

use glam::{Quat, Vec3};

use super::Impulse;
use crate::guard::{Fallback, fit, near_in};
use crate::input::Tick;
use crate::math::damping::remaining;
use crate::state::{CameraState, Fitted};
use crate::world::depenetrate::FreeSpace;
use crate::world::scene::{Scene, Spot};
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
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct KickLimits {
    back: f32,
    fov_degrees: f32,
    shake: f32,
    /// Last frame's way back from the view.
    backward: Option<Vec3>,
}

impl Default for KickLimits {
    fn default() -> Self {
        Self { back: f32::INFINITY, fov_degrees: f32::INFINITY, shake: 1.0, backward: None }
    }
}

/// One frame's kicks, and where they start from.
struct Kicked<'a, 'b> {
    scene: &'a mut Scene<'b>,
    tick: &'a Tick<'a>,
    state: &'a CameraState,
    impulse: Impulse,
    fallback: Fallback,
    steady: Fitted,
    rotation: Quat,
    /// Whether the eye is the game camera's.
    chasing: bool,
}

impl KickLimits {
    /// The eye before shake, and the final eye and lens. `state` has been checked.
    pub(super) fn kick(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        state: &CameraState,
        impulse: Impulse,
        chasing: bool,
    ) -> (Vec3, Fitted) {
        let (steady, rotation, dt) = (state.view, state.rotation, tick.input.dt);
        if (impulse.shake, impulse.back, impulse.fov_degrees) == (Vec3::ZERO, 0.0, 0.0) || !steady.status.is_safe() {
            *self = Self::default();
            return (steady.eye.at, steady);
        }
        let fallback = Fallback::new(&state.correction, tick.settings.lens.min_near);
        let mut kicked = Kicked { scene, tick, state, impulse, fallback, steady, rotation, chasing };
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
        let (raw, chase, impulse) = (&self.state.raw, &self.state.correction, self.impulse);
        let nearest = -chase.eye.at.distance(chase.anchor.at) / 2.0;
        if self.chasing { impulse.back.max(nearest).min(raw.boom.length()) } else { impulse.back }
    }

    /// Gives way ahead of the walls that a lengthened boom is about to meet.
    fn foresee(&mut self, limits: &mut KickLimits) {
        let (backward, dt, wished) = (self.rotation * Vec3::Z, self.tick.input.dt, self.wished_back());
        let last = limits.backward.replace(backward).unwrap_or(backward);
        if !self.chasing || wished <= 0.0 || dt == 0.0 {
            return;
        }
        let boom = (self.steady.eye.at - self.fallback.anchor.at).dot(backward);
        let (start, radius) = (self.steady.eye.at - backward * boom, self.radius(self.steady.lens));
        let mut room = wished;
        for time in FORESIGHT_TIMES {
            let from = self.scene.walk_loosely(self.fallback.anchor, start + self.tick.motion.velocity * time);
            let way = (backward + (backward - last) * (time / dt)).normalize_or(backward) * (boom + wished);
            if let Ok(reach) = self.scene.sweep(ProbeKind::Forecast, from, from.at + way, radius)
                && !reach.started_inside()
            {
                room = room.min((reach.room - boom).max(0.0));
            }
        }
        if room < wished.min(limits.back) {
            limits.back = room + (wished.min(limits.back) - room) * remaining(GIVE_WAY_TIME, dt);
        }
    }

    fn back_off(&mut self, limits: &mut KickLimits) -> Spot {
        let (from, back) = (self.steady.eye, self.wished_back().max(-limits.back).min(limits.back));
        if back == 0.0 {
            return from;
        }
        let to = from.at + self.rotation * Vec3::Z * back;
        match self.scene.sweep(ProbeKind::Guard, from, to, self.radius(self.steady.lens) + self.scene.skin.margin / 2.0)
        {
            Ok(reach) if reach.is_free() => reach.end,
            Ok(reach) => {
                limits.back = reach.room;
                self.scene.walk(from, reach.end.at)
            }
            Err(_) => from,
        }
    }

    /// The kick of the lens, at an eye that has room for the steady one.
    fn open(&mut self, limits: &mut KickLimits, eye: Spot, may_push: bool) -> Fitted {
        let (steady, skin) = (self.steady, self.scene.skin);
        let base = steady.lens.fov_degrees;
        let kick = self.impulse.fov_degrees.min(limits.fov_degrees);
        let fov_degrees = (base + kick).clamp(base.min(1.0), base.max(WIDEST_KICK));
        if fov_degrees <= base {
            return Fitted { eye, lens: Lens { fov_degrees, ..steady.lens }, ..steady };
        }
        let lens = Lens { fov_degrees, near: self.state.raw.lens.near, ..steady.lens };
        let tight = steady.lens.near < lens.near;
        let grown = if may_push && !tight { lens.radius() - steady.lens.radius() } else { 0.0 };
        let space = self.push(eye, skin.probe(lens.radius()), FURTHEST_PUSH * grown);

        let mut opened = near_in(self.scene, space, lens, self.fallback.min_near);
        if opened.status != Status::Clear && !tight && self.chasing && !self.is_cramped(lens) {
            // The boom is passing through a gap. Pulling in would be a pop, so the kick is what gives.
            let fov_degrees = lens.widest_within(space.clearance - skin.least()).max(base).min(fov_degrees);
            limits.fov_degrees = fov_degrees - base;
            let eye = if fov_degrees > base { space.spot } else { eye };
            opened = Fitted { eye, lens: Lens { fov_degrees, ..lens }, status: Status::Clear };
        } else if !opened.status.is_safe() {
            opened = Some(fit(self.scene, self.fallback, eye, lens, true))
                .filter(|fitted| fitted.status.is_safe() && fitted.eye.at.distance(eye.at) <= lens.radius())
                .unwrap_or(Fitted { eye, ..steady });
        }
        let pushed = if opened.eye == eye { Status::Clear } else { Status::PushedOut };
        Fitted { status: opened.status.max(steady.status).max(pushed), ..opened }
    }

    /// Toward room for a sphere, by no more than `most`.
    fn push(&mut self, eye: Spot, radius: f32, most: f32) -> FreeSpace {
        let mut spot = eye;
        if most > 0.0 {
            let (space, most) = (self.scene.depenetrate(eye, radius), most + 2.0 * self.scene.skin.margin);
            if space.spot.at.distance(eye.at) <= most {
                return space;
            }
            let to = eye.at.move_towards(space.spot.at, most);
            spot = self.scene.travel(ProbeKind::Guard, eye, to, self.radius(self.steady.lens)).unwrap_or(eye);
        }
        FreeSpace { spot, clearance: self.scene.clearance(spot, radius) }
    }

    fn is_cramped(&mut self, lens: Lens) -> bool {
        let (body, radius) = (self.fallback.body, CRAMPED_RADII * lens.radius());
        let pivot = self.scene.walk_loosely(body, self.tick.pivot());
        [body, pivot].into_iter().any(|spot| self.scene.clearance(spot, radius).abs() < radius)
    }

    fn shake(&mut self, limits: &KickLimits, opened: Fitted) -> Fitted {
        let offset = self.rotation * self.impulse.shake * limits.shake;
        Fitted { eye: self.scene.slide(ProbeKind::Guard, opened.eye, offset, self.radius(opened.lens)), ..opened }
    }

    /// The near plane came in for the steady eye and lens. The kicks may have left it more room.
    fn regain_near(&mut self, shown: Fitted) -> Fitted {
        let lens = Lens { near: self.state.raw.lens.near, ..shown.lens };
        if shown.lens.near >= lens.near {
            return shown;
        }
        let clearance = self.scene.clearance(shown.eye, self.scene.skin.probe(lens.radius()));
        let roomier = near_in(self.scene, FreeSpace { spot: shown.eye, clearance }, lens, self.fallback.min_near);
        let status = roomier.status.max(shown.status.min(Status::PushedOut));
        if roomier.lens.near > shown.lens.near { Fitted { status, ..roomier } } else { shown }
    }

    /// Whether the kicks hide a subject that the game camera can see.
    fn hides(&mut self, eye: Spot) -> bool {
        let matters = self.chasing && self.tick.settings.collision.pull_in_for_occlusion && eye != self.steady.eye;
        matters && !self.sees_subject(eye) && self.sees_subject(self.steady.eye)
    }

    fn sees_subject(&mut self, eye: Spot) -> bool {
        let Fallback { anchor, body, .. } = self.fallback;
        self.scene.sees(anchor, eye.at) || self.scene.sees(body, eye.at)
    }
}
