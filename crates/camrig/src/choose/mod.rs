//! The stage that chooses the live camera: by flag, zone and priority, and then by the best view.

mod best_view;
mod edit;
mod flags;
mod roster;
#[cfg(feature = "save")]
mod saved;
mod zones;

use std::sync::Arc;

use best_view::Contest;
use flags::Flags;
use glam::Vec3;
use roster::{Entry, Roster};
#[cfg(feature = "save")]
pub(crate) use saved::SharedSetup;
use zones::Zones;

use crate::input::Tick;
use crate::settings::MAIN;
use crate::settings::lower::CameraSpec;
use crate::setup::{DEFAULT_BLEND, Switch};
use crate::state::CameraState;
use crate::world::scene::Scene;
use crate::{Settings, Setup};

/// What a frame changes takes hold in [`commit`](Self::commit), so a refused frame leaves no trace.
#[derive(Clone, Debug)]
pub(crate) struct Chooser {
    roster: Arc<Roster>,
    /// The first camera, as the setup had it: from this, it shows whether the player has changed an option.
    authored: Arc<CameraSpec>,
    zones: Zones,
    flags: Flags,
    /// The eligible cameras of the highest priority, in order. It is empty when it must be listed again.
    tied: Vec<usize>,
    /// It outlasts its removal from the setup, until another takes over.
    live: Entry,
    memory: Memory,
    next: Memory,
    switch: Option<Switch>,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Memory {
    /// The live camera's place in the roster, unless it has been removed.
    live: Option<usize>,
    /// Its settings have been changed, and the view has yet to blend to them.
    is_outdated: bool,
    /// It came from a saved state, and has yet to be shown.
    is_resumed: bool,
    contest: Contest,
    /// The seconds of the blend that began in this frame.
    began: Option<f32>,
}

impl Chooser {
    /// The setup is valid. Its first camera is live until a frame has run.
    pub fn new(setup: Setup) -> Self {
        let options = setup.cameras[0].settings.clone();
        Self::of(Arc::new(Roster::new(setup, &options)))
    }

    fn of(roster: Arc<Roster>) -> Self {
        let zones = Zones::new(&roster.zones);
        let (live, tied) = (roster.cameras[0].clone(), Vec::with_capacity(roster.cameras.len()));
        let memory = Memory { live: Some(0), ..Memory::default() };
        let (authored, flags) = (Arc::clone(&live.spec), Flags::default());
        Self { roster, authored, zones, flags, tied, live, memory, next: memory, switch: None }
    }

    pub fn first(&self) -> &Arc<CameraSpec> {
        &self.roster.cameras[0].spec
    }

    pub fn settings(&self) -> &Settings {
        &self.first().settings
    }

    /// It is none for `main`, so that the frames of a rig with no setup count no references.
    pub fn live_name(&self) -> Option<Arc<str>> {
        (*self.live.name != *MAIN).then(|| Arc::clone(&self.live.name))
    }

    pub fn live(&self) -> &str {
        &self.live.name
    }

    pub fn switch(&self) -> Option<&Switch> {
        self.switch.as_ref()
    }

    /// Whether [`update`](Self::update) has anything to do. With one camera it has not.
    pub fn open(&mut self) -> bool {
        self.switch = None;
        self.next = Memory { is_resumed: false, ..self.memory };
        self.roster.cameras.len() > 1 || self.memory.live.is_none() || self.memory.is_outdated
    }

    /// The camera to blend to, and the seconds to take, if that changes in this frame. `eye_of` says where a camera's
    /// eye would be.
    pub fn update(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        eye_of: impl Fn(&Arc<CameraSpec>) -> Vec3,
    ) -> Option<(Arc<CameraSpec>, f32)> {
        if self.zones.update(tick.input.subject.feet + tick.body()) || self.tied.is_empty() {
            self.list_tied();
        }
        let chosen = self.choose(scene, tick, last, eye_of);
        let (entry, stays) = (&self.roster.cameras[chosen], self.memory.live == Some(chosen));
        if stays && !self.memory.is_outdated {
            return None;
        }
        let seconds = match stays {
            _ if tick.restart => 0.0,
            false => self.roster.blend_time(&self.live, entry),
            true if entry.blend > 0.0 => entry.blend,
            true => DEFAULT_BLEND,
        };
        self.next = Memory { live: Some(chosen), began: Some(seconds), ..Memory::default() };
        Some((Arc::clone(&entry.spec), seconds))
    }

    /// The frame was good. The first camera to be shown is no switch.
    pub fn commit(&mut self, is_first_frame: bool) {
        self.zones.commit();
        if let (Some(seconds), Some(live)) = (self.next.began.take(), self.next.live) {
            let before = std::mem::replace(&mut self.live, self.roster.cameras[live].clone());
            if before.name != self.live.name && !is_first_frame {
                self.switch = Some(Switch { from: before.name, to: Arc::clone(&self.live.name), seconds });
            }
        }
        self.memory = self.next;
    }

    fn list_tied(&mut self) {
        let (cameras, tied) = (&self.roster.cameras, &mut self.tied);
        tied.clear();
        for index in self.roster.unzoned.iter().copied().chain(self.zones.cameras()) {
            let entry = &cameras[index];
            let highest = tied.first().map_or(i32::MIN, |&first| cameras[first].priority);
            if entry.priority >= highest && entry.when.as_ref().is_none_or(|flag| self.flags.is_set(flag)) {
                if entry.priority > highest {
                    tied.clear();
                }
                if let Err(place) = tied.binary_search(&index) {
                    tied.insert(place, index);
                }
            }
        }
        if tied.is_empty() {
            tied.push(0);
        }
    }

    fn choose(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        eye_of: impl Fn(&Arc<CameraSpec>) -> Vec3,
    ) -> usize {
        if let [only] = self.tied[..] {
            self.next.contest = Contest::default();
            return only;
        }
        let body = tick.body_spot(last.and_then(|last| last.correction.body.cell));
        let score_of = |index: usize| best_view::score(scene, tick, body, eye_of(&self.roster.cameras[index].spec));
        let has_claim = !tick.restart || self.memory.is_resumed;
        match self.memory.live.filter(|live| has_claim && self.tied.binary_search(live).is_ok()) {
            Some(live) => self.next.contest.run(live, &self.tied, tick.input.dt, score_of),
            None => best_view::pick(&self.tied, score_of),
        }
    }
}
