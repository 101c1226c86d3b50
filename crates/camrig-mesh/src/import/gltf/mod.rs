//! glTF and GLB: the triangles of the default scene.
//!
//! The `gltf` crate is not used, as it reads neither meshopt nor quantized positions, and refuses a file for faults in
//! its materials.

mod accessor;
mod buffers;
mod container;
mod json;
mod meshopt;
mod scene;
mod schema;

use std::collections::BTreeMap;
use std::path::Path;

use glam::DAffine3;

use super::Import;
use super::error::{Result, refuse};
use super::limits::{check_triangles, room_for};
use crate::Triangle;
use accessor::Array;
use buffers::Buffers;
use scene::{Drawn, Instances};
use schema::Primitive;

pub fn triangles(bytes: &[u8], folder: Option<&Path>, import: &Import) -> Result<Vec<Triangle>> {
    let (document, binary_chunk) = container::open(bytes)?;
    let buffers = Buffers::new(&document, binary_chunk, folder);

    // All is counted before any triangle is made, since instances let a small file ask for very many.
    let mut meshes = BTreeMap::new();
    let mut total = 0_u64;
    let mut drawn = scene::flatten(&document)?;
    for &Drawn { node, mesh, .. } in &drawn {
        let mut count = || {
            if let std::collections::btree_map::Entry::Vacant(entry) = meshes.entry(mesh) {
                entry.insert(Mesh::open(&buffers, mesh)?);
            }
            let instances = Instances::of(&document.nodes.0[node], &buffers)?;
            total = total.saturating_add(meshes[&mesh].triangle_count.saturating_mul(instances.count as u64));
            check_triangles(total)
        };
        count().map_err(|error| error.at(format_args!("nodes[{node}]")))?;
    }
    drawn.retain(|drawn| meshes[&drawn.mesh].triangle_count > 0);

    let mut triangles = room_for(total)?;
    for Drawn { node, mesh, transform } in drawn {
        let instances = Instances::of(&document.nodes.0[node], &buffers)?;
        for instance in 0..instances.count {
            let transform = transform * instances.transform(instance);
            for (index, surface) in &meshes[&mesh].surfaces {
                let place = |error: super::LoadError| {
                    error.at(format_args!("meshes[{mesh}].primitives[{index}], in nodes[{node}]"))
                };
                surface.add_to(&mut triangles, &transform, import).map_err(place)?;
            }
        }
    }
    Ok(triangles)
}

struct Mesh<'a> {
    /// The primitives that have triangles, by their index.
    surfaces: Vec<(usize, Surface<'a>)>,
    triangle_count: u64,
}

impl<'a> Mesh<'a> {
    fn open(buffers: &'a Buffers<'_>, mesh: usize) -> Result<Self> {
        let primitives = &buffers.document.meshes.find("meshes", mesh)?.primitives.0;
        let mut surfaces = room_for(primitives.len() as u64)?;
        for (index, primitive) in primitives.iter().enumerate() {
            let surface = Surface::open(buffers, primitive)
                .map_err(|error| error.at(format_args!("meshes[{mesh}].primitives[{index}]")))?;
            surfaces.extend(surface.filter(|surface| surface.triangle_count > 0).map(|surface| (index, surface)));
        }
        let triangle_count = surfaces.iter().map(|(_, surface)| surface.triangle_count as u64).sum();
        Ok(Self { surfaces, triangle_count })
    }
}

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

/// A primitive that is made of triangles.
struct Surface<'a> {
    positions: Array<'a, 3>,
    indices: Option<Array<'a, 1>>,
    topology: Topology,
    triangle_count: usize,
}

impl<'a> Surface<'a> {
    /// `None` for points and lines.
    fn open(buffers: &'a Buffers<'_>, primitive: &Primitive) -> Result<Option<Self>> {
        let topology = match primitive.mode {
            Some(0..=3) => return Ok(None),
            Some(4) | None => Topology::List,
            Some(5) => Topology::Strip,
            Some(6) => Topology::Fan,
            Some(mode) => refuse!("{mode} is not a mode"),
        };
        let Some(position) = primitive.attributes.position else { return Ok(None) };
        let has_plain_copy = buffers.document.accessors.find("accessors", position)?.buffer_view.is_some();
        if primitive.extensions.draco.is_some() && !has_plain_copy {
            refuse!(
                "Draco compression (KHR_draco_mesh_compression) is not supported; export the level without it, \
                 or convert it with `npx @gltf-transform/cli copy IN.glb OUT.glb`"
            );
        }
        let positions = Array::open(buffers, position)?;
        let indices = primitive.indices.map(|index| Array::open(buffers, index)).transpose()?;
        let corners = indices.as_ref().map_or(positions.count, |indices| indices.count);
        let triangle_count = match topology {
            Topology::List => corners / 3,
            Topology::Strip | Topology::Fan => corners.saturating_sub(2),
        };
        Ok(Some(Self { positions, indices, topology, triangle_count }))
    }

    fn add_to(&self, triangles: &mut Vec<Triangle>, transform: &DAffine3, import: &Import) -> Result<()> {
        let vertex = |corner: usize| {
            let index = self.indices.as_ref().map_or(corner, |indices| indices.get(corner)[0] as usize);
            if index >= self.positions.count {
                refuse!("index {index} is out of range: there are {} vertices", self.positions.count);
            }
            import.place(transform.transform_point3(self.positions.get(index).into()))
        };
        // A mirror turns a triangle's front to the back, and glTF has the order of its corners undo that.
        let mirrored = transform.matrix3.determinant() < 0.0;
        for n in 0..self.triangle_count {
            let [a, b, c] = match self.topology {
                Topology::List => [3 * n, 3 * n + 1, 3 * n + 2],
                Topology::Strip => [n, n + 1 + n % 2, n + 2 - n % 2],
                Topology::Fan => [n + 1, n + 2, 0],
            };
            let (b, c) = if mirrored { (c, b) } else { (b, c) };
            triangles.push([vertex(a)?, vertex(b)?, vertex(c)?]);
        }
        Ok(())
    }
}
