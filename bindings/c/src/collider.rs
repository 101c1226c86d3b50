//! The solids of the built-in world.

use camrig::OwnerId;
use camrig_mesh::{Collider, Mesh, Pose, Triangle};

use crate::error::{Failure, Result, check_finite};
use crate::memory::{self, Growable};
use crate::space::{CamrigQuat, CamrigVec3, Space};

/// The form of a collider. Boxes, spheres and capsules have an inside; a mesh is sheets, solid from both sides.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum CamrigShape {
    Box = 0,
    Sphere,
    /// Along the space's up.
    Capsule,
    Mesh,
}

/// A solid, centred on its position.
#[repr(C)]
pub struct CamrigCollider {
    pub size: u32,
    /// A CamrigShape.
    pub shape: u32,
    pub position: CamrigVec3,
    pub rotation: CamrigQuat,
    /// A box's full length along each axis.
    pub box_size: CamrigVec3,
    /// A sphere's or a capsule's.
    pub radius: f32,
    /// Between the centres of a capsule's two round ends.
    pub length: f32,
    /// One bit a layer. The default is 1.
    pub layers: u32,
    /// Foliage never moves the camera.
    pub is_foliage: bool,
    /// Whether frames list it for fading when it hides the subject. Foliage is always listed.
    pub can_fade: bool,
    /// Whose it is, for `camrig_rig_set_owners`. 0 is nobody's.
    pub owner: u64,
    /// A mesh's vertices, relative to the pose. They are copied.
    pub vertices: *const CamrigVec3,
    pub vertex_count: usize,
    /// Three for each triangle. With none, each three vertices are a triangle.
    pub indices: *const u32,
    pub index_count: usize,
}

// SAFETY: numbers, flags and pointers, ending in four pointers' widths after a `u64`.
unsafe impl Growable for CamrigCollider {}

impl CamrigCollider {
    pub(crate) unsafe fn convert(&self, space: &Space) -> Result<Collider> {
        use CamrigShape::{Box, Capsule, Mesh as Sheets, Sphere};
        let (size, radius, length) =
            (space.point_in(self.box_size), space.length_in(self.radius), space.length_in(self.length));
        check_finite("box_size", &size)?;
        check_finite("radius", &[radius])?;
        check_finite("length", &[length])?;
        let shape = match [Box, Sphere, Capsule, Sheets].get(self.shape as usize) {
            Some(Box) => Collider::cuboid(size),
            Some(Sphere) => Collider::sphere(radius),
            Some(Capsule) => Collider::capsule(radius, length),
            // SAFETY: the contract.
            Some(Sheets) => Collider::mesh(Mesh::new(&unsafe { self.triangles(space) }?)),
            None => return Err(Failure::value(format!("{} is not a CamrigShape", self.shape))),
        };
        let mut collider = shape.at(pose(self.position, self.rotation, space)?).layers(self.layers.max(1));
        collider = if self.is_foliage { collider.foliage() } else { collider.fadeable(self.can_fade) };
        Ok(if self.owner == 0 { collider } else { collider.owner(OwnerId(self.owner)) })
    }

    unsafe fn triangles(&self, space: &Space) -> Result<Vec<Triangle>> {
        // SAFETY: the contract.
        let vertices = unsafe { memory::list(self.vertices, self.vertex_count, "vertices") }?;
        // SAFETY: the contract.
        let indices = unsafe { memory::list(self.indices, self.index_count, "indices") }?;
        let corner = |place: usize| {
            let index = indices.get(place).map_or(place, |&index| index as usize);
            let missing = || Failure::value(format!("an index is {index}, but there are {} vertices", vertices.len()));
            let point = space.point_in(*vertices.get(index).ok_or_else(missing)?);
            check_finite("vertices", &point).map(|()| point)
        };
        let corners = if indices.is_empty() { vertices.len() } else { indices.len() };
        if !corners.is_multiple_of(3) {
            return Err(Failure::value(format!("a mesh has three corners for each triangle, not {corners} in all")));
        }
        (0..corners).step_by(3).map(|first| Ok([corner(first)?, corner(first + 1)?, corner(first + 2)?])).collect()
    }
}

pub(crate) fn pose(position: CamrigVec3, rotation: CamrigQuat, space: &Space) -> Result<Pose> {
    let (position, rotation) = (space.point_in(position), space.rotation_in(rotation));
    check_finite("position", &position)?;
    check_finite("rotation", &rotation)?;
    Ok(Pose::at(position).rotated(rotation))
}
