//! The one value that passes through every stage of a frame. Positions are relative to the subject's feet.

mod correction;
mod raw_pose;
mod steering;
mod water;

pub(crate) use correction::Correction;
use glam::{Quat, Vec2, Vec3};
pub(crate) use raw_pose::{FEET_AREA, RawPose, SAFE_AREA};
pub(crate) use steering::Steering;
pub(crate) use water::Water;

use crate::world::scene::Spot;
use crate::{Lens, Status};

/// The camera, as far as the stages have got. It keeps the wish, the correction and the view apart.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct CameraState {
    /// Where the feet are, in the world.
    pub origin: Vec3,
    /// The wish, after lag and blends.
    pub raw: RawPose,
    /// The boom before lag.
    pub wished_boom: Vec3,
    /// The part of the lag that smooths steps.
    pub vertical_lag: Vec3,
    /// The eye is eased as a position from where collision left it, and not as a boom.
    pub pursues: bool,
    /// The wish is a blend of cameras.
    pub is_blend: bool,
    /// The player's turn in this frame, in radians of yaw and pitch.
    pub looked: Vec2,
    /// The chain has nothing to do with last frame's, so avoiding starts afresh.
    pub jumped: bool,
    /// The side of the water that the game camera is kept on, 1 above and −1 below, unless it is changing sides.
    pub water_side: Option<f32>,
    /// The water that the guard kept the view out of.
    pub water: Option<Water>,
    pub correction: Correction,
    pub steering: Steering,
    /// The game camera's rotation, once it has been turned to keep the subject in view.
    pub chase_rotation: Quat,
    /// What will be shown. Each stage from avoiding on may change it.
    pub view: Fitted,
    pub rotation: Quat,
    /// There is known to be room for the lens at the eye. A stage that changes either without a query clears this.
    pub checked: bool,
    /// While a shot or a blend has the eye: where it was swept to, in this frame and the last. The way between is free.
    pub route: Option<[Spot; 2]>,
    /// The view before the kicks, if there were any.
    pub unkicked: Option<Unkicked>,
    /// The point that a shot has in focus, in place of the pivot.
    pub focus: Option<Vec3>,
    /// Shots have the whole view, and none of them shows any of the game camera's.
    pub hides_game_camera: bool,
    pub cut: bool,
}

/// An eye and a lens that go together.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Fitted {
    pub eye: Spot,
    pub lens: Lens,
    pub status: Status,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Unkicked {
    pub eye: Vec3,
    pub fov_degrees: f32,
    /// After recoil, which alone steers the aim.
    pub rotation: Quat,
    /// The eye after every kick but shake.
    pub unshaken: Vec3,
}

impl CameraState {
    /// A wish that no solid has been asked about.
    #[inline]
    pub fn new(origin: Vec3, raw: RawPose, cut: bool) -> Self {
        let [pivot, eye] = [raw.pivot, raw.eye()].map(|at| Spot { at, cell: None });
        Self {
            origin,
            raw,
            wished_boom: raw.boom,
            vertical_lag: Vec3::ZERO,
            pursues: false,
            is_blend: false,
            steering: Steering::default(),
            looked: Vec2::ZERO,
            jumped: false,
            water_side: None,
            water: None,
            correction: Correction::unchecked(pivot, pivot, eye, Status::Clear),
            chase_rotation: raw.rotation,
            view: Fitted { eye, lens: raw.lens, status: Status::Clear },
            rotation: raw.rotation,
            checked: false,
            route: None,
            unkicked: None,
            focus: None,
            hides_game_camera: false,
            cut,
        }
    }

    /// Moves the game camera's eye, to where a sphere of [`Correction::sweep_radius`] has been swept.
    pub fn move_eye(&mut self, eye: Spot) {
        (self.correction.eye, self.view.eye) = (eye, eye);
    }

    /// Only forged state makes a view that is not.
    #[cfg(feature = "save")]
    pub fn is_finite(&self) -> bool {
        (self.origin + self.view.eye.at).is_finite() && self.rotation.is_finite() && self.view.lens.is_finite()
    }

    /// The view with no kick in it but recoil.
    pub fn steady(&self) -> Unkicked {
        let (eye, fov_degrees) = (self.view.eye.at, self.view.lens.fov_degrees);
        self.unkicked.unwrap_or(Unkicked { eye, fov_degrees, rotation: self.rotation, unshaken: eye })
    }

    /// One of this frame's spots, from where the feet are in a later one.
    pub fn recall(&self, spot: Spot, feet: Vec3) -> Spot {
        Spot { at: self.origin - feet + spot.at, ..spot }
    }
}
