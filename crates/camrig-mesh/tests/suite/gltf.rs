//! glTF files, built here from one square.

use camrig_mesh::{Format, Import, Triangle};
use optimesh::{indexcodec, vertexcodec};
use serde_json::{Value, json};

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 2.0, 0.0], [0.0, 2.0, 0.0]];
const INDICES: [u8; 6] = [0, 1, 2, 0, 2, 3];

#[derive(Clone)]
struct Level {
    json: Value,
    binary: Vec<u8>,
}

impl Level {
    fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 7}]}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"},
            ],
            "bufferViews": [],
            "buffers": [{}, {"uri": "missing texture.bin", "byteLength": 9}],
            "materials": "damaged",
        });
        Self { json, binary: Vec::new() }.view(&floats(CORNERS.as_flattened())).view(&INDICES)
    }

    fn view(mut self, bytes: &[u8]) -> Self {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.json["bufferViews"].as_array_mut().unwrap().push(view);
        self.binary.extend(bytes);
        let length = self.binary.len();
        self.with("/buffers/0/byteLength", length)
    }

    /// Sets or adds the value at a JSON pointer.
    fn with(mut self, pointer: &str, value: impl Into<Value>) -> Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match self.json.pointer_mut(parent).unwrap() {
            Value::Array(items) => drop(items.splice(key.parse::<usize>().unwrap().., [value.into()])),
            object => object[key] = value.into(),
        }
        self
    }

    fn glb(&self) -> Vec<u8> {
        let sized = |bytes: &[u8], kind: &[u8]| [&(bytes.len() as u32).to_le_bytes(), kind, bytes].concat();
        let chunks = [sized(self.json.to_string().as_bytes(), b"JSON"), sized(&self.binary, b"BIN\0")].concat();
        [b"glTF\x02\0\0\0".as_slice(), &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
    }

    fn triangles(&self) -> Vec<Triangle> {
        Import::new().parse(&self.glb(), Format::Gltf).unwrap()
    }

    #[track_caller]
    fn is_refused(&self, start: &str) {
        let error = Import::new().parse(&self.glb(), Format::Gltf).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn square(change: impl Fn([f32; 3]) -> [f32; 3]) -> Vec<Triangle> {
    INDICES.map(|index| change(CORNERS[usize::from(index)])).as_chunks().0.to_vec()
}

#[test]
fn nodes_are_nested_and_only_the_default_scene_is_read() {
    let nodes = json!([
        {"mesh": 0},
        {"children": [2], "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 5000, 0, 0, 1]},
        {"mesh": 0, "translation": [0, 0, 3], "rotation": [0, 0, 1, 0], "scale": [1, 4, 1]},
    ]);
    let level = Level::square().with("/nodes", nodes).with("/scenes/1", json!({"nodes": [1]})).with("/scene", 1);
    assert_eq!(level.triangles(), square(|[x, y, _]| [5000.0 - 2.0 * x, -8.0 * y, 6.0]));
}

#[test]
fn a_chain_of_nodes_may_be_of_any_depth() {
    let mut nodes: Vec<_> = (1..=20_000).map(|next| json!({"children": [next]})).collect();
    nodes.push(json!({"mesh": 0}));
    assert_eq!(Level::square().with("/nodes", nodes).triangles(), square(|corner| corner));
}

#[test]
fn strips_and_fans_are_read_and_lines_are_not() {
    let [a, b, c, d] = CORNERS;
    let mode =
        |mode: u8| Level::square().with("/meshes/0/primitives/0", json!({"attributes": {"POSITION": 0}, "mode": mode}));
    assert_eq!(mode(5).triangles(), [[a, b, c], [b, d, c]]);
    assert_eq!(mode(6).triangles(), [[b, c, a], [c, d, a]]);
    mode(1).is_refused("the level has no triangles");
}

#[test]
fn quantized_interleaved_and_sparse_positions_are_read() {
    let padded = CORNERS.map(|[x, y, _]| [x as i8 * i8::MIN, y as i8 / 2 * 127, 0, 99].map(i8::cast_unsigned));
    let accessor = json!({"bufferView": 2, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3"});
    let mut level = Level::square().view(padded.as_flattened()).with("/bufferViews/2/byteStride", 4);
    level.json["accessors"][0] = accessor;
    assert_eq!(level.triangles(), square(|[x, y, z]| [-x, y / 2.0, z]));

    let sparse = json!({"count": 1, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}});
    let sparse =
        |index: u8| Level::square().view(&[index]).view(&floats(&[7.0; 3])).with("/accessors/0/sparse", sparse.clone());
    assert_eq!(sparse(2).triangles(), square(|corner| if corner == CORNERS[2] { [7.0; 3] } else { corner }));
    sparse(4).is_refused("accessors[0]: its sparse indices");
}

fn instanced(offsets: &[f32]) -> Level {
    let accessor = json!({"bufferView": 2, "componentType": 5126, "count": offsets.len() / 3, "type": "VEC3"});
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}});
    Level::square().view(&floats(offsets)).with("/accessors/2", accessor).with("/nodes/0/extensions", instancing)
}

#[test]
fn instances_are_drawn_and_counted_against_the_limit() {
    let copies = [square(|[x, y, _]| [x, y, 1.0]), square(|[x, y, _]| [x, y, 2.0])].concat();
    assert_eq!(instanced(&[0.0, 0.0, 1.0, 0.0, 0.0, 2.0]).triangles(), copies);

    let primitives = vec![Level::square().json["meshes"][0]["primitives"][0].clone(); 1000];
    instanced(&[0.0; 3 * 5001])
        .with("/meshes/0/primitives", primitives)
        .is_refused("nodes[0]: the level has more than 10000000");
}

fn packed_with_meshopt() -> Level {
    let mut buffer = [0; 1024];
    // Under the exponential filter, a whole number with an exponent of 0 stands for itself.
    let whole: Vec<u8> = CORNERS.as_flattened().iter().flat_map(|&x| (x as u32).to_le_bytes()).collect();
    let length = vertexcodec::encode_vertex_buffer(&mut buffer, &whole, 4, 12);
    let level = Level::square().view(&buffer[..length]);
    let length = indexcodec::encode_index_buffer(&mut buffer, &INDICES.map(u32::from));
    let mut level = level.view(&buffer[..length]).with("/accessors/1/componentType", 5123);
    for (view, stride, count, mode, filter) in [(0, 12, 4, "ATTRIBUTES", "EXPONENTIAL"), (1, 2, 6, "TRIANGLES", "NONE")]
    {
        let Value::Object(mut packed) = json!({"byteStride": stride, "count": count, "mode": mode, "filter": filter})
        else {
            unreachable!()
        };
        packed.extend(level.json["bufferViews"][view + 2].as_object().unwrap().clone());
        level.json["bufferViews"][view] =
            json!({"buffer": 1, "byteLength": stride * count, "extensions": {"EXT_meshopt_compression": packed}});
    }
    level
}

#[test]
fn meshopt_is_unpacked() {
    assert_eq!(packed_with_meshopt().triangles(), square(|corner| corner));
    let field = |name: &str| format!("/bufferViews/0/extensions/EXT_meshopt_compression/{name}");
    packed_with_meshopt().with(&field("byteLength"), 9).is_refused("bufferViews[0]: its meshopt data is damaged");
    packed_with_meshopt().with(&field("count"), u32::MAX).is_refused("bufferViews[0]: it takes 51539607540 bytes");
}

/// The square, with its top two corners wholly on the second of two joints, and the others half on each.
fn skinned() -> Level {
    let mut inverse_binds = [glam::Mat4::IDENTITY; 2];
    inverse_binds[1].w_axis.z = -1.0;
    let nodes = json!([
        {"mesh": 0, "skin": 0, "translation": [0, 50, 0]},
        {"translation": [10, 0, 0], "children": [2]},
        {"translation": [0, 0, 5]},
    ]);
    Level::square()
        .view(&[0, 1, 9, 9].repeat(4))
        .view(&[127, 127, 0, 0, 127, 127, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0])
        .view(&floats(inverse_binds.map(|matrix| matrix.to_cols_array()).as_flattened()))
        .with("/accessors/2", json!({"bufferView": 2, "componentType": 5121, "count": 4, "type": "VEC4"}))
        .with(
            "/accessors/3",
            json!({"bufferView": 3, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"}),
        )
        .with("/accessors/4", json!({"bufferView": 4, "componentType": 5126, "count": 2, "type": "MAT4"}))
        .with("/meshes/0/primitives/0/attributes", json!({"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}))
        .with("/nodes", nodes)
        .with("/skins", json!([{"joints": [1, 2], "inverseBindMatrices": 4}]))
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    assert_eq!(skinned().triangles(), square(|[x, y, _]| [x + 10.0, y, 2.0 + y]));
    let unweighted = skinned().with("/meshes/0/primitives/0/attributes", json!({"POSITION": 0}));
    assert_eq!(unweighted.triangles(), square(|[x, y, z]| [x, y + 50.0, z]));

    skinned().with("/skins/0/joints", json!([1])).is_refused("meshes[0].primitives[0], in nodes[0]: joint 1 is out");
    skinned().with("/skins/0/joints", json!([1, 7])).is_refused("nodes[0]: nodes[7] is out of range");
    skinned().with("/accessors/4/count", 1).is_refused("nodes[0]: its skin has 2 joints, and fewer");
    skinned().with("/accessors/3/count", 3).is_refused("meshes[0].primitives[0]: it has 4 vertices, and its list");
}

#[test]
fn a_nodes_morph_weights_beat_its_meshs() {
    let level = Level::square()
        .with("/accessors/2", json!({"componentType": 5126, "count": 4, "type": "VEC3"}))
        .with("/meshes/0/primitives/0/targets", json!([{"POSITION": 0}, {"POSITION": 2}, {"NORMAL": 0}]));
    assert_eq!(level.triangles(), square(|corner| corner));
    let level = level.with("/meshes/0/weights", json!([1, 1, 1]));
    assert_eq!(level.triangles(), square(|corner| corner.map(|value| 2.0 * value)));
    let level = level.with("/nodes/0/weights", json!([-0.5, 0, 0]));
    assert_eq!(level.triangles(), square(|corner| corner.map(|value| 0.5 * value)));
}

#[test]
fn a_hidden_node_hides_its_children() {
    let visible = |visible: bool| json!({"KHR_node_visibility": {"visible": visible}});
    let nodes = json!([
        {"mesh": 0, "children": [1], "extensions": visible(true)},
        {"mesh": 0, "children": [2], "extensions": visible(false)},
        {"mesh": 0, "extensions": visible(true)},
    ]);
    assert_eq!(Level::square().with("/nodes", nodes).triangles().len(), 2);
}

#[test]
fn a_fault_in_a_name_or_a_material_does_no_harm() {
    let level = Level::square().with("/nodes/0/name", 7).with("/meshes/0/name", json!(["a"]));
    let level = level.with("/meshes/0/primitives/0/material", -1).with("/materials", json!([{"doubleSided": 1}]));
    assert_eq!(level.triangles().len(), 2);
}

#[test]
fn faults_name_the_place_and_the_cause() {
    let draco = json!({"KHR_draco_mesh_compression": {}});
    let level = Level::square().with("/meshes/0/primitives/0/extensions", draco);
    assert_eq!(level.triangles().len(), 2, "a plain copy beside Draco's is used");
    level.with("/accessors/0/bufferView", Value::Null).is_refused("meshes[0].primitives[0]: Draco compression");

    let faults = [
        ("/asset/version", json!("1.0"), "asset.version: this is glTF \"1.0\""),
        ("/scene", json!(3), "scene: scenes[3] is out of range"),
        ("/scenes/0/nodes", json!([1]), "scenes[0]: nodes[1] is out of range"),
        ("/scenes/0/nodes", json!([0, 0]), "nodes[0]: it is in the scene twice"),
        ("/nodes/0/children", json!([0]), "nodes[0]: its chain of parents is a cycle"),
        ("/nodes", json!([{"children": [1]}, {"children": [2]}, {"children": [1]}]), "nodes[1]: it is a child of"),
        ("/nodes", json!([{"children": [1, 1]}, {"mesh": 0}]), "nodes[1]: it is a child of nodes[0] twice"),
        ("/nodes/0/mesh", json!(0.5), "nodes[0].mesh: not valid glTF: invalid value: floating point `0.5`"),
        ("/nodes/0/mesh", json!(-1), "nodes[0].mesh: not valid glTF: invalid value"),
        ("/nodes/0/children", json!([5]), "nodes[0]: nodes[5] is out of range"),
        ("/nodes/0/mesh", json!(1), "nodes[0]: meshes[1] is out of range"),
        ("/nodes/0/scale", json!([1, "2", 3]), "nodes[0].scale[1]: not valid glTF: invalid type"),
        ("/nodes/0/scale", json!([1e20, 1, 1]), "meshes[0].primitives[0], in nodes[0]: the vertex [1e20"),
        ("/accessors/0/count", json!(3), "meshes[0].primitives[0], in nodes[0]: index 3 is out of range"),
        ("/accessors/0/count", json!(u32::MAX), "accessors[0]: its 4294967295 elements do not fit"),
        ("/accessors/0/type", json!("VEC2"), "accessors[0]: its type is \"VEC2\""),
        ("/accessors/1/componentType", json!(5126), "accessors[1]: indices must be unsigned"),
        ("/bufferViews/0/byteOffset", json!(40), "bufferViews[0]: 48 bytes from byte 40 do not fit"),
        ("/buffers/0/byteLength", json!(99), "buffers[0]: its data is cut short"),
        ("/buffers/0/uri", json!("level.bin"), "buffers[0]: \"level.bin\" is another file"),
    ];
    for (pointer, value, message) in faults {
        Level::square().with(pointer, value).is_refused(message);
    }
}

#[test]
fn an_integer_may_be_written_with_a_point() {
    fn with_points(value: &mut Value) {
        match value {
            Value::Number(number) => *value = number.as_f64().into(),
            Value::Array(items) => items.iter_mut().for_each(with_points),
            Value::Object(fields) => fields.values_mut().for_each(with_points),
            _ => {}
        }
    }
    let nested = Level::square().with("/nodes", json!([{"children": [1]}, {"mesh": 0}])).with("/scene", 0);
    for mut level in [nested.with("/meshes/0/primitives/0/mode", 4), packed_with_meshopt(), instanced(&[0.0; 3])] {
        with_points(&mut level.json);
        assert_eq!(level.triangles(), square(|corner| corner));
    }
}

#[test]
fn text_that_is_not_json_is_refused_by_its_cause() {
    for (text, message) in [
        ("{\"nodes\": [{\"scale\":\n[1, NaN, 1]}]}", "nodes: NaN is not a finite number, at line 2 column 5"),
        ("{\"nodes\": [{\"scale\": [1, -Infinity, 1]}]}", "nodes: infinity is not a finite number"),
        ("{\"nodes\": [", "nodes: the file is cut short"),
        ("// Hall\n{}", "JSON has no comments"),
        ("<!DOCTYPE html>", "this is not glTF"),
    ] {
        let error = Import::new().parse(text.as_bytes(), Format::Gltf).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn no_cut_or_damaged_byte_causes_a_panic() {
    let whole = packed_with_meshopt().glb();
    for index in 0..whole.len() {
        assert!(Import::new().parse(&whole[..index], Format::Gltf).is_err());
        for byte in [0, b'9', 0xff] {
            let mut damaged = whole.clone();
            damaged[index] = byte;
            let triangles = Import::new().parse(&damaged, Format::Gltf).unwrap_or_default();
            assert!(triangles.as_flattened().as_flattened().iter().all(|x| x.is_finite()));
        }
    }
}

#[test]
fn buffers_come_from_the_file_or_from_plain_files_near_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let load = |uri: &str| {
        let text = format!("\u{feff}{:#}", Level::square().with("/buffers/0/uri", uri).json).replace('\n', "\r\n");
        std::fs::write(path("a level.GLTF"), text).unwrap();
        Import::new().load(path("a level.GLTF")).map_err(|error| error.to_string())
    };
    std::fs::create_dir(path("data")).unwrap();
    std::fs::write(path("data/le château.bin"), Level::square().binary).unwrap();
    std::fs::write(path("LEVEL.GLB"), Level::square().glb()).unwrap();

    let expected = square(|corner| corner);
    assert_eq!(Import::new().load(path("LEVEL.GLB")).unwrap(), expected);
    let embedded =
        "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAAEAAAAAAAAAAAAAAAEAAAAAAAAECAAID";
    for uri in [embedded, "data/le château.bin", "data/le%20ch%C3%A2teau.bin", ".\\data\\le château.bin"] {
        assert_eq!(load(uri).as_ref(), Ok(&expected), "{uri}");
    }
    let absolute = path("data/le château.bin").display().to_string();
    for uri in
        [absolute.clone(), format!("file://{absolute}"), absolute.replace('/', "%2F"), "scheme://level.bin".into()]
    {
        assert!(load(&uri).unwrap_err().contains("is a URL or an absolute path"), "{uri}");
    }
    assert!(load("gone.bin").unwrap_err().contains("a level.GLTF: buffers[0]: \"gone.bin\": cannot be read"));
    #[cfg(unix)]
    {
        let _socket = std::os::unix::net::UnixListener::bind(path("socket")).unwrap();
        assert!(load("socket").unwrap_err().contains("not a file"));
    }
}
