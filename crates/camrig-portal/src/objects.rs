//! Which objects are seen, and when to draw them.

use camrig::CellId;
use glam::DVec3;

use crate::flood::Layer;
use crate::geometry::{outline, widen};
use crate::tolerance::ON_LINE;
use crate::view::Line;
use crate::{CellGraph, Region, Visibility};

/// One of the two times at which the draw plan draws moving things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// With the outdoors, before the exits are sealed. Only an eye indoors has this stage.
    Outside,
    /// After everything else.
    Last,
}

impl Visibility {
    /// Whether a sphere meets the cone of any region of any cell that it overlaps.
    pub fn sees(&self, graph: &CellGraph, center: impl Into<[f32; 3]>, radius: f32) -> bool {
        self.meets(graph, center.into(), radius, &[Layer::Inside, Layer::Outside])
    }

    /// Whether to draw a moving thing, given as its bounding sphere, at this [`Step::Dynamics`](crate::Step::Dynamics).
    ///
    /// From indoors, what is outdoors is drawn in the outside stage and what is indoors last. What straddles an exit is
    /// drawn in **both**: the seal hides its outer part from the last stage, and the rooms paint over its inner part
    /// from the first. From outdoors, everything is drawn last. What is not seen is drawn in neither.
    pub fn draws_in(&self, stage: Stage, graph: &CellGraph, center: impl Into<[f32; 3]>, radius: f32) -> bool {
        let layers: &[Layer] = match (stage, self.is_indoors) {
            (Stage::Outside, true) => &[Layer::Outside],
            (Stage::Outside, false) => return false,
            (Stage::Last, true) => &[Layer::Inside],
            (Stage::Last, false) => &[Layer::Outside],
        };
        self.meets(graph, center.into(), radius, layers)
    }

    fn meets(&self, graph: &CellGraph, center: [f32; 3], radius: f32, layers: &[Layer]) -> bool {
        let seen_in = |cell: CellId| {
            let mut regions = layers.iter().flat_map(|&layer| self.regions_in(cell, layer));
            regions.any(|region| self.cone_meets(region, widen(center), radius.into()))
        };
        let (mut is_placed, mut is_seen) = (false, false);
        graph.overlaps(center, radius, |cell| {
            is_placed = true;
            is_seen = is_seen || seen_in(cell);
        });
        // A thing that is in no cell might show through any of them.
        if is_placed { is_seen } else { self.cells().iter().copied().any(seen_in) }
    }

    fn cone_meets(&self, region: Region<'_>, center: DVec3, radius: f64) -> bool {
        let Some(projection) = self.projection.filter(|_| center.is_finite() && radius.is_finite()) else {
            return true;
        };
        let (center, radius) = (projection.point(center), radius.max(0.0));
        // A very short edge has no direction to trust.
        let mut edges = outline::edges(region.0).filter(|(start, end)| !start.abs_diff_eq(*end, ON_LINE));
        center.z >= -radius
            && edges
                .all(|(start, end)| projection.keeps(Line::through(start.extend(1.0), end.extend(1.0)), center, radius))
    }
}
