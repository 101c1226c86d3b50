//! Turns each change of the shot that is shown into a blend on the stack.

use std::convert::Infallible;

use glam::Vec3;

use super::context::Context;
use super::dialogue::LineOfAction;
use super::playlist::{Playback, PlaybackId, Playlist};
use super::route::Intent;
use super::view::{Playing, ShotState};
use crate::blend::{Around, Blend, Elapsed, Stack, Viewpoint};
use crate::math::tolerance::SAME_TIME;
use crate::world::scene::Scene;

/// A shot, or by default the game camera.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Source {
    shot: Option<PlaybackId>,
    state: ShotState,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Transitions {
    stack: Stack<Source, Viewpoint>,
    /// The clock of the newest blend or shot, which the eye keeps to until it has arrived.
    real_time: bool,
    line: LineOfAction,
}

impl Default for Transitions {
    fn default() -> Self {
        Self {
            stack: Stack::new(Source::default(), Viewpoint::default()),
            real_time: false,
            line: LineOfAction::default(),
        }
    }
}

impl Transitions {
    /// Reuses the stack's memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.stack.clone_from(&other.stack);
        (self.real_time, self.line) = (other.real_time, other.line);
    }

    pub fn shot(&self) -> Option<PlaybackId> {
        self.stack.top().source.shot
    }

    pub fn is_idle(&self) -> bool {
        !self.stack.is_blending() && self.shot().is_none()
    }

    pub fn uses(&self, id: PlaybackId) -> bool {
        self.stack.sources().any(|source| source.shot == Some(id))
    }

    pub fn ignores_subject(&self, playlist: &Playlist) -> bool {
        let still = |source: &Source| Some(playlist.get(source.shot?)?.shot.ignores_subject());
        self.stack.sources().all(|source| still(source) == Some(true))
    }

    /// Whether any of the view is the game camera's.
    pub fn uses_chase(&self, playlist: &Playlist) -> bool {
        let uses = |source: &Source| Some(playlist.get(source.shot?)?.shot.uses_chase());
        self.stack.sources().any(|source| uses(source) != Some(false))
    }

    /// The point that is in focus.
    pub fn focus(&self) -> Vec3 {
        self.stack.weigh(|source| source.state.focus)
    }

    /// The game camera has the frame again.
    pub fn rest(&mut self) {
        self.line = LineOfAction::default();
        self.stack.rest();
    }

    /// Ends every blend at once.
    pub fn finish(&mut self) {
        self.stack.finish();
        self.stack.top_mut().source.state = ShotState::default();
    }

    pub fn intent(&mut self, scene: &mut Scene<'_>, context: &Context<'_>, playlist: &Playlist) -> Intent {
        let (tick, mut fresh, mut cut) = (context.tick, false, false);
        let (mut time, now) = (playlist.clock, playlist.clock.plus(Elapsed::of(tick.input)));
        loop {
            let winner = playlist.winner(time);
            if winner.map(|playback| playback.id) != self.shot() {
                fresh = true;
                cut |= self.change(playlist, winner, time);
            }
            let next = playlist.next_change(time, now);
            self.stack.elapse(next.unwrap_or(now).since(time));
            let Some(next) = next else { break };
            time = next;
        }

        let around = Around::subject(tick, context.pivot);
        let dt = Elapsed::of(tick.input).on(self.real_time) as f32;
        let Ok(()) = self.stack.update(dt, around, |source, _| {
            source.state.focus = context.pivot;
            let view = source.shot.and_then(|id| playlist.get(id)).map_or(context.chase, |playback| {
                let (origin, age) = (scene.origin - playback.shift, playback.age(now) as f32);
                source.state.view(scene, context, &Playing { shot: &playback.shot, age, origin }, &mut self.line)
            });
            Ok::<_, Infallible>(view)
        });
        Intent { fresh, cut, real_time: self.real_time, ..Intent::of(&mut self.stack, context.chase_spot) }
    }

    /// Starts the blend to `next`, or to the game camera, and says whether that is a cut.
    fn change(&mut self, playlist: &Playlist, next: Option<&Playback>, time: Elapsed) -> bool {
        let last = self.shot().and_then(|id| playlist.get(id));
        let starting = next.filter(|playback| !playback.shown && playback.age(time) <= SAME_TIME);
        let mut blend = match (starting, last) {
            (Some(Playback { shot, .. }), _) => on_its_clock(shot.blend_in, shot.real_time),
            (None, Some(Playback { shot, .. })) => on_its_clock(shot.exit(), shot.real_time),
            (None, None) => Blend::default(),
        };

        let is_chase = |playback: &Playback| playback.shot.is_chase_at(playback.age(time) as f32);
        let seamless = !self.stack.is_blending() && last.is_none_or(is_chase) && next.is_none_or(is_chase);
        if seamless && next.is_none() {
            blend.seconds = 0.0;
        }
        self.stack.push(Source { shot: next.map(|playback| playback.id), ..Source::default() }, blend);
        self.real_time = blend.real_time;
        blend.seconds == 0.0 && !seamless
    }
}

fn on_its_clock(blend: Blend, real_time: bool) -> Blend {
    if real_time { blend.real_time() } else { blend }
}
