//! Keeping the subject on screen, for every camera.
//!
//! Before solids are avoided, lag is held within [`limit_lag`], and a lead within [`LeadRoom`]. What avoiding then does
//! to the eye is answered by the least turn of the view, unless the camera may not turn for the player. Last, for
//! placed cameras and blends too, [`Edge`] is the hard limit.

mod edge;
mod lag_limit;
mod lead_room;
mod push;

use std::f32::consts::{FRAC_PI_4, PI};

pub(crate) use edge::{Duty, Edge};
use glam::{Quat, Vec2, Vec3};
pub(crate) use lag_limit::{Behind, limit_lag, longest_lag};
pub(crate) use lead_room::LeadRoom;
pub(crate) use push::take_back_push;

use crate::input::Tick;
use crate::math::damping::{Follower, Spring, smoothstep, soft_limit};
use crate::math::portable::Portable;
use crate::math::tolerance::SETTLED;
use crate::settings::lower::Aim;
use crate::state::CameraState;

/// Shares of the screen, from its middle. The view starts to turn for a point past the first, and keeps it within the
/// second.
const TURN_FROM: f32 = 0.55;
const TURN_BY: f32 = 0.85;
const REFINEMENTS: usize = 3;
/// Metres. From closer than this, the way to a point swings too fast to be followed, and the subject has faded.
const TOO_CLOSE: (f32, f32) = (0.2, 0.6);
/// Seconds. Eases the turn for a target, and the turn's coming and going with a change of camera.
const EASE_TIME: f32 = 0.12;

/// The stage. The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct KeepInView {
    /// 1 under a camera that may turn.
    strength: Spring,
    /// To the right and up, in radians.
    for_target: Follower,
}

impl KeepInView {
    pub fn apply(&mut self, tick: &Tick<'_>, state: &mut CameraState) {
        let (time, dt) = (if tick.restart { 0.0 } else { EASE_TIME }, tick.input.real_dt);
        self.strength.approach(f32::from(tick.camera.may_turn), 2.0 * time, dt);
        let is_as_wished = state.rotation == state.raw.rotation
            && state.correction.eye.at.distance_squared(state.raw.eye()) < SETTLED * SETTLED;
        if self.strength.value == 0.0 || is_as_wished && self.for_target.is_at(Vec3::ZERO) {
            self.for_target = Follower::default();
            state.chase_rotation = state.rotation;
            return;
        }

        let framing = Framing::new(tick, state);
        let target = tick.input.target.filter(|_| tick.camera.aim == Aim::Target && !is_as_wished);
        let for_target =
            target.map_or(Vec2::ZERO, |target| framing.turn_for(target - state.origin, state.rotation, TURN_FROM));
        let for_target = self.for_target.follow(for_target.extend(0.0), time, tick.input.dt).truncate();
        let rotation = framing.turned(state.rotation, for_target * self.strength.value);

        // Under a ceiling that is lower than the pivot, the subject is lower too.
        let up = tick.motion.up();
        let head = state.raw.pivot + up * (state.correction.anchor.at - state.raw.pivot).dot(up).min(0.0);
        state.rotation = framing.keep(head, rotation, self.strength.value);
        state.chase_rotation = state.rotation;
    }
}

/// The view that was wished for, and the eye that avoiding made of it.
struct Framing {
    wished_eye: Vec3,
    wished_rotation: Quat,
    eye: Vec3,
    up: Vec3,
    half_size: Vec2,
    scale: f32,
}

impl Framing {
    fn new(tick: &Tick<'_>, state: &CameraState) -> Self {
        Self {
            wished_eye: state.raw.eye(),
            wished_rotation: state.raw.rotation,
            eye: state.correction.eye.at,
            up: tick.motion.up(),
            half_size: state.raw.lens.half_size(),
            scale: tick.scale,
        }
    }

    /// The rotation that has `point` on screen, or `strength` of the way to it.
    fn keep(&self, point: Vec3, rotation: Quat, strength: f32) -> Quat {
        let turn = self.turn_for(point, rotation, TURN_FROM);
        if turn == Vec2::ZERO {
            return rotation;
        }
        // Yaw and pitch act on each other in a large turn, so what the first leaves outside is brought in again.
        let turned = (0..REFINEMENTS)
            .fold(self.turned(rotation, turn), |turned, _| self.turned(turned, self.turn_for(point, turned, TURN_BY)));
        if strength == 1.0 { turned } else { rotation.slerp(turned, strength) }
    }

    /// The turn, to the right and up, for a point that is further than `from` from the screen's middle. It is never
    /// brought further in than the wish had it, and is left alone if the wish looks elsewhere.
    fn turn_for(&self, point: Vec3, rotation: Quat, from: f32) -> Vec2 {
        let wished = bearing(self.wished_rotation.inverse() * (point - self.wished_eye)).abs();
        let now = bearing(rotation.inverse() * (point - self.eye));
        let [from, by, edge] = [from, TURN_BY, 1.0].map(|share| (self.half_size * share).map(f32::arctangent));
        let (from, by) = (from.max(wished), by.max(wished));
        let kept = Vec2::new(soft_limit(now.x, from.x, by.x), soft_limit(now.y, from.y, by.y));

        let is_looked_at = 1.0 - smoothstep(2.0 * (wished / edge).max_element() - 2.0);
        let is_apart = smoothstep((point.distance(self.eye) / self.scale - TOO_CLOSE.0) / (TOO_CLOSE.1 - TOO_CLOSE.0));
        // Behind the eye, the nearer way round changes side in an instant.
        let is_ahead = smoothstep((PI - now.x.abs()) / FRAC_PI_4);
        (now - kept) * (is_looked_at * is_apart * is_ahead)
    }

    /// Yaw is about up, so that the horizon stays as level as it was.
    fn turned(&self, rotation: Quat, turn: Vec2) -> Quat {
        if turn == Vec2::ZERO {
            return rotation;
        }
        // The more steeply the view looks, the less a yaw moves the picture.
        let upright = (rotation * Vec3::Y).dot(self.up);
        let yaw = -turn.x * upright / (upright * upright).max(0.25);
        (Quat::from_axis_angle(self.up, yaw) * rotation * Quat::from_rotation_x(turn.y)).normalize()
    }
}

/// The angles to a point in view space, to the right and up.
fn bearing(point: Vec3) -> Vec2 {
    // A point that is far to the side will be nearer ahead once the view has turned to it.
    let ahead = point.z.abs().max(point.x.abs() / 2.0);
    Vec2::new(point.x.arctangent2(-point.z), point.y.arctangent2(ahead))
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    fn framing(wished_eye: Vec3, eye: Vec3) -> Framing {
        let half_size = Vec2::new(1.0, 0.5);
        Framing { wished_eye, wished_rotation: Quat::IDENTITY, eye, up: Vec3::Y, half_size, scale: 1.0 }
    }

    fn on_screen(framing: &Framing) -> Vec2 {
        let rotation = framing.keep(Vec3::ZERO, Quat::IDENTITY, 1.0);
        assert!((rotation * Vec3::X).y.abs() < 1e-6, "the horizon has tilted");
        let seen = rotation.inverse() * -framing.eye;
        seen.truncate() / (framing.half_size * -seen.z)
    }

    #[test]
    fn an_eye_that_is_moved_aside_turns_back_to_the_subject() {
        for eye in
            [vec3(3.0, 0.0, 1.0), vec3(0.0, -2.0, 1.0), vec3(-2.0, 1.5, 1.0), vec3(2.0, 0.0, 0.1), vec3(1.0, 1.0, -0.5)]
        {
            let off_centre = on_screen(&framing(Vec3::Z * 4.0, eye)).abs().max_element();
            assert!((0.4..0.9).contains(&off_centre), "{eye}: {off_centre}");
        }
    }

    #[test]
    fn a_subject_that_is_well_on_screen_causes_no_turn() {
        assert_eq!(
            framing(Vec3::Z * 4.0, vec3(1.0, 0.4, 2.0)).turn_for(Vec3::ZERO, Quat::IDENTITY, TURN_FROM),
            Vec2::ZERO
        );
    }

    #[test]
    fn a_wish_that_is_off_centre_or_looks_elsewhere_is_left_alone() {
        for wished in [vec3(3.8, 0.0, 4.0), vec3(9.0, 0.0, 1.0), Vec3::NEG_Z] {
            let turn = framing(wished, wished / 2.0).turn_for(Vec3::ZERO, Quat::IDENTITY, TURN_FROM);
            assert!(turn.length() < 1e-6, "{wished}: {turn}");
        }
    }
}
