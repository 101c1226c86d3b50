//! The director's stage of a frame: shots, then the game's own director, then the eye's real move.

use glam::Vec3;

use super::context::Context;
use super::custom::{OverrideBlend, StoredDirector};
use super::playlist::Playlist;
use super::route::{NoWay, RouteFollower, Trees};
use super::transitions::Transitions;
use super::{Shot, ShotEvent, ShotId};
use crate::blend::{Elapsed, Viewpoint};
use crate::input::Tick;
use crate::state::CameraState;
use crate::world::scene::Scene;
use crate::{BadInput, Lens};

/// A rig makes one when it is first given a shot or a director, so that updates need never allocate.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct ShotStage {
    playlist: Playlist,
    trees: Trees,
    state: State,
    /// A frame works on this copy, so a bad one leaves no trace.
    draft: State,
    drafted: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct State {
    transitions: Transitions,
    overridden: OverrideBlend,
    /// There is none while the game camera has the frame.
    follower: Option<RouteFollower>,
}

impl ShotStage {
    pub fn play(&mut self, shots: Vec<Shot>) -> ShotId {
        self.playlist.play(shots)
    }

    pub fn stop(&mut self, chosen: impl Fn(ShotId) -> bool) -> bool {
        self.playlist.stop(chosen)
    }

    pub fn skip(&mut self, id: ShotId) -> bool {
        self.playlist.skip(id)
    }

    pub fn shot(&self) -> Option<ShotId> {
        self.state.transitions.shot().map(|(id, _)| id)
    }

    pub fn has_the_frame(&self) -> bool {
        self.state.follower.is_some()
    }

    pub fn events(&self) -> &[ShotEvent] {
        &self.playlist.events
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.playlist.rebase(offset);
        if let Some(follower) = &mut self.state.follower {
            follower.rebase(offset);
        }
    }

    /// Comes before every frame, good or bad.
    pub fn open(&mut self) {
        self.playlist.events.clear();
        self.drafted = false;
    }

    /// Gives the view to a shot or a director, if one wants it.
    pub fn apply(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        director: Option<&mut dyn StoredDirector>,
        state: &mut CameraState,
    ) -> Result<(), BadInput> {
        let (raw, chase_spot) = (state.raw, state.correction.eye);
        let last_chase = last.map(|last| last.recall(last.correction.eye, scene.origin));
        if scene.nonsense {
            return Err(BadInput::World);
        }
        let chase = Viewpoint { eye: chase_spot.at, rotation: state.rotation, fov_degrees: raw.lens.fov_degrees };
        let answer = director.and_then(|director| director.direct(tick.input, chase.pose(scene.origin)));
        if answer.is_none() && self.playlist.is_empty() && !self.has_the_frame() {
            return Ok(());
        }
        let context = &Context { tick, chase, chase_spot, pivot: raw.pivot };
        let State { transitions, overridden, follower: kept } = &mut self.draft;
        transitions.copy_from(&self.state.transitions);
        (*overridden, *kept, self.drafted) = (self.state.overridden, self.state.follower, true);

        // A shot that owes nothing to the subject plays on through a teleport.
        let jumped = state.cut && !(overridden.is_idle() && transitions.ignores_subject(&self.playlist));
        if jumped {
            transitions.finish();
            overridden.finish();
        }
        let intent = transitions.intent(scene, context, &self.playlist);
        let mut intent = overridden.intent(context, answer, intent)?;
        intent.cut |= jumped;
        let released =
            |transitions: &Transitions, overridden: &OverrideBlend| transitions.is_idle() && overridden.is_idle();
        if kept.is_none() && released(transitions, overridden) && !intent.cut {
            return Ok(());
        }

        let follower = kept.get_or_insert_with(|| RouteFollower::new(scene.origin, last_chase.unwrap_or(chase_spot)));
        let moved = follower.follow(scene, tick, &intent, raw.lens, &mut self.trees);
        let moved = moved.unwrap_or_else(|NoWay| {
            if !overridden.finish() {
                transitions.finish();
            }
            intent.give_up();
            follower.jump(scene, &intent, raw.lens)
        });
        let mut eye = moved.eye;
        if released(transitions, overridden) && follower.is_on_course() {
            (*kept, eye) = (None, chase_spot);
            transitions.rest();
        }
        let lens = Lens { fov_degrees: intent.wanted.fov_degrees, ..raw.lens };
        (state.view.eye, state.view.lens, state.rotation, state.checked) = (eye, lens, moved.rotation, false);
        state.focus = Some(transitions.focus());
        state.hides_game_camera = overridden.is_idle() && !transitions.uses_chase(&self.playlist);
        (state.route, state.cut) = (Some(moved.route), intent.cut);
        Ok(())
    }

    /// Keeps what a good frame did.
    pub fn commit(&mut self, elapsed: Elapsed) {
        if std::mem::take(&mut self.drafted) {
            std::mem::swap(&mut self.state, &mut self.draft);
            self.playlist.advance(self.playlist.clock.plus(elapsed), |id| self.state.transitions.uses(id));
        }
    }
}
