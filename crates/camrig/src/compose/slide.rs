//! Composing by sliding the eye, with the rotation left to the player.

use glam::Vec3;

use super::composer::{Composer, ease_back};
use super::screen::{LEAST_DEPTH, pivot_in_view, project};
use crate::input::Tick;
use crate::state::RawPose;

/// The share of its distance by which the subject may come nearer or go further, at most, before the camera follows.
const MOST_SLACK: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Slide {
    composer: Composer,
    /// How much further off than the boom's length the pivot is, as a share of that length.
    slack: f32,
    /// Last frame's pivot.
    pivot: Option<Vec3>,
}

impl Slide {
    /// Slides the wish. `followed` is how far the point that the camera follows has moved, and the same is returned for
    /// the slid eye, so that lag does not move a camera that the dead zone holds still.
    pub fn apply(&mut self, tick: &Tick<'_>, raw: &mut RawPose, followed: Vec3) -> Vec3 {
        let (settings, dt) = (&tick.settings.compose, tick.input.dt);
        let boom = if settings.composes() { raw.boom_in_view().z } else { 0.0 };
        if boom < LEAST_DEPTH {
            *self = Self::default();
            return followed;
        }
        let (into_view, half_size) = (raw.rotation.inverse(), raw.lens.half_size());
        let pivot_in_view =
            |slide: &Self| (slide.composer.place(settings) * half_size).extend(-1.0) * (boom * (1.0 + slide.slack));
        let stretched = self.pivot.replace(raw.pivot).map_or(Vec3::ZERO, |last| raw.pivot - tick.motion.turned * last);
        let before = pivot_in_view(self);
        let drifted = before + into_view * (followed + stretched);

        // Depth has a dead zone too, as wide as the narrower one on the screen, or no move would leave the eye still.
        let dead_zone = (half_size * glam::Vec2::from(settings.dead_zone)).min_element().min(MOST_SLACK);
        let slack = ease_back(self.slack, -drifted.z / boom - 1.0, dead_zone, settings.time, dt);
        self.slack = slack.clamp(-MOST_SLACK, MOST_SLACK);
        let depth = boom * (1.0 + self.slack);

        let lead = into_view * self.composer.lead(tick, settings);
        let [drifted, lead] = [drifted, lead].map(|point| project(point.with_z(-depth), raw.lens));
        self.composer.follow(settings, drifted, lead, dt);
        let after = pivot_in_view(self);
        raw.boom -= raw.rotation * (after + Vec3::Z * boom);
        followed + raw.rotation * (before - after)
    }

    /// Holds the pivot within the limits, whatever lag has done.
    pub fn limit(tick: &Tick<'_>, raw: &mut RawPose) {
        let settings = &tick.settings.compose;
        if !settings.has_limits() {
            return;
        }
        let (pivot, [least, most]) = (pivot_in_view(raw), settings.bounds());
        let place = project(pivot, raw.lens);
        let excess = place - place.clamp(least, most);
        if -pivot.z >= LEAST_DEPTH {
            raw.boom += raw.rotation * (excess * raw.lens.half_size() * -pivot.z).extend(0.0);
        }
    }
}
