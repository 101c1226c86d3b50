//! Going from one camera to another, whether each is on a boom or placed in the world.

use std::sync::Arc;

use glam::Vec3;

use super::State;
use crate::blend::Blend;
use crate::camera::Camera;
use crate::input::Tick;
use crate::placed::{Mounts, PlacedStage};
use crate::settings::lower::CameraSpec;

impl State {
    pub(super) fn live(&self) -> &Arc<CameraSpec> {
        self.placed.live().unwrap_or(&self.cameras.live().spec)
    }

    /// The yaw of the boom, once it has had a frame.
    pub(super) fn heading(&self) -> Option<f32> {
        self.placed.last_boom(self.last.as_ref()).map(|last| last.raw.angles.yaw)
    }

    /// Makes another camera live. For a cut, the caller also restarts the frame.
    pub(super) fn make_live(&mut self, spec: Arc<CameraSpec>, blend: Blend) {
        let (heading, shows_boom) = (self.heading(), self.placed.uses_boom());
        self.placed.blend_to(&spec, blend, self.last.as_ref());
        if spec.is_placed() {
            return;
        }
        if self.cameras.live().spec.is_placed() {
            // The rig began with a placed camera, so there is no boom to carry on from.
            *self.cameras.live_mut() = Camera::new(spec);
        } else {
            self.cameras.blend_to(spec, if shows_boom { blend } else { Blend::default() }, heading);
        }
    }

    /// Changes the live camera in place, to one of the same kind. A blend to it runs on.
    pub(super) fn retune(&mut self, spec: Arc<CameraSpec>) {
        if !self.placed.retune(&spec) {
            self.cameras.retune(spec, self.heading());
        }
    }

    /// Where a camera's eye would wish to be, relative to the feet, after a cut to it. This changes nothing.
    pub(super) fn eye_of(&self, tick: &Tick<'_>, spec: &Arc<CameraSpec>, mounts: &Mounts) -> Vec3 {
        PlacedStage::preview(tick, spec, mounts).unwrap_or_else(|| Camera::preview(tick, spec, self.players_view()))
    }
}
