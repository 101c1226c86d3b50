//! A plain tree of bounding boxes, to pass over what is far from a test.

use glam::DVec3;

const LEAF_ITEMS: usize = 2;
/// Added round a segment, so that rounding never passes over a triangle that it only touches.
const SEGMENT_MARGIN: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn around(point: DVec3, radius: f64) -> Self {
        Self { min: point - radius, max: point + radius }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether the segment may pass through. It errs toward yes.
    #[inline]
    pub fn may_meet_segment(&self, from: DVec3, to: DVec3) -> bool {
        let half_size = (self.max - self.min) / 2.0 + SEGMENT_MARGIN;
        let half_way = (to - from) / 2.0;
        let offset = from + half_way - (self.min + self.max) / 2.0;
        let (h, w) = (half_size, half_way.abs());
        let girth = DVec3::new(h.y * w.z + h.z * w.y, h.z * w.x + h.x * w.z, h.x * w.y + h.y * w.x);
        (offset.abs().cmple(h + w) & half_way.cross(offset).abs().cmple(girth)).all()
    }
}

/// Items, which are numbered by the caller, sorted by place.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Depth first, so a node's children come right after it.
    nodes: Vec<Node>,
    items: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Node {
    bounds: Bounds,
    /// The first node that is not under this one.
    skip_to: u32,
    /// Empty unless this is a leaf.
    items: std::ops::Range<u32>,
}

impl Tree {
    pub fn new(bounds: &[Bounds]) -> Self {
        let mut items: Vec<u32> = (0..bounds.len() as u32).collect();
        let mut nodes = Vec::new();
        if !items.is_empty() {
            split(bounds, &mut items, 0, &mut nodes);
        }
        Self { nodes, items }
    }

    /// Whether `test` holds for an item, among those all of whose enclosing bounds are `near`.
    #[inline]
    pub fn any(&self, near: impl Fn(&Bounds) -> bool, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if !near(&node.bounds) {
                next = node.skip_to as usize;
            } else if node.items.clone().any(|slot| test(self.items[slot as usize] as usize)) {
                return true;
            } else {
                next += 1;
            }
        }
        false
    }
}

fn split(bounds: &[Bounds], items: &mut [u32], first_slot: u32, nodes: &mut Vec<Node>) {
    let of = |item: &u32| &bounds[*item as usize];
    let middle = |item: &u32| of(item).min + of(item).max;
    let here = nodes.len();
    let whole = Bounds::of(items.iter().flat_map(|item| [of(item).min, of(item).max]));
    nodes.push(Node { bounds: whole, skip_to: 0, items: 0..0 });
    if items.len() <= LEAF_ITEMS {
        nodes[here].items = first_slot..first_slot + items.len() as u32;
    } else {
        let middles = Bounds::of(items.iter().map(middle));
        let axis = (middles.max - middles.min).max_position();
        let half = items.len() / 2;
        items.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let (low, high) = items.split_at_mut(half);
        split(bounds, low, first_slot, nodes);
        split(bounds, high, first_slot + half as u32, nodes);
    }
    nodes[here].skip_to = nodes.len() as u32;
}
