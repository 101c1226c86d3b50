//! Extensions that a file requires, and that may hold geometry which is not read.

use super::schema::Document;
use crate::import::error::quoted;

const READ: [&str; 6] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
];

/// An extension is named `VENDOR_topic_detail`. These topics move no triangle.
const OTHER_TOPICS: [&str; 9] =
    ["animation", "audio", "lights", "materials", "packing", "technique", "techniques", "texture", "xmp"];

const MOST_WARNINGS: usize = 8;

pub fn warnings(document: &Document) -> impl Iterator<Item = String> {
    let is_harmless = |name: &str| name.split('_').nth(1).is_some_and(|topic| OTHER_TOPICS.contains(&topic));
    let required = document.extensions_required.0.iter().map(String::as_str);
    required.filter(move |name| !READ.contains(name) && !is_harmless(name)).take(MOST_WARNINGS).map(|name| {
        format!("the file requires the extension {}, which is not read, so parts may be missing", quoted(name))
    })
}
