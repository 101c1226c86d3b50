//! The parts of glTF's JSON that place and name triangles. A fault in any other, or in a name or material, does no harm.

use serde::Deserialize;

use super::json::{List, lenient, lenient_index, whole};

#[derive(Deserialize)]
#[serde(expecting = "a glTF document")]
pub struct Header {
    pub asset: Asset,
}

#[derive(Deserialize)]
pub struct Asset {
    pub version: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub extensions_required: List<String>,
    #[serde(default, deserialize_with = "whole")]
    pub scene: Option<usize>,
    pub scenes: List<Scene>,
    pub nodes: List<Node>,
    pub meshes: List<Mesh>,
    pub skins: List<Skin>,
    #[serde(default, deserialize_with = "lenient")]
    pub materials: List<Material>,
    pub accessors: List<Accessor>,
    pub buffer_views: List<View>,
    pub buffers: List<Buffer>,
}

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default, deserialize_with = "lenient")]
    pub name: String,
    #[serde(default, deserialize_with = "whole")]
    pub nodes: List<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    #[serde(default, deserialize_with = "lenient")]
    pub name: String,
    #[serde(default, deserialize_with = "whole")]
    pub children: List<u32>,
    #[serde(default, deserialize_with = "whole")]
    pub mesh: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub skin: Option<usize>,
    pub weights: Option<List<f64>>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<Box<[f64; 3]>>,
    pub rotation: Option<Box<[f64; 4]>>,
    pub scale: Option<Box<[f64; 3]>>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Box<Instancing>>,
    #[serde(default, rename = "KHR_node_visibility")]
    pub visibility: Visibility,
}

#[derive(Default, Deserialize)]
pub struct Visibility {
    pub visible: Option<bool>,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: InstanceAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct InstanceAttributes {
    #[serde(default, deserialize_with = "whole")]
    pub translation: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub rotation: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub scale: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    #[serde(default, deserialize_with = "whole")]
    pub joints: List<u32>,
    #[serde(default, deserialize_with = "whole")]
    pub inverse_bind_matrices: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Material {
    #[serde(default, deserialize_with = "lenient")]
    pub name: String,
    #[serde(default, deserialize_with = "lenient")]
    pub alpha_mode: String,
    #[serde(default, deserialize_with = "lenient")]
    pub double_sided: bool,
}

#[derive(Deserialize)]
pub struct Mesh {
    #[serde(default, deserialize_with = "lenient")]
    pub name: String,
    #[serde(default)]
    pub primitives: List<Primitive>,
    #[serde(default, deserialize_with = "lenient")]
    pub weights: List<f64>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    #[serde(default, deserialize_with = "whole")]
    pub indices: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub mode: Option<u32>,
    #[serde(default, deserialize_with = "lenient_index")]
    pub material: Option<usize>,
    #[serde(default)]
    pub targets: List<Attributes>,
    #[serde(default)]
    pub extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Attributes {
    #[serde(default, deserialize_with = "whole")]
    pub position: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub joints_0: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub weights_0: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub joints_1: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub weights_1: Option<usize>,
}

#[derive(Default, Deserialize)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Box<Draco>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "draco"), expect(dead_code))]
pub struct Draco {
    #[serde(default, deserialize_with = "whole")]
    pub buffer_view: Option<usize>,
    #[serde(default)]
    pub attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    #[serde(default, deserialize_with = "whole")]
    pub buffer_view: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub byte_offset: u32,
    #[serde(deserialize_with = "whole")]
    pub component_type: u32,
    #[serde(default)]
    pub normalized: bool,
    #[serde(deserialize_with = "whole")]
    pub count: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub struct Sparse {
    #[serde(deserialize_with = "whole")]
    pub count: u32,
    pub indices: SparsePart,
    pub values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparsePart {
    #[serde(deserialize_with = "whole")]
    pub buffer_view: usize,
    #[serde(default, deserialize_with = "whole")]
    pub byte_offset: u32,
    #[serde(default, deserialize_with = "whole")]
    pub component_type: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    #[serde(deserialize_with = "whole")]
    pub buffer: usize,
    #[serde(default, deserialize_with = "whole")]
    pub byte_offset: u32,
    #[serde(deserialize_with = "whole")]
    pub byte_length: u32,
    #[serde(default, deserialize_with = "whole")]
    pub byte_stride: u32,
    #[serde(default)]
    pub extensions: ViewExtensions,
}

#[derive(Default, Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Box<Meshopt>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meshopt {
    #[serde(deserialize_with = "whole")]
    pub buffer: usize,
    #[serde(default, deserialize_with = "whole")]
    pub byte_offset: u32,
    #[serde(deserialize_with = "whole")]
    pub byte_length: u32,
    #[serde(deserialize_with = "whole")]
    pub byte_stride: u32,
    #[serde(deserialize_with = "whole")]
    pub count: u32,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer {
    pub uri: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub byte_length: u32,
}
