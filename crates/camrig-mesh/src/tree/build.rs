//! Sorts triangles into a wide tree, splitting where a camera's sweep is least likely to enter both halves.
//!
//! parry's tree is not used. It splits along one axis by volume and knows nothing of packets, and queries on it took
//! a third longer.

use std::ops::Range;

use glam::Vec3A;

use super::lanes::{Aabb, Boxes, LANES, Packet};
use super::search::{Link, Node, Tree};
use crate::Triangle;

/// Boxes are judged as if they were this much larger, in metres, for the size of the sphere and the length of its sweep.
const PADDING: f32 = 0.5;

/// The places along each axis at which a split is tried.
const BINS: usize = 16;

/// Below this depth runs are simply halved, so that no level can make the tree deep enough to overflow the stack.
const DEEPEST_CHOICE: usize = 24;

/// A triangle that is being sorted.
#[derive(Clone, Copy)]
struct Item {
    bounds: Aabb,
    index: u32,
}

impl Item {
    fn center(&self) -> Vec3A {
        0.5 * self.bounds.min + 0.5 * self.bounds.max
    }
}

/// Some triangles, as far as the cost of visiting them goes.
#[derive(Clone, Copy)]
struct Group {
    bounds: Aabb,
    count: usize,
}

impl Group {
    const EMPTY: Self = Self { bounds: Aabb::EMPTY, count: 0 };

    fn of(items: &[Item]) -> Self {
        Self { bounds: items.iter().fold(Aabb::EMPTY, |all, item| all.union(item.bounds)), count: items.len() }
    }

    fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), count: self.count + other.count }
    }

    /// In proportion to the chance that a sweep enters it.
    fn exposure(&self) -> f32 {
        let size = self.bounds.max - self.bounds.min + PADDING;
        size.dot(Vec3A::new(size.y, size.z, size.x))
    }

    fn cost(&self) -> f32 {
        self.exposure() * self.count.div_ceil(LANES) as f32
    }
}

/// A group whose items are next to each other in the list.
#[derive(Clone, Copy)]
struct Run {
    first: usize,
    group: Group,
}

impl Run {
    fn range(&self) -> Range<usize> {
        self.first..self.first + self.group.count
    }

    fn fits_a_packet(&self) -> bool {
        self.group.count <= LANES
    }
}

impl Tree {
    /// Triangles that are not finite are left out.
    pub fn new(triangles: &[Triangle]) -> Self {
        let mut items = Vec::with_capacity(triangles.len());
        for (&triangle, index) in triangles.iter().zip(0..) {
            if triangle.as_flattened().iter().all(|x| x.is_finite()) {
                items.push(Item { bounds: Aabb::of_triangles(&[triangle]), index });
            }
        }
        let group = Group::of(&items);
        let mut builder = Builder { items, nodes: Vec::new(), leaves: Vec::new() };
        builder.add_node(Run { first: 0, group }, 0);

        let Builder { items, mut nodes, leaves } = builder;
        nodes.shrink_to_fit();
        let triangles: Vec<Triangle> = items.iter().map(|item| triangles[item.index as usize]).collect();
        drop(items);
        let packets = leaves.into_iter().map(|leaf| Packet::new(&triangles[leaf.clone()], leaf.start as u32)).collect();
        Self { nodes, packets, triangles, bounds: group.bounds }
    }
}

struct Builder {
    items: Vec<Item>,
    nodes: Vec<Node>,
    /// The items of each packet.
    leaves: Vec<Range<usize>>,
}

impl Builder {
    /// Fills a node's lanes by splitting the most exposed of them, again and again.
    fn add_node(&mut self, whole: Run, depth: usize) -> Link {
        let mut runs = vec![whole];
        while runs.len() < LANES {
            let splittable = runs.iter().enumerate().filter(|(_, run)| !run.fits_a_packet());
            let most_exposed = splittable.max_by(|(_, a), (_, b)| a.group.exposure().total_cmp(&b.group.exposure()));
            let Some((lane, &run)) = most_exposed else { break };
            let items = &mut self.items[run.range()];
            let [low, high] = (depth < DEEPEST_CHOICE).then(|| split(items)).flatten().unwrap_or_else(|| halve(items));
            runs[lane].group = low;
            runs.push(Run { first: run.first + low.count, group: high });
        }

        let (index, mut boxes) = (self.nodes.len(), Boxes::EMPTY);
        runs.iter().enumerate().for_each(|(lane, run)| boxes.set(lane, run.group.bounds));
        self.nodes.push(Node { boxes, children: Default::default(), orders: boxes.orders() });
        for (lane, run) in runs.into_iter().enumerate() {
            self.nodes[index].children[lane] = if run.fits_a_packet() {
                self.leaves.push(run.range());
                Link::to_packet(self.leaves.len() - 1)
            } else {
                self.add_node(run, depth + 1)
            };
        }
        Link::to_node(index)
    }
}

/// Reorders the items into the two groups that cost least. `None` if their centres cannot be told apart.
fn split(items: &mut [Item]) -> Option<[Group; 2]> {
    let centers = items.iter().map(Item::center).fold(Aabb::EMPTY, |all, center| all.union(Aabb::of_point(center)));
    let used = BINS.min(items.len());
    let scale = used as f32 / (centers.max - centers.min);
    let last = Vec3A::splat(used as f32 - 1.0);
    let bins_of =
        |item: &Item| ((item.center() - centers.min) * scale).min(last).as_u8vec3().to_array().map(usize::from);

    let mut bins = [[Group::EMPTY; BINS]; 3];
    for item in items.iter() {
        for (bins, bin) in bins.iter_mut().zip(bins_of(item)) {
            bins[bin] = bins[bin].union(Group { bounds: item.bounds, count: 1 });
        }
    }

    let (mut best, mut least) = (None, f32::INFINITY);
    for (axis, bins) in bins.iter().enumerate() {
        let mut from_here = *bins;
        for bin in (1..used - 1).rev() {
            from_here[bin] = bins[bin].union(from_here[bin + 1]);
        }
        let mut low = Group::EMPTY;
        for bin in 1..used {
            low = low.union(bins[bin - 1]);
            let (high, cost) = (from_here[bin], low.cost() + from_here[bin].cost());
            if low.count > 0 && high.count > 0 && cost < least {
                (best, least) = (Some((axis, bin, [low, high])), cost);
            }
        }
    }

    let (axis, bin, groups) = best?;
    let mut low = 0;
    for index in 0..items.len() {
        let is_low = bins_of(&items[index])[axis] < bin;
        items.swap(low, index);
        low += usize::from(is_low);
    }
    Some(groups)
}

fn halve(items: &[Item]) -> [Group; 2] {
    let (low, high) = items.split_at(items.len() / 2);
    [Group::of(low), Group::of(high)]
}
