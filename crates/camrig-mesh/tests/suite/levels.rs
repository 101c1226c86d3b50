//! Whole level files: their parts, roles, scenes and warnings.

use std::path::PathBuf;

use camrig::{Sweep, World};
use camrig_mesh::{Format, Import, Level, Role, Roles};
use glam::Vec3;
use serde_json::{Value, json};

fn case(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "cases", name].iter().collect()
}

fn json_of(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(case(name)).unwrap()).unwrap()
}

fn listed(level: &Level) -> Vec<String> {
    let line = |part: camrig_mesh::Part<'_>| {
        format!("{}|{}|{}|{}", part.name(), part.material().unwrap_or_default(), part.role(), part.triangles().len())
    };
    level.parts().map(line).collect()
}

#[test]
fn the_sample_files_have_their_counts_and_bounds() {
    for (name, expected) in json_of("expected.json").as_object().unwrap() {
        let triangles = Import::new().load(case(name)).unwrap();
        assert_eq!(triangles.len(), expected["triangles"], "{name}");
        let corners = || triangles.as_flattened().iter().copied().map(Vec3::from);
        for (end, found) in [("min", corners().reduce(Vec3::min)), ("max", corners().reduce(Vec3::max))] {
            let wanted: [f32; 3] = serde_json::from_value(expected[end].clone()).unwrap();
            assert!(found.unwrap().abs_diff_eq(wanted.into(), 0.01), "{name}: {end} is {found:?}");
        }
    }
}

#[test]
fn what_may_be_missing_is_warned_of() {
    let warnings = |import: Import, name| import.read(case(name)).unwrap().warnings().join("\n");
    assert!(warnings(Import::new(), "unknown_required.gltf").contains("\"ACME_external_model\""));
    assert_eq!(warnings(Import::new(), "loose_edge.obj"), "line 7: a face of two corners is skipped (1 in all)");
    assert_eq!(warnings(Import::new(), "hidden_node.gltf"), "");
    let mistyped = Import::new().roles(Roles::new().rule(Role::Ignored, "flor*").rule(Role::Solid, "floo?"));
    assert_eq!(warnings(mistyped, "hidden_node.gltf"), "the rule \"ignored=flor*\" matches no name");
}

#[test]
fn an_empty_scene_names_the_others_and_one_can_be_chosen() {
    let load = |import: Import| import.load(case("second_scene.gltf")).map_err(|error| error.to_string());
    assert!(load(Import::new()).unwrap_err().ends_with("in scene \"Scene\": choose another scene, from \"Level\""));
    for scene in ["Level", "1"] {
        assert_eq!(load(Import::new().scene(scene)).unwrap().len(), 2);
    }
    assert!(load(Import::new().scene("2")).unwrap_err().ends_with("the file has \"Scene\", \"Level\""));
    assert!(Import::new().scene("Level").load(case("loose_edge.obj")).is_err());
}

#[test]
fn gltf_parts_keep_their_names_and_take_roles_from_any_of_them() {
    let mut file = json_of("hidden_node.gltf");
    file["materials"] = json!([{"name": "Stone"}, {"name": "Leaves", "alphaMode": "MASK", "doubleSided": true}]);
    let primitive = |material: u8| json!({"attributes": {"POSITION": material}, "material": material});
    file["meshes"] =
        json!([{"name": "Plane", "primitives": [primitive(0)]}, {"primitives": [primitive(0), primitive(1)]}]);
    file["nodes"] = json!([{"name": "Far", "children": [2]}, {"name": "Tree", "mesh": 1}, {"mesh": 0}]);
    let import = Import::new().roles(Roles::new().conventions(true).rule(Role::Ignored, "far"));
    let level = import.read_bytes(file.to_string().as_bytes(), Format::Gltf).unwrap();
    assert_eq!(listed(&level), ["Plane|Stone|ignored|2", "Tree|Stone|solid|2", "Tree|Leaves|foliage|2"]);
    assert_eq!(level.parts().map(|part| part.is_two_sided()).collect::<Vec<_>>(), [false, false, true]);

    let (world, through_the_leaves) = (level.world(), Sweep::new([0.0, 1.0, 2.0], [0.0, 1.0, -2.0], 0.1));
    assert_eq!(world.sweep(&through_the_leaves).unwrap().hit, None);
    let mut faded = Vec::new();
    world.occluders(&through_the_leaves, &mut |id| faded.push(level.foliage(id).unwrap().material()));
    assert_eq!(faded, [Some("Leaves")]);
}

#[test]
fn obj_parts_are_objects_groups_and_materials() {
    let text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\ng old wall\nusemtl brick\nf 1 2 3\nusemtl brick\nf 1 2 3\n\
                o Fence\nf 1 2 3\nusemtl wire\nf 3 2 1\n";
    let import = Import::new().roles(Roles::new().rule(Role::PlayerOnly, "brick").rule(Role::CameraOnly, "wire"));
    let level = import.read_bytes(text.as_bytes(), Format::Obj).unwrap();
    assert_eq!(
        listed(&level),
        ["||solid|1", "old wall|brick|player-only|2", "Fence|brick|player-only|1", "Fence|wire|camera-only|1"]
    );
    let [a, b, c] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    assert_eq!(import.parse(text.as_bytes(), Format::Obj).unwrap(), [[a, b, c], [c, b, a]]);
}

/// A bumpy grid of 4 by 4 squares that faces up, packed by Google's own encoder.
#[test]
#[cfg(feature = "draco")]
fn draco_is_unpacked() {
    let triangles = Import::new().load(case("draco.gltf")).unwrap();
    assert_eq!(triangles.len(), 32);
    for [a, b, c] in triangles.iter().map(|triangle| triangle.map(Vec3::from)) {
        assert!(((b - a).cross(c - a).y - 2.5 * 2.5).abs() < 0.01);
        let [x, z] = [a.x, a.z].map(|along| ((along + 5.0) / 2.5).round());
        assert!((a.y - (x * z) % 3.0 * 0.5).abs() < 0.001);
    }

    let mut cut_short = json_of("draco.gltf");
    cut_short["bufferViews"][0]["byteLength"] = 40.into();
    let error = Import::new().parse(cut_short.to_string().as_bytes(), Format::Gltf).unwrap_err().to_string();
    assert!(error.starts_with("meshes[0].primitives[0]: its Draco data is damaged"), "{error}");
}
