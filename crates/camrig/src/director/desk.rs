//! The director's stage of a frame: shots, then the game's own director, then the eye's real move.

use glam::Vec3;

use super::custom::{Fader, Stored};
use super::dolly::{Dolly, NoWay, Trees};
use super::layers::Layers;
use super::playlist::Playlist;
use super::viewpoint::{Live, Viewpoint};
use super::{Director, Shot, ShotEvent, ShotId};
use crate::input::Tick;
use crate::state::CameraState;
use crate::world::scene::Scene;
use crate::{BadInput, Lens};

/// A rig makes one when it is first given a shot or a director, so that updates need never allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Desk {
    playlist: Playlist,
    director: Option<Box<dyn Stored>>,
    trees: Trees,
    state: State,
    /// A frame works on this copy, so a bad one leaves no trace.
    draft: Option<State>,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    layers: Layers,
    fader: Fader,
    /// There is none while the game camera has the frame.
    dolly: Option<Dolly>,
}

impl Desk {
    pub fn play(&mut self, shots: Vec<Shot>) -> ShotId {
        self.playlist.play(shots)
    }

    pub fn stop(&mut self, chosen: impl Fn(ShotId) -> bool) -> bool {
        self.playlist.stop(chosen)
    }

    pub fn skip(&mut self, id: ShotId) -> bool {
        self.playlist.skip(id)
    }

    pub fn set_director(&mut self, director: impl Director + Clone) {
        self.director = Some(Box::new(director));
    }

    pub fn clear_director(&mut self) {
        self.director = None;
    }

    pub fn shot(&self) -> Option<ShotId> {
        self.state.layers.shot().map(|(id, _)| id)
    }

    pub fn has_the_frame(&self) -> bool {
        self.state.dolly.is_some()
    }

    pub fn events(&self) -> &[ShotEvent] {
        &self.playlist.events
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.playlist.rebase(offset);
        if let Some(dolly) = &mut self.state.dolly {
            dolly.rebase(offset);
        }
    }

    /// Comes before every frame, good or bad.
    pub fn open(&mut self) {
        self.playlist.events.clear();
        self.draft = None;
    }

    /// Gives the view to a shot or a director, if one wants it.
    pub fn apply(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        state: &mut CameraState,
    ) -> Result<(), BadInput> {
        let (raw, chase_spot) = (state.raw, state.correction.eye);
        let last_chase = last.map(|last| last.recall(last.correction.eye, scene.origin));
        if scene.nonsense {
            return Err(BadInput::World);
        }
        let chase = Viewpoint { eye: chase_spot.at, rotation: state.rotation, fov_degrees: raw.lens.fov_degrees };
        let answer = self.director.as_mut().and_then(|director| director.direct(tick.input, chase.pose(scene.origin)));
        if answer.is_none() && self.playlist.is_empty() && !self.has_the_frame() {
            return Ok(());
        }
        let live = &Live { tick, chase, chase_spot, pivot: raw.pivot };
        let State { layers, fader, dolly: kept } = self.draft.insert(self.state);

        // A shot that owes nothing to the subject plays on through a teleport.
        let jumped = tick.restart && !(fader.is_idle() && layers.ignores_subject(&self.playlist));
        if jumped {
            layers.finish();
            fader.finish();
        }
        let order = layers.order(scene, live, &self.playlist, self.playlist.clock + f64::from(tick.input.dt));
        let mut order = fader.order(live, answer, order)?;
        order.cut |= jumped;
        let released = |layers: &Layers, fader: &Fader| layers.is_idle() && fader.is_idle();
        if kept.is_none() && released(layers, fader) && !order.cut {
            return Ok(());
        }

        let dolly = kept.get_or_insert_with(|| Dolly::new(scene.origin, last_chase.unwrap_or(chase_spot)));
        let lens_of = |view: Viewpoint| Lens { fov_degrees: view.fov_degrees, ..raw.lens };
        let moved = dolly.follow(scene, live, &order, lens_of(order.wanted), &mut self.trees);
        let moved = moved.unwrap_or_else(|NoWay| {
            if !fader.finish() {
                layers.finish();
            }
            (order.wanted, order.cut) = (order.goal, true);
            dolly.jump(scene, live, order.goal.eye, lens_of(order.goal))
        });
        let mut eye = moved.eye;
        if released(layers, fader) && dolly.is_on_course() {
            (*kept, eye) = (None, chase_spot);
        }
        (state.view.eye, state.view.lens, state.rotation) = (eye, lens_of(order.wanted), order.wanted.rotation);
        (state.route, state.cut) = (Some(moved.rail), order.cut);
        Ok(())
    }

    /// Keeps what a good frame did.
    pub fn commit(&mut self, dt: f32) {
        if let Some(draft) = &self.draft {
            self.state = *draft;
            self.playlist.advance(self.playlist.clock + f64::from(dt), |slate| draft.layers.uses(slate));
        }
    }
}
