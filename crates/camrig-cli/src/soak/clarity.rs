//! Whether the player can see the subject, and see past it. `docs/guarantee.md` states the conditions.

use camrig::{Frame, Rig, View};
use glam::{DQuat, DVec3, Quat, Vec3};

use super::duties::Duties;
use super::fault::FaultKind;
use super::safety::Safety;
use super::tally::Tally;
use crate::exact::{Pyramid, distance_between_segments};
use crate::metrics::Picture;
use crate::oracle;
use crate::stage::Stage;
use crate::timeline::Cue;

/// The most of the screen that the subject may cover, times its opacity.
const MOST_COVER: f64 = 0.4;
/// An eye this near the line from the body to the pivot, in metres for a person, is at the subject and cannot frame it.
const AT_THE_SUBJECT: f64 = 0.6;
/// Aim comes first once the shoulder offset alone puts the subject this far toward the screen's edge.
const SHOULDER_REACH: f64 = 0.8;
/// A pivot that was lost is found once it is this far toward the screen's edge, or less.
const FOUND: f64 = 0.98;
/// An eye that has no room for this many times its probe is against a solid.
const TOUCHING: f64 = 1.1;
/// A vehicle tumbles when its pivot is this far from the one that is watched, in metres for a person.
const TUMBLE: f64 = 0.5;

pub struct Clarity<'a> {
    safety: &'a Safety<'a>,
    /// The game time since the first of a run of hidden frames.
    hidden_for: Option<f64>,
    /// The last frame had the eye at the subject, or did not show its pivot.
    was_lost: bool,
}

impl<'a> Clarity<'a> {
    pub fn new(safety: &'a Safety<'a>) -> Self {
        Self { safety, hidden_for: None, was_lost: false }
    }

    /// It looks at the game's camera, so a kick counts neither for it nor against it.
    pub fn faults_in(
        &mut self,
        frame: &Frame,
        cue: &Cue,
        rig: &Rig,
        duties: &Duties,
        stage: &Stage,
        tally: &mut Tally,
    ) -> [Option<FaultKind>; 3] {
        let (pose, body) = (frame.chase_pose(), self.safety.build.body(cue));
        let (eye, rotation) = (Vec3::from(pose.eye).as_dvec3(), Quat::from_array(pose.rotation).as_dquat());
        let view = Pyramid::new(eye, rotation, pose.fov_degrees.into(), cue.aspect, frame.lens().near.into());
        let is_ordinary = frame.status().is_safe()
            && !rig.is_directed()
            && rig.view() == View::Behind
            && self.safety.fits(body, view.reach(), cue.t);
        // A blend from a view that had no need to show the pivot is not held to the subject until it has found that.
        let (is_too_close, pivot) = (self.is_too_close(&view, cue, duties.shoulder), self.safety.build.pivot(cue));
        let is_lost = is_too_close || view.off_centre(pivot, 0.0) > if self.was_lost { FOUND } else { 1.0 };
        let is_searching = std::mem::replace(&mut self.was_lost, is_lost) && rig.is_blending();
        if !is_ordinary {
            self.hidden_for = None;
            return [None; 3];
        }
        let must_frame = duties.keeps_on_screen && !is_too_close && !is_searching;
        let is_off_screen = must_frame
            && self.is_off_screen(&view, cue)
            && !(duties.holds_rotation && self.is_pressed(eye, pose.fov_degrees.into(), cue, duties));
        let tumbles = Vec3::from(frame.pivot()).as_dvec3().distance(pivot) > TUMBLE * self.safety.build.stature(cue);
        let must_see = duties.hidden_time.is_finite() && !(duties.watches_tumbles && tumbles);
        tally.due_on_screen += u64::from(must_frame);
        tally.due_in_sight += u64::from(must_see);
        // The opacity is for the view that is shown, which a kick of the lens, the distance or the aim makes another.
        let must_fade = duties.fades_by_cover && frame.pose() == pose;
        tally.due_unblinded += u64::from(must_fade);

        let game_dt = if cue.controls.paused { 0.0 } else { cue.dt };
        let is_hidden = must_see && self.is_hidden(frame, eye, cue, stage);
        self.hidden_for = is_hidden.then(|| self.hidden_for.map_or(0.0, |time| time + game_dt));
        [
            is_off_screen.then_some(FaultKind::OffScreen),
            self.hidden_for.is_some_and(|time| time > duties.hidden_time).then_some(FaultKind::Hidden),
            (must_fade && self.blinds(&view, cue, frame.subject_opacity().into())).then_some(FaultKind::Blinding),
        ]
    }

    fn is_too_close(&self, view: &Pyramid, cue: &Cue, shoulder: f64) -> bool {
        let build = self.safety.build;
        let (pivot, eye) = (build.pivot(cue), view.eye());
        let (ahead, half_width) = (view.ray(0.0, 0.0), view.ray(1.0, 0.0).distance(view.ray(0.0, 0.0)));
        let room = SHOULDER_REACH * half_width * (pivot - eye).dot(ahead);
        let apart = distance_between_segments([build.body(cue), pivot], [eye; 2]);
        apart < AT_THE_SUBJECT * build.stature(cue) || shoulder > 0.0 && room < shoulder * build.scale(cue)
    }

    /// Whether solids leave no room for the probe at the subject, and keep the eye from moving to make up for that.
    fn is_pressed(&self, eye: DVec3, fov_degrees: f64, cue: &Cue, duties: &Duties) -> bool {
        let Safety { build, .. } = self.safety;
        let lens =
            Pyramid::new(eye, DQuat::IDENTITY, fov_degrees.max(duties.least_fov_degrees), cue.aspect, duties.near);
        let probe = lens.reach().max(duties.min_radius * build.scale(cue));
        let fits = |point: DVec3, radius: f64| self.safety.fits(point, radius, cue.t);
        let is_cramped = !fits(build.body(cue), probe) || !fits(build.pivot(cue), probe);
        is_cramped && !fits(eye, TOUCHING * probe)
    }

    /// Under a low ceiling the camera looks at a point below the pivot, so any from the body up will do.
    fn is_off_screen(&self, view: &Pyramid, cue: &Cue) -> bool {
        let (body, pivot) = (self.safety.build.body(cue), self.safety.build.pivot(cue));
        !(0..=32).any(|step| view.frames(pivot.lerp(body, f64::from(step) / 32.0)))
    }

    fn is_hidden(&self, frame: &Frame, eye: DVec3, cue: &Cue, stage: &Stage) -> bool {
        let Safety { oracle, build } = self.safety;
        let (body, pivot) = (build.body(cue), build.pivot(cue));
        let is_faded = |index: usize| frame.occluders().iter().any(|&id| stage.box_index(id) == Some(index));
        let blocks = |from, to| oracle.blocks_but_for(from, to, cue.t, is_faded);
        // A body that has sunk through a sheet is not seen from the pivot's side of it, and need not be.
        blocks(pivot, eye) && oracle::is_hidden(body, pivot, eye, blocks)
    }

    fn blinds(&self, view: &Pyramid, cue: &Cue, opacity: f64) -> bool {
        let figure = self.safety.build.figure(cue);
        // Counting cover is slow, and a subject that is far narrower than the screen has little.
        let half_width = view.ray(1.0, 0.0).distance(view.ray(0.0, 0.0));
        let is_large = figure.radius > 0.2 * MOST_COVER * half_width * figure.distance(view.eye());
        opacity > MOST_COVER && is_large && opacity * Picture::cover(view, &figure) > MOST_COVER
    }
}
