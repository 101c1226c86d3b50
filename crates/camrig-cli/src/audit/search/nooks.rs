//! Standing in the tightest spot of a place: finds `crushed`.

use super::{Search, Take};
use crate::audit::findings::{Kind, Sighting};
use crate::audit::floor::SpotId;
use crate::audit::trial::{Trial, thousandths};
use crate::error::Result;
use crate::metrics::Metric;
use crate::scenario::Expect;

/// A sidestep is no cure if the camera then stays within this many times the distance of fading ...
const BARELY_CLEAR: f64 = 1.5;
/// ... from over this share of directions, as in the middle of a closet but not at the end of a corridor.
const NEARLY_ALL: f64 = 0.85;

impl Search<'_> {
    /// Any room's corner crushes the camera, so only what a sidestep does not cure counts.
    pub(super) fn crushed(&self, nook: SpotId) -> Result<Option<Sighting>> {
        let (floor, settings) = (&self.survey.floor, &self.player.settings);
        let least = thousandths(settings.fade.opaque_beyond.into());
        // A camera that is always that close is meant to be.
        if settings.distance <= settings.fade.opaque_beyond {
            return Ok(None);
        }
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

        let turn = self.play(Trial::Turn { feet: shown.feet[0] })?;
        let faded = (0..turn.samples.len()).filter(|&frame| turn.samples[frame].boom < least);
        let frame = faded.max_by(|&a, &b| self.telling(&turn, a).total_cmp(&self.telling(&turn, b)));
        let summary = format!("The subject fades from {:.0}% of directions.", share_within(shown, least) * 100.0);
        let expect = Expect::at_least(Metric::BoomMin, least);
        Ok(frame.map(|frame| turn.sighting(frame, Kind::Crushed, uncured, expect, summary)))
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
