//! A binary tree of boxes that can be added, moved and removed, each in logarithmic time.
//!
//! A leaf goes where it enlarges the boxes least, and rotations keep the tree balanced, as in an AVL tree.

use glam::Vec3A;

use super::lanes::Aabb;

/// In metres. A leaf that has moved is made this much too large, so that most frames leave the tree alone.
const SLACK: f32 = 0.5;

/// Names a leaf for as long as it is in the tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf(usize);

#[derive(Clone, Copy, Debug)]
enum Content {
    Item(usize),
    Children([usize; 2]),
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Aabb,
    content: Content,
    parent: Option<usize>,
    /// 0 for a leaf.
    height: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DynamicTree {
    nodes: Vec<Node>,
    root: Option<usize>,
    /// Nodes that are not in use.
    free: Vec<usize>,
}

impl DynamicTree {
    pub fn add(&mut self, item: usize, bounds: Aabb) -> Leaf {
        let node = Node { bounds, content: Content::Item(item), parent: None, height: 0 };
        let leaf = self.store(node);
        let joint = self.root.map(|_| self.store(node));
        self.attach(leaf, joint);
        Leaf(leaf)
    }

    pub fn remove(&mut self, Leaf(leaf): Leaf) {
        let joint = self.detach(leaf);
        self.free.extend(joint.into_iter().chain([leaf]));
    }

    /// It allocates nothing.
    pub fn update(&mut self, Leaf(leaf): Leaf, bounds: Aabb) {
        if !self.nodes[leaf].bounds.contains(bounds) {
            let joint = self.detach(leaf);
            self.nodes[leaf].bounds = Aabb { min: bounds.min - SLACK, max: bounds.max + SLACK };
            self.attach(leaf, joint);
        }
    }

    pub fn set_item(&mut self, Leaf(leaf): Leaf, item: usize) {
        self.nodes[leaf].content = Content::Item(item);
    }

    /// Calls `visit` with each item whose box passes a test, until it returns false. The order is the same for any test.
    pub fn search(&self, reaches: &impl Fn(Aabb) -> bool, visit: &mut impl FnMut(usize) -> bool) -> bool {
        self.root.is_none_or(|root| self.search_under(root, reaches, visit))
    }

    fn search_under(
        &self,
        node: usize,
        reaches: &impl Fn(Aabb) -> bool,
        visit: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        match self.nodes[node].content {
            _ if !reaches(self.nodes[node].bounds) => true,
            Content::Item(item) => visit(item),
            Content::Children([a, b]) => self.search_under(a, reaches, visit) && self.search_under(b, reaches, visit),
        }
    }

    fn store(&mut self, node: Node) -> usize {
        let index = self.free.pop().unwrap_or(self.nodes.len());
        match self.nodes.get_mut(index) {
            Some(unused) => *unused = node,
            None => self.nodes.push(node),
        }
        index
    }

    fn children(&self, node: usize) -> Option<[usize; 2]> {
        match self.nodes[node].content {
            Content::Children(children) => Some(children),
            Content::Item(_) => None,
        }
    }

    /// `joint` is a spare node, to hold the leaf and its sibling. The first leaf needs none.
    fn attach(&mut self, leaf: usize, joint: Option<usize>) {
        let (Some(mut sibling), Some(joint)) = (self.root, joint) else { return self.hang(leaf, None, leaf) };
        let bounds = self.nodes[leaf].bounds;
        let cost = |node: usize| {
            let grown = girth(self.nodes[node].bounds.union(bounds));
            (grown - girth(self.nodes[node].bounds), grown)
        };
        while let Some([a, b]) = self.children(sibling) {
            sibling = if cost(b) < cost(a) { b } else { a };
        }
        self.hang(joint, self.nodes[sibling].parent, sibling);
        self.join(joint, [sibling, leaf]);
        self.refit(self.nodes[joint].parent);
    }

    /// Gives the joint that is no longer needed, unless the leaf was the last.
    fn detach(&mut self, leaf: usize) -> Option<usize> {
        let Some(joint) = self.nodes[leaf].parent else {
            self.root = None;
            return None;
        };
        let sibling = self.children(joint)?.into_iter().find(|&child| child != leaf)?;
        self.hang(sibling, self.nodes[joint].parent, joint);
        self.refit(self.nodes[joint].parent);
        Some(joint)
    }

    /// Puts a node under `parent` in place of `old`. With no parent, it is the root.
    fn hang(&mut self, node: usize, parent: Option<usize>, old: usize) {
        self.nodes[node].parent = parent;
        match parent.map(|parent| &mut self.nodes[parent].content) {
            Some(Content::Children(children)) => children[usize::from(children[1] == old)] = node,
            _ => self.root = Some(node),
        }
    }

    fn join(&mut self, joint: usize, children: [usize; 2]) {
        let [a, b] = children.map(|child| self.nodes[child]);
        let node = &mut self.nodes[joint];
        (node.content, node.bounds) = (Content::Children(children), a.bounds.union(b.bounds));
        node.height = 1 + a.height.max(b.height);
        children.into_iter().for_each(|child| self.nodes[child].parent = Some(joint));
    }

    /// Mends the boxes, and the balance, from a node up to the root.
    fn refit(&mut self, mut next: Option<usize>) {
        while let Some((node, children)) = next.and_then(|node| Some((node, self.children(node)?))) {
            let [low, mut high] = self.by_height(children);
            let mut kept = low;
            if self.nodes[high].height > self.nodes[low].height + 1
                && let Some(grandchildren) = self.children(high)
            {
                // The taller grandchild changes places with its low uncle.
                let [short, tall] = self.by_height(grandchildren);
                self.join(high, [low, short]);
                (kept, high) = (high, tall);
            }
            self.join(node, [kept, high]);
            next = self.nodes[node].parent;
        }
    }

    fn by_height(&self, [a, b]: [usize; 2]) -> [usize; 2] {
        if self.nodes[b].height < self.nodes[a].height { [b, a] } else { [a, b] }
    }
}

/// The sum of a box's sides. Unlike its area, it tells apart boxes that are flat or in a row.
fn girth(bounds: Aabb) -> f32 {
    (bounds.max - bounds.min).max(Vec3A::ZERO).element_sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_that_is_added_in_order_and_then_moved_stays_shallow_and_whole() {
        let at = |x: usize| Aabb::of_point(Vec3A::X * x as f32);
        let mut tree = DynamicTree::default();
        let leaves: Vec<Leaf> = (0..4096).map(|item| tree.add(item, at(item))).collect();
        (0..4096).step_by(3).for_each(|item| tree.update(leaves[item], at(9000 + item)));
        (1..4096).step_by(3).for_each(|item| tree.remove(leaves[item]));
        assert!(tree.nodes[tree.root.unwrap()].height <= 17);

        let mut found = Vec::new();
        tree.search(&|bounds| bounds.max.x > 5000.0, &mut |item| {
            found.push(item);
            true
        });
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter((0..4096).step_by(3)));
    }
}
