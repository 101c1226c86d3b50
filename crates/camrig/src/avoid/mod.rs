//! From the wished camera to a safe and calm one: a chain of sweeps from the body to the pivot, shoulder and eye.
//!
//! Calm comes from one record of the room that each leg has: lately, now, and soon. A leg glides in ahead of the least
//! that is coming, and grows no further than the least in the whole record. A short gap in it is let pass.

mod anchor;
mod boom;
mod course;
mod detour;
mod forecast;
mod leg;
mod plan;
mod room;
mod shoulder;

use anchor::Radii;
use boom::{Boom, Line};
use forecast::Forecast;
use glam::{Vec2, Vec3};
use leg::Leg;
use plan::Glide;
use shoulder::Offsets;

use crate::input::Tick;
use crate::math::tolerance::SETTLED;
use crate::state::{CameraState, Correction, RawPose};
use crate::world::scene::{Scene, Spot};
use crate::{ProbeKind, Status, Unavailable};

/// The stage. The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Avoid {
    neck: Leg,
    shoulder: Leg,
    boom: Boom,
    forecast: Forecast,
}

/// What the stages before ask for.
#[derive(Clone, Copy)]
struct Request<'a> {
    raw: &'a RawPose,
    body: Spot,
    /// The boom's length before following.
    wished_length: f32,
    pursues: bool,
    /// How far the view turned this frame, in yaw and pitch.
    turned: Vec2,
    /// Last frame's eye.
    last_eye: Option<Spot>,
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
        let body = match (tick.input.subject.cell, last) {
            (Some(cell), _) => Spot { at: tick.body(), cell: Some(cell) },
            (None, Some(last)) => scene.locate(last.recall(last.correction.body, scene.origin), tick.body()),
            (None, None) => scene.find(tick.body()),
        };
        let turned =
            last.map_or(Vec2::ZERO, |last| raw.angles.since(last.raw.angles).truncate() - Vec2::X * tick.motion.twist);
        let last_eye = last.map(|last| last.correction.eye);
        let request =
            Request { raw, body, wished_length: state.wished_boom.length(), pursues: state.pursues, turned, last_eye };
        state.correction = self.collide(scene, tick, request);
        state.view.eye = state.correction.eye;
    }

    fn collide(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, request: Request<'_>) -> Correction {
        let (lens, least_share) = (request.raw.lens.radius(), tick.settings.lens.min_near / request.raw.lens.near);
        let (authored, least) = (scene.skin.probe(lens), scene.skin.probe(lens * least_share.min(1.0)));
        let radii = Radii { wished: authored.max(request.raw.min_radius), lens: authored, least };

        let mut correction =
            self.sweep(scene, tick, request, radii).unwrap_or_else(|_| self.reseat(scene, tick, request, radii));
        let stood = request.last_eye.filter(|last| last.at.distance_squared(correction.eye.at) < SETTLED * SETTLED);
        if let (Some(last), true) = (stood, tick.motion.moved == Vec3::ZERO) {
            correction.eye.at = last.at;
        }
        correction
    }

    fn sweep(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        request: Request<'_>,
        radii: Radii,
    ) -> Result<Correction, Unavailable> {
        let Request { raw, body, .. } = request;
        let full = raw.boom.length();
        let (direction, reach) = (raw.boom.normalize_or(raw.rotation * Vec3::Z), full.max(request.wished_length));
        let side = raw.right() * raw.shoulder;
        let wished = Offsets { side, boom: direction * reach, radius: radii.wished };
        let shoulder = if self.shoulder.is_short() { self.shoulder.length() } else { f32::INFINITY };
        let shoulder = self.forecast.rooms().fold(shoulder, |least, (_, room)| least.min(room.shoulder));
        self.forecast.refresh(scene, tick, &request, wished, shoulder);
        let foreseen = self.forecast.active;

        let necks = self.forecast.rooms().map(|(time, room)| (time, room.neck));
        let outlook = Glide::strict(body.at.distance(raw.pivot)).outlook(tick, necks, foreseen);
        let anchor = anchor::find(scene, tick, raw, body, radii, &mut self.neck, outlook)?;
        let mut correction = Correction::unchecked(body, anchor.spot, anchor.spot, anchor.status);
        correction.tight = anchor.radius < radii.lens;
        if anchor.radius < radii.least {
            self.boom.rest(anchor.spot, full, 0.0);
            return Ok(correction);
        }

        let start = if raw.shoulder == 0.0 {
            self.shoulder = Leg::default();
            anchor.spot
        } else {
            let shoulders = self.forecast.rooms().map(|(time, room)| (time, room.shoulder));
            let outlook = Glide::strict(raw.shoulder.abs()).outlook(tick, shoulders, foreseen);
            let length = if tick.restart { full } else { self.boom.leg.length().min(full) };
            let standing = Offsets { side, boom: direction * length, radius: anchor.radius };
            shoulder::place(scene, tick, anchor.spot, standing, &mut self.shoulder, outlook)?
        };
        correction.displaced = start.at - raw.pivot - side;

        let mut line = Line { body, start, direction, full, reach, radius: anchor.radius };
        if request.pursues && !tick.restart {
            // Its eye is eased as a position, so a push of the pivot swings the boom, and reaches the eye by the wish.
            let boom = raw.eye() - start.at;
            (line.direction, line.full) = (boom.normalize_or(direction), boom.length());
            line.reach = line.full.max(request.wished_length);
        }
        correction.obstruction = self.boom.place(scene, tick, raw, line, &self.forecast)?;
        correction.eye = self.boom.past.eye;
        correction.hidden_for = self.boom.past.hidden_for;
        correction.cleared = anchor.radius - scene.skin.margin;
        if correction.obstruction.is_some()
            || [&self.neck, &self.shoulder, &self.boom.leg].into_iter().any(Leg::is_short)
        {
            correction.status = anchor.status.max(Status::Obstructed);
        }
        Ok(correction)
    }

    /// For a world that cannot sweep the chain: the eye where it is sought, if that can be checked, or else the body.
    fn reseat(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, request: Request<'_>, radii: Radii) -> Correction {
        let Request { raw, body, .. } = request;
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
