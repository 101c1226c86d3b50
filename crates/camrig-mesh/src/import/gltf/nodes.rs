//! The node tree, flattened into meshes and where they stand.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};

use super::accessor::Array;
use super::buffers::Buffers;
use super::json::List;
use super::schema::{Document, Node};
use crate::import::contents::{Contents, NameId};
use crate::import::error::{LoadError, Result, refuse};
use crate::import::limits::{push, room_for};

/// A node that draws a mesh.
pub struct Drawn {
    pub node: usize,
    pub name: NameId,
    pub mesh: usize,
    pub skin: Option<usize>,
    pub transform: DAffine3,
}

impl Drawn {
    /// Nodes with the same key share their arrays.
    pub fn key(&self) -> (usize, bool) {
        (self.mesh, self.skin.is_some())
    }

    pub fn blame(&self, error: LoadError) -> LoadError {
        error.at(format_args!("nodes[{}]", self.node))
    }
}

/// Nodes that are known to form a tree.
pub struct Tree<'a> {
    document: &'a Document,
    roots: Vec<usize>,
    /// For each node, in any scene or none, its transform to the world. Only a file with skins needs them.
    pub transforms: Vec<DAffine3>,
}

impl<'a> Tree<'a> {
    pub fn new(document: &'a Document) -> Result<Self> {
        let (nodes, roots) = (&document.nodes.0, find_roots(document)?);
        let mut transforms = Vec::new();
        if !document.skins.0.is_empty() {
            transforms = room_for(nodes.len() as u64)?;
            transforms.extend(nodes.iter().map(local_transform));
            let mut pending = roots.clone();
            while let Some(parent) = pending.pop() {
                for child in indices(&nodes[parent].children) {
                    transforms[child] = transforms[parent] * transforms[child];
                    pending.push(child);
                }
            }
        }
        Ok(Self { document, roots, transforms })
    }

    /// What a scene draws, parents first. With no scene, it is what every node draws.
    pub fn flatten(&self, scene: Option<usize>, contents: &mut Contents) -> Result<Vec<Drawn>> {
        let nodes = &self.document.nodes.0;
        let mut pending = Vec::new();
        for root in self.roots_of(scene)?.into_iter().rev() {
            push(&mut pending, (root, DAffine3::IDENTITY, None))?;
        }
        let mut drawn = room_for(nodes.len() as u64)?;
        let mut reached = vec![false; nodes.len()];
        while let Some((index, parent_transform, parent_name)) = pending.pop() {
            if std::mem::replace(&mut reached[index], true) {
                return Err(in_node(index, "it is in the scene twice"));
            }
            let node = &nodes[index];
            if node.extensions.visibility.visible == Some(false) {
                continue;
            }
            let name = contents.add_name(&node.name, parent_name)?;
            let transform = parent_transform * local_transform(node);
            drawn.extend(node.mesh.map(|mesh| Drawn { node: index, name, mesh, skin: node.skin, transform }));
            indices(&node.children).rev().try_for_each(|child| push(&mut pending, (child, transform, Some(name))))?;
        }
        Ok(drawn)
    }

    fn roots_of(&self, scene: Option<usize>) -> Result<Vec<usize>> {
        let Some(scene) = scene else { return Ok(self.roots.clone()) };
        let roots: Vec<usize> = indices(&self.document.scenes.0[scene].nodes).collect();
        for &root in &roots {
            self.document.nodes.find("nodes", root).map_err(|error| error.at(format_args!("scenes[{scene}]")))?;
        }
        Ok(roots)
    }
}

/// The nodes that have no parent, once it is known that all the others hang from them.
fn find_roots(document: &Document) -> Result<Vec<usize>> {
    let nodes = &document.nodes.0;
    let mut parents = vec![None; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in indices(&node.children) {
            document.nodes.find("nodes", child).map_err(|error| in_node(index, error))?;
            if let Some(other) = parents[child].replace(index) {
                let again = if other == index { "twice".to_owned() } else { format!("and of nodes[{index}]") };
                let cause =
                    format_args!("it is a child of nodes[{other}] {again}: nodes must form a tree, with no cycle");
                return Err(in_node(child, cause));
            }
        }
    }
    let roots: Vec<usize> = (0..nodes.len()).filter(|&index| parents[index].is_none()).collect();
    let mut pending = roots.clone();
    while let Some(index) = pending.pop() {
        parents[index] = None;
        pending.extend(indices(&nodes[index].children));
    }
    match parents.iter().position(Option::is_some) {
        Some(index) => Err(in_node(index, "its chain of parents is a cycle")),
        None => Ok(roots),
    }
}

fn indices(list: &List<u32>) -> impl DoubleEndedIterator<Item = usize> {
    list.0.iter().map(|&index| index as usize)
}

fn in_node(index: usize, cause: impl std::fmt::Display) -> LoadError {
    LoadError::new(cause).at(format_args!("nodes[{index}]"))
}

fn local_transform(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => compose(
            node.translation.as_deref().copied(),
            node.rotation.as_deref().copied(),
            node.scale.as_deref().copied(),
        ),
    }
}

fn compose(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DAffine3 {
    // A rounded or quantized quaternion is not quite of unit length. One of zeros is taken as no turn.
    let unit = |rotation: DVec4| if rotation == DVec4::ZERO { DVec4::W } else { rotation / rotation.length() };
    DAffine3::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        DQuat::from_vec4(rotation.map_or(DVec4::W, |rotation| unit(rotation.into()))),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

/// The copies of its mesh that a node draws: one, unless it uses `EXT_mesh_gpu_instancing`.
pub struct Instances<'a> {
    pub count: usize,
    translations: Option<Array<'a, 3>>,
    rotations: Option<Array<'a, 4>>,
    scales: Option<Array<'a, 3>>,
}

impl<'a> Instances<'a> {
    pub fn of(node: &Node, buffers: &'a Buffers<'_>) -> Result<Self> {
        let attributes = node.extensions.instancing.as_ref().map(|instancing| &instancing.attributes);
        let translations =
            attributes.and_then(|all| all.translation).map(|index| Array::open(buffers, index)).transpose()?;
        let rotations = attributes.and_then(|all| all.rotation).map(|index| Array::open(buffers, index)).transpose()?;
        let scales = attributes.and_then(|all| all.scale).map(|index| Array::open(buffers, index)).transpose()?;
        let counts = [
            translations.as_ref().map(|array| array.count),
            rotations.as_ref().map(|array| array.count),
            scales.as_ref().map(|array| array.count),
        ];
        let mut counts = counts.into_iter().flatten();
        let count = counts.next().unwrap_or(1);
        if counts.any(|other| other != count) {
            refuse!("its instances' translations, rotations and scales differ in number");
        }
        Ok(Self { count, translations, rotations, scales })
    }

    pub fn transform(&self, index: usize) -> DAffine3 {
        compose(
            self.translations.as_ref().map(|array| array.get(index)),
            self.rotations.as_ref().map(|array| array.get(index)),
            self.scales.as_ref().map(|array| array.get(index)),
        )
    }
}
