//! A place in which a camera is eligible.

use godot::classes::node::InternalMode;
use godot::classes::{BoxShape3D, Engine, MeshInstance3D, Shape3D, SphereShape3D};
use godot::prelude::*;
use serde_json::{Value, json};

/// A box or a sphere, in which the [CamRigCamera3D] that is its parent is eligible. It may move, and turn about Y.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct CamRigZone3D {
    /// The box's whole size. The node's scale is ignored.
    #[export]
    #[init(val = Vector3::splat(4.0))]
    size: Vector3,
    /// Above 0, it is a sphere.
    #[export]
    radius: f32,
    /// What the editor draws, and the size and radius that it was made for.
    outline: Option<(Gd<MeshInstance3D>, (Vector3, f32))>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CamRigZone3D {
    fn process(&mut self, _delta: f32) {
        let form = (self.size, self.radius);
        if !Engine::singleton().is_editor_hint() || self.outline.as_ref().is_some_and(|(_, drawn)| *drawn == form) {
            return;
        }
        let mut outline = MeshInstance3D::new_alloc();
        outline.set_mesh(self.shape().get_debug_mesh().as_ref());
        self.base_mut().add_child_ex(&outline).internal(InternalMode::BACK).done();
        if let Some((mut old, _)) = self.outline.replace((outline, form)) {
            old.queue_free();
        }
    }
}

impl CamRigZone3D {
    pub fn id(&self) -> String {
        self.base().instance_id().to_string()
    }

    pub fn center(&self) -> [f32; 3] {
        self.base().get_global_position().to_array()
    }

    pub fn yaw_degrees(&self) -> f32 {
        self.base().get_global_rotation_degrees().y
    }

    fn shape(&self) -> Gd<Shape3D> {
        if self.radius > 0.0 {
            let mut sphere = SphereShape3D::new_gd();
            sphere.set_radius(self.radius);
            sphere.upcast()
        } else {
            let mut cuboid = BoxShape3D::new_gd();
            cuboid.set_size(self.size.abs());
            cuboid.upcast()
        }
    }

    /// As a setup has it, at the origin: the rig moves it on every frame.
    pub fn table(&self) -> Value {
        if self.radius > 0.0 {
            json!({ "name": self.id(), "center": [0, 0, 0], "radius": self.radius })
        } else {
            json!({ "name": self.id(), "center": [0, 0, 0], "size": self.size.to_array() })
        }
    }
}
