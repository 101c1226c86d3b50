//! A level's cells, and which meshes are in each.

use bevy::ecs::entity::EntityHashMap;
use bevy::math::Affine3A;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use camrig_portal::{CellGraph, CellId, Error, Layout};

use crate::solids::Faces;

/// One primitive of a level, with its object's name and where it is drawn.
pub(super) struct LevelMesh<'a> {
    pub entity: Entity,
    pub name: &'a str,
    pub mesh: &'a Mesh,
    pub pose: Affine3A,
}

/// The rooms and portals of a [`CameraLevel`](crate::CameraLevel), where the level stood when it spawned.
///
/// It dereferences to the [`CellGraph`], so a door can [close its portal](CellGraph::set_open).
#[derive(Component, Debug, Deref, DerefMut)]
pub struct LevelRooms {
    #[deref]
    graph: CellGraph,
    /// Where the level's root was when the graph was made.
    pub(super) pose: Affine3A,
    pub(super) parts: EntityHashMap<Part>,
}

#[derive(Debug)]
pub(super) struct Part {
    pub cells: Vec<CellId>,
    /// Where it was when its cells were found.
    pub pose: Affine3A,
}

impl LevelRooms {
    pub(super) fn new(meshes: &[LevelMesh], pose: Affine3A) -> Result<Self, Error> {
        let triangles_of = |mesh: &LevelMesh| -> Option<Vec<_>> {
            let place = |corner: Vec3| mesh.pose.transform_point3(corner).to_array();
            Some(Faces::of(mesh.mesh).ok()?.corners().map(|corners| corners.map(place)).collect())
        };
        // Bevy draws a skinned mesh elsewhere than its transform says, so it is in no room, and is never hidden.
        let is_rigid = |mesh: &&LevelMesh| mesh.mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_INDEX).is_err();
        let read: Vec<_> =
            meshes.iter().filter(is_rigid).filter_map(|mesh| Some((mesh, triangles_of(mesh)?))).collect();
        let layout = Layout::from_meshes(read.iter().map(|(mesh, triangles)| (mesh.name, &triangles[..])))?;
        layout.warnings().iter().for_each(|warning| warn!("{warning}"));
        let graph = layout.into_graph();

        let mut cells_by_name = HashMap::<String, Vec<CellId>>::new();
        for cell in graph.cells() {
            graph.parts(cell).iter().for_each(|name| cells_by_name.entry(name.clone()).or_default().push(cell));
        }
        let part = |mesh: &LevelMesh| Some(Part { cells: cells_by_name.get(mesh.name)?.clone(), pose: mesh.pose });
        let parts = read.iter().filter_map(|(mesh, _)| Some((mesh.entity, part(mesh)?))).collect();
        Ok(Self { graph, pose, parts })
    }
}
