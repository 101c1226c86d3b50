//! Keeping the wished eye on the subject's side of the water. The guard sees to the last few centimetres.

use glam::Vec3;

use crate::input::Tick;
use crate::math::damping::smoothstep;
use crate::state::{CameraState, RawPose, Water};

/// Metres. The pivot has changed side once it is this far through the surface, so a swimmer may bob.
const BOB: f32 = 0.15;
/// Seconds that the eye takes to get to the other side.
const CROSSING_TIME: f32 = 0.5;
/// The eye slides along the surface until that has moved the subject by this share of the screen, plus this many
/// metres. After that the boom shortens, as it would on a floor.
const SLIDE: (f32, f32) = (0.4, 0.15);

/// The stage. The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Waterline {
    /// 1 above, and −1 below.
    side: Option<f32>,
    /// How far the eye was moved in the last frame.
    moved: Vec3,
    /// What that was when the side last changed, and how far the eye was then on the wrong side.
    left_over: (Vec3, f32),
    /// Seconds until both have gone.
    crossing_for: f32,
}

impl Waterline {
    pub fn apply(&mut self, tick: &Tick<'_>, last: Option<&CameraState>, state: &mut CameraState) {
        let water = Water::of(tick.input);
        if tick.restart {
            *self = Self::default();
        }
        if water.is_none() && self.side.is_none() && self.crossing_for == 0.0 {
            return;
        }
        let (raw, clearance) = (&mut state.raw, tick.lens.radius());
        let side = water.map(|water| {
            let pivot = water.height_of(raw.pivot);
            self.side.filter(|side| pivot * side > -BOB * tick.scale).unwrap_or(pivot.signum())
        });
        let has_changed = std::mem::replace(&mut self.side, side) != side;
        if let Some(last) = last.filter(|_| has_changed && !tick.restart) {
            let eye = last.recall(last.correction.eye, state.origin).at;
            let wrong_by = water.zip(side).map_or(0.0, |(water, side)| clearance - side * water.height_of(eye));
            (self.left_over, self.crossing_for) = ((self.moved, wrong_by.max(0.0)), CROSSING_TIME);
        }
        self.crossing_for = (self.crossing_for - tick.input.real_dt).max(0.0);
        let share = smoothstep(self.crossing_for / CROSSING_TIME);

        let wished = raw.boom;
        raw.boom += self.left_over.0 * share;
        if let Some((water, side)) = water.zip(side) {
            let least = clearance - self.left_over.1 * share;
            state.water_side = (least >= 0.0).then_some(side);
            if wished != Vec3::ZERO {
                keep_to_side(tick, water, side, least, raw);
            }
        }
        self.moved = raw.boom - wished;
        if self.moved != Vec3::ZERO {
            state.wished_boom = raw.boom;
        }
    }
}

/// Takes the eye at least `least` from the surface, on `side` of it.
fn keep_to_side(tick: &Tick<'_>, water: Water, side: f32, least: f32, raw: &mut RawPose) {
    let away = water.up * side;
    let room = (side * water.height_of(raw.pivot) - least).max(0.0) + SLIDE.1 * tick.scale;
    let unslid = -raw.boom.dot(away) - SLIDE.0 * raw.lens.half_size().y * raw.boom.length();
    if unslid > room {
        raw.boom *= room / unslid;
    }
    raw.boom += away * (least - side * water.height_of(raw.eye())).max(0.0);
}
