//! Where a collider is.

use glam::{DMat3, DQuat, DVec3, Quat, Vec3};

/// A position and a rotation. A bare `[f32; 3]` converts into a pose with no rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    position: Vec3,
    rotation: Quat,
}

impl Pose {
    /// At a position, with no rotation.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self { position: Vec3::from(position.into()), rotation: Quat::IDENTITY }
    }

    /// Sets the rotation to a quaternion, `[x, y, z, w]`. It need not be of unit length.
    #[must_use]
    pub fn rotated(self, rotation: impl Into<[f32; 4]>) -> Self {
        Self { rotation: Quat::from_array(rotation.into()), ..self }
    }

    /// Sets the rotation to a turn about +Y, counter-clockwise as seen from above.
    #[must_use]
    pub fn yaw_radians(self, yaw: f32) -> Self {
        Self { rotation: Quat::from_rotation_y(yaw), ..self }
    }
}

impl From<[f32; 3]> for Pose {
    fn from(position: [f32; 3]) -> Self {
        Self::at(position)
    }
}

/// A pose known to be sound, ready to carry queries into a collider's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub position: DVec3,
    pub axes: DMat3,
}

impl Placement {
    pub fn new(pose: Pose) -> Option<Self> {
        let rotation = DQuat::from_vec4(glam::Vec4::from(pose.rotation).as_dvec4().try_normalize()?);
        pose.position.is_finite().then(|| Self { position: pose.position.as_dvec3(), axes: DMat3::from_quat(rotation) })
    }

    pub fn local_direction(&self, direction: DVec3) -> DVec3 {
        self.axes.transpose() * direction
    }

    pub fn local_point(&self, point: DVec3) -> DVec3 {
        self.local_direction(point - self.position)
    }

    pub fn world_point(&self, point: DVec3) -> DVec3 {
        self.axes * point + self.position
    }
}
