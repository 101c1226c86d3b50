//! One more camera for a rig.

use godot::classes::Path3D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use serde_json::{Value, json};

use crate::inspector::{Overrides, put};
use crate::tree;
use crate::zone::CamRigZone3D;

/// Metres between the points that are taken from a rail's curve.
const RAIL_SPACING: f32 = 0.5;
const MOST_RAIL_SPANS: f32 = 200.0;

/// One of the cameras of the [CamRig3D] that is its parent. The eligible one of highest priority is live.
///
/// It is eligible while its flag is set, and the target is in one of its [CamRigZone3D] children. Either may be left
/// out. With the `fixed` preset it stands where this node is.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct CamRigCamera3D {
    #[export]
    #[init(val = 10)]
    priority: i32,
    /// The flag that it waits for. See [method CamRig3D.set_flag].
    #[export]
    when: GString,
    /// Seconds that a switch takes. 0 is a cut.
    #[export]
    #[init(val = 0.5)]
    blend: f32,
    /// The curve that the `rail` preset rides.
    #[export]
    rail: Option<Gd<Path3D>>,
    /// The settings that differ from the preset's, such as `{"preset": "shoulder", "lens.fov_degrees": 50}`.
    #[export(storage)]
    settings: VarDictionary,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CamRigCamera3D {
    /// Its parent moves with the view, and it must not.
    fn enter_tree(&mut self) {
        self.base_mut().set_as_top_level(true);
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        Overrides(&self.settings).properties()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        Overrides(&self.settings).get(&property)
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        Overrides(&self.settings).default(&property)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        Overrides(&self.settings).with(&property, &value).map(|changed| self.settings = changed).is_some()
    }
}

impl CamRigCamera3D {
    pub fn zones(&self) -> Vec<Gd<CamRigZone3D>> {
        tree::children(&self.base())
    }

    /// As a setup has it.
    pub fn table(&self) -> Value {
        let mut table = Overrides(&self.settings).table();
        table["name"] = json!(self.base().get_name().to_string());
        table["priority"] = json!(self.priority);
        table["blend"] = json!(self.blend);
        table["zones"] = self.zones().iter().map(|zone| zone.bind().table()).collect();
        if !self.when.is_empty() {
            table["when"] = json!(self.when.to_string());
        }
        if table["preset"] == "fixed" {
            put(&mut table, "fixed.eye", json!(self.base().get_global_position().to_array()));
        }
        if let Some((path, curve)) = tree::living(&self.rail).and_then(|path| Some((path.clone(), path.get_curve()?))) {
            let length = curve.get_baked_length();
            let spans = (length / RAIL_SPACING).ceil().clamp(1.0, MOST_RAIL_SPANS);
            let point = |index: u32| curve.sample_baked_ex().offset(length * index as f32 / spans).done();
            let count = spans as u32 + u32::from(!curve.is_closed());
            let points = (0..count).map(|index| json!(path.to_global(point(index)).to_array()));
            put(&mut table, "rail.points", points.collect());
            put(&mut table, "rail.closed", json!(curve.is_closed()));
        }
        table
    }
}
