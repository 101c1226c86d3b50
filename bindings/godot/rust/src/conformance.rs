//! The conformance suite, run on the project's own physics engine.

use camrig::OwnerId;
use camrig::conformance::{Feature, Shape, Solid, Suite};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionShape3D, ConcavePolygonShape3D, Shape3D, SphereShape3D, StaticBody3D,
};
use godot::prelude::*;

use crate::world::{FADE_GROUP, Physics, Tools};

const FOLIAGE_LAYER: u32 = 1 << 31;

/// Checks that the project's physics engine, with its settings, answers as the camera needs.
///
/// Add it to an empty scene, wait for two physics frames, and print `check()`.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct CamRigConformance {
    owned: Vec<(OwnerId, Rid)>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CamRigConformance {
    fn ready(&mut self) {
        for solid in suite().scene() {
            let body = body(&solid);
            self.owned.extend(solid.owner.map(|owner| (owner, body.get_rid())));
            self.base_mut().add_child(&body);
        }
    }
}

#[godot_api]
impl CamRigConformance {
    /// The wrong answers, or an empty string if there are none.
    #[func]
    fn check(&self) -> GString {
        let Some(space) = self.base().get_world_3d().and_then(|world| world.get_direct_space_state()) else {
            return "the node has no physics space".into();
        };
        let verdict = suite().check(&Physics::new(space, &mut Tools::default(), &self.owned, FOLIAGE_LAYER));
        verdict.err().map(|failures| GString::from(&failures.to_string())).unwrap_or_default()
    }
}

fn suite() -> Suite {
    Suite::new(Feature::ALL)
}

fn body(solid: &Solid) -> Gd<StaticBody3D> {
    let (mut body, mut collision) = (StaticBody3D::new_alloc(), CollisionShape3D::new_alloc());
    collision.set_shape(&shape(solid));
    let [x, y, z, w] = solid.rotation;
    body.set_quaternion(Quaternion::new(x, y, z, w));
    body.set_position(Vector3::from_array(solid.position));
    body.set_collision_layer(if solid.foliage { FOLIAGE_LAYER } else { solid.layers });
    body.add_to_group(FADE_GROUP);
    body.add_child(&collision);
    body
}

fn shape(solid: &Solid) -> Gd<Shape3D> {
    match solid.shape {
        Shape::Cuboid { size } => {
            let mut shape = BoxShape3D::new_gd();
            shape.set_size(Vector3::from_array(size));
            shape.upcast()
        }
        Shape::Sphere { radius } => {
            let mut shape = SphereShape3D::new_gd();
            shape.set_radius(radius);
            shape.upcast()
        }
        Shape::Capsule { radius, length } => {
            let mut shape = CapsuleShape3D::new_gd();
            shape.set_radius(radius);
            shape.set_height(length + 2.0 * radius);
            shape.upcast()
        }
        _ => {
            let mut shape = ConcavePolygonShape3D::new_gd();
            // Jolt will not hold a triangle of no area, so each gets a little, well within the suite's tolerance.
            let corners = solid.triangles().into_iter().flat_map(|[a, b, [x, y, z]]| [a, b, [x + 0.0005, y, z]]);
            shape.set_faces(&corners.map(Vector3::from_array).collect());
            shape.set_backface_collision_enabled(true);
            shape.upcast()
        }
    }
}
