//! What a rig's handle holds.

use std::sync::Mutex;

use camrig::Rig;

use crate::error::{CamrigError, CamrigResult, Failure, Result, report};
use crate::space::Space;

/// A camera.
pub struct CamrigRig(pub(crate) Mutex<State>);

#[derive(Clone)]
pub(crate) struct State {
    pub rig: Rig,
    pub space: Space,
    /// The name of the last frame's camera, and a zero. It is empty before the first.
    pub camera: String,
}

impl State {
    /// Returns whether it differs from the last.
    pub fn note_camera(&mut self, name: &str) -> bool {
        let is_new = self.camera.strip_suffix('\0') != Some(name);
        if is_new {
            self.camera.clear();
            self.camera.extend([name, "\0"]);
        }
        is_new
    }
}

/// The lock is only ever tried: it turns a second, overlapping call into an error.
pub(crate) unsafe fn with_rig(
    rig: *const CamrigRig,
    error: Option<&mut CamrigError>,
    body: impl FnOnce(&mut State) -> Result<()>,
) -> CamrigResult {
    // SAFETY: the contract.
    let rig = unsafe { rig.as_ref() };
    report(error, || body(&mut *rig.ok_or_else(|| Failure::null("rig"))?.0.try_lock()?))
}
