//! The back end that needs no physics crate: the triangles of marked meshes.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::math::bounding::Aabb3d;
use bevy::mesh::PrimitiveTopology;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::CameraSolid;
use super::convex::{Convex, nearest_on_triangle};
use super::shape::{Body, Reach, Shape};
use super::sync::{Stale, Watch, watch};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MeshShapes>()
        .add_message::<AssetEvent<Mesh>>()
        .add_systems(PostUpdate, (watch::<Mesh3d>, watch::<CameraSolid>, watch_assets).chain().in_set(Watch));
}

/// One tree for each mesh asset, shared by all its instances.
#[derive(Resource, Default)]
struct MeshShapes {
    built: HashMap<AssetId<Mesh>, Option<Arc<Triangles>>>,
    loading: HashSet<AssetId<Mesh>>,
}

fn watch_assets(
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut shapes: ResMut<MeshShapes>,
    mut stale: ResMut<Stale>,
    assets: Option<Res<Assets<Mesh>>>,
    users: Query<(Entity, &Mesh3d)>,
) {
    let mut changed: HashSet<_> =
        shapes.loading.extract_if(|&id| assets.as_ref().is_some_and(|a| a.contains(id))).collect();
    for event in events.read() {
        match *event {
            AssetEvent::Modified { id } | AssetEvent::Removed { id } if shapes.built.remove(&id).is_some() => {
                changed.insert(id);
            }
            AssetEvent::Unused { id } => {
                shapes.built.remove(&id);
                shapes.loading.remove(&id);
            }
            _ => {}
        }
    }
    if !changed.is_empty() {
        stale.extend(users.iter().filter(|(_, mesh)| changed.contains(&mesh.id())).map(|(entity, _)| entity));
    }
}

#[derive(SystemParam)]
pub(super) struct MeshBodies<'w, 's> {
    meshes: Query<'w, 's, &'static Mesh3d>,
    marks: Query<'w, 's, &'static CameraSolid>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    shapes: ResMut<'w, MeshShapes>,
}

impl MeshBodies<'_, '_> {
    /// `lineage` is the entity and then its ancestors.
    pub fn get(&mut self, entity: Entity, mut lineage: impl Iterator<Item = Entity>, is_foliage: bool) -> Option<Body> {
        let id = self.meshes.get(entity).ok()?.id();
        let marked = lineage.find_map(|entity| self.marks.get(entity).ok());
        let layers = marked.map(|solid| solid.layers).or(is_foliage.then_some(u32::MAX))?;
        let Some(mesh) = self.assets.as_ref()?.get(id) else {
            self.shapes.loading.insert(id);
            return None;
        };
        let shape = self.shapes.built.entry(id).or_insert_with(|| Triangles::of(mesh, entity).map(Arc::new)).clone()?;
        Some(Body { shape, built_scale: None, layers, is_sensor: false })
    }
}

struct Triangles {
    corners: Vec<[Vec3; 3]>,
    tree: Bvh,
}

impl Triangles {
    fn of(mesh: &Mesh, user: Entity) -> Option<Self> {
        let (indices_per_step, Ok(positions), Ok(indices)) = (
            match mesh.primitive_topology() {
                PrimitiveTopology::TriangleList => 3,
                PrimitiveTopology::TriangleStrip => 1,
                _ => return None,
            },
            mesh.try_attribute(Mesh::ATTRIBUTE_POSITION),
            mesh.try_indices_option(),
        ) else {
            warn!(
                "cameras will pass through {user}: its mesh has no positions, or lacks RenderAssetUsages::MAIN_WORLD"
            );
            return None;
        };
        let positions = positions.as_float3()?;
        let indices: Vec<usize> = indices.map_or_else(|| (0..positions.len()).collect(), |list| list.iter().collect());
        let corner = |index: usize| positions.get(index).map(|&corner| Vec3::from(corner)).filter(|c| c.is_finite());
        let corners: Vec<_> = (indices.windows(3).step_by(indices_per_step))
            .filter_map(|three| Some([corner(three[0])?, corner(three[1])?, corner(three[2])?]))
            .collect();
        let boxes = corners.iter().map(|corners| Aabb::from_points(corners.map(|corner| corner.to_array().into())));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
        (!corners.is_empty()).then_some(Self { corners, tree })
    }
}

impl Shape for Triangles {
    fn bounds(&self) -> Aabb3d {
        let bounds = self.tree.root_aabb();
        Aabb3d { min: bounds.mins.to_array().into(), max: bounds.maxs.to_array().into() }
    }

    fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex)) {
        let local = reach.local_to(pose);
        for index in self.tree.leaves(|node| local.meets(node.mins(), node.maxs())) {
            let corners = self.corners[index as usize].map(|corner| pose.transform_point3(corner));
            visit(&|from| nearest_on_triangle(corners, from));
        }
    }
}
