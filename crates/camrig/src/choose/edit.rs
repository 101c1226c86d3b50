//! What a game changes between frames. The next frame chooses again, and blends.

use std::sync::Arc;

use glam::Vec3;

use super::{Chooser, Contest, Flags, Roster, Zones};
use crate::settings::lower::CameraSpec;
use crate::{Error, Setup, Shot};

impl Chooser {
    pub fn setup(&self) -> Setup {
        self.roster.setup(self.zones.places())
    }

    /// Whether the player's options are other than those that the setup came with.
    pub fn has_players_options(&self) -> bool {
        let mut authored = self.authored.settings.clone();
        authored.take_player_options(self.settings());
        authored != self.authored.settings
    }

    /// The setup is valid. Cameras are known by name: the live one stays live, and their zones keep their hold.
    pub fn replace(&mut self, setup: Setup, keeps_options: bool) {
        let options = if keeps_options { self.settings() } else { &setup.cameras[0].settings }.clone();
        let roster = Roster::new(setup, &options);
        let mut zones = Zones::new(&roster.zones);
        for (camera, place) in self.zones.held() {
            if let Some(camera) = roster.find(&self.roster.cameras[camera].name) {
                zones.hold(camera, place);
            }
        }
        if !keeps_options {
            self.authored = Arc::clone(&roster.cameras[0].spec);
        }
        self.memory.live = roster.find(&self.live.name);
        self.memory.contest = Contest::default();
        if let Some(entry) = self.memory.live.map(|live| &roster.cameras[live]) {
            self.memory.is_outdated |= entry.spec != self.live.spec;
            self.live = entry.clone();
        }
        self.tied = Vec::with_capacity(roster.cameras.len());
        (self.roster, self.zones) = (Arc::new(roster), zones);
    }

    /// Changes the first camera, and gives its options to the others. Returns whether it is the live one, which the
    /// caller then blends to.
    pub fn set_first(&mut self, spec: &Arc<CameraSpec>) -> bool {
        let roster = Arc::make_mut(&mut self.roster);
        let mut before = roster.cameras[0].spec.settings.clone();
        before.take_player_options(&spec.settings);
        if before != roster.cameras[0].spec.settings {
            for entry in roster.cameras[1..].iter_mut().chain([&mut self.live]) {
                CameraSpec::edit(&mut entry.spec, |settings| settings.take_player_options(&spec.settings));
            }
        }
        roster.cameras[0].spec = Arc::clone(spec);
        let is_live = self.memory.live == Some(0);
        if is_live {
            (self.live.spec, self.memory.is_outdated) = (Arc::clone(spec), false);
        }
        is_live
    }

    pub fn stored_shots(&self, name: &str) -> Option<&Vec<Shot>> {
        self.roster.rest.shots.get(name)
    }

    pub fn flags(&self) -> &Flags {
        &self.flags
    }

    pub fn set_flag(&mut self, name: &str, value: bool) -> Result<(), Error> {
        if self.flags.set(name, value)? {
            self.tied.clear();
        }
        Ok(())
    }

    /// Returns whether any zone has that name.
    pub fn move_zone(&mut self, name: &str, center: Vec3, yaw_degrees: f32) -> bool {
        self.zones.place(name, center, yaw_degrees)
    }

    pub fn rebase(&mut self, offset: Vec3) {
        Arc::make_mut(&mut self.roster).rebase(offset);
        CameraSpec::edit(&mut self.live.spec, |settings| settings.rebase(offset));
        self.zones.rebase(offset);
    }
}
