//! Finding nodes.

use godot::prelude::*;

pub fn children<T: Inherits<Node>>(parent: &Node) -> Vec<Gd<T>> {
    parent.get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect()
}

/// The node itself, and all below it.
pub fn subtree<T: Inherits<Node>>(root: Gd<Node>) -> Vec<Gd<T>> {
    let (mut found, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        waiting.extend(node.get_children().iter_shared());
        found.extend(node.try_cast().ok());
    }
    found
}

/// The node, unless it has been freed or has left the tree.
pub fn living<T: Inherits<Node>>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref().filter(|node| node.is_instance_valid() && node.upcast_ref::<Node>().is_inside_tree()).cloned()
}
