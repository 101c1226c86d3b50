//! A tree of boxes over hulls and openings.

use std::ops::ControlFlow;

use camrig::CellId;
use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::link::Link;
use super::node::Node;
use crate::geometry::bounds;

#[derive(Clone, Copy, Debug)]
pub enum Item {
    Hull(CellId, usize),
    Link(usize),
}

/// Finds the hulls and openings near a point.
#[derive(Clone, Debug)]
pub struct Index(RTree<GeomWithData<Rectangle<[f64; 3]>, Item>>);

impl Index {
    pub(super) fn new(nodes: &[Node], links: &[Link]) -> Self {
        let entry = |[min, max]: [DVec3; 2], margin: f64, item| {
            GeomWithData::new(Rectangle::from_corners((min - margin).into(), (max + margin).into()), item)
        };
        let hulls = (0..).map(CellId).zip(nodes).flat_map(|(cell, node)| {
            node.hulls.iter().enumerate().map(move |(index, hull)| entry(hull.bounds, 0.0, Item::Hull(cell, index)))
        });
        let openings = links.iter().enumerate().filter(|(_, link)| link.from < link.to).map(|(index, link)| {
            let corners = link.near.corners.iter().chain(&link.far_side().corners);
            entry(bounds(corners), link.slack + link.touch, Item::Link(index))
        });
        Self(RTree::bulk_load(hulls.chain(openings).collect()))
    }

    pub fn near(&self, center: DVec3, radius: f64, found: impl FnMut(Item)) {
        self.between(center - radius, center + radius, found);
    }

    pub fn between(&self, min: DVec3, max: DVec3, mut found: impl FnMut(Item)) {
        let region = AABB::from_corners(min.into(), max.into());
        let _ = self.0.locate_in_envelope_intersecting_int(region, |entry| {
            found(entry.data);
            ControlFlow::<()>::Continue(())
        });
    }
}
