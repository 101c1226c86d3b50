//! The moving solids round one camera, found once for all its queries in a frame.

use bevy::math::Vec3A;
use bevy::math::bounding::{Aabb3d, BoundingVolume};

use super::index::{Found, SolidIndex};

/// How far, in metres, a frame's queries may stray from the last one's before they must look at every mover.
const MARGIN: f32 = 1.5;

/// This is for speed alone: a query that leaves the region gets the same answer from the index.
#[derive(Default)]
pub(crate) struct Nearby {
    region: Option<Aabb3d>,
    found: Vec<Found>,
}

impl Nearby {
    /// `expected` holds the queries to come.
    pub(super) fn gather(&mut self, index: &SolidIndex, expected: Aabb3d) {
        let region = *self.region.insert(expected.grow(Vec3A::splat(MARGIN)));
        self.found.clear();
        index.carried_within(region, |found| self.found.push(found));
    }

    /// A list with every moving solid that reaches into the box, unless that is out of the region.
    pub(super) fn covering(&self, bounds: &Aabb3d) -> Option<&[Found]> {
        self.region?.contains(bounds).then_some(&self.found)
    }
}
