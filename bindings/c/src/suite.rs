//! The conformance suite, for a world written in C.

use std::ffi::c_char;

use camrig::conformance::{Feature, Shape, Solid, Suite};

use crate::collider::{CamrigCollider, CamrigShape};
use crate::error::{CamrigError, CamrigResult, Failure, report, write_text};
use crate::memory::{self, Growable};
use crate::space::{CamrigSpace, CamrigVec3, Space};
use crate::world::{self, CamrigWorld};

/// What a world supports, one bit each. With none, the scene is a few unturned boxes whose faces lie on whole metres.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum CamrigFeature {
    /// Boxes, spheres and capsules have an inside.
    Volumes = 1,
    /// Boxes that do not line up with the axes.
    Rotation = 2,
    /// Spheres and capsules.
    Curves = 4,
    /// Meshes, with a sliver and a triangle of no area.
    Triangles = 8,
    Owners = 16,
    Layers = 32,
    Foliage = 64,
    /// The `occluders` callback, which must list every solid that it touches in this scene.
    Occluders = 128,
    /// A box 5 km from the origin.
    FarFromOrigin = 256,
}

/// cbindgen:ignore
const FEATURES: [(CamrigFeature, Feature); 9] = [
    (CamrigFeature::Volumes, Feature::Volumes),
    (CamrigFeature::Rotation, Feature::Rotation),
    (CamrigFeature::Curves, Feature::Curves),
    (CamrigFeature::Triangles, Feature::Triangles),
    (CamrigFeature::Owners, Feature::Owners),
    (CamrigFeature::Layers, Feature::Layers),
    (CamrigFeature::Foliage, Feature::Foliage),
    (CamrigFeature::Occluders, Feature::Occluders),
    (CamrigFeature::FarFromOrigin, Feature::FarFromOrigin),
];

/// A known scene, and some hundreds of queries that check a world which holds it.
pub struct CamrigSuite {
    suite: Suite,
    space: Space,
    /// Each with its mesh's vertices, which the caller is lent.
    solids: Vec<(Solid, Vec<CamrigVec3>)>,
}

/// Makes the suite for a world with these CamrigFeature bits. Its solids are given in `space`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_suite_new(
    features: u32,
    space: *const CamrigSpace,
    suite: Option<&mut *mut CamrigSuite>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let make = || {
        if features >> FEATURES.len() != 0 {
            return Err(Failure::value(format!("{features:#x} has a bit that is no CamrigFeature")));
        }
        // SAFETY: the contract.
        let space = unsafe { Space::read(space) }?;
        let chosen = FEATURES.iter().filter(|&&(bit, _)| features & bit as u32 != 0);
        let suite = Suite::new(&chosen.map(|&(_, feature)| feature).collect::<Vec<_>>());
        let with_vertices = |solid: Solid| {
            let triangles = if let Shape::Triangles(triangles) = &solid.shape { &triangles[..] } else { &[] };
            let vertices = triangles.as_flattened().iter().map(|&corner| space.point_out(corner)).collect();
            (solid, vertices)
        };
        Ok(CamrigSuite { solids: suite.scene().into_iter().map(with_vertices).collect(), suite, space })
    };
    report(error, || memory::hand_over(suite, "suite", make))
}

/// Frees a suite. It does nothing with NULL.
#[unsafe(no_mangle)]
pub extern "C" fn camrig_suite_free(suite: Option<Box<CamrigSuite>>) {
    drop(suite);
}

/// How many solids the scene has. NULL has none.
#[unsafe(no_mangle)]
pub extern "C" fn camrig_suite_solid_count(suite: Option<&CamrigSuite>) -> usize {
    suite.map_or(0, |suite| suite.solids.len())
}

/// Gives a solid to build in the world, which must hold nothing else. A mesh's vertices last as long as the suite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_suite_solid(
    suite: Option<&CamrigSuite>,
    index: usize,
    solid: *mut CamrigCollider,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    report(error, || {
        let CamrigSuite { space, solids, .. } = suite.ok_or_else(|| Failure::null("suite"))?;
        let (found, vertices) =
            solids.get(index).ok_or_else(|| Failure::value(format!("there is no solid {index}")))?;
        let (shape, size, radius, length) = match found.shape {
            Shape::Cuboid { size } => (CamrigShape::Box, size, 0.0, 0.0),
            Shape::Sphere { radius } => (CamrigShape::Sphere, [0.0; 3], radius, 0.0),
            Shape::Capsule { radius, length } => (CamrigShape::Capsule, [0.0; 3], radius, length),
            _ => (CamrigShape::Mesh, [0.0; 3], 0.0, 0.0),
        };
        let CamrigVec3 { x, y, z } = space.point_out(size);
        let collider = CamrigCollider {
            shape: shape as u32,
            position: space.point_out(found.position),
            rotation: space.rotation_out(found.rotation),
            box_size: CamrigVec3 { x: x.abs(), y: y.abs(), z: z.abs() },
            radius: space.length_out(radius),
            length: space.length_out(length),
            layers: found.layers,
            is_foliage: found.foliage,
            can_fade: true,
            owner: found.owner.map_or(0, |owner| owner.0),
            vertices: vertices.as_ptr(),
            vertex_count: vertices.len(),
            ..CamrigCollider::blank()
        };
        // SAFETY: the contract.
        unsafe { memory::write(solid, "solid", &collider) }
    })
}

/// Checks a world that holds the suite's solids. Wrong answers are CAMRIG_RESULT_CONFORMANCE.
///
/// Their report gives each rule, query and answer, in camrig's own space. It can be longer than a CamrigError, so it
/// also goes in `text`, as far as `capacity` allows. That may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_suite_check(
    suite: Option<&CamrigSuite>,
    world: *const CamrigWorld,
    text: *mut c_char,
    capacity: usize,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    report(error, || {
        let suite = &suite.ok_or_else(|| Failure::null("suite"))?.suite;
        // SAFETY: the contract.
        let (world, text) = unsafe { (world::handle(world)?, memory::buffer(text, capacity, "text")?) };
        let (verdict, answered) = world.query(|world| suite.check(world))?;
        let verdict = verdict.map_err(|failures| Failure::new(CamrigResult::Conformance, failures));
        let outcome = answered.and(verdict);
        write_text(outcome.as_ref().err().map_or("", Failure::message), text);
        outcome
    })
}
