//! Walking a path: finds `popping`, and a subject that is `hidden` again and again.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::repeats::{dives, onsets, runs};
use super::trials::{Search, Take};
use crate::audit::findings::{Kind, Sighting};
use crate::audit::trial::{HZ, Trial, View};
use crate::audit::walks::{Path, straightened};
use crate::error::Result;
use crate::metrics::{Measure, Metric};
use crate::scenario::Expect;

/// The least dive that counts, as a share of the camera's distance.
const SWING: f64 = 0.2;
/// Events belong together if each is within this many character heights of the last.
const APART: f32 = 2.5;
/// A stroll takes this many seconds from each thing in a row to the next, so that the camera has time to grow back ...
const STROLL_SECONDS: f32 = 3.0;
/// ... unless that would be less than this share of the walking speed.
const SLOWEST_STROLL: f32 = 0.15;
/// Players raise the camera about this far to see where they are going.
const LOOKING_DOWN_DEGREES: f64 = 30.0;

impl Search<'_> {
    pub(super) fn walk(&self, path: &Path, speed: f32, aside_degrees: f64) -> Result<Vec<Sighting>> {
        let view = View { yaw: aside_degrees, pitch: self.player.pitch() };
        let take = self.play(Trial::Walk { path: path.clone(), speed, view })?;
        let mut sightings = self.faults_at_any_pace(&take, speed, view)?;

        let pitch = LOOKING_DOWN_DEGREES.min(self.player.pitch_limits().1);
        if self.player.can_turn() && pitch > view.pitch {
            let view = View { yaw: 0.0, pitch };
            for frames in self.rows_overhead(&take, speed, pitch) {
                let take = self.play(Trial::Walk { path: self.part_of_path(&take, frames), speed, view })?;
                let found = self.faults_at_any_pace(&take, speed, view)?.into_iter();
                let summary = |each: &Sighting| format!("{} The player looks down at {pitch:.0}°.", each.summary);
                sightings.extend(found.map(|each| Sighting { summary: summary(&each), ..each }));
            }
        }
        Ok(sightings)
    }

    fn part_of_path(&self, take: &Take, frames: Range<usize>) -> Path {
        straightened(&take.feet[frames], self.survey.floor.column / 10.0)
    }

    fn faults_at_any_pace(&self, take: &Take, speed: f32, view: View) -> Result<Vec<Sighting>> {
        let mut sightings = self.faults(take, speed);
        // At speed the camera rides out a row of pillars. A player who dawdles makes it dive for each.
        for (frames, period) in self.rows(take, speed, |frame| self.is_blocked(take.feet[frame], take.back(frame))) {
            let share = (period / STROLL_SECONDS).max(SLOWEST_STROLL);
            let stroll = (speed * share * 100.0).round() / 100.0;
            let path = self.part_of_path(take, frames);
            if share < 1.0 {
                let found = self.faults(&self.play(Trial::Walk { path, speed: stroll, view })?, stroll);
                // Fewer players go slowly.
                sightings.extend(found.into_iter().map(|each| Sighting { severity: each.severity * share, ..each }));
            }
        }
        Ok(sightings)
    }

    fn faults(&self, take: &Take, speed: f32) -> Vec<Sighting> {
        [self.popping(take, speed), self.strobing(take, speed), self.broken_promises(take)].concat()
    }

    /// The most frames between two events of a row.
    fn frames_apart(&self, speed: f32) -> usize {
        (f64::from(APART * self.survey.character.height / speed) * HZ) as usize
    }

    /// Whether something lies on the boom, near enough to the pivot to make the camera dive.
    fn is_blocked(&self, feet: Vec3, back: DVec3) -> bool {
        let pivot = self.player.pivot(feet);
        self.oracle.tunnels(pivot, pivot + back * f64::from(self.player.settings.distance) * (1.0 - SWING))
    }

    /// Where beams or arches would cut the boom of a camera that is behind the subject, at this pitch.
    fn rows_overhead(&self, take: &Take, speed: f32, pitch: f64) -> Vec<Range<usize>> {
        let is_blocked = |frame: usize| {
            let behind = (take.feet[frame.saturating_sub(1)] - take.feet[frame]).as_dvec3();
            let at = |pitch| View { yaw: behind.x.atan2(behind.z).to_degrees(), pitch }.direction();
            self.is_blocked(take.feet[frame], at(pitch)) && !self.is_blocked(take.feet[frame], at(0.0))
        };
        self.rows(take, speed, is_blocked).into_iter().map(|(frames, _)| frames).collect()
    }

    /// Where the boom is blocked again and again: the frames, with a run-up, and the seconds from one time to the next.
    fn rows(&self, take: &Take, speed: f32, is_blocked: impl Fn(usize) -> bool) -> Vec<(Range<usize>, f32)> {
        const EVERY: usize = 2;
        let mut onsets = onsets((0..take.feet.len()).step_by(EVERY).map(is_blocked));
        onsets.iter_mut().for_each(|onset| *onset *= EVERY);
        let row = |run: Range<usize>| {
            let (first, last) = (onsets[run.start], onsets[run.end - 1]);
            let period = (last - first) / (run.len() - 1);
            (first.saturating_sub(period)..take.feet.len().min(last + period), (period as f64 / HZ) as f32)
        };
        runs(&onsets, self.frames_apart(speed)).into_iter().map(row).collect()
    }

    fn popping(&self, take: &Take, speed: f32) -> Vec<Sighting> {
        let booms: Vec<f64> = take.samples.iter().map(|sample| sample.boom).collect();
        let swing = (SWING * f64::from(self.player.settings.distance)).max(0.2);
        let dives = dives(&booms, swing);
        let bottoms: Vec<usize> = dives.iter().map(|dive| dive.bottom).collect();
        let sighting = |run: Range<usize>| {
            let dives = &dives[run];
            // The replay checks one rise and fall in the middle. A cover over the row would leave the first dive.
            let (first, last) = (dives[dives.len() / 2 - 1].bottom, dives[dives.len() / 2].bottom);
            let depth = dives.iter().map(|dive| booms[dive.top] - booms[dive.bottom]).sum::<f64>();
            let window = &take.samples[first..=last];
            // The camera glides where it can, and then only the swing itself shows in the metrics.
            let sudden = [Metric::Pops, Metric::Flickers].into_iter().find(|metric| metric.of(window) > 0.0);
            let expect = sudden.map_or(Expect::at_most(Metric::BoomRange, (swing * 95.0).round() / 100.0), |metric| {
                Expect::at_most(metric, 0.0)
            });
            let (count, each) = (dives.len(), depth / dives.len() as f64);
            let summary = format!("The camera dives {count} times, by about {each:.1} m, at {speed:.1} m/s.");
            let sighting = take.sighting(last, Kind::Popping, depth, within(take, expect, first, last), summary);
            // At the bottom the subject's back fills the picture. From the top, the row can be seen.
            let t = take.samples[dives[dives.len() / 2].top].t;
            let part = self.blocker(take, dives[0].top..dives[count - 1].bottom + 1);
            Sighting { cause: take.eye(last).as_vec3().with_y(sighting.feet.y), part, t, ..sighting }
        };
        runs(&bottoms, self.frames_apart(speed)).into_iter().map(sighting).collect()
    }

    /// The camera lets each thin thing pass, so a row of them flashes across the subject.
    fn strobing(&self, take: &Take, speed: f32) -> Vec<Sighting> {
        let onsets = onsets(take.samples.iter().map(|sample| sample.hidden));
        let sighting = |run: Range<usize>| {
            let onsets = &onsets[run];
            let (first, last, middle) = (onsets[0], onsets[onsets.len() - 1], onsets[onsets.len() / 2]);
            let hidden = |from: usize| take.samples[from..].iter().take_while(|sample| sample.hidden).count();
            let summary = format!("The subject is lost from sight {} times, at {speed:.1} m/s.", onsets.len());
            let expect = within(take, Expect::at_most(Metric::HiddenFrames, 0.0), first, last);
            let severity = onsets.iter().map(|&onset| hidden(onset) as f64 / HZ).sum();
            let sighting = take.sighting(middle + hidden(middle) / 2, Kind::Hidden, severity, expect, summary);
            Sighting { part: self.blocker(take, onsets.iter().map(|&onset| onset + hidden(onset) / 2)), ..sighting }
        };
        runs(&onsets, self.frames_apart(speed)).into_iter().map(sighting).collect()
    }
}

/// Limits a check to the tenths of a second that hold the frames from `first` to `last`.
fn within(take: &Take, expect: Expect, first: usize, last: usize) -> Expect {
    let (from, to) = ((take.samples[first].t * 10.0).floor(), (take.samples[last].t * 10.0).ceil());
    Expect { from: Some(from / 10.0), to: Some(to / 10.0), ..expect }
}
