//! The camera that the player flies, on real time.

use glam::{Vec2, Vec3};

use crate::blend::Viewpoint;
use crate::compose::clamp_to_volumes;
use crate::input::{Held, Tick};
use crate::math::angles::{Angles, wrap};
use crate::math::damping::{Spring, lag, remaining, settle};
use crate::math::lens::{fov_degrees, half_tan};
use crate::math::portable::Portable;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Scene, Spot};
use crate::{Lens, ProbeKind, Settings};

/// An eye that a wall has held back to this many times its reach starts again by the subject.
const LOST_REACHES: f32 = 1.5;
/// Seconds. Eases the eye into the edge of its reach, and the roll to a new setting.
const EASE_TIME: f32 = 0.15;
const TOW_STEPS: u8 = 8;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct FreeBody {
    /// The feet that the eye is relative to.
    origin: Vec3,
    eye: Spot,
    velocity: Vec3,
    pub angles: Angles,
    /// The lens's tangent over the authored one's: as chosen, and as shown.
    zoom: f32,
    eased_zoom: Spring,
    /// It is the reach of the settings, unless the eye began further out.
    reach: f32,
}

impl FreeBody {
    /// Carries on from the view that the player last saw, which was `reach` from the pivot.
    pub fn from_view(scene: &Scene<'_>, tick: &Tick<'_>, eye: Spot, view: Viewpoint, reach: f32) -> Self {
        let zoom = half_tan(view.fov_degrees) / half_tan(tick.lens.fov_degrees);
        Self {
            origin: scene.origin,
            eye,
            velocity: Vec3::ZERO,
            angles: Angles::of(view.rotation, tick.motion.horizon),
            zoom: 1.0,
            eased_zoom: Spring::at(zoom),
            reach,
        }
    }

    /// Where an orbiting camera would be.
    pub fn by_subject(scene: &mut Scene<'_>, tick: &Tick<'_>, body: Spot) -> Self {
        let (settings, radius) = (tick.settings, scene.skin.probe(tick.lens.radius()));
        let angles = Angles::new(settings.yaw_degrees.to_radians(), settings.pitch_degrees.to_radians());
        let rotation = angles.rotation(tick.motion.horizon);
        let boom = rotation * Vec3::Z * settings.distance.min(settings.free.reach) * tick.scale;
        let start = scene.depenetrate(body, radius + scene.skin.margin).spot;
        let pivot = scene.slide(ProbeKind::Travel, start, tick.pivot() - start.at, radius);
        let eye = scene.sweep(ProbeKind::Travel, pivot, pivot.at + boom, radius - scene.skin.margin);
        let eye = eye.map_or(pivot, |reach| scene.walk(pivot, reach.end.at));
        let view = Viewpoint { eye: eye.at, rotation, fov_degrees: tick.lens.fov_degrees };
        Self {
            angles: Angles { roll: settings.free.roll_degrees.to_radians(), ..angles },
            ..Self::from_view(scene, tick, eye, view, 0.0)
        }
    }

    pub fn is_lost(&self, tick: &Tick<'_>) -> bool {
        let eye = self.origin - tick.input.subject.feet + self.eye.at;
        let reaches = if tick.restart { 1.01 } else { LOST_REACHES };
        eye.distance(tick.pivot()) > reaches * self.reach.max(tick.settings.free.reach * tick.scale)
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.origin += offset;
    }

    /// Degrees to the right and down. A narrow lens turns more slowly, so that it can still be aimed.
    pub fn turn(&mut self, degrees: Vec2, settings: &Settings) {
        let (look, pitch) = (&settings.look, self.angles.pitch);
        let sign = |inverted| if inverted { -1.0 } else { 1.0 };
        let turn = degrees * Vec2::new(sign(look.invert_x), sign(look.invert_y)) * self.zoom.min(1.0);
        let (least, most) = (look.min_pitch_degrees.to_radians(), look.max_pitch_degrees.to_radians());
        self.angles.yaw = wrap(self.angles.yaw - turn.x.to_radians());
        self.angles.pitch = (pitch + turn.y.to_radians()).clamp(least.min(pitch), most.max(pitch));
    }

    /// Multiplies the lens's tangent, within its limits.
    pub fn zoom(&mut self, ratio: f32, settings: &Settings) {
        let of = |degrees: f32| half_tan(degrees) / half_tan(settings.lens.fov_degrees);
        let (least, most) = (of(settings.free.min_fov_degrees), of(settings.free.max_fov_degrees));
        self.zoom = (self.zoom * ratio).clamp(least.min(1.0), most.max(1.0));
    }

    pub fn advance(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, held: Held) -> Viewpoint {
        let (settings, dt) = (tick.settings, tick.input.real_dt);
        self.turn(held.turn, settings);
        self.zoom((-held.zoom).exponential(), settings);
        self.eased_zoom.approach(self.zoom, settings.zoom_time, dt);
        let roll = settings.free.roll_degrees.to_radians();
        self.angles.roll = roll + settle((self.angles.roll - roll) * remaining(EASE_TIME, dt));
        let rotation = self.angles.rotation(tick.motion.horizon);
        let fov_degrees = match self.eased_zoom.value {
            1.0 => tick.lens.fov_degrees,
            zoom => fov_degrees(half_tan(tick.lens.fov_degrees) * zoom),
        };

        let shift = std::mem::replace(&mut self.origin, scene.origin) - scene.origin;
        self.eye.at += shift;
        let level = Angles::new(self.angles.yaw, 0.0).rotation(tick.motion.horizon);
        let way = level * Vec3::new(held.fly.x, held.fly.y, 0.0) + rotation * Vec3::NEG_Z * held.fly.z;
        let flown = self.fly(tick, way.clamp_length_max(1.0) * settings.free.speed * tick.scale);
        let to = clamp_to_volumes(tick, self.within_reach(tick, flown, shift));

        let space = scene.depenetrate(self.eye, scene.skin.probe(Lens { fov_degrees, ..tick.lens }.radius()));
        let radius = (space.clearance - scene.skin.margin).max(SIGHT_RADIUS.min(space.clearance.abs()));
        self.eye = scene.slide(ProbeKind::Travel, space.spot, to - self.eye.at, radius);
        Viewpoint { eye: self.eye.at, rotation, fov_degrees }
    }

    /// This frame's move, as the velocity eases to the one that is asked for.
    fn fly(&mut self, tick: &Tick<'_>, wanted: Vec3) -> Vec3 {
        let (time, dt, lacking) = (tick.settings.free.time, tick.input.real_dt, self.velocity - wanted);
        let left = lag(lacking, Vec3::ZERO, time, dt);
        self.velocity = wanted + left.map(settle);
        wanted * dt + (lacking - left) * time
    }

    /// Where a move ends, if it slows into the edge of the reach and slides round it. A subject that walks off, by
    /// `-shift` in this frame, tows the eye.
    fn within_reach(&mut self, tick: &Tick<'_>, flown: Vec3, shift: Vec3) -> Vec3 {
        let (pivot, authored) = (tick.pivot(), tick.settings.free.reach * tick.scale);
        let mut eye = self.eye.at;
        self.reach = self.reach.min(eye.distance(pivot + shift)).max(authored);
        // In steps, since a tow follows the subject's way, and not just where it ends.
        for step in (0..TOW_STEPS).rev().filter(|_| shift != Vec3::ZERO) {
            let pivot = pivot + shift * (f32::from(step) / f32::from(TOW_STEPS));
            if eye.distance(pivot) > self.reach {
                eye = pivot + (eye - pivot).clamp_length_max(self.reach);
            }
        }
        let apart = eye.distance(pivot);
        let most = self.reach - (self.reach - apart).max(0.0) * remaining(EASE_TIME, tick.input.real_dt);
        let to = eye + flown;
        if to.distance(pivot) > most + 1e-4 { pivot + (to - pivot).clamp_length_max(most) } else { to }
    }
}
