//! What the fuzz targets share.

use camrig::{Probe, Sweep, World};
use camrig_mesh::{Format, Import, MeshWorld, Role, Roles};
use camrig_portal::Layout;

/// Larger levels are only read, so that the fuzzer's time goes to the reader.
const QUERIED_TRIANGLES: usize = 64;

/// Reads a level. One that is accepted must have triangles, all finite, that a world can be asked about.
/// Its names must give cells, or a reason.
pub fn read_level(bytes: &[u8], format: Format) {
    let roles = Roles::new().conventions(true).rule(Role::CameraOnly, "*a?");
    let level = match Import::new().roles(roles).read_bytes(bytes, format) {
        Ok(level) => level,
        Err(error) => return assert_explains(error),
    };
    assert!(level.parts().all(|part| !part.triangles().is_empty()));
    let triangles: Vec<_> = level.parts().flat_map(|part| part.triangles()).copied().collect();
    assert!(!triangles.is_empty());
    assert!(triangles.as_flattened().as_flattened().iter().all(|coordinate| coordinate.is_finite()));
    if triangles.len() <= QUERIED_TRIANGLES {
        let (world, corner) = (MeshWorld::from_triangles(&triangles), triangles[0][0]);
        let hit = world.sweep(&Sweep::new([0.3, 2.0, 0.1], corner, 0.2)).expect("a mesh can always answer").hit;
        assert!(hit.is_none_or(|hit| hit.distance.is_finite()));
        assert!(world.nearest(&Probe::new(corner, 1.0)).is_none_or(|contact| contact.distance.is_finite()));
        Layout::from_meshes(level.parts().map(|part| (part.name(), part.triangles())))
            .map_or_else(assert_explains, drop);
    }
}

/// A refusal must have a message.
pub fn assert_explains(error: impl ToString) {
    assert!(!error.to_string().trim().is_empty());
}
