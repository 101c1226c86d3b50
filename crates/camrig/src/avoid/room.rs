//! Probing the room that the chain would have at some place and heading. It changes nothing.

use glam::{Vec2, Vec3};

use super::anchor::head_room;
use super::shoulder::{Offsets, sight_room};
use super::slide::{Axes, Range};
use crate::input::Tick;
use crate::math::damping::smoothstep;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Reach, Scene, Spot};
use crate::{Hit, ProbeKind, Unavailable};

/// A slide is worth making once the boom gains this many times what the eye moves aside, and wholly so at this many.
const LEAST_WORTH: f32 = 0.35;
const FULL_WORTH: f32 = 1.3;
/// A slide this small is as good as none. One that clears a surface goes this much further, for its own easing.
const SLIGHT_SLIDE: f32 = 0.03;
/// The room found with a slide holds from this share of that slide on, and a lack of room from this share.
const GAINED_AT: f32 = 0.5;
const LOST_AT: f32 = 0.3;

/// What is in the boom's way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) enum Obstacle {
    #[default]
    None,
    /// It stands still, and is too wide to see past.
    Solid,
    /// It stands still, and the eye can see past both its sides, as with a pole.
    Thin,
    /// It will be elsewhere by the time that the forecast is for.
    Moving,
}

/// The room for each leg at one instant. It is infinite where the leg is free.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Room {
    pub neck: f32,
    pub shoulder: f32,
    /// With no slide.
    pub boom: f32,
    /// What is in the boom's way.
    pub obstacle: Obstacle,
    /// The surface that it met, in the boom's axes, scaled so that its product with a direction is 1 over the room.
    surface: Vec3,
    /// A slide that was tried, and the room that it has.
    tried: Option<(Vec2, f32)>,
    /// The slide that this instant asks for.
    pub wanted_slide: Vec2,
    /// Where the boom starts, and its direction.
    pub start: Vec3,
    pub direction: Vec3,
}

/// A chain to probe.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub body: Spot,
    /// From the body to the pivot.
    pub neck: Vec3,
    /// Whether the neck may be short of room. Otherwise it is not swept.
    pub checks_neck: bool,
    pub side: Vec3,
    /// How far out the shoulder can be expected to get.
    pub shoulder: f32,
    pub axes: Axes,
    /// The boom's wished length, and its present one.
    pub full: f32,
    pub length: f32,
    pub radius: f32,
    pub slides: Range,
    /// The slide that it can be expected to have.
    pub slide: Vec2,
}

impl Room {
    /// What cannot be told is taken to be open: the real chain will find out in time.
    pub fn probe(scene: &mut Scene<'_>, tick: &Tick<'_>, chain: &Chain) -> Self {
        let free = f32::INFINITY;
        let mut room = Self {
            neck: free,
            shoulder: free,
            boom: free,
            obstacle: Obstacle::None,
            surface: Vec3::ZERO,
            tried: None,
            wanted_slide: Vec2::ZERO,
            start: chain.body.at + chain.neck,
            direction: chain.axes.back,
        };
        let _ = room.sweep(scene, tick, chain);
        room.wanted_slide = room.worthwhile_slide(chain.full);
        room
    }

    pub fn is_open(&self) -> bool {
        let tried = self.tried.map_or(f32::INFINITY, |(_, room)| room);
        [self.neck, self.shoulder, self.boom, tried] == [f32::INFINITY; 4]
    }

    /// The boom's room with a slide.
    pub fn boom_at(&self, slide: Vec2) -> f32 {
        if slide == Vec2::ZERO {
            return self.boom;
        }
        let by_surface = self.by_surface(slide);
        let Some((tried, room)) = self.tried else { return by_surface.min(self.boom) };
        let progress = slide.dot(tried) / tried.length_squared();
        if progress >= if room > self.boom { GAINED_AT } else { LOST_AT } {
            room
        } else {
            by_surface.min(room.max(self.boom))
        }
    }

    /// The room that a slide would have, if the surface that was met were flat and all that there is.
    fn by_surface(&self, slide: Vec2) -> f32 {
        let facing = self.surface.dot(slide.extend(1.0));
        if facing > 0.0 { (1.0 + slide.length_squared()).sqrt() / facing } else { f32::INFINITY }
    }

    /// The slide that was tried, as far as the boom gains enough by it for how far the eye moves aside.
    fn worthwhile_slide(&self, full: f32) -> Vec2 {
        self.tried.map_or(Vec2::ZERO, |(slide, room)| {
            let (with, without) = (room.min(full), self.boom.min(full));
            let worth = (with - without).abs() / (slide.length() * with.max(without)).max(1e-3);
            slide * smoothstep((worth - LEAST_WORTH) / (FULL_WORTH - LEAST_WORTH)).copysign(with - without)
        })
    }

    fn sweep(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, chain: &Chain) -> Result<(), Unavailable> {
        let (kind, margin, body) = (ProbeKind::Forecast, scene.skin.margin, chain.body);
        // From a platform, it is the ground that moves.
        let lasts = |moving: bool| moving == tick.motion.carried;

        if chain.checks_neck {
            let Some((neck, moving)) = head_room(scene, kind, body, self.start, chain.radius + 2.0 * margin)? else {
                return Ok(());
            };
            if neck < f32::INFINITY {
                self.start = body.at + (self.start - body.at).clamp_length_max(neck);
                self.neck = if lasts(moving) { neck } else { f32::INFINITY };
            }
        }
        let head = scene.walk_loosely(body, self.start);

        let (mut start, mut side) = (head, Vec3::ZERO);
        if chain.side != Vec3::ZERO {
            let reach = scene.sweep(kind, head, head.at + chain.side, chain.radius + margin)?;
            if reach.hit.is_some_and(|hit| lasts(hit.moving)) && !reach.started_inside() {
                self.shoulder = reach.room;
            }
            side = reach.end.at - head.at;
            start = scene.walk_loosely(head, head.at + side.clamp_length_max(chain.shoulder));
            self.start = start.at;
        }
        self.sweep_boom(scene, tick, chain, start)?;

        if side != Vec3::ZERO && tick.settings.collision.pull_in_for_occlusion {
            let reached = Offsets { side, boom: chain.axes.back * chain.full.min(self.boom), radius: chain.radius };
            self.shoulder = self.shoulder.min(sight_room(scene, tick, head, reached)?);
        }
        Ok(())
    }

    fn sweep_boom(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        chain: &Chain,
        start: Spot,
    ) -> Result<(), Unavailable> {
        let reach = cast(scene, tick, chain, start, Vec2::ZERO)?;
        let mut worth_trying = chain.slide;
        if let Some(hit) = reach.hit {
            self.boom = reach.room;
            let is_behind = reach.room < chain.length - 2.0 * chain.radius;
            self.obstacle = if hit.moving != tick.motion.carried {
                Obstacle::Moving
            } else if is_behind && is_thin(scene, tick, start, chain.axes, chain.length, &hit) {
                Obstacle::Thin
            } else {
                Obstacle::Solid
            };
            if self.obstacle != Obstacle::Solid {
                return Ok(());
            }
            let normal = chain.axes.local(hit.normal.map_or(-chain.axes.back, Vec3::from));
            self.surface = normal / (normal.z.min(-1e-3) * reach.room.max(1e-3));
            worth_trying = self.way_round(chain);
        }
        if worth_trying.length_squared() > SLIGHT_SLIDE * SLIGHT_SLIDE {
            let slid = cast(scene, tick, chain, start, worth_trying)?;
            let is_fleeting = slid.hit.is_some_and(|hit| hit.moving != tick.motion.carried);
            self.tried = (!is_fleeting).then_some((worth_trying, slid.room));
        }
        Ok(())
    }

    /// The slide that clears the surface, if it leans enough. A lintel's face does not say that there is a way under.
    fn way_round(&self, chain: &Chain) -> Vec2 {
        if chain.slides.is_empty() {
            return Vec2::ZERO;
        }
        let lean = self.surface.truncate();
        let along = -lean * ((self.surface.z - 1.0 / chain.full) / lean.length_squared().max(1e-6));
        let along = chain.slides.clamp(along + along.normalize_or_zero() * SLIGHT_SLIDE);
        let room = self.by_surface(along).min(chain.full);
        let is_sliding_aside = chain.slide.x.abs() > chain.slide.y.abs().max(3.0 * SLIGHT_SLIDE);
        if along != Vec2::ZERO && room - self.boom > LEAST_WORTH * along.length() * room {
            along
        } else if is_sliding_aside {
            chain.slides.clamp(chain.slide)
        } else {
            chain.slides.lowest()
        }
    }
}

fn cast(scene: &mut Scene<'_>, tick: &Tick<'_>, chain: &Chain, start: Spot, slide: Vec2) -> Result<Reach, Unavailable> {
    let end = start.at + chain.axes.direction(slide) * chain.full;
    let mut reach = scene.sweep(ProbeKind::Forecast, start, end, chain.radius)?;
    if !tick.motion.carried && reach.hit.is_some_and(|hit| hit.moving) {
        // A crowd must not hide the wall behind it.
        reach = scene.sweep_still(ProbeKind::Forecast, start, end, chain.radius)?;
    }
    if !reach.started_inside() {
        return Ok(reach);
    }
    // The real pivot will be pushed out, so only what crosses the line itself is sure to be in the way.
    let sight = scene.sweep(ProbeKind::Forecast, start, end, SIGHT_RADIUS)?;
    let hit = sight.hit.filter(|_| !sight.started_inside());
    Ok(Reach { room: hit.map_or(f32::INFINITY, |_| (sight.room - chain.radius).max(0.0)), hit, ..sight })
}

/// Whether both sides of what a boom met can be seen past, or both over and under it.
pub(super) fn is_thin(scene: &mut Scene<'_>, tick: &Tick<'_>, start: Spot, axes: Axes, length: f32, hit: &Hit) -> bool {
    let width = tick.settings.calm.thin_width * tick.scale;
    let point = Vec3::from(hit.point) - scene.origin - start.at;
    let (Some(normal), true) = (hit.normal, tick.camera.avoidance.lets_things_pass && width > 0.0) else {
        return false;
    };
    let normal = axes.local(normal.into());
    // The far side comes first: at a wall, one line is enough to tell.
    let (axis, side) =
        if normal.y.abs() > normal.x.abs().max(0.5) { (axes.up, normal.y) } else { (axes.right, normal.x) };
    [-width, width].into_iter().all(|aside| {
        let direction = (point + axis * (aside * side.signum())).normalize_or(axes.back);
        scene.sees(start, start.at + direction * length)
    })
}
