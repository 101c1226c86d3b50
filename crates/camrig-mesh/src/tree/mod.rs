//! A wide tree of boxes over triangles, and the walk that finds the few that a query may touch.

mod build;
mod cull;
mod lanes;

use crate::Triangle;
use cull::Candidates;
pub(crate) use cull::{Cull, PointCull, SweepCull, limit_of};
use lanes::Packet;
pub(crate) use lanes::{Aabb, Boxes, LANES, set_lanes};

/// Points at a node or a packet.
#[derive(Clone, Copy, Debug, Default)]
struct Link(u32);

impl Link {
    const PACKET: u32 = 1 << 31;

    fn to_node(index: usize) -> Self {
        Self(index as u32)
    }

    fn to_packet(index: usize) -> Self {
        Self(index as u32 | Self::PACKET)
    }

    #[inline]
    fn is_packet(self) -> bool {
        self.0 & Self::PACKET != 0
    }

    #[inline]
    fn index(self) -> usize {
        (self.0 & !Self::PACKET) as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    boxes: Boxes,
    children: [Link; LANES],
}

impl Node {
    const EMPTY: Self = Self { boxes: Boxes::EMPTY, children: [Link(0); LANES] };
}

pub(crate) struct Tree {
    /// The root is first.
    nodes: Vec<Node>,
    packets: Vec<Packet>,
    /// In the order of the packets.
    triangles: Vec<Triangle>,
    bounds: Aabb,
}

impl Tree {
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// Calls `visit` with every triangle that may be within `limit`, and its index, roughly nearest first.
    ///
    /// It returns a new limit if it found something. A negative one ends the search.
    #[inline]
    pub fn search(&self, cull: &impl Cull, limit: f32, visit: impl FnMut(usize, &Triangle) -> Option<f32>) {
        Search { tree: self, cull, limit, visit }.node(&self.nodes[0]);
    }
}

struct Search<'a, C, V> {
    tree: &'a Tree,
    cull: &'a C,
    limit: f32,
    visit: V,
}

impl<'a, C: Cull, V: FnMut(usize, &Triangle) -> Option<f32>> Search<'a, C, V> {
    fn node(&mut self, mut node: &'a Node) {
        let mut candidates = self.cull.boxes(&node.boxes, self.limit);
        while let Some(lane) = self.take_nearest(&mut candidates) {
            let child = node.children[lane];
            if child.is_packet() {
                self.packet(&self.tree.packets[child.index()]);
            } else if candidates.mask == 0 {
                node = &self.tree.nodes[child.index()];
                candidates = self.cull.boxes(&node.boxes, self.limit);
            } else {
                self.node(&self.tree.nodes[child.index()]);
            }
        }
    }

    #[inline(never)]
    fn packet(&mut self, packet: &Packet) {
        let mut candidates = self.cull.packet(packet, self.limit);
        candidates.mask &= packet.used;
        while let Some(lane) = self.take_nearest(&mut candidates) {
            let index = packet.first as usize + lane;
            if let Some(limit) = (self.visit)(index, &self.tree.triangles[index]) {
                self.limit = limit;
            }
        }
    }

    #[inline]
    fn take_nearest(&self, candidates: &mut Candidates) -> Option<usize> {
        let distances = &candidates.no_nearer_than;
        let lane = set_lanes(candidates.mask).reduce(|a, b| if distances[b] < distances[a] { b } else { a })?;
        candidates.mask &= !(1 << lane);
        (distances[lane] <= self.limit).then_some(lane)
    }
}
