//! The values that pass between the director's parts. Positions are relative to the subject's feet.

use glam::{Quat, Vec3};

use crate::Pose;
use crate::input::Tick;
use crate::math::list::List;
use crate::world::scene::Spot;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Viewpoint {
    pub eye: Vec3,
    pub rotation: Quat,
    pub fov_degrees: f32,
}

impl Viewpoint {
    pub fn of(pose: Pose, origin: Vec3) -> Self {
        let rotation = Quat::from_array(pose.rotation).normalize();
        Self { eye: Vec3::from(pose.eye) - origin, rotation, fov_degrees: pose.fov_degrees }
    }

    pub fn pose(self, origin: Vec3) -> Pose {
        Pose::new(origin + self.eye, self.rotation, self.fov_degrees)
    }
}

/// What a shot may read during one frame.
#[derive(Clone, Copy)]
pub(super) struct Live<'a> {
    pub tick: &'a Tick<'a>,
    pub chase: Viewpoint,
    /// The chase eye, with its cell.
    pub chase_spot: Spot,
    pub pivot: Vec3,
}

/// Where a director wants the camera, solids aside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub wanted: Viewpoint,
    /// Where the blend would end, if it ended now.
    pub goal: Viewpoint,
    /// The share of the blend that is done. It is 1 when there is none.
    pub progress: f32,
    /// Places that the eye will pass, in order.
    pub ahead: List<Vec3, 4>,
    /// Whether a blend began in this frame.
    pub fresh: bool,
    pub cut: bool,
}

impl Order {
    /// To be at `wanted`, with no blend.
    pub fn at(wanted: Viewpoint) -> Self {
        Self { wanted, goal: wanted, progress: 1.0, ahead: List::new(Vec3::ZERO), fresh: false, cut: false }
    }
}
