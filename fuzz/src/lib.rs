//! What the fuzz targets share.

use camrig::{Actor, Probe, Rig, Subject, Sweep, World};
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

/// Saved state or a recording, with its length and its checksum mended, so that the fuzzer gets past them.
pub fn resealed(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if let length @ 28.. = bytes.len() {
        bytes[12..20].copy_from_slice(&(length as u64).to_le_bytes());
        let (hashed, hash) = bytes.split_at_mut(length - 8);
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        hash.copy_from_slice(&hashed.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes());
    }
    bytes
}

/// Walks a rig along a wall, through its first few flags and stored shots. Every frame must be finite.
pub fn exercise(rig: &mut Rig) {
    let world = MeshWorld::from_triangles(&[[[-9.0, -9.0, 2.0], [9.0, -9.0, 2.0], [0.0, 9.0, 2.0]]]);
    let setup = rig.setup();
    let (mut flags, mut shots) = (setup.cameras.iter().flat_map(|camera| &camera.when), setup.shots.keys());
    for step in 0..12_u8 {
        let x = f32::from(step);
        if step % 3 == 2 {
            flags.next().into_iter().for_each(|flag| rig.set_flag(flag, true).unwrap_or_else(assert_explains));
            shots.next().into_iter().for_each(|name| rig.play_named(name).map_or_else(assert_explains, drop));
        }
        rig.set_actors([Actor::new([2.0 * x, 1.0, -3.0], 0.5)]).expect("it is a good actor");
        rig.look([40.0, 10.0]);
        let frame = rig.update(0.1, &Subject::at([x, 0.0, 0.0]), 1.5, &world);
        assert!(frame.eye().iter().chain(&frame.rotation()).all(|part| part.is_finite()));
    }
}
