//! The stage that runs the live camera, and blends to it from those before.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::aim_hold::AimHold;
use super::{Camera, Coast, Eased, Hooks, Look};
use crate::blend::{Around, Blend, Elapsed, Stack};
use crate::input::{Held, Tick};
use crate::math::lens::half_tan;
use crate::settings::lower::{Aim, Body, CameraSpec};
use crate::state::{CameraState, RawPose};
use crate::world::scene::Scene;
use crate::{BadInput, Status, View};

#[derive(Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Cameras {
    stack: Stack<Camera, RawPose>,
    hands: Hands,
}

/// What the player's look needs, beyond each camera's own choice.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Hands {
    /// The player's turn since the last frame, in radians of yaw and pitch.
    looked: Vec2,
    aim_hold: AimHold,
    /// The lens that the player looks through.
    fov_degrees: f32,
    /// The view was changed outright since the last frame.
    changed_view: bool,
    changed_subject: bool,
}

impl Cameras {
    pub fn new(spec: Arc<CameraSpec>) -> Self {
        let fov_degrees = spec.settings.lens.fov_degrees;
        let hands = Hands {
            looked: Vec2::ZERO,
            aim_hold: AimHold::Off,
            fov_degrees,
            changed_view: false,
            changed_subject: false,
        };
        Self { stack: Stack::new(Camera::new(spec), RawPose::UNSET), hands }
    }

    pub fn live(&self) -> &Camera {
        &self.stack.top().source
    }

    pub fn live_mut(&mut self) -> &mut Camera {
        &mut self.stack.top_mut().source
    }

    /// The live camera first, and then those that it is blending from.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Camera> {
        self.stack.sources_mut().rev()
    }

    pub fn is_blending(&self) -> bool {
        self.stack.is_blending()
    }

    /// The newest camera that frames a group, and the share of the view that such cameras have.
    pub fn framing_group(&self) -> Option<(Arc<CameraSpec>, f32)> {
        let frames_group = |camera: &Camera| camera.spec.settings.compose.group;
        let newest = self.stack.sources().rev().find(|camera| frames_group(camera))?;
        Some((Arc::clone(&newest.spec), self.stack.share_of(frames_group)))
    }

    /// The share of the view that cameras which fade the subject by its cover have.
    pub fn fading_by_cover(&self) -> f32 {
        self.stack.share_of(|camera| camera.spec.fades_by_cover)
    }

    /// Makes another camera live. `heading` is the yaw of the view, once there is one.
    pub fn blend_to(&mut self, spec: Arc<CameraSpec>, blend: Blend, heading: Option<f32>) {
        let from = &self.live().spec;
        // A hold that has begun runs on through an interruption, so that the view's velocity does not jump.
        if spec.holds_aim && matches!(from.aim, Aim::Player | Aim::Target) && self.hands.aim_hold == AimHold::Off {
            self.hands.aim_hold = AimHold::Wanted;
        }
        let mut next = self.live().succeeded_by(spec, heading);
        // The blend eases a change of height.
        next.eased.pivot_height = None;
        self.stack.push(next, blend);
        self.stack.elapse(Elapsed::ZERO);
    }

    /// Changes the live camera in place. A blend to it runs on.
    pub fn retune(&mut self, spec: Arc<CameraSpec>, heading: Option<f32>) {
        if spec.settings.lens.fov_degrees != self.live().spec.settings.lens.fov_degrees && !self.is_blending() {
            self.hands.fov_degrees = spec.settings.lens.fov_degrees;
        }
        *self.live_mut() = self.live().succeeded_by(spec, heading);
    }

    /// Leaves `view` where it is in the world, for the live camera to blend away from, as that takes up another
    /// subject. `velocity` is the old one's.
    pub fn leave(&mut self, view: RawPose, velocity: Vec3, blend: Blend) {
        self.stack.finish();
        let next = Camera { eased: Eased::default(), ..self.live().clone() };
        let coast = Some(Coast { raw: view, velocity });
        self.live_mut().eased = Eased { coast, swung: self.hands.looked, ..Eased::default() };
        self.stack.push(next, blend);
        (self.hands.aim_hold, self.hands.changed_subject) = (AimHold::Off, true);
    }

    /// Turns every camera by the player's hand, so that a blend absorbs none of it. Degrees are to the right and down.
    pub fn turn(&mut self, mut degrees: Vec2) {
        if degrees == Vec2::ZERO {
            return;
        }
        if self.live().spec.settings.look.scale_with_fov {
            degrees *= half_tan(self.hands.fov_degrees) / half_tan(60.0);
        }
        let Camera { look, spec, .. } = self.live_mut();
        let turn = look.turn(degrees, spec);
        self.all_mut().skip(1).for_each(|camera| camera.turn_along(turn));
        self.hands.looked += turn;
    }

    /// Changes the choice outright, in every camera whose angles mean what the live one's do.
    pub fn set_angles(&mut self, set: impl Fn(&mut Look)) {
        let (body, before) = (self.live().spec.body, self.live().look.angles());
        self.all_mut().filter(|camera| camera.spec.body == body).for_each(|camera| set(&mut camera.look));
        // A game may do its own look input this way.
        self.hands.looked += self.live().look.angles().since(before).truncate();
        self.hands.aim_hold = AimHold::Off;
    }

    /// Cuts to another view. Says whether all that is eased must start afresh: a vehicle's heading and pace need not.
    pub fn set_view(&mut self, view: View) -> bool {
        self.live_mut().look.set_view(view);
        self.stack.finish();
        self.hands.changed_view = true;
        self.live().spec.body != Body::Vehicle
    }

    /// Starts the frame's state with the blend of the cameras' wishes, under the game's constraints.
    #[inline]
    pub fn update(&mut self, tick: &Tick<'_>, held: Held, hooks: &mut Hooks) -> Result<CameraState, BadInput> {
        if tick.restart {
            self.stack.finish();
        }
        self.turn(held.turn);
        self.stack.elapse(Elapsed::of(tick.input));
        let around = Around { horizon: tick.motion.horizon, ..Around::default() };
        self.stack.update(tick.input.dt, around, |camera, is_live| {
            camera.update(tick, held.zoom, is_live.then_some(hooks))
        })?;

        let blended = self.stack.value();
        let mut state = CameraState::new(tick.input.subject.feet, hooks.constrain(tick, blended)?, tick.restart);
        let (eased, is_alone) = (&self.live().eased, !self.is_blending());
        state.wished_boom = if is_alone { eased.wished_boom } else { blended.boom };
        state.vertical_lag = eased.trail.offset().project_onto_normalized(tick.motion.up());
        state.is_blend = !is_alone;
        state.pursues = is_alone && eased.pursuit.is_some();
        state.looked = std::mem::take(&mut self.hands.looked);
        state.cut |= self.hands.changed_view;
        state.jumped = std::mem::take(&mut self.hands.changed_view) | std::mem::take(&mut self.hands.changed_subject);
        self.hands.fov_degrees = state.raw.lens.fov_degrees;
        if tick.restart || hooks.has_mode() {
            self.hands.aim_hold = AimHold::Off;
        }
        Ok(state)
    }

    /// Turns the wish, and every camera with it, so that a blend into aiming keeps the point under the crosshair.
    pub fn hold_aim(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        state: &mut CameraState,
    ) {
        let mut hold = std::mem::take(&mut self.hands.aim_hold);
        let is_aimed = (tick.camera.body, tick.camera.aim) == (Body::Orbit, Aim::Player);
        let Some(last) = last.filter(|_| hold != AimHold::Off && is_aimed) else { return };
        let Some(turn) = hold.turn(scene, tick, last, &state.raw, state.looked) else { return };
        self.live_mut().look.add(turn);
        self.all_mut().skip(1).for_each(|camera| camera.turn_along(turn));
        state.raw.swing(turn, tick.motion.horizon);
        (state.rotation, state.wished_boom) = (state.raw.rotation, state.raw.boom);
        if self.is_blending() {
            self.hands.aim_hold = hold;
        }
    }

    /// Tells the cameras where collision left the eye, and the live one where the solids would have it turn.
    pub fn feed_back(&mut self, state: &CameraState) {
        let (raw, correction) = (&state.raw, &state.correction);
        self.live_mut().eased.autopilot.steering = state.steering;
        if let (Some(pursuit), true) = (&mut self.live_mut().eased.pursuit, state.pursues) {
            pursuit.eye = correction.eye.at;
        }
        let mut room = 1.0;
        if correction.status != Status::Clear && !state.pursues {
            let start = raw.eye() - raw.boom + correction.displaced;
            room = (correction.eye.at.distance(start) / raw.boom.length()).min(1.0);
        }
        self.all_mut().for_each(|camera| camera.look.room = room);
    }
}

impl Clone for Cameras {
    fn clone(&self) -> Self {
        Self { stack: self.stack.clone(), hands: self.hands }
    }

    fn clone_from(&mut self, source: &Self) {
        self.stack.clone_from(&source.stack);
        self.hands = source.hands;
    }
}
