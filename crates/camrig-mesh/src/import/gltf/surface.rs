//! A primitive that is made of triangles.

use glam::{DAffine3, DVec3};

use super::accessor::Array;
use super::buffers::Buffers;
use super::deform::{Influences, Morph, skinning};
#[cfg(feature = "draco")]
use super::draco::Unpacked;
use super::schema::{Attributes, Primitive};
use crate::Triangle;
use crate::import::error::{Result, refuse};
use crate::import::space::Space;

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

pub struct Surface<'a> {
    pub primitive: &'a Primitive,
    pub triangle_count: usize,
    positions: Array<'a, 3>,
    indices: Option<Array<'a, 1>>,
    topology: Topology,
    /// Empty unless it can follow a skin.
    influences: Vec<Influences<'a>>,
}

/// Where one copy of a surface stands, and in what pose.
pub struct Pose<'a> {
    pub transform: DAffine3,
    /// With a skin, these take the place of the transform, as glTF requires.
    pub joints: Option<&'a [DAffine3]>,
    pub morph: &'a Morph<'a>,
}

impl<'a> Surface<'a> {
    /// `None` for points and lines.
    pub fn open(buffers: &'a Buffers<'_>, primitive: &'a Primitive, is_skinned: bool) -> Result<Option<Self>> {
        let topology = match primitive.mode {
            Some(0..=3) => return Ok(None),
            Some(4) | None => Topology::List,
            Some(5) => Topology::Strip,
            Some(6) => Topology::Fan,
            Some(mode) => refuse!("{mode} is not a mode"),
        };
        let source = Source::open(buffers, primitive)?;
        let Some(positions) = source.attribute(|all| all.position)? else { return Ok(None) };
        let (indices, topology) = source.indices(topology)?;
        let corners = indices.as_ref().map_or(positions.count, |indices| indices.count);
        let triangle_count = match topology {
            Topology::List => corners / 3,
            Topology::Strip | Topology::Fan => corners.saturating_sub(2),
        };
        let influences = if is_skinned { source.influences(positions.count)? } else { Vec::new() };
        Ok(Some(Self { primitive, triangle_count, positions, indices, topology, influences }))
    }

    pub fn vertex_count(&self) -> usize {
        self.positions.count
    }

    pub fn add_to(&self, triangles: &mut Vec<Triangle>, pose: &Pose<'_>, space: &Space) -> Result<()> {
        let joints = pose.joints.filter(|_| !self.influences.is_empty());
        let is_mirror = |transform: &DAffine3| transform.matrix3.determinant() < 0.0;
        for n in 0..self.triangle_count {
            let vertices = self.vertices_of(n)?;
            let mut triangle = Triangle::default();
            let mut transform = pose.transform;
            for (corner, vertex) in triangle.iter_mut().zip(vertices) {
                if let Some(joints) = joints {
                    transform = skinning(&self.influences, vertex, joints)?;
                }
                let position = pose.morph.moved(vertex, DVec3::from(self.positions.get(vertex)));
                *corner = space.place(transform.transform_point3(position))?;
            }
            // A mirror turns a triangle's front to the back, and glTF has the order of its corners undo that.
            if is_mirror(&transform) {
                triangle.swap(1, 2);
            }
            triangles.push(triangle);
        }
        Ok(())
    }

    fn vertices_of(&self, n: usize) -> Result<[usize; 3]> {
        let corners = match self.topology {
            Topology::List => [3 * n, 3 * n + 1, 3 * n + 2],
            Topology::Strip => [n, n + 1 + n % 2, n + 2 - n % 2],
            Topology::Fan => [n + 1, n + 2, 0],
        };
        let vertices = corners.map(|corner| self.indices.as_ref().map_or(corner, |all| all.get(corner)[0] as usize));
        if let Some(index) = vertices.iter().find(|&&index| index >= self.positions.count) {
            refuse!("index {index} is out of range: there are {} vertices", self.positions.count);
        }
        Ok(vertices)
    }
}

/// Chooses one of a primitive's attributes.
type Which = fn(&Attributes) -> Option<usize>;

/// Gives a primitive's arrays, from Draco where it has them, and otherwise from the accessors.
struct Source<'a, 'b> {
    buffers: &'a Buffers<'b>,
    primitive: &'a Primitive,
    #[cfg(feature = "draco")]
    unpacked: Option<Unpacked<'a>>,
}

impl<'a, 'b> Source<'a, 'b> {
    fn open(buffers: &'a Buffers<'b>, primitive: &'a Primitive) -> Result<Self> {
        let positions = primitive.attributes.position.map(|index| buffers.document.accessors.find("accessors", index));
        let has_plain_copy = positions.transpose()?.is_none_or(|accessor| accessor.buffer_view.is_some());
        let draco = primitive.extensions.draco.as_ref().filter(|_| !has_plain_copy);
        #[cfg(not(feature = "draco"))]
        if draco.is_some() {
            refuse!(
                "Draco compression (KHR_draco_mesh_compression) needs camrig-mesh's feature `draco`; or export the \
                 level without it, or convert it with `npx @gltf-transform/cli copy IN.glb OUT.glb`"
            );
        }
        Ok(Self {
            buffers,
            primitive,
            #[cfg(feature = "draco")]
            unpacked: draco.map(|draco| Unpacked::new(buffers, draco)).transpose()?,
        })
    }

    fn attribute<const N: usize>(&self, which: Which) -> Result<Option<Array<'a, N>>> {
        let Some(accessor) = which(&self.primitive.attributes) else { return Ok(None) };
        #[cfg(feature = "draco")]
        if let Some(unpacked) = &self.unpacked
            && let Some(id) = which(unpacked.ids)
        {
            return unpacked.attribute(self.buffers, id, accessor).map(Some);
        }
        Array::open(self.buffers, accessor).map(Some)
    }

    fn indices(&self, topology: Topology) -> Result<(Option<Array<'a, 1>>, Topology)> {
        #[cfg(feature = "draco")]
        if let Some(unpacked) = &self.unpacked {
            // Draco keeps whole triangles, even of a strip.
            return Ok((Some(unpacked.indices()?), Topology::List));
        }
        Ok((self.primitive.indices.map(|index| Array::open(self.buffers, index)).transpose()?, topology))
    }

    fn influences(&self, vertices: usize) -> Result<Vec<Influences<'a>>> {
        let sets: [(Which, Which); 2] =
            [(|all| all.joints_0, |all| all.weights_0), (|all| all.joints_1, |all| all.weights_1)];
        let mut influences = Vec::new();
        for (joints, weights) in sets {
            if let (Some(joints), Some(weights)) = (self.attribute(joints)?, self.attribute(weights)?) {
                let joints = joints.covering(vertices, "its list of joints")?;
                influences.push(Influences { joints, weights: weights.covering(vertices, "its list of weights")? });
            }
        }
        Ok(influences)
    }
}
