//! Standing in the tightest spot of a place: finds `crushed`.

use glam::Vec3;

use super::trials::{Search, Take};
use crate::audit::findings::{Kind, Sighting};
use crate::audit::trial::{TURN_SECONDS, Trial, View};
use crate::error::Result;
use crate::floor::SpotId;
use crate::metrics::{Measure, Metric};
use crate::scenario::Expect;
use crate::words::thousandths;

/// A sidestep is no cure if the camera then stays within this many times the distance of fading ...
const BARELY_CLEAR: f64 = 1.5;
/// ... from over this share of directions, as in the middle of a closet but not at the end of a corridor.
const NEARLY_ALL: f64 = 0.85;

impl Search<'_> {
    /// Any room's corner crushes the camera, so only what a sidestep does not cure counts.
    pub(super) fn crushed(&self, nook: SpotId) -> Result<Option<Sighting>> {
        let (floor, settings) = (&self.survey.floor, &self.player.settings);
        let Some(least) = self.fading_boom() else { return Ok(None) };
        let glance = |spot: SpotId| self.play(Trial::Glance { feet: floor.feet(spot), views: self.ring() });
        let cornered = glance(nook)?;
        if share_within(&cornered, least) <= 0.5 {
            return Ok(None);
        }
        let aside = glance(self.survey.places.sidestep(floor, nook))?;
        let barely = (BARELY_CLEAR * least).min(least.midpoint(settings.distance.into()));
        let uncured = share_within(&aside, least);
        let shown = match uncured > 0.5 {
            true => &aside,
            false if self.player.can_turn() && share_within(&aside, barely) > NEARLY_ALL => &cornered,
            false => return Ok(None),
        };

        let (views, booms) = (self.ring(), &shown.samples);
        let room_across = |view: usize| booms[view].boom.max(booms[(view + views.len() / 2) % views.len()].boom);
        let tightest = (0..views.len()).min_by(|&a, &b| room_across(a).total_cmp(&room_across(b))).unwrap_or(0);
        let summary = format!("The subject fades from {:.0}% of directions.", share_within(shown, least) * 100.0);
        self.hemmed_in(shown.feet[0], views[tightest], [least, barely], uncured.max(0.5), summary)
    }

    /// The boom under which the subject fades. A camera that is always that close is meant to be, and has none.
    pub(super) fn fading_boom(&self) -> Option<f64> {
        let settings = &self.player.settings;
        (settings.distance > settings.fade.opaque_beyond).then(|| thousandths(settings.fade.opaque_beyond.into()))
    }

    /// A sighting, if neither this view nor its opposite has the room of one of `limits`.
    ///
    /// The replay asks for room on either side. Moving one wall then passes it, though the feet stay beside the other.
    pub(super) fn hemmed_in(
        &self,
        feet: Vec3,
        across: View,
        limits: [f64; 2],
        severity: f64,
        summary: String,
    ) -> Result<Option<Sighting>> {
        let take = self.play(Trial::Turn { feet, across: Some(across) })?;
        let from = TURN_SECONDS + 0.1;
        let held = take.samples.partition_point(|sample| sample.t < from - 1e-6);
        let room = Metric::BoomMax.of(&take.samples[held..]);
        let Some(limit) = limits.map(thousandths).into_iter().find(|&limit| room < limit) else { return Ok(None) };

        let close = (0..held).filter(|&frame| take.samples[frame].boom < limit);
        let frame = close.max_by(|&a, &b| self.telling(&take, a).total_cmp(&self.telling(&take, b))).unwrap_or(held);
        let expect = Expect { from: Some(from), ..Expect::at_least(Metric::BoomMax, limit) };
        let sighting = take.sighting(frame, Kind::Crushed, severity, expect, summary);
        Ok(Some(Sighting { part: self.blocker(&take, held..held + 1), ..sighting }))
    }

    /// How well a frame's picture tells where the place is: it should look out, through a faint subject.
    fn telling(&self, take: &Take, frame: usize) -> f64 {
        const FAR: f64 = 4.0;
        let eye = take.eye(frame);
        let ahead = (-take.back(frame)).with_y(0.0).normalize_or_zero();
        let depth = self.oracle.first_hit(eye, eye + ahead * FAR).map_or(FAR, |(point, _)| point.distance(eye));
        depth / FAR - (take.trace.frames[frame].opacity.unwrap_or(1.0) - 0.3).abs()
    }
}

/// The share of frames on which the boom is shorter than this.
fn share_within(take: &Take, boom: f64) -> f64 {
    take.samples.iter().filter(|sample| sample.boom < boom).count() as f64 / take.samples.len() as f64
}
