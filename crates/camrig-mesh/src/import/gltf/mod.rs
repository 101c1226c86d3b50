//! glTF and GLB: the triangles of one scene.
//!
//! The `gltf` crate is not used, as it reads neither meshopt nor quantized positions, and refuses a file for faults in
//! its materials.

mod accessor;
mod buffers;
mod container;
mod deform;
#[cfg(feature = "draco")]
mod draco;
mod extensions;
mod json;
mod meshopt;
mod nodes;
mod scene;
mod schema;
mod surface;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use glam::DAffine3;

use super::contents::{Contents, Material, NameId, Piece};
use super::error::{LoadError, Result};
use super::limits::{check_triangles, push, room_for};
use super::space::Space;
use buffers::Buffers;
use deform::Morph;
use nodes::{Drawn, Instances, Tree};
use schema::Document;
use surface::{Pose, Surface};

pub fn read(bytes: &[u8], folder: Option<&Path>, space: &Space, scene: Option<&str>) -> Result<Contents> {
    let (document, binary_chunk) = container::open(bytes)?;
    let buffers = Buffers::new(&document, binary_chunk, folder);
    let mut contents = Contents { warnings: extensions::warnings(&document).collect(), ..Contents::default() };

    let tree = Tree::new(&document)?;
    let scene = scene::choose(&document, scene)?;
    let drawn = tree.flatten(scene, &mut contents)?;

    // All is counted before any triangle is made, since instances let a small file ask for very many.
    let (meshes, triangle_count) = open_meshes(&buffers, &drawn, &mut contents)?;
    if triangle_count == 0 {
        scene::suggest_another(&document, scene)?;
    }
    contents.triangles = room_for(triangle_count)?;

    let materials = materials(&document, &mut contents)?;
    let skins = open_skins(&buffers, &drawn, &tree)?;
    for drawn in &drawn {
        let joints = drawn.skin.map(|skin| skins[&skin].as_slice());
        meshes[&drawn.key()].draw(&buffers, drawn, joints, &materials, space, &mut contents)?;
    }
    Ok(contents)
}

/// Each by its index, and whether it is drawn with a skin.
type Meshes<'a> = BTreeMap<(usize, bool), Mesh<'a>>;

/// The meshes that are drawn, and the number of triangles that they come to.
fn open_meshes<'a>(buffers: &'a Buffers<'_>, drawn: &[Drawn], contents: &mut Contents) -> Result<(Meshes<'a>, u64)> {
    let mut meshes = Meshes::new();
    let mut total = 0_u64;
    for drawn in drawn {
        let mut count = || {
            if let Entry::Vacant(entry) = meshes.entry(drawn.key()) {
                entry.insert(Mesh::open(buffers, drawn, contents)?);
            }
            let instances = Instances::of(&buffers.document.nodes.0[drawn.node], buffers)?;
            total = total.saturating_add(meshes[&drawn.key()].triangle_count.saturating_mul(instances.count as u64));
            check_triangles(total)
        };
        count().map_err(|error| drawn.blame(error))?;
    }
    Ok((meshes, total))
}

/// The transforms of the joints of each skin that is used.
fn open_skins(buffers: &Buffers<'_>, drawn: &[Drawn], tree: &Tree<'_>) -> Result<BTreeMap<usize, Vec<DAffine3>>> {
    let mut skins = BTreeMap::new();
    for drawn in drawn {
        if let Some(skin) = drawn.skin
            && let Entry::Vacant(entry) = skins.entry(skin)
        {
            entry
                .insert(deform::joint_transforms(buffers, skin, &tree.transforms).map_err(|error| drawn.blame(error))?);
        }
    }
    Ok(skins)
}

fn materials(document: &Document, contents: &mut Contents) -> Result<Vec<Material>> {
    let mut materials = room_for(document.materials.0.len() as u64)?;
    for material in &document.materials.0 {
        materials.push(Material {
            name: Some(contents.add_name(&material.name, None)?),
            is_see_through: matches!(material.alpha_mode.as_str(), "MASK" | "BLEND"),
            is_two_sided: material.double_sided,
        });
    }
    Ok(materials)
}

struct Mesh<'a> {
    name: NameId,
    /// The primitives that have triangles, by their index.
    surfaces: Vec<(usize, Surface<'a>)>,
    triangle_count: u64,
}

impl<'a> Mesh<'a> {
    fn open(buffers: &'a Buffers<'_>, drawn: &Drawn, contents: &mut Contents) -> Result<Self> {
        let mesh = buffers.document.meshes.find("meshes", drawn.mesh)?;
        let mut surfaces = room_for(mesh.primitives.0.len() as u64)?;
        for (index, primitive) in mesh.primitives.0.iter().enumerate() {
            let surface = Surface::open(buffers, primitive, drawn.skin.is_some())
                .map_err(|error| error.at(format_args!("meshes[{}].primitives[{index}]", drawn.mesh)))?;
            surfaces.extend(surface.filter(|surface| surface.triangle_count > 0).map(|surface| (index, surface)));
        }
        let triangle_count = surfaces.iter().map(|(_, surface)| surface.triangle_count as u64).sum();
        Ok(Self { name: contents.add_name(&mesh.name, None)?, surfaces, triangle_count })
    }

    /// Adds a piece for each surface, with all of the node's instances in it.
    fn draw(
        &self,
        buffers: &Buffers<'_>,
        drawn: &Drawn,
        joints: Option<&[DAffine3]>,
        materials: &[Material],
        space: &Space,
        contents: &mut Contents,
    ) -> Result<()> {
        let node = &buffers.document.nodes.0[drawn.node];
        let instances = Instances::of(node, buffers)?;
        if instances.count == 0 {
            return Ok(());
        }
        let weights = node.weights.as_ref().unwrap_or(&buffers.document.meshes.0[drawn.mesh].weights);
        for (index, surface) in &self.surfaces {
            let blame = |error: LoadError| {
                error.at(format_args!("meshes[{}].primitives[{index}], in nodes[{}]", drawn.mesh, drawn.node))
            };
            let morph = Morph::open(buffers, surface.primitive, &weights.0, surface.vertex_count()).map_err(blame)?;
            // Each target is read again for every triangle.
            let triangle_count = (surface.triangle_count * instances.count) as u64;
            buffers
                .spend(triangle_count * morph.target_count() as u64 * size_of::<[f32; 3]>() as u64)
                .map_err(blame)?;

            let start = contents.triangles.len();
            for instance in 0..instances.count {
                let pose = Pose { transform: drawn.transform * instances.transform(instance), joints, morph: &morph };
                surface.add_to(&mut contents.triangles, &pose, space).map_err(blame)?;
            }
            let piece = Piece {
                triangles: start..contents.triangles.len(),
                object: Some(drawn.name),
                mesh: Some(self.name),
                material: surface
                    .primitive
                    .material
                    .and_then(|index| materials.get(index))
                    .copied()
                    .unwrap_or_default(),
            };
            push(&mut contents.pieces, piece)?;
        }
        Ok(())
    }
}
