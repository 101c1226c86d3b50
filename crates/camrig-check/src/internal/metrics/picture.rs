//! What is where on the screen.

use crate::internal::actors::Actors;
use crate::internal::build::Build;
use crate::internal::exact::{Capsule, Pyramid};
use crate::internal::timeline::{Cue, Timeline};

/// Cover is sampled at the middles of this many columns and rows.
const GRID: [u32; 2] = [32, 18];
/// How far the way ahead reaches, in seconds ...
const AHEAD_TIME: f64 = 1.0;
/// ... and the least travel that makes one, in metres.
const AHEAD_TRAVEL: f64 = 1.0;
/// A subject that is more opaque than this hides what is behind it.
const HIDING_OPACITY: f64 = 0.5;

/// One frame. The screen's edge is at 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Picture {
    /// Of the pivot.
    pub off_centre: f64,
    pub feet_offscreen: bool,
    /// The share of the screen that the subject covers, times its opacity.
    pub cover: f64,
    pub target_lost: bool,
    pub ahead_lost: bool,
    pub group_reach: f64,
}

/// What a scenario puts in the picture.
pub struct Sights<'a> {
    pub timeline: &'a Timeline,
    pub build: Build,
    pub actors: Actors,
}

impl Sights<'_> {
    pub fn picture(&self, cue: &Cue, view: &Pyramid, opacity: f64) -> Picture {
        let (pivot, figure) = (self.build.pivot(cue), self.build.figure(cue));
        let is_hidden = |target| opacity > HIDING_OPACITY && figure.meets_segment(view.eye(), target);
        let ahead = self.timeline.later(cue, AHEAD_TIME).map(|later| self.build.pivot(&later));
        let members = self.actors.at(cue.t).filter(|actor| actor.weight >= 1.0);
        let subject_reach = view.off_centre(self.build.body(cue), self.build.radius(cue));
        Picture {
            off_centre: view.off_centre(pivot, 0.0),
            feet_offscreen: !view.frames(cue.feet),
            cover: Picture::cover(view, &figure) * opacity,
            target_lost: cue.target.is_some_and(|target| !view.frames(target) || is_hidden(target)),
            ahead_lost: ahead.is_some_and(|ahead| ahead.distance(pivot) >= AHEAD_TRAVEL && !view.frames(ahead)),
            group_reach: members.map(|actor| view.off_centre(actor.center, actor.radius)).fold(subject_reach, f64::max),
        }
    }
}

impl Picture {
    /// The share of the screen that a capsule covers.
    pub fn cover(view: &Pyramid, figure: &Capsule) -> f64 {
        let eye = view.eye();
        let beyond = figure.ends.iter().map(|end| end.distance(eye)).fold(figure.radius, f64::max);
        let middles = |count: u32| (0..count).map(move |index| f64::from(2 * index + 1) / f64::from(count) - 1.0);
        let rays = middles(GRID[1]).flat_map(|y| middles(GRID[0]).map(move |x| view.ray(x, y)));
        let covered = rays.filter(|&ray| figure.meets_segment(eye, eye + ray * beyond)).count();
        covered as f64 / f64::from(GRID[0] * GRID[1])
    }
}
