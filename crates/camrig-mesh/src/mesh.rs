//! Triangles made ready for queries.

use std::fmt;
use std::sync::Arc;

use glam::DVec3;

use crate::Triangle;
use crate::exact::{Ball, Closest, Convex, Meeting, Sheet};
use crate::tree::{Aabb, Cull, PointCull, SweepCull, Tree};

/// Triangles that are ready to be a [`Collider`](crate::Collider). Clones share their data.
///
/// They are sheets, solid from both sides. Even a closed mesh has no inside.
#[derive(Clone)]
pub struct Mesh(Arc<Tree>);

impl Mesh {
    /// Sorts the triangles for quick queries. Any with a coordinate that is not finite is left out.
    pub fn new(triangles: &[Triangle]) -> Self {
        Self(Arc::new(Tree::new(triangles)))
    }

    pub(crate) fn triangles(&self) -> &[Triangle] {
        self.0.triangles()
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.0.bounds()
    }

    /// Ties go to the lowest index, so that the order of the walk cannot show in the answer.
    #[inline]
    pub(crate) fn meet(&self, ball: &Ball, cull: &SweepCull, mut limit: f64) -> Option<Meeting> {
        let mut first: Option<(Meeting, usize)> = None;
        self.0.search(cull, cull.limit(limit), |index, triangle| {
            let meeting = Sheet::new(triangle).meet(ball, limit)?;
            first.is_none_or(|(best, its_index)| (meeting.rank(), index) < (best.rank(), its_index)).then(|| {
                first = Some((meeting, index));
                limit = meeting.rank();
                cull.limit(limit)
            })
        });
        first.map(|(meeting, _)| meeting)
    }

    #[inline]
    pub(crate) fn closest(&self, point: DVec3, limit: f64) -> Option<Closest> {
        let mut nearest = None;
        let mut to_beat = (limit, usize::MAX);
        let cull = PointCull::new(point);
        self.0.search(&cull, cull.limit(limit), |index, triangle| {
            let closest = Sheet::new(triangle).closest(point);
            ((closest.distance, index) < to_beat).then(|| {
                (nearest, to_beat) = (Some(closest), (closest.distance, index));
                cull.limit(closest.distance)
            })
        });
        nearest
    }
}

impl Default for Mesh {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh").field("triangles", &self.triangles().len()).finish()
    }
}
