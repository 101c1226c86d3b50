//! Finds the samples that a triangle covers.
//!
//! Corners are homogeneous, `(x, y, w)`, and are never divided, so a triangle that reaches behind the eye needs no
//! clipping. Two triangles compute the same line for an edge that they share, so no sample falls between them.

use std::ops::Range;

use glam::{DVec2, DVec3};

/// A rectangle of samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Window {
    pub fn whole([width, height]: [usize; 2]) -> Self {
        Self { columns: 0..width, rows: 0..height }
    }

    fn excludes(&self, corners: &[DVec3; 3]) -> bool {
        let all = |outside: &dyn Fn(DVec3) -> bool| corners.iter().all(|&corner| outside(corner));
        all(&|p| p.x < self.columns.start as f64 * p.z)
            || all(&|p| p.x > self.columns.end as f64 * p.z)
            || all(&|p| p.y < self.rows.start as f64 * p.z)
            || all(&|p| p.y > self.rows.end as f64 * p.z)
    }
}

/// Some samples of one row, and a value that changes steadily along it.
pub struct Span {
    pub row: usize,
    pub columns: Range<usize>,
    /// At column 0.
    start: f64,
    slope: f64,
}

impl Span {
    /// Each of the span's samples in a grid, with the value there.
    #[inline]
    pub fn samples<'a, T>(&self, grid: &'a mut [T], width: usize) -> impl Iterator<Item = (&'a mut T, f32)> {
        let samples = &mut grid[self.row * width..][self.columns.clone()];
        samples
            .iter_mut()
            .zip(self.columns.clone())
            .map(|(sample, x)| (sample, (self.start + self.slope * x as f64) as f32))
    }
}

/// Calls `fill` with each row of a triangle. Its values are the corners' `values`, interpolated and divided by `w`.
pub fn triangle(corners: [DVec3; 3], values: [f64; 3], window: &Window, mut fill: impl FnMut(Span)) {
    if window.excludes(&corners) {
        return;
    }
    let [a, b, c] = corners;
    let edges = [b.cross(c), c.cross(a), a.cross(b)];
    let volume = a.dot(edges[0]);
    if !volume.is_normal() {
        return;
    }
    let value = (edges[0] * values[0] + edges[1] * values[1] + edges[2] * values[2]) / volume;
    let edges = edges.map(|edge| edge * volume.signum());

    let mut heights = DVec2::new(f64::NEG_INFINITY, f64::INFINITY);
    if corners.iter().all(|corner| corner.z > 0.0) {
        let ys = DVec3::from(corners.map(|corner| corner.y / corner.z));
        heights = DVec2::new(ys.min_element() - 0.5, ys.max_element() + 0.5);
    }
    for row in between(heights, &window.rows) {
        let y = row as f64 + 0.5;
        let mut ends = DVec2::new(f64::NEG_INFINITY, f64::INFINITY);
        for edge in edges {
            let height = edge.y * y + edge.z;
            if edge.x > 0.0 {
                ends.x = ends.x.max(-height / edge.x);
            } else if edge.x < 0.0 {
                ends.y = ends.y.min(-height / edge.x);
            } else if height < 0.0 {
                ends.y = f64::NEG_INFINITY;
            }
        }
        let columns = between(ends, &window.columns);
        if !columns.is_empty() {
            fill(Span { row, columns, start: value.dot(DVec3::new(0.5, y, 1.0)), slope: value.x });
        }
    }
}

/// The samples whose middles lie from one end up to the other.
fn between(ends: DVec2, limits: &Range<usize>) -> Range<usize> {
    let [start, end] = (ends - 0.5).ceil().to_array().map(|end| (end as usize).clamp(limits.start, limits.end));
    start..end
}
