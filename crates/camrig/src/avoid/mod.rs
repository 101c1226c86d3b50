//! From the wished camera to a safe and calm one: a chain of sweeps from the body to the pivot, shoulder and eye.
//!
//! Calm comes from one record of the room that each leg has: lately, now, and soon. The eye slides aside or glides in
//! ahead of the least that is coming, and grows no further than the least in the whole record. A short gap is let pass.

mod anchor;
mod boom;
mod course;
mod detour;
mod forecast;
mod leg;
mod line;
mod passing;
mod room;
mod root;
mod shoulder;
mod sight;
mod sleep;
mod slide;
mod steer;

use anchor::Radii;
use boom::Boom;
use forecast::{Forecast, Viewing};
use glam::{Vec2, Vec3};
use leg::{Foresight, Leg, Outlook};
use line::Line;
use room::{Chain, Room};
use shoulder::{Offsets, Shoulder};
use sight::Sight;
use sleep::Sleep;
use slide::{Axes, Range};
use steer::Steer;

use crate::input::{Input, Tick};
use crate::math::tolerance::{SETTLED, SIGHT_RADIUS};
use crate::state::{CameraState, Correction, RawPose};
use crate::world::scene::{Scene, Spot};
use crate::{Hit, ProbeKind, Status, Unavailable};

/// A share of the wished boom.
const MOST_REGAINED_LAG: f32 = 0.08;

/// The stage. The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Avoid {
    neck: Leg,
    shoulder: Shoulder,
    boom: Boom,
    forecast: Forecast,
    steer: Steer,
    sight: Sight,
    sleep: Sleep,
    /// Something was by the neck in the last frame.
    neck_was_blocked: bool,
}

/// What the stages before ask for.
#[derive(Clone, Copy)]
struct Request<'a> {
    raw: &'a RawPose,
    body: Spot,
    /// The boom's length before following.
    wished_length: f32,
    pursues: bool,
    vertical_lag: Vec3,
    /// How far the view turned this frame, in yaw and pitch.
    turned: Vec2,
    /// Last frame's eye.
    last_eye: Option<Spot>,
    is_still: bool,
}

impl Avoid {
    pub fn apply(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        state: &mut CameraState,
    ) {
        if tick.restart {
            *self = Self::default();
        }
        let (raw, last) = (&state.raw, last.filter(|_| !tick.restart));
        let body = self.find_root(scene, tick, last, raw);
        let turned =
            last.map_or(Vec2::ZERO, |last| raw.angles.since(last.raw.angles).truncate() - Vec2::X * tick.motion.twist);
        let is_still = tick.motion.moved == Vec3::ZERO && last.is_some_and(|last| last.raw == *raw);
        let last_eye = last.map(|last| last.correction.eye);
        let request = Request {
            raw,
            body,
            wished_length: state.wished_boom.length(),
            pursues: state.pursues,
            vertical_lag: state.vertical_lag,
            turned,
            last_eye,
            is_still,
        };
        let (sleeps, met_before) = (is_still && self.sleep.is_due(tick), scene.met);
        state.correction = if sleeps {
            self.collide(scene, &Tick { input: &Input { dt: 0.0, ..*tick.input }, ..*tick }, &request)
        } else {
            self.collide(scene, tick, &request)
        };
        self.sleep.note(tick, last, state, scene.met - met_before, sleeps);
        state.view.eye = state.correction.eye;
        let Correction { anchor, cleared, .. } = state.correction;
        if cleared > 8.0 * scene.skin.margin {
            state.steering = self.steer.advise(scene, tick, &state.raw, anchor, cleared - 4.0 * scene.skin.margin);
        }
    }

    fn collide(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, request: &Request<'_>) -> Correction {
        let (lens, least_share) = (request.raw.lens.radius(), tick.settings.lens.min_near / request.raw.lens.near);
        let (authored, least) = (scene.skin.probe(lens), scene.skin.probe(lens * least_share.min(1.0)));
        let radii = Radii { wished: authored.max(request.raw.min_radius), lens: authored, least };

        let mut correction = self
            .sweep_in_sight(scene, tick, request, radii)
            .unwrap_or_else(|_| self.reseat(scene, tick, request, radii));
        let stood = request.last_eye.filter(|last| last.at.distance_squared(correction.eye.at) < SETTLED * SETTLED);
        if let (Some(last), true) = (stood, tick.motion.moved == Vec3::ZERO) {
            correction.eye.at = last.at;
        }
        correction
    }

    fn find_root(&self, scene: &mut Scene<'_>, tick: &Tick<'_>, last: Option<&CameraState>, raw: &RawPose) -> Spot {
        let told = tick.input.subject.cell.map(|cell| Spot { at: tick.body(), cell: Some(cell) });
        let Some(last) = last else { return told.unwrap_or_else(|| scene.find(tick.body())) };
        let [root, anchor] = [last.correction.body, last.correction.anchor].map(|spot| last.recall(spot, scene.origin));
        // A body that had room round it cannot have crossed anything in a shorter step than that.
        let may_have_sunk =
            self.neck_was_blocked || (root.at - tick.body()).dot(tick.input.subject.up) > last.correction.cleared;
        let radius = last.correction.cleared + 4.0 * scene.skin.margin;
        // A vehicle camera watches a point off the subject, which says nothing of the side that the subject is on.
        let pivot = tick.nearest_on_subject(raw.pivot);
        let sunken = (may_have_sunk && !tick.motion.carried)
            .then(|| root::above_sunken_body(scene, root::Before { root, anchor }, tick.body(), pivot, radius));
        sunken.flatten().or(told).unwrap_or_else(|| scene.locate(root, tick.body()))
    }

    fn sweep_in_sight(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        request: &Request<'_>,
        radii: Radii,
    ) -> Result<Correction, Unavailable> {
        let mut correction = if self.sight.keeps_to_body(scene, tick, request.raw, request.body) {
            self.sweep_from_body(scene, tick, request, radii)?
        } else {
            self.sweep(scene, tick, request, radii)?
        };
        let has_run_out = self.sight.runs_out(scene, tick, request.raw, &correction, &self.boom.passers_by);
        if self.sight.hidden_for > correction.hidden_for {
            // A spell runs on, wherever the chain starts.
            (self.boom.last.hidden_for, correction.hidden_for) = (self.sight.hidden_for, self.sight.hidden_for);
        }
        if has_run_out {
            let instant = Input { dt: 0.0, real_dt: 0.0, ..*tick.input };
            self.boom.last.is_off_chain = false;
            correction = self.sweep_from_body(scene, &Tick { input: &instant, ..*tick }, request, radii)?;
            self.sight.hidden_for = correction.hidden_for;
        }
        Ok(correction)
    }

    /// A chain with no neck and no shoulder, and a probe that needs no push.
    #[cold]
    fn sweep_from_body(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        request: &Request<'_>,
        radii: Radii,
    ) -> Result<Correction, Unavailable> {
        let (wish, body, spare) = (request.raw, request.body, 3.0 * scene.skin.margin);
        let mut raw = RawPose { pivot: body.at, shoulder: 0.0, ..*wish };
        if request.pursues {
            raw.set_eye(wish.eye());
        }
        let fitted = anchor::fitted(scene.clearance(body, radii.wished + spare), spare, radii).max(radii.least);
        let smaller = Radii { wished: fitted, lens: radii.lens.min(fitted), ..radii };
        let correction = self.sweep(scene, tick, &Request { raw: &raw, ..*request }, smaller)?;
        // Both ease out again afterwards.
        self.neck = Leg::new(wish.pivot.distance(body.at), 0.0);
        self.shoulder.leg = Leg::new(wish.shoulder.abs(), 0.0);
        Ok(Correction {
            displaced: correction.anchor.at - wish.pivot - wish.side(),
            tight: correction.tight || fitted < radii.lens,
            status: correction.status.max(Status::Obstructed),
            ..correction
        })
    }

    fn sweep(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        request: &Request<'_>,
        radii: Radii,
    ) -> Result<Correction, Unavailable> {
        let Request { raw, body, .. } = *request;
        let (wished, full) = (self.wished_chain(tick, request, radii.wished), raw.boom.length());
        let viewing = Viewing { rotation: raw.rotation, pitch: raw.angles.pitch, turned: request.turned };
        self.forecast.refresh(scene, tick, viewing, &wished, &self.boom.slide);

        let outlook = self.strict_outlook(tick, &self.neck, |room| room.neck);
        let anchor = anchor::find(scene, tick, raw, body, radii, &mut self.neck, outlook)?;
        self.neck_was_blocked = anchor.status != Status::Clear || body.at != tick.body();
        let mut correction = Correction::unchecked(body, anchor.spot, anchor.spot, anchor.status);
        correction.tight = anchor.radius < radii.lens;
        if anchor.radius < radii.least {
            self.boom.rest(anchor.spot, full, 0.0);
            return Ok(correction);
        }

        let Chain { side, axes, full: reach, slides, .. } = wished;
        let (start, radius) = (anchor.spot, anchor.radius);
        let mut line = Line { raw, body, start, axes, full, reach, radius, slides, is_still: request.is_still };
        if raw.shoulder == 0.0 {
            self.shoulder = Shoulder::default();
        } else {
            let outlook = self.strict_outlook(tick, &self.shoulder.leg, |room| room.shoulder);
            let boom = axes.back * if tick.restart { full } else { wished.length };
            line.start = self.shoulder.place(scene, tick, start, Offsets { side, boom, radius }, raw.eye(), outlook)?;
        }
        correction.displaced = line.start.at - raw.pivot - side;
        if request.pursues && !tick.restart {
            // Its eye is eased as a position, so a push of the pivot swings the boom.
            let boom = raw.eye() - line.start.at;
            (line.axes, line.full) = (Axes::new(boom.normalize_or(axes.back), raw.rotation), boom.length());
            line.reach = line.full.max(request.wished_length);
        }
        correction.obstruction = self.place_boom(scene, tick, anchor.spot, &mut line)?;
        correction.eye = self.boom.last.eye;
        correction.hidden_for = self.boom.last.hidden_for.max(self.shoulder.hidden_for);
        correction.cleared = radius - scene.skin.margin;
        let is_short = [&self.neck, &self.shoulder.leg, &self.boom.leg].into_iter().any(Leg::is_short);
        if correction.obstruction.is_some() || is_short || self.boom.slide.value() != Vec2::ZERO {
            correction.status = anchor.status.max(Status::Obstructed);
        }
        Ok(correction)
    }

    fn wished_chain(&self, tick: &Tick<'_>, request: &Request<'_>, radius: f32) -> Chain {
        let (Request { raw, body, .. }, shoulder) = (*request, &self.shoulder.leg);
        let (full, shoulder) = (raw.boom.length(), if shoulder.is_short() { shoulder.length() } else { f32::INFINITY });
        // A slide would take the crosshair off its mark.
        let slide = if raw.shoulder == 0.0 { tick.camera.avoidance.slide } else { 0.0 };
        let length = self.boom.leg.length().min(full);
        // A boom that is held short would keep only its own share of the lag, and so would show the steps of a stair.
        let lost = if self.boom.leg.is_short() { (full / length.max(SETTLED)).min(2.0) - 1.0 } else { 0.0 };
        let boom = raw.boom + (request.vertical_lag * lost).clamp_length_max(MOST_REGAINED_LAG * full);
        Chain {
            body,
            neck: raw.pivot - body.at,
            checks_neck: true,
            side: raw.side(),
            shoulder: if raw.shoulder == 0.0 {
                shoulder
            } else {
                self.forecast.blocked(0).fold(shoulder, |least, slot| least.min(slot.room.shoulder))
            },
            axes: Axes::new(boom.normalize_or(raw.rotation * Vec3::Z), raw.rotation),
            full: full.max(request.wished_length),
            length,
            radius,
            slides: Range::new(raw, slide),
            slide: Vec2::ZERO,
        }
    }

    /// An eye that sees the shoulder may not see the subject. When that has gone on too long, the shoulder comes in.
    fn place_boom(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        anchor: Spot,
        line: &mut Line<'_>,
    ) -> Result<Option<Hit>, Unavailable> {
        if line.start == anchor || !tick.settings.collision.pull_in_for_occlusion {
            // A spell that began with the shoulder out runs on.
            self.boom.last.hidden_for = self.boom.last.hidden_for.max(std::mem::take(&mut self.shoulder.hidden_for));
            return self.boom.place(scene, tick, line, &self.forecast);
        }
        let (before, side, hidden_for) = (self.boom, line.start.at - anchor.at, self.shoulder.hidden_for);
        // A solid may have pushed the anchor to where it can be seen and the subject cannot.
        let head = scene.walk_loosely(anchor, tick.nearest_on_subject(anchor.at));
        let mut shares = [0.75, 0.5, 0.25, 0.0].into_iter();
        loop {
            let obstruction = self.boom.place(scene, tick, line, &self.forecast)?;
            let (eye, passers_by) = (self.boom.last.eye.at, &mut self.boom.passers_by);
            let is_seen = [head, line.body].into_iter().any(|from| {
                let hit = scene.sweep(ProbeKind::Sight, from, eye, SIGHT_RADIUS).ok().and_then(|reach| reach.hit);
                // A passer-by is faded, but a wall behind it is not.
                hit.is_none_or(|hit| {
                    passers_by.include(scene, tick, from, line.axes, &hit)
                        && scene.is_free_of_still(from, eye, SIGHT_RADIUS)
                })
            });
            self.shoulder.hidden_for = if is_seen { 0.0 } else { hidden_for + tick.input.real_dt };
            let is_too_long = !is_seen && self.shoulder.hidden_for >= tick.settings.calm.max_hidden_time;
            let Some(share) = shares.next().filter(|_| is_too_long) else { return Ok(obstruction) };
            self.shoulder.cut_to(side.length() * share);
            (self.boom, line.start) = (before, scene.walk(anchor, anchor.at + side * share));
            // The boom has no time of its own left to wait in.
            self.boom.last.hidden_for = self.shoulder.hidden_for;
        }
    }

    /// For a leg that cannot leave the chain. It aims to be early, since a late glide would end in a jump.
    fn strict_outlook(&self, tick: &Tick<'_>, leg: &Leg, room_for_it: impl Fn(&Room) -> f32) -> Outlook {
        let mut outlook = Outlook::open(if self.forecast.active { Foresight::Foreseen } else { Foresight::AtRest });
        let rooms = self.forecast.blocked(0).map(|slot| (slot.time, room_for_it(slot.room)));
        rooms.filter(|&(_, room)| room < f32::INFINITY).for_each(|(time, room)| outlook.require(tick, leg, time, room));
        outlook
    }

    /// For a world that cannot sweep the chain: the eye where it is sought, if that can be checked, or else the body.
    fn reseat(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, request: &Request<'_>, radii: Radii) -> Correction {
        let Request { raw, body, .. } = *request;
        let length = if tick.restart || !self.boom.leg.is_short() { f32::INFINITY } else { self.boom.leg.length() };
        let sought = raw.eye() - raw.boom + raw.boom.clamp_length_max(length);
        let hint = Spot { at: sought, cell: request.last_eye.and_then(|last| last.cell) };
        let correction = Correction::unchecked(body, body, body, Status::AtBody);
        if let Some(eye) = scene.travel(ProbeKind::Guard, hint, sought, radii.lens) {
            self.boom.rest(eye, raw.boom.length(), length);
            return Correction { eye, cleared: radii.lens, status: Status::Reseated, ..correction };
        }
        let eye = Spot { cell: None, ..body };
        *self = Self::default();
        self.boom.rest(eye, raw.boom.length(), 0.0);
        Correction { eye, anchor: eye, ..correction }
    }
}
