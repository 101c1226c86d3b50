//! Keeping a camera that looks down from high above out of the way of what is round the subject.
//!
//! Avoiding lets such an eye stay over a roof, but cannot get it there: its chain starts underneath. So where the eye
//! could not have flown to its place, this stage puts it there by a cut, and carries it until the chain has caught up.

use glam::Vec3;

use crate::input::Tick;
use crate::math::tolerance::SETTLED;
use crate::state::{CameraState, Correction};
use crate::world::scene::{Scene, Spot};
use crate::{ProbeKind, Status};

/// A boom that arrives with less than this share of its length is worth a cut.
const CRUSHED: f32 = 0.8;

/// The stage. The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Overhead {
    /// The blend to the camera has landed.
    has_arrived: bool,
    /// The eye is at its wish, and the chain's is not.
    is_carried: bool,
}

impl Overhead {
    pub fn apply(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        is_blending: bool,
        state: &mut CameraState,
    ) {
        let was = std::mem::take(self);
        if !tick.camera.is_overhead {
            state.cut |= was.is_carried;
            return;
        }
        self.has_arrived = was.has_arrived || !is_blending;
        let (wish, radius) = (state.raw.eye(), scene.skin.probe(state.raw.lens.radius()));
        // A wall or a low beam by the subject has moved the chain's start, and is no concern of an eye so far off.
        let Correction { eye, displaced, .. } = state.correction;
        if let Some(radius) = state.correction.sweep_radius(scene.skin) {
            state.move_eye(scene.slide(ProbeKind::Travel, eye, -displaced, radius));
        }
        let gap = state.correction.eye.at.distance(wish);
        if gap < scene.skin.margin + SETTLED {
            return;
        }

        let last = last.filter(|_| was.is_carried && !tick.restart);
        let carried = if let Some(last) = last {
            let from = last.recall(last.correction.eye, scene.origin);
            let end = scene.travel(ProbeKind::Travel, from, wish, radius - scene.skin.margin);
            state.cut |= end.is_none();
            end
        } else if tick.restart
            || (self.has_arrived && !was.has_arrived && gap > (1.0 - CRUSHED) * state.raw.boom.length())
        {
            let place = free_place(scene, wish, radius);
            state.cut |= place.is_some();
            place
        } else {
            None
        };
        if let Some(eye) = carried {
            let Correction { body, anchor, .. } = state.correction;
            let cleared = radius - scene.skin.margin;
            state.correction = Correction { cleared, ..Correction::unchecked(body, anchor, eye, Status::Clear) };
            (state.view.eye, self.is_carried) = (eye, true);
        }
    }
}

fn free_place(scene: &mut Scene<'_>, at: Vec3, radius: f32) -> Option<Spot> {
    let spot = scene.find(at);
    scene.travel(ProbeKind::Guard, spot, at, radius)
}
