//! Has parry sort the triangles into a binary tree, and collapses that into a wide one.

use glam::Vec3;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, TraversalAction};

use super::lanes::Packet;
use super::{Aabb, LANES, Link, Node, Tree};
use crate::Triangle;

/// parry splits by volume, and a wall has none. Grown by this much, in metres, a box's volume follows the chance that
/// a camera's sweep enters it.
const PADDING: f32 = 0.5;

/// Keeps parry's volumes finite. Only the shape of the tree depends on it.
const FARTHEST: Vec3 = Vec3::splat(1e9);

/// A node of the binary tree. They are listed parents first, so a left child follows its parent.
#[derive(Clone, Copy)]
struct Branch {
    /// Its triangles are a run in the sorted list.
    first: usize,
    count: usize,
    bounds: Aabb,
}

impl Tree {
    /// Triangles that are not finite are left out.
    pub fn new(triangles: &[Triangle]) -> Self {
        let finite: Vec<&Triangle> =
            triangles.iter().filter(|t| t.as_flattened().iter().all(|x| x.is_finite())).collect();
        let (triangles, branches) = sort(&finite);
        let bounds = Aabb::of_triangles(&triangles);
        let mut tree = Self { nodes: Vec::new(), packets: Vec::new(), triangles, bounds };
        tree.add_node(&branches, 0);
        tree.nodes.shrink_to_fit();
        tree.packets.shrink_to_fit();
        tree
    }

    fn add_node(&mut self, branches: &[Branch], top: usize) -> Link {
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        for (lane, child) in widen(branches, top).into_iter().enumerate() {
            let Branch { first, count, bounds } = branches[child];
            self.nodes[index].boxes.set(lane, bounds);
            self.nodes[index].children[lane] = if count > LANES {
                self.add_node(branches, child)
            } else {
                self.packets.push(Packet::new(&self.triangles[first..first + count], first as u32));
                Link::to_packet(self.packets.len() - 1)
            };
        }
        Link::to_node(index)
    }
}

/// The two children of a branch of two or more triangles. A subtree of n triangles has 2n - 1 branches.
fn children(branches: &[Branch], parent: usize) -> [usize; 2] {
    [parent + 1, parent + 2 * branches[parent + 1].count]
}

/// The descendants of `top` that fill one wide node, found by opening the largest until there is no lane left.
fn widen(branches: &[Branch], top: usize) -> Vec<usize> {
    let size = |branch: usize| {
        let Aabb { min, max } = branches[branch].bounds;
        (max - min + 2.0 * PADDING).element_product()
    };
    let mut lanes: Vec<usize> = (top < branches.len()).then_some(top).into_iter().collect();
    while lanes.len() < LANES {
        let openable = (0..lanes.len()).filter(|&lane| branches[lanes[lane]].count > LANES);
        let Some(lane) = openable.max_by(|&a, &b| size(lanes[a]).total_cmp(&size(lanes[b]))) else { break };
        let opened = lanes.swap_remove(lane);
        lanes.extend(children(branches, opened));
    }
    lanes
}

/// The triangles in the order of the binary tree's leaves, and that tree.
fn sort(triangles: &[&Triangle]) -> (Vec<Triangle>, Vec<Branch>) {
    let padded = |triangle: &&Triangle| {
        let Aabb { min, max } = Aabb::of_triangles(&[**triangle]);
        let [min, max] = [min - PADDING, max + PADDING].map(|corner| corner.clamp(-FARTHEST, FARTHEST).to_array());
        parry3d::bounding_volume::Aabb::new(min.into(), max.into())
    };
    // The walk below starts at the root's children.
    let mut leaves = if triangles.len() > 1 { vec![None] } else { Vec::new() };
    Bvh::from_iter(BvhBuildStrategy::Binned, triangles.iter().map(padded).enumerate()).traverse(|node| {
        leaves.push(node.leaf_data());
        TraversalAction::Continue
    });

    let sorted: Vec<Triangle> = leaves.iter().flatten().map(|&index| *triangles[index as usize]).collect();
    let mut branches = vec![Branch { first: 0, count: 0, bounds: Aabb::EMPTY }; leaves.len()];
    let mut first = sorted.len();
    for (index, leaf) in leaves.iter().enumerate().rev() {
        branches[index] = if leaf.is_some() {
            first -= 1;
            Branch { first, count: 1, bounds: Aabb::of_triangles(&sorted[first..=first]) }
        } else {
            let [left, right] = children(&branches, index).map(|child| branches[child]);
            Branch { first, count: left.count + right.count, bounds: left.bounds.union(right.bounds) }
        };
    }
    (sorted, branches)
}
