//! The stages that take a boom's wish to a place that is safe, calm and shows the subject.

use crate::avoid::Avoid;
use crate::camera::Cameras;
use crate::compose::Group;
use crate::input::Tick;
use crate::keep_in_view::{KeepInView, LeadRoom, take_back_push};
use crate::overhead::Overhead;
use crate::state::CameraState;
use crate::waterline::Waterline;
use crate::world::scene::Scene;

/// Metres. A fresh start that moves the eye further than this from where it was going is a cut.
const SEAM: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct BoomStages {
    lead_room: LeadRoom,
    group: Option<Group>,
    waterline: Waterline,
    avoid: Avoid,
    overhead: Overhead,
    keep_in_view: KeepInView,
}

impl BoomStages {
    pub(super) fn run(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        cameras: &mut Cameras,
        state: &mut CameraState,
    ) {
        let tick = &Tick { restart: tick.restart || state.jumped, ..*tick };
        let framing = cameras.framing_group();

        cameras.hold_aim(scene, tick, last, state);
        let slowed = self.lead_room.apply(scene, tick, last, state).map(|velocity| tick.motion.going_at(velocity));
        match &framing {
            Some((camera, share)) => {
                self.group.get_or_insert_default().frame(scene, &tick.for_camera(camera), last, *share, state)
            }
            None => self.group = None,
        }
        self.waterline.apply(tick, last, state);
        self.avoid.apply(scene, &Tick { motion: slowed.as_ref().unwrap_or(tick.motion), ..*tick }, last, state);
        take_back_push(scene, tick, state);
        self.overhead.apply(scene, tick, last, cameras.is_blending(), state);
        cameras.feed_back(state);
        if let (Some(group), Some((camera, share))) = (&mut self.group, &framing) {
            group.open_lens(&tick.for_camera(camera), *share, state);
        }
        self.keep_in_view.apply(tick, state);

        if let (Some(last), true) = (last, state.jumped) {
            let held_short = |state: &CameraState| state.correction.eye.at - state.raw.eye();
            state.cut |= held_short(state).distance(held_short(last)) > SEAM * tick.scale;
        }
    }
}
