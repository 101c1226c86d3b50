//! Saving the choice of camera. The setup is saved apart, since it seldom changes.

use std::sync::Arc;

use super::{Chooser, Entry, Flags, Memory, Roster, Zones};
use crate::bytes::{Layout, Reader, Saved};
use crate::settings::lower::CameraSpec;
use crate::setup::Switch;

/// A setup, shared with the rig that it came from, so that keeping it allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct SharedSetup(Arc<Roster>);

impl SharedSetup {
    pub fn chooser(&self) -> Chooser {
        Chooser::of(Arc::clone(&self.0))
    }
}

type Running = ((Arc<CameraSpec>, Flags), (Entry, Memory, Option<Switch>));

impl Chooser {
    pub const LAYOUT: Layout = Running::LAYOUT.and(Zones::LAYOUT);

    pub fn shared_setup(&self) -> SharedSetup {
        SharedSetup(Arc::clone(&self.roster))
    }

    /// Writes all but the setup.
    pub fn write(&self, out: &mut Vec<u8>) {
        let Self { roster: _, authored, zones, flags, tied: _, live, memory, next: _, switch } = self;
        authored.write(out);
        flags.write(out);
        live.write(out);
        memory.write(out);
        switch.write(out);
        zones.write(out);
    }

    /// Reads that into a new chooser of the same setup.
    pub fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        ((self.authored, self.flags), (self.live, self.memory, self.switch)) = from.read::<Running>()?;
        self.zones.read(from)?;
        self.memory.live.is_none_or(|live| live < self.roster.cameras.len()).then_some(())
    }

    /// The zones that hold the body: each one's camera, and its place among that camera's zones.
    pub fn held_zones(&self) -> Vec<(usize, usize)> {
        self.zones.held().collect()
    }

    /// Makes a camera of a new chooser live, as if it had been all along, and returns it.
    pub fn resume(&mut self, name: &str, held_zones: &[(usize, usize)]) -> &Arc<CameraSpec> {
        held_zones.iter().for_each(|&(camera, place)| self.zones.hold(camera, place));
        if let Some(live) = self.roster.find(name) {
            self.live = self.roster.cameras[live].clone();
            self.memory = Memory { live: Some(live), is_resumed: true, ..Memory::default() };
        }
        &self.live.spec
    }
}
