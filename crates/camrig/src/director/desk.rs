//! The director's stage of a frame: shots, then the game's own director, then the eye's real move.

use glam::{Quat, Vec3};

use super::custom::{Fader, Stored};
use super::dolly::{Dolly, NoWay, Trees};
use super::layers::Layers;
use super::playlist::Playlist;
use super::viewpoint::{Live, Viewpoint};
use super::{Director, Shot, ShotEvent, ShotId};
use crate::aim::Aim;
use crate::scene::{Scene, Spot};
use crate::tick::Tick;
use crate::{BadInput, Lens};

/// A view that is not the game camera's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Staged {
    pub eye: Spot,
    pub rotation: Quat,
    pub lens: Lens,
    /// Where the eye was swept to, in this frame and in the last. The way between the two is free.
    pub rail: [Spot; 2],
    pub cut: bool,
}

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

    /// `last_chase` is last frame's chase eye, if there was such a frame.
    pub fn direct(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        aim: &Aim,
        chase_spot: Spot,
        last_chase: Option<Spot>,
    ) -> Result<Option<Staged>, BadInput> {
        if scene.nonsense {
            return Err(BadInput::World);
        }
        let chase = Viewpoint { eye: chase_spot.at, rotation: aim.rotation, fov_degrees: aim.lens.fov_degrees };
        let answer = self.director.as_mut().and_then(|director| director.direct(tick.input, chase.pose(scene.origin)));
        if answer.is_none() && self.playlist.is_empty() && !self.has_the_frame() {
            return Ok(None);
        }
        let live = &Live { tick, chase, chase_spot, pivot: aim.pivot };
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
            return Ok(None);
        }

        let dolly = kept.get_or_insert_with(|| Dolly::new(scene.origin, last_chase.unwrap_or(chase_spot)));
        let lens_of = |view: Viewpoint| Lens { fov_degrees: view.fov_degrees, ..aim.lens };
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
        let (rotation, lens) = (order.wanted.rotation, lens_of(order.wanted));
        Ok(Some(Staged { eye, rotation, lens, rail: moved.rail, cut: order.cut }))
    }

    /// Keeps what a good frame did.
    pub fn commit(&mut self, dt: f32) {
        if let Some(draft) = &self.draft {
            self.state = *draft;
            self.playlist.advance(self.playlist.clock + f64::from(dt), |slate| draft.layers.uses(slate));
        }
    }
}
