//! Where the sun shines.

use glam::{DMat3, DVec2, DVec3, Vec3};

use super::face::Face;
use super::raster::{self, Window};

/// Toward the sun. Of unit length.
pub const SUN: Vec3 = Vec3::new(0.36, 0.64, 0.678_822_5);
const TEXELS: usize = 1024;
/// The widths of the maps, in metres: a sharp one round the subject, and coarser ones for the distance.
const WIDTHS: [f64; 3] = [9.0, 28.0, 100.0];

pub struct Shadows([Map; 3]);

impl Shadows {
    pub fn new<'a>(focus: Vec3, casters: impl Iterator<Item = &'a Face>) -> Self {
        let mut maps = WIDTHS.map(|width| Map::new(focus, width));
        for face in casters {
            maps.iter_mut().for_each(|map| map.draw(face));
        }
        Self(maps)
    }

    pub fn is_lit(&self, point: DVec3, normal: Vec3) -> bool {
        self.0.iter().find_map(|map| map.is_lit(point, normal)).unwrap_or(true)
    }
}

/// The height, toward the sun, of the first thing that it meets.
struct Map {
    /// Into texels, on all three axes.
    to_map: DMat3,
    corner: DVec3,
    heights: Vec<f32>,
}

impl Map {
    fn new(focus: Vec3, width: f64) -> Self {
        let sun = SUN.as_dvec3();
        let across = DVec3::Y.cross(sun).normalize();
        let to_map = DMat3::from_cols(across, sun.cross(across), sun).transpose() * (TEXELS as f64 / width);
        // It moves by whole texels, so that edges do not crawl.
        let corner = (to_map * focus.as_dvec3()).round() - DVec2::splat(TEXELS as f64 / 2.0).extend(0.0);
        Self { to_map, corner, heights: vec![f32::MIN; TEXELS * TEXELS] }
    }

    fn draw(&mut self, face: &Face) {
        if face.is_solid && face.normal.dot(SUN) < 0.0 {
            return;
        }
        let corners = face.corners.map(|corner| self.to_map * corner.as_dvec3() - self.corner);
        raster::triangle(corners.map(|p| p.with_z(1.0)), corners.map(|p| p.z), &Window::whole([TEXELS; 2]), |span| {
            span.samples(&mut self.heights, TEXELS).for_each(|(highest, height)| *highest = highest.max(height));
        });
    }

    /// `None` off the map.
    fn is_lit(&self, point: DVec3, normal: Vec3) -> Option<bool> {
        // Lifted off its surface, which would otherwise shade itself, and lowered, or light leaks round thin walls.
        let at = self.to_map * point - self.corner + 3.0 * (self.to_map * normal.as_dvec3()).normalize_or_zero()
            - 1.7 * DVec3::Z;
        let place = at.truncate() - 0.5;
        if !(place.min_element() >= 0.0 && place.max_element() < (TEXELS - 1) as f64) {
            return None;
        }
        let first = place.y as usize * TEXELS + place.x as usize;
        let lit = |offset: usize| f64::from(u8::from(at.z >= self.heights[first + offset].into()));
        let (across, down) = (place.x - (place.x as usize) as f64, place.y - (place.y as usize) as f64);
        let row = |offset: usize| lit(offset) * (1.0 - across) + lit(offset + 1) * across;
        Some(row(0) * (1.0 - down) + row(TEXELS) * down > 0.5)
    }
}
