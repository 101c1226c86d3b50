//! Every one of the core's settings as a property. They are found from its serialized form, so the two cannot drift.

use camrig::{Preset, Settings};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use serde_json::{Value, json};

/// `lens.near` is the property `camera/lens/near`.
const PREFIX: &str = "camera/";
/// Nodes give a camera its place.
const HIDDEN: [&str; 3] = ["version", "fixed", "mount"];

/// The settings that differ from their preset's, by their dotted names. Only this dictionary is saved in a scene: Godot
/// would drop a property that equals the class's default, even where the chosen preset has another.
pub struct Overrides<'a>(pub &'a VarDictionary);

impl Overrides<'_> {
    /// As a settings file would have them.
    pub fn table(&self) -> Value {
        let mut table = json!({});
        for (name, value) in self.0.iter_shared() {
            put(&mut table, &name.to_string(), to_json(&value));
        }
        table
    }

    pub fn properties(&self) -> Vec<PropertyInfo> {
        let mut properties = Vec::new();
        list(PREFIX.trim_end_matches('/'), &self.defaults(), &mut properties);
        properties.sort_by_key(|property| property.property_name != "camera/preset");
        properties
    }

    pub fn get(&self, property: &StringName) -> Option<Variant> {
        self.0.get(setting_name(property)?.as_str()).or_else(|| self.default(property))
    }

    pub fn default(&self, property: &StringName) -> Option<Variant> {
        let name = setting_name(property)?;
        if name == "preset" {
            return Some(Preset::default().name().to_variant());
        }
        to_variant(self.defaults().pointer(&format!("/{}", name.replace('.', "/")))?)
    }

    /// The dictionary with one property changed, or `None` if that is no setting.
    pub fn with(&self, property: &StringName, value: &Variant) -> Option<VarDictionary> {
        let (name, mut changed) = (setting_name(property)?, self.0.duplicate_shallow());
        if self.default(property)? == *value {
            changed.remove(name.as_str());
        } else {
            changed.set(name.as_str(), value);
        }
        Some(changed)
    }

    pub fn preset(&self) -> Preset {
        self.0.get("preset").and_then(|name| Preset::from_name(&name.to_string())).unwrap_or_default()
    }

    fn defaults(&self) -> Value {
        // Through text, so that 0.1 shows as 0.1 and not as its nearest `f32`.
        let text = serde_json::to_string(&Settings::new(self.preset()));
        text.and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
    }
}

/// Sets a field by its dotted name.
pub fn put(table: &mut Value, name: &str, value: Value) {
    let mut slot = table;
    for key in name.split('.') {
        if !slot.is_object() {
            *slot = json!({});
        }
        slot = &mut slot[key];
    }
    *slot = value;
}

fn setting_name(property: &StringName) -> Option<String> {
    Some(property.to_string().strip_prefix(PREFIX)?.replace('/', "."))
}

fn list(path: &str, value: &Value, properties: &mut Vec<PropertyInfo>) {
    if let Value::Object(fields) = value {
        for (name, field) in fields.iter().filter(|(name, _)| !HIDDEN.contains(&name.as_str())) {
            list(&format!("{path}/{name}"), field, properties);
        }
    } else if let Some(default) = to_variant(value) {
        let presets = || Preset::ALL.iter().map(|preset| preset.name()).collect::<Vec<_>>().join(",");
        let (hint, hint_string) = match path {
            "camera/preset" => (PropertyHint::ENUM, GString::from(&presets())),
            "camera/collision/layers" => (PropertyHint::LAYERS_3D_PHYSICS, GString::new()),
            _ => (PropertyHint::NONE, GString::new()),
        };
        properties.push(PropertyInfo {
            variant_type: default.get_type(),
            hint_info: PropertyHintInfo { hint, hint_string },
            usage: PropertyUsageFlags::EDITOR,
            ..PropertyInfo::new_var::<f64>(path)
        });
    }
}

/// A setting that is off by default shows as 0. Lists, such as a rail's points, have no property.
fn to_variant(value: &Value) -> Option<Variant> {
    Some(match value {
        Value::Null => 0.0.to_variant(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => number.as_i64().map_or(number.as_f64()?.to_variant(), |whole| whole.to_variant()),
        Value::String(text) => text.to_variant(),
        _ => match serde_json::from_value::<Vec<f32>>(value.clone()).ok()?[..] {
            [x, y] => Vector2::new(x, y).to_variant(),
            [x, y, z] => Vector3::new(x, y, z).to_variant(),
            _ => return None,
        },
    })
}

fn to_json(value: &Variant) -> Value {
    match value.get_type() {
        VariantType::BOOL => json!(value.to::<bool>()),
        VariantType::INT => json!(value.to::<i64>()),
        // JSON has no NaN. As text, it is refused by name.
        VariantType::FLOAT if value.to::<f64>().is_finite() => json!(value.to::<f64>()),
        VariantType::VECTOR2 => json!(value.to::<Vector2>().to_array()),
        VariantType::VECTOR3 => json!(value.to::<Vector3>().to_array()),
        _ => json!(value.to_string()),
    }
}
