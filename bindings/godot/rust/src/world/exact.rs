//! Boxes, spheres and capsules, met in closed form.
//!
//! Jolt rounds a box's edges by 4 cm, inside what is drawn, and Godot Physics misses a sphere that is deep in one.

use camrig::ColliderId;
use camrig_mesh::{Collider, MeshWorld, Pose};
use godot::builtin::math::ApproxEq;
use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::{BodyState, ShapeType};
use godot::prelude::*;

use super::engine::Part;

/// The shapes near one query.
#[derive(Default)]
pub struct Exact {
    pub world: MeshWorld,
    /// The world's name for each shape, and its body's.
    names: Vec<(ColliderId, ColliderId)>,
}

impl Exact {
    /// Returns false for a shape that is left to the engine.
    pub fn add(&mut self, part: &Part) -> bool {
        collider(part).map(|collider| self.names.push((self.world.add(collider), part.collider))).is_some()
    }

    pub fn body_of(&self, shape: ColliderId) -> ColliderId {
        self.names.iter().find(|(name, _)| *name == shape).map_or(shape, |&(_, body)| body)
    }
}

fn collider(&Part { body, shape: index, .. }: &Part) -> Option<Collider> {
    let server = PhysicsServer3D::singleton();
    let shape = server.body_get_shape(body, index);
    let kind = server.shape_get_type(shape);
    if ![ShapeType::BOX, ShapeType::SPHERE, ShapeType::CAPSULE].contains(&kind) {
        return None;
    }
    let pose = server.body_get_state(body, BodyState::TRANSFORM).try_to::<Transform3D>().ok()?;
    let Transform3D { basis, origin } = pose * server.body_get_shape_transform(body, index);
    let (data, scale) = (server.shape_get_data(shape), basis.get_scale().abs());
    let collider = match kind {
        ShapeType::BOX => Collider::cuboid((2.0 * data.try_to::<Vector3>().ok()? * scale).to_array()),
        _ if !scale.approx_eq(&Vector3::splat(scale.x)) => return None,
        ShapeType::SPHERE => Collider::sphere(data.try_to::<f32>().ok()? * scale.x),
        _ => {
            let length = |name: &str| Some(data.try_to::<VarDictionary>().ok()?.get(name)?.to::<f32>() * scale.x);
            Collider::capsule(length("radius")?, length("height")? - 2.0 * length("radius")?)
        }
    };
    let Quaternion { x, y, z, w } = basis.get_quaternion();
    Some(collider.at(Pose::at(origin.to_array()).rotated([x, y, z, w])))
}
