//! Standing at a place, and looking every way: finds `leak`, and the heat of the map.

use glam::{DVec2, DVec3, IVec2};

use super::trials::{Search, Take};
use crate::audit::findings::{Kind, Sighting};
use crate::audit::places::Place;
use crate::audit::trial::{Trial, View};
use crate::error::Result;
use crate::leak::{self, Gap};
use crate::metrics::Metric;
use crate::scenario::Expect;

/// Views at the usual pitch, evenly round.
const RING: usize = 24;
/// Views at every pitch.
const SCATTERED: usize = 24;
/// Thin rays that feel for gaps. They find a gap far sooner than the camera's probe, which must be aimed at its middle.
const FEELERS: usize = 160;
/// Round a feeler that gets out, views are aimed in a grid, this many metres apart at the gap.
const AIM_STEP: f64 = 0.1;

impl Search<'_> {
    /// The share of its distance that the camera keeps here, and what is wrong.
    pub(super) fn stand(&self, place: &Place) -> Result<(f32, Vec<Sighting>)> {
        // At the edge of open ground there may still be a hole in it.
        if place.is_open && place.nook.is_none() {
            return Ok((1.0, Vec::new()));
        }
        let mut views = self.ring();
        let ring = views.len();
        if self.player.can_turn() {
            views.extend(self.scattered(place.square, SCATTERED));
            views.extend(self.aimed_at_a_gap(place));
        }
        let take = self.play(Trial::Glance { feet: place.feet, views: views.clone() })?;
        let mut sightings = self.broken_promises(&take);
        sightings.extend(self.leak(&take, &views)?);
        if let Some(nook) = place.nook.filter(|_| !place.is_open) {
            match self.corridor(place.spot)? {
                Some(corridor) => sightings.push(corridor),
                None => sightings.extend(self.crushed(nook)?),
            }
        }
        // A turn takes as many frames as all the rest.
        if place.square % 2 == IVec2::ZERO && self.player.can_turn() && !place.is_open {
            sightings.extend(self.broken_promises(&self.play(Trial::Turn { feet: place.feet, across: None })?));
        }
        let distance = f64::from(self.player.settings.distance);
        let kept = |boom: f64| if boom < distance { boom / distance } else { 1.0 };
        let kept = take.samples[..ring].iter().map(|sample| kept(sample.boom)).sum::<f64>() / ring as f64;
        Ok((kept as f32, sightings))
    }

    pub(super) fn ring(&self) -> Vec<View> {
        let views = if self.player.can_turn() { RING } else { 1 };
        (0..views).map(|n| View { yaw: 360.0 * n as f64 / RING as f64, pitch: self.player.pitch() }).collect()
    }

    /// Views spread evenly within the pitch limits, by Roberts' R2 sequence. Each square starts it elsewhere, so
    /// neighbours fill each other's gaps.
    fn scattered(&self, square: IVec2, count: usize) -> impl Iterator<Item = View> {
        const STEP: DVec2 = DVec2::new(0.754_877_666_246_693, 0.569_840_290_998_053);
        let (low, high) = self.player.pitch_limits();
        let (low, high) = (low.to_radians().sin(), high.to_radians().sin());
        let first = (square.x.rem_euclid(16) * 16 + square.y.rem_euclid(16)) as usize * count;
        (first..first + count).map(move |n| {
            let at = (STEP * n as f64).fract();
            View { yaw: 360.0 * at.x, pitch: (low + (high - low) * at.y).asin().to_degrees() }
        })
    }

    fn gap(&self, pivot: DVec3, eye: DVec3) -> Option<Gap<'_>> {
        (!self.survey.is_over_floor(self.oracle, eye.as_vec3())).then(|| leak::gap(self.oracle, pivot, eye))?
    }

    fn aimed_at_a_gap(&self, place: &Place) -> Vec<View> {
        let pivot = self.player.pivot(place.feet);
        let gets_out = |view: View| {
            let eye = pivot + view.direction() * f64::from(self.player.settings.distance);
            (!self.oracle.tunnels(pivot, eye)).then(|| Some((view, self.gap(pivot, eye)?.middle.distance(pivot))))?
        };
        let nearest = self.scattered(place.square, FEELERS).filter_map(gets_out).min_by(|a, b| a.1.total_cmp(&b.1));
        let Some((view, distance)) = nearest else { return Vec::new() };
        let (step, (low, high)) = (AIM_STEP.atan2(distance).to_degrees(), self.player.pitch_limits());
        let aim = |n: i32| View {
            yaw: view.yaw + step * f64::from(n % 5 - 2),
            pitch: (view.pitch + step * f64::from(n / 5 - 2)).max(low).min(high),
        };
        (0..25).map(aim).collect()
    }

    /// The view that gets furthest out, held for a moment.
    fn leak(&self, glance: &Take, views: &[View]) -> Result<Option<Sighting>> {
        let depth = |take: &Take, frame: usize| {
            let gap = self.gap(self.player.pivot(take.feet[frame]), take.eye(frame))?;
            Some((gap.middle.distance(take.eye(frame)), gap))
        };
        let depths = views.iter().enumerate().filter_map(|(frame, &view)| Some((depth(glance, frame)?.0, view)));
        let Some((_, view)) = depths.max_by(|a, b| a.0.total_cmp(&b.0)) else { return Ok(None) };
        let take = self.play(Trial::Stand { feet: glance.feet[0], view })?;
        let frame = take.samples.len() - 1;
        Ok(depth(&take, frame).map(|(depth, gap)| {
            let summary = format!("The eye gets {depth:.1} m out through a gap.");
            let sighting = take.sighting(frame, Kind::Leak, depth, Expect::at_most(Metric::LeakedFrames, 0.0), summary);
            let part = self.name_at(gap.rim).map(str::to_owned);
            Sighting { cause: gap.middle.as_vec3(), part, is_long: true, ..sighting }
        }))
    }
}
