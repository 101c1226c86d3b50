//! Skins and morph targets, in the pose that the file is saved in.

use glam::{DAffine3, DMat4, DVec3};

use super::accessor::Array;
use super::buffers::Buffers;
use super::schema::Primitive;
use crate::import::error::{Result, refuse};
use crate::import::limits::room_for;

/// For each joint of a skin, the transform from the mesh to the world.
pub fn joint_transforms(buffers: &Buffers<'_>, skin: usize, nodes: &[DAffine3]) -> Result<Vec<DAffine3>> {
    let skin = buffers.document.skins.find("skins", skin)?;
    let joints = &skin.joints.0;
    buffers.spend((joints.len() * size_of::<DAffine3>()) as u64)?;
    let inverse_binds = skin.inverse_bind_matrices.map(|index| Array::<16>::open(buffers, index)).transpose()?;
    if inverse_binds.as_ref().is_some_and(|matrices| matrices.count < joints.len()) {
        refuse!("its skin has {} joints, and fewer inverse bind matrices", joints.len());
    }
    let mut transforms = room_for(joints.len() as u64)?;
    for (index, &node) in joints.iter().enumerate() {
        buffers.document.nodes.find("nodes", node as usize)?;
        let inverse_bind = inverse_binds.as_ref().map(|matrices| DMat4::from_cols_array(&matrices.get(index)));
        transforms.push(nodes[node as usize] * inverse_bind.map_or(DAffine3::IDENTITY, DAffine3::from_mat4));
    }
    Ok(transforms)
}

/// For each vertex, four joints and how much it follows each.
pub struct Influences<'a> {
    pub joints: Array<'a, 4>,
    pub weights: Array<'a, 4>,
}

/// The weighted mean of the transforms of a vertex's joints. With no weight at all, it stays as it was modelled.
pub fn skinning(influences: &[Influences<'_>], vertex: usize, joints: &[DAffine3]) -> Result<DAffine3> {
    let (mut sum, mut total) = (DMat4::ZERO, 0.0);
    for set in influences {
        let pairs = set.joints.get(vertex).into_iter().zip(set.weights.get(vertex));
        for (joint, weight) in pairs.filter(|&(_, weight)| weight != 0.0) {
            let Some(&transform) = joints.get(joint as usize) else {
                refuse!("joint {joint} is out of range: its skin has {}", joints.len())
            };
            sum += DMat4::from(transform) * weight;
            total += weight;
        }
    }
    // Quantized weights do not quite add up to 1.
    Ok(if total == 0.0 { DAffine3::IDENTITY } else { DAffine3::from_mat4(sum / total) })
}

/// The morph targets that move a primitive's vertices, with their weights.
pub struct Morph<'a>(Vec<(Array<'a, 3>, f64)>);

impl<'a> Morph<'a> {
    pub fn open(buffers: &'a Buffers<'_>, primitive: &Primitive, weights: &[f64], vertices: usize) -> Result<Self> {
        let mut targets = Vec::new();
        buffers.spend(weights.len() as u64)?;
        for (target, &weight) in primitive.targets.0.iter().zip(weights) {
            let Some(index) = target.position.filter(|_| weight != 0.0) else { continue };
            let accessor = buffers.document.accessors.find("accessors", index)?;
            // An accessor with no data is all zeros.
            if accessor.buffer_view.is_some() || accessor.sparse.is_some() {
                targets.push((Array::open(buffers, index)?.covering(vertices, "a morph target")?, weight));
            }
        }
        Ok(Self(targets))
    }

    pub fn target_count(&self) -> usize {
        self.0.len()
    }

    pub fn moved(&self, vertex: usize, position: DVec3) -> DVec3 {
        self.0.iter().fold(position, |moved, (offsets, weight)| moved + DVec3::from(offsets.get(vertex)) * *weight)
    }
}
