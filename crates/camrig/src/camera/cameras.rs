//! The stage that runs the live camera, and blends to it from those before.

use std::sync::Arc;

use glam::Vec2;

use super::{Camera, Hooks, Look};
use crate::BadInput;
use crate::blend::{Around, Blend, Elapsed, Stack};
use crate::input::{Held, Tick};
use crate::settings::lower::CameraSpec;
use crate::state::{CameraState, RawPose};

#[derive(Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Cameras(Stack<Camera, RawPose>);

impl Cameras {
    pub fn new(spec: Arc<CameraSpec>) -> Self {
        Self(Stack::new(Camera::new(spec), RawPose::UNSET))
    }

    pub fn live(&self) -> &Camera {
        &self.0.top().source
    }

    pub fn live_mut(&mut self) -> &mut Camera {
        &mut self.0.top_mut().source
    }

    /// The live camera first, and then those that it is blending from.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Camera> {
        self.0.sources_mut().rev()
    }

    /// The choices in which angles mean what they do in the live camera's.
    pub fn looks_like_the_live_one(&mut self) -> impl Iterator<Item = &mut Look> {
        let body = self.live().spec.body;
        self.all_mut().filter(move |camera| camera.spec.body == body).map(|camera| &mut camera.look)
    }

    pub fn is_blending(&self) -> bool {
        self.0.is_blending()
    }

    /// The newest camera that frames a group, and the share of the view that such cameras have.
    pub fn framing_group(&self) -> Option<(Arc<CameraSpec>, f32)> {
        let frames_group = |camera: &Camera| camera.spec.settings.compose.group;
        let newest = self.0.sources().rev().find(|camera| frames_group(camera))?;
        Some((Arc::clone(&newest.spec), self.0.share_of(frames_group)))
    }

    /// Makes another camera live. `heading` is the yaw of the view, once there is one.
    pub fn blend_to(&mut self, spec: Arc<CameraSpec>, blend: Blend, heading: Option<f32>) {
        self.0.push(self.live().succeeded_by(spec, heading), blend);
        self.0.elapse(Elapsed::ZERO);
    }

    /// Changes the live camera in place. A blend to it runs on.
    pub fn retune(&mut self, spec: Arc<CameraSpec>, heading: Option<f32>) {
        *self.live_mut() = self.live().succeeded_by(spec, heading);
    }

    /// Turns every camera by the player's hand, so that a blend absorbs none of it. Degrees are to the right and down.
    pub fn turn(&mut self, degrees: Vec2) {
        self.all_mut().for_each(|camera| camera.look.turn(degrees, &camera.spec));
    }

    /// Starts the frame's state with the blend of the cameras' wishes, under the game's constraints.
    pub fn update(&mut self, tick: &Tick<'_>, held: Held, hooks: &mut Hooks) -> Result<CameraState, BadInput> {
        if tick.restart {
            self.0.finish();
        }
        self.0.elapse(Elapsed::of(tick.input));
        let around = Around { horizon: tick.motion.horizon, ..Around::default() };
        self.0.update(tick.input.dt, around, |camera, is_live| camera.update(tick, held, is_live.then_some(hooks)))?;

        let blended = self.0.value();
        let mut state = CameraState::new(tick.input.subject.feet, hooks.constrain(tick, blended)?, tick.restart);
        let (eased, is_alone) = (&self.live().eased, !self.is_blending());
        state.wished_boom = if is_alone { eased.wished_boom } else { blended.boom };
        state.vertical_lag = eased.trail.offset().project_onto_normalized(tick.motion.up());
        state.is_blend = !is_alone;
        state.pursues = is_alone && eased.pursuit.is_some();
        Ok(state)
    }

    /// Tells the live camera where the solids would have it turn, and a pursuing one where they left its eye.
    pub fn feed_back(&mut self, state: &CameraState) {
        self.live_mut().eased.autopilot.steering = state.steering;
        if let (Some(pursuit), true) = (&mut self.live_mut().eased.pursuit, state.pursues) {
            pursuit.eye = state.correction.eye.at;
        }
    }
}

impl Clone for Cameras {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}
