//! What a game would use in camrig's place.

use camrig_mesh::Triangle;
use dolly::prelude::{Arm, CameraRig, Position, Smooth, YawPitch};
use parry3d::math::{Pose, Vector};
use parry3d::query::{ShapeCastOptions, cast_shapes};
use parry3d::shape::{Ball, TriMesh, TriMeshFlags};

use crate::adapter::Adapter;
use crate::route::Boom;

/// The usual camera: one ball cast a frame.
pub struct Parry(TriMesh);

impl Parry {
    /// `None` if there are no triangles.
    pub fn new(triangles: &[Triangle]) -> Option<Self> {
        let vertices = triangles.as_flattened().iter().map(|&corner| Vector::from(corner)).collect();
        let indices = (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
        TriMesh::with_flags(vertices, indices, TriMeshFlags::MERGE_DUPLICATE_VERTICES).ok().map(Self)
    }

    pub fn as_world(&self) -> Adapter<'_> {
        Adapter(&self.0)
    }

    /// The share of the boom that is free, if not all of it is.
    pub fn cast(&self, boom: &Boom) -> Option<f32> {
        let (pivot, eye) = (Vector::from(boom.pivot), Vector::from(boom.eye));
        let (start, ball) = (Pose::from_translation(pivot), Ball::new(boom.radius));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = cast_shapes(&start, eye - pivot, &ball, &Pose::IDENTITY, Vector::ZERO, &self.0, options);
        hit.expect("parry can cast a ball at a mesh").map(|hit| hit.time_of_impact)
    }
}

/// A smoothed orbit camera with no collision.
pub struct Dolly(CameraRig);

impl Default for Dolly {
    fn default() -> Self {
        let follow = CameraRig::builder().with(Position::new([0.0; 3])).with(Smooth::new_position(1.0));
        Self(follow.with(YawPitch::new()).with(Arm::new([0.0; 3])).build())
    }
}

impl Dolly {
    pub fn update(&mut self, boom: &Boom) -> [f32; 3] {
        self.0.driver_mut::<Position>().position = boom.pivot.into();
        let angles = self.0.driver_mut::<YawPitch>();
        (angles.yaw_degrees, angles.pitch_degrees) = (boom.orbit.yaw as f32, -boom.orbit.pitch as f32);
        self.0.driver_mut::<Arm>().offset.z = boom.orbit.distance as f32;
        self.0.update(boom.dt).position.into()
    }
}
