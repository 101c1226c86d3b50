//! `camrig-mesh`, as it was released.

mod collider {
    fn cuboid(size: impl Into<[f32; 3]>) -> camrig_mesh::Collider { camrig_mesh::Collider::cuboid(size) }
    fn sphere(radius: f32) -> camrig_mesh::Collider { camrig_mesh::Collider::sphere(radius) }
    fn capsule(radius: f32, length: f32) -> camrig_mesh::Collider { camrig_mesh::Collider::capsule(radius, length) }
    fn mesh(mesh: camrig_mesh::Mesh) -> camrig_mesh::Collider { camrig_mesh::Collider::mesh(mesh) }
    fn at(this: camrig_mesh::Collider, pose: impl Into<camrig_mesh::Pose>) -> camrig_mesh::Collider { camrig_mesh::Collider::at(this, pose) }
    fn owner(this: camrig_mesh::Collider, owner: camrig::OwnerId) -> camrig_mesh::Collider { camrig_mesh::Collider::owner(this, owner) }
    fn layers(this: camrig_mesh::Collider, layers: u32) -> camrig_mesh::Collider { camrig_mesh::Collider::layers(this, layers) }
    fn foliage(this: camrig_mesh::Collider) -> camrig_mesh::Collider { camrig_mesh::Collider::foliage(this) }
    fn fadeable(this: camrig_mesh::Collider, fadeable: bool) -> camrig_mesh::Collider { camrig_mesh::Collider::fadeable(this, fadeable) }
    fn traits(this: camrig_mesh::Collider) -> impl Clone + Send + Sync + std::fmt::Debug { this }
}

mod format {
    fn variants(this: camrig_mesh::Format) {
        match this {
            camrig_mesh::Format::Gltf => {}
            camrig_mesh::Format::Obj => {}
            _ => {}
        }
    }
    fn traits(this: camrig_mesh::Format) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod import {
    fn new() -> camrig_mesh::Import { camrig_mesh::Import::new() }
    fn scale(this: camrig_mesh::Import, scale: f64) -> camrig_mesh::Import { camrig_mesh::Import::scale(this, scale) }
    fn up(this: camrig_mesh::Import, up: camrig_mesh::UpAxis) -> camrig_mesh::Import { camrig_mesh::Import::up(this, up) }
    fn load(this: &camrig_mesh::Import, path: impl AsRef<std::path::Path>) -> Result<Vec<camrig_mesh::Triangle>, camrig_mesh::LoadError> { camrig_mesh::Import::load(this, path) }
    fn parse(this: &camrig_mesh::Import, bytes: &[u8], format: camrig_mesh::Format) -> Result<Vec<camrig_mesh::Triangle>, camrig_mesh::LoadError> { camrig_mesh::Import::parse(this, bytes, format) }
    fn traits(this: camrig_mesh::Import) -> impl Clone + Default + Send + Sync + std::fmt::Debug { this }
}

mod load_error {
    fn traits(this: camrig_mesh::LoadError) -> impl Clone + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { this }
}

mod mesh {
    fn new(triangles: &[camrig_mesh::Triangle]) -> camrig_mesh::Mesh { camrig_mesh::Mesh::new(triangles) }
    fn traits(this: camrig_mesh::Mesh) -> impl Clone + Default + Send + Sync + std::fmt::Debug { this }
}

mod mesh_world {
    const _: camrig::ColliderId = camrig_mesh::MeshWorld::LEVEL;
    const _: u32 = camrig_mesh::MeshWorld::DEFAULT_LAYERS;
    fn new() -> camrig_mesh::MeshWorld { camrig_mesh::MeshWorld::new() }
    fn from_triangles(triangles: &[camrig_mesh::Triangle]) -> camrig_mesh::MeshWorld { camrig_mesh::MeshWorld::from_triangles(triangles) }
    fn load(path: impl AsRef<std::path::Path>) -> Result<camrig_mesh::MeshWorld, camrig_mesh::LoadError> { camrig_mesh::MeshWorld::load(path) }
    fn add(this: &mut camrig_mesh::MeshWorld, collider: camrig_mesh::Collider) -> camrig::ColliderId { camrig_mesh::MeshWorld::add(this, collider) }
    fn set_pose(this: &mut camrig_mesh::MeshWorld, id: camrig::ColliderId, pose: impl Into<camrig_mesh::Pose>) -> bool { camrig_mesh::MeshWorld::set_pose(this, id, pose) }
    fn remove(this: &mut camrig_mesh::MeshWorld, id: camrig::ColliderId) -> bool { camrig_mesh::MeshWorld::remove(this, id) }
    fn traits(this: camrig_mesh::MeshWorld) -> impl Clone + Default + Send + Sync + camrig::World + std::fmt::Debug { this }
}

mod pose {
    fn at(position: impl Into<[f32; 3]>) -> camrig_mesh::Pose { camrig_mesh::Pose::at(position) }
    fn rotated(this: camrig_mesh::Pose, rotation: impl Into<[f32; 4]>) -> camrig_mesh::Pose { camrig_mesh::Pose::rotated(this, rotation) }
    fn yaw_radians(this: camrig_mesh::Pose, yaw: f32) -> camrig_mesh::Pose { camrig_mesh::Pose::yaw_radians(this, yaw) }
    fn traits(this: camrig_mesh::Pose) -> impl Clone + Copy + Default + From<[f32; 3]> + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod triangle {
    fn is(this: camrig_mesh::Triangle) -> [[f32; 3]; 3] { this }
}

mod up_axis {
    fn variants(this: camrig_mesh::UpAxis) {
        match this {
            camrig_mesh::UpAxis::Y => {}
            camrig_mesh::UpAxis::Z => {}
            _ => {}
        }
    }
    fn traits(this: camrig_mesh::UpAxis) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}
