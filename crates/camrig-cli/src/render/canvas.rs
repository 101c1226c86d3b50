//! A depth buffer, and a record of the face that each sample shows.

use std::ops::Range;

use glam::Vec3;

use super::camera::{Camera, Projection};
use super::face::Face;
use super::raster::{self, Span, Window};

/// A face at a depth. The greater is in front. The face settles ties, so the order of drawing never shows.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Fragment {
    /// 1 over the depth.
    pub nearness: f32,
    pub face: Option<u32>,
}

impl Fragment {
    const SKY: Self = Self { nearness: 0.0, face: None };
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    /// What the depth test compares with. Seals, punches and clearing change this alone.
    depth: Fragment,
    shown: Fragment,
}

#[derive(Clone, Debug)]
pub struct Canvas {
    /// Of the whole picture.
    pub size: [usize; 2],
    /// The rows of it that are held here.
    pub rows: Range<usize>,
    pub projection: Projection,
    /// The nearness of the near plane.
    nearest: f32,
    samples: Vec<Sample>,
}

impl Canvas {
    pub fn new(camera: &Camera, size: [usize; 2], rows: Range<usize>) -> Self {
        let samples = vec![Sample { depth: Fragment::SKY, shown: Fragment::SKY }; size[0] * rows.len()];
        Self { size, rows, projection: Projection::new(camera, size), nearest: camera.near.recip(), samples }
    }

    #[inline]
    pub fn shown(&self, x: usize, y: usize) -> Fragment {
        self.samples[(y - self.rows.start) * self.size[0] + x].shown
    }

    pub fn draw(&mut self, face: &Face, id: u32, window: &Window) {
        if face.is_solid && face.normal_toward(self.projection.eye.as_vec3()) != face.normal {
            return;
        }
        let nearest = self.nearest;
        self.cover(face.corners, window, |sample, nearness| {
            let fragment = Fragment { nearness, face: Some(id) };
            if nearness <= nearest && fragment > sample.depth {
                *sample = Sample { depth: fragment, shown: fragment };
            }
        });
    }

    pub fn clear_depth(&mut self) {
        self.samples.iter_mut().for_each(|sample| sample.depth = Fragment::SKY);
    }

    /// Writes a polygon's own depth.
    pub fn seal(&mut self, polygon: impl Iterator<Item = [f32; 3]>) {
        self.write_depth(polygon, |fragment| fragment);
    }

    /// Writes the far depth.
    pub fn punch(&mut self, polygon: impl Iterator<Item = [f32; 3]>) {
        self.write_depth(polygon, |_| Fragment::SKY);
    }

    /// With a depth test, but with no near plane.
    fn write_depth(&mut self, polygon: impl Iterator<Item = [f32; 3]>, depth: impl Fn(Fragment) -> Fragment) {
        let (corners, window): (Vec<_>, _) = (polygon.map(Vec3::from).collect(), Window::whole(self.size));
        for index in 2..corners.len() {
            self.cover([corners[0], corners[index - 1], corners[index]], &window, |sample, nearness| {
                let fragment = Fragment { nearness, face: None };
                if fragment > sample.depth {
                    sample.depth = depth(fragment);
                }
            });
        }
    }

    /// Makes the depth test agree with what is shown again.
    pub fn restore_depth(&mut self) {
        self.samples.iter_mut().for_each(|sample| sample.depth = sample.shown);
    }

    fn cover(&mut self, corners: [Vec3; 3], window: &Window, mut visit: impl FnMut(&mut Sample, f32)) {
        let rows = window.rows.start.max(self.rows.start)..window.rows.end.min(self.rows.end);
        if rows.is_empty() {
            return;
        }
        let window = Window { columns: window.columns.clone(), rows };
        raster::triangle(corners.map(|corner| self.projection.point(corner)), [1.0; 3], &window, |mut span: Span| {
            span.row -= self.rows.start;
            span.samples(&mut self.samples, self.size[0]).for_each(|(sample, nearness)| visit(sample, nearness));
        });
    }
}
