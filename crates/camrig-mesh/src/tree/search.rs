//! A wide tree of boxes over triangles, and the walk that finds the few that a query may touch.

use super::cull::Cull;
use super::lanes::{Aabb, Boxes, LANES, Orders, Packet};
use crate::Triangle;

/// Points at a node or a packet.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link(u32);

impl Link {
    const PACKET: u32 = 1 << 31;

    pub fn to_node(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn to_packet(index: usize) -> Self {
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

/// It fills two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Node {
    pub boxes: Boxes,
    pub children: [Link; LANES],
    pub orders: Orders,
}

pub(crate) struct Tree {
    /// The root is first.
    pub(super) nodes: Vec<Node>,
    pub(super) packets: Vec<Packet>,
    /// In the order of the packets.
    pub(super) triangles: Vec<Triangle>,
    pub(super) bounds: Aabb,
}

impl Tree {
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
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
        // Most nodes lead to one child or none, and need no order.
        let candidates = loop {
            let candidates = self.cull.boxes(&node.boxes, self.limit);
            if candidates.mask & candidates.mask.wrapping_sub(1) != 0 {
                break candidates;
            } else if candidates.mask == 0 {
                return;
            }
            match node.children[candidates.mask.trailing_zeros() as usize % LANES] {
                child if child.is_packet() => return self.packet(&self.tree.packets[child.index()]),
                child => node = &self.tree.nodes[child.index()],
            }
        };
        for lane in self.cull.order(&node.orders, &candidates).lanes() {
            if candidates.mask >> lane & 1 != 0 && candidates.no_nearer_than[lane] <= self.limit {
                match node.children[lane] {
                    child if child.is_packet() => self.packet(&self.tree.packets[child.index()]),
                    child => self.node(&self.tree.nodes[child.index()]),
                }
            }
        }
    }

    #[inline(never)]
    fn packet(&mut self, packet: &Packet) {
        let mut candidates = self.cull.packet(packet, self.limit);
        let mut left = candidates.mask & packet.used;
        while let Some(lane) = candidates.nearest_of(left) {
            left &= !(1 << lane);
            let index = packet.first as usize + lane;
            let Some(limit) = (self.visit)(index, &self.tree.triangles[index]) else { continue };
            self.limit = limit;
            if left != 0 {
                candidates = self.cull.packet(packet, limit);
                left &= candidates.mask;
            }
        }
    }
}
