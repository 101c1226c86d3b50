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

use crate::aim::Aim;
use crate::scene::{Scene, Spot};
use crate::tick::Tick;
use crate::tolerance::SETTLED;
use crate::{Hit, Preset, ProbeKind, Status, Unavailable};

/// The game camera after collision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collided {
    pub body: Spot,
    /// By the pivot, where the probe is free.
    pub anchor: Spot,
    pub eye: Spot,
    /// The sphere that is known to be free at the eye. It is 0 if nothing is known.
    pub cleared: f32,
    /// The lens does not fit even by the subject.
    pub tight: bool,
    pub status: Status,
    pub obstruction: Option<Hit>,
    /// How far the boom's start was moved from where it was wished.
    pub displaced: Vec3,
    /// Seconds for which the subject has been hidden from the eye.
    pub hidden_for: f32,
}

impl Collided {
    /// An eye of which nothing is known yet.
    pub fn unchecked(body: Spot, anchor: Spot, eye: Spot, status: Status) -> Self {
        Self {
            body,
            anchor,
            eye,
            cleared: 0.0,
            tight: false,
            status,
            obstruction: None,
            displaced: Vec3::ZERO,
            hidden_for: 0.0,
        }
    }
}

/// The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain {
    neck: Leg,
    shoulder: Leg,
    boom: Boom,
    forecast: Forecast,
}

/// What the stages before ask for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub aim: &'a Aim,
    pub body: Spot,
    /// The boom's length before following.
    pub wished_length: f32,
    /// How far the view turned this frame, in yaw and pitch.
    pub turned: Vec2,
    /// Last frame's eye.
    pub last_eye: Option<Spot>,
}

impl Chain {
    pub fn collide(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, request: Request<'_>) -> Collided {
        let (lens, least_share) = (request.aim.lens.radius(), tick.settings.lens.min_near / request.aim.lens.near);
        let (authored, least) = (scene.skin.probe(lens), scene.skin.probe(lens * least_share.min(1.0)));
        let radii = Radii { wished: authored.max(request.aim.min_radius), lens: authored, least };

        let mut collided =
            self.sweep(scene, tick, request, radii).unwrap_or_else(|_| self.reseat(scene, tick, request, radii));
        let stood = request.last_eye.filter(|last| last.at.distance_squared(collided.eye.at) < SETTLED * SETTLED);
        if let (Some(last), true) = (stood, tick.motion.moved == Vec3::ZERO) {
            collided.eye.at = last.at;
        }
        collided
    }

    fn sweep(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        request: Request<'_>,
        radii: Radii,
    ) -> Result<Collided, Unavailable> {
        let Request { aim, body, .. } = request;
        let full = aim.boom.length();
        let (direction, reach) = (aim.boom.normalize_or(aim.rotation * Vec3::Z), full.max(request.wished_length));
        let side = aim.right() * aim.shoulder;
        let wished = Offsets { side, boom: direction * reach, radius: radii.wished };
        let shoulder = if self.shoulder.is_short() { self.shoulder.length() } else { f32::INFINITY };
        let shoulder = self.forecast.rooms().fold(shoulder, |least, (_, room)| least.min(room.shoulder));
        self.forecast.refresh(scene, tick, &request, wished, shoulder);
        let foreseen = self.forecast.active;

        let necks = self.forecast.rooms().map(|(time, room)| (time, room.neck));
        let outlook = Glide::strict(body.at.distance(aim.pivot)).outlook(tick, necks, foreseen);
        let anchor = anchor::find(scene, tick, aim, body, radii, &mut self.neck, outlook)?;
        let mut collided = Collided::unchecked(body, anchor.spot, anchor.spot, anchor.status);
        collided.tight = anchor.radius < radii.lens;
        if anchor.radius < radii.least {
            self.boom.rest(anchor.spot, full, 0.0);
            return Ok(collided);
        }

        let start = if aim.shoulder == 0.0 {
            self.shoulder = Leg::default();
            anchor.spot
        } else {
            let shoulders = self.forecast.rooms().map(|(time, room)| (time, room.shoulder));
            let outlook = Glide::strict(aim.shoulder.abs()).outlook(tick, shoulders, foreseen);
            let length = if tick.restart { full } else { self.boom.leg.length().min(full) };
            let standing = Offsets { side, boom: direction * length, radius: anchor.radius };
            shoulder::place(scene, tick, anchor.spot, standing, &mut self.shoulder, outlook)?
        };
        collided.displaced = start.at - aim.pivot - side;

        let mut line = Line { body, start, direction, full, reach, radius: anchor.radius };
        if tick.settings.preset == Preset::Chase && !tick.restart {
            // Its eye is eased as a position, so a push of the pivot swings the boom, and reaches the eye by the wish.
            let boom = aim.eye() - start.at;
            (line.direction, line.full) = (boom.normalize_or(direction), boom.length());
            line.reach = line.full.max(request.wished_length);
        }
        collided.obstruction = self.boom.place(scene, tick, aim, line, &self.forecast)?;
        collided.eye = self.boom.past.eye;
        collided.hidden_for = self.boom.past.hidden_for;
        collided.cleared = anchor.radius - scene.skin.margin;
        if collided.obstruction.is_some() || [&self.neck, &self.shoulder, &self.boom.leg].into_iter().any(Leg::is_short)
        {
            collided.status = anchor.status.max(Status::Obstructed);
        }
        Ok(collided)
    }

    /// For a world that cannot sweep the chain: the eye where it is sought, if that can be checked, or else the body.
    fn reseat(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, request: Request<'_>, radii: Radii) -> Collided {
        let Request { aim, body, .. } = request;
        let length = if tick.restart || !self.boom.leg.is_short() { f32::INFINITY } else { self.boom.leg.length() };
        let sought = aim.eye() - aim.boom + aim.boom.clamp_length_max(length);
        let hint = Spot { at: sought, cell: request.last_eye.and_then(|last| last.cell) };
        let collided = Collided::unchecked(body, body, body, Status::AtBody);
        if let Some(eye) = scene.travel(ProbeKind::Guard, hint, sought, radii.lens) {
            self.boom.rest(eye, aim.boom.length(), length);
            return Collided { eye, cleared: radii.lens, status: Status::Reseated, ..collided };
        }
        let eye = Spot { cell: None, ..body };
        *self = Self::default();
        self.boom.rest(eye, aim.boom.length(), 0.0);
        Collided { eye, anchor: eye, ..collided }
    }
}
