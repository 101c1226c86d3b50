//! RRT-Connect, for any way between two places: a tree of free sweeps grows from each, until the two see each other.
//!
//! They grow toward random places in an ellipsoid round the straight line, which starts slim and swells. So a short
//! way is found before a long one. The random numbers are always the same.

use std::f32::consts::TAU;
use std::fmt;

use glam::Vec3;

use super::elastic_band::ElasticBand;
use super::sweeper::Sweeper;
use crate::ProbeKind;
use crate::effects::noise::unit;
use crate::math::portable::Portable;
use crate::world::scene::Spot;

const MOST_NODES: usize = 1024;
/// The most queries that one try makes.
const TRY_QUERIES: usize = 8;
/// Tries at a shorter way, after the first is found.
const TRIES_TO_BETTER: u32 = 40;
/// The ellipsoid swells by its first size in this many tries.
const SWELL_TRIES: f32 = 14.0;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Node {
    /// From the search's origin.
    spot: Spot,
    /// The length of the way to its root.
    cost: f32,
    /// A root is its own.
    parent: u16,
    /// 0 for the start's tree and 1 for the goal's, which is also the index of its root.
    tree: u8,
}

/// Room for a search's nodes. A search only adds to them, so going back to an earlier [`RrtConnect`] undoes a frame.
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "save", saved(check = Self::is_sound))]
pub(crate) struct Trees {
    nodes: Vec<Node>,
    /// Counts the searches that have used it.
    generation: u32,
}

#[cfg(feature = "save")]
impl Trees {
    /// The first two nodes are the roots, and every other comes after its parent.
    fn is_sound(&self) -> bool {
        let is_sound = |(index, node): (usize, &Node)| match index {
            0 | 1 => usize::from(node.tree) == index && usize::from(node.parent) == index,
            _ => node.tree <= 1 && usize::from(node.parent) < index,
        };
        self.nodes.len() <= MOST_NODES && self.nodes.iter().enumerate().all(is_sound)
    }
}

impl Default for Trees {
    fn default() -> Self {
        Self { nodes: Vec::with_capacity(MOST_NODES), generation: 0 }
    }
}

/// Every copy has room for a whole search, so that no update allocates.
impl Clone for Trees {
    fn clone(&self) -> Self {
        let mut copy = Self { generation: self.generation, ..Self::default() };
        copy.nodes.extend_from_slice(&self.nodes);
        copy
    }
}

impl fmt::Debug for Trees {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trees").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "save", saved(check = Self::is_sound))]
pub(super) struct RrtConnect {
    /// From the feet.
    pub origin: Vec3,
    /// From the start to the goal.
    line: Vec3,
    detour: f32,
    generation: u32,
    nodes: usize,
    tries: u32,
    draws: u64,
    best: Option<Link>,
}

/// Two nodes that see each other.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Link {
    nodes: [usize; 2],
    length: f32,
    last_try: u32,
}

impl RrtConnect {
    pub fn new(trees: &mut Trees, ends: [Spot; 2], detour: f32) -> Self {
        let origin = ends[0].at;
        trees.nodes.clear();
        for (tree, end) in (0..).zip(ends) {
            let spot = Spot { at: end.at - origin, ..end };
            trees.nodes.push(Node { spot, cost: 0.0, parent: tree.into(), tree });
        }
        trees.generation = trees.generation.wrapping_add(1);
        let (line, generation) = (ends[1].at - origin, trees.generation);
        Self { origin, line, detour, generation, nodes: 2, tries: 0, draws: 0, best: None }
    }

    pub fn owns(&self, trees: &Trees) -> bool {
        self.generation == trees.generation && self.nodes <= trees.nodes.len()
    }

    /// Spends what the sweeper has, and says whether the search is over.
    pub fn grow(&mut self, sweeper: &mut Sweeper<'_, '_>, trees: &mut Trees) -> bool {
        while sweeper.can_afford(TRY_QUERIES) {
            if self.nodes == MOST_NODES || self.best.is_some_and(|best| self.tries >= best.last_try) {
                return true;
            }
            self.tries += 1;
            if let Some(node) = self.branch(sweeper, &trees.nodes[..self.nodes]) {
                trees.nodes.truncate(self.nodes);
                trees.nodes.push(node);
                self.nodes += 1;
                self.link(sweeper, &trees.nodes[..self.nodes]);
            }
        }
        false
    }

    /// The best way so far.
    pub fn band(&self, trees: &Trees) -> Option<ElasticBand> {
        let to_root = |node: usize| {
            let parent = |&node: &usize| (node > 1).then(|| trees.nodes[node].parent.into());
            std::iter::successors(Some(node), parent).map(|node| self.spot(&trees.nodes[node]))
        };
        let [start, goal] = self.best?.nodes;
        let mut band = ElasticBand::default();
        let fits = to_root(start).all(|spot| band.push(spot));
        band.reverse();
        (fits && to_root(goal).all(|spot| band.push(spot))).then_some(band)
    }

    #[cfg(feature = "save")]
    fn is_sound(&self) -> bool {
        let can_count_on = self.tries < u32::MAX / 2 && self.draws < u64::MAX / 2;
        can_count_on && self.nodes >= 2 && self.best.is_none_or(|best| best.nodes.iter().all(|&node| node < self.nodes))
    }

    fn spot(&self, node: &Node) -> Spot {
        Spot { at: self.origin + node.spot.at, ..node.spot }
    }

    fn random(&mut self) -> f32 {
        self.draws += 1;
        unit(self.draws)
    }

    /// The longest way that is still worth finding.
    fn longest(&self) -> f32 {
        self.best.map_or(self.line.length() + self.detour, |best| best.length)
    }

    fn place(&mut self, sweeper: &Sweeper<'_, '_>) -> Vec3 {
        let apart = self.line.length();
        let swollen = (0.25 * apart + sweeper.spacing) * (1.0 + self.tries as f32 / SWELL_TRIES);
        let length = apart + swollen.min(self.longest() - apart).max(0.0) * (0.15 + 0.85 * self.random());
        let (along, up) = (self.line.normalize_or(Vec3::X), sweeper.horizon * Vec3::Y);
        let side = up.cross(along).try_normalize().unwrap_or_else(|| along.any_orthonormal_vector());

        // Most ways are level, so most places are about as high as the ends.
        let flatness = if self.random() < 0.6 { 0.0 } else { self.random() };
        let (sin, cos) = (TAU * self.random()).sine_cosine();
        let (far, rise) = (self.random().sqrt(), flatness * (2.0 * self.random() - 1.0));
        let width = (length * length - apart * apart).max(0.0).sqrt() / 2.0;
        let mut place = self.line / 2.0 + along * (cos * far * length / 2.0) + side * (sin * far * width);
        let top = self.line.dot(up);
        let level = place.dot(up).clamp(top.min(0.0), top.max(0.0)) + (self.random() - 0.5) * sweeper.spacing;
        place += up * (level - place.dot(up));
        place + along.cross(side) * (rise * width)
    }

    /// A new node, toward a random place.
    fn branch(&mut self, sweeper: &mut Sweeper<'_, '_>, nodes: &[Node]) -> Option<Node> {
        let (tree, place) = (u8::from(self.tries.is_multiple_of(2)), self.place(sweeper));
        // The nearest node is often pressed to a wall that the place is behind, so others get their turn.
        let mut parent = if self.random() < 0.7 { nearest(nodes, tree, place) } else { self.any(nodes, tree) };
        let mut spot = self.stride(sweeper, &nodes[parent], place)?;
        if sweeper.crosses_subject(self.spot(&nodes[parent]).at, spot.at, sweeper.radius) {
            return None;
        }
        spot.at -= self.origin;
        if nodes[nearest(nodes, tree, spot.at)].spot.at.distance(spot.at) < sweeper.spacing / 2.0 {
            return None;
        }
        let grandparent = usize::from(nodes[parent].parent);
        if grandparent != parent && sweeper.travel(self.spot(&nodes[grandparent]), self.origin + spot.at).is_some() {
            parent = grandparent;
        }
        let cost = nodes[parent].cost + nodes[parent].spot.at.distance(spot.at);
        let least = cost + spot.at.distance(nodes[usize::from(1 - tree)].spot.at);
        (least < self.longest()).then_some(Node { spot, cost, parent: parent as u16, tree })
    }

    fn any(&mut self, nodes: &[Node], tree: u8) -> usize {
        let from = (self.random() * nodes.len() as f32) as usize;
        nodes.iter().take(from + 1).rposition(|node| node.tree == tree).unwrap_or(tree.into())
    }

    /// As far toward `place` as is free, or along the wall that is in the way, and not hard against anything.
    fn stride(&self, sweeper: &mut Sweeper<'_, '_>, from: &Node, place: Vec3) -> Option<Spot> {
        let (start, mut way) = (self.spot(from), place - from.spot.at);
        for _ in 0..2 {
            let reach = sweeper.scene.sweep(ProbeKind::Travel, start, start.at + way, sweeper.radius).ok()?;
            let Some(hit) = reach.hit else { return Some(reach.end) };
            let length = reach.room - 0.7 * sweeper.clearance;
            if length > sweeper.spacing / 2.0 {
                return Some(sweeper.scene.walk(start, start.at + way.clamp_length_max(length)));
            }
            way = way.reject_from_normalized(Vec3::from(hit.normal?).normalize());
        }
        None
    }

    /// Looks from the newest node for the other tree.
    fn link(&mut self, sweeper: &mut Sweeper<'_, '_>, nodes: &[Node]) {
        let (newest, node) = (nodes.len() - 1, &nodes[nodes.len() - 1]);
        let (near, any) = (nearest(nodes, 1 - node.tree, node.spot.at), self.any(nodes, 1 - node.tree));
        let others = [usize::from(1 - node.tree), near, any];
        for (index, &other) in others.iter().enumerate() {
            let length = node.cost + node.spot.at.distance(nodes[other].spot.at) + nodes[other].cost;
            if length < self.longest()
                && !others[..index].contains(&other)
                && sweeper.travel(self.spot(node), self.spot(&nodes[other]).at).is_some()
            {
                let last_try = self.best.map_or(self.tries + TRIES_TO_BETTER, |best| best.last_try);
                let nodes = if node.tree == 0 { [newest, other] } else { [other, newest] };
                self.best = Some(Link { nodes, length, last_try });
            }
        }
    }
}

fn nearest(nodes: &[Node], tree: u8, place: Vec3) -> usize {
    let of_tree = nodes.iter().enumerate().filter(|(_, node)| node.tree == tree);
    let distances = of_tree.map(|(index, node)| (node.spot.at.distance_squared(place), index));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(tree.into(), |(_, index)| index)
}
