//! Turns a canvas into a picture: flat colours, sunlight and inked edges, which read well small and pack well in a GIF.

use glam::{DVec3, Vec3, Vec3Swizzles};
use image::Rgb;
use rayon::prelude::*;

use super::canvas::Canvas;
use super::face::{Color, Face};
use super::shadow::{SUN, Shadows};

/// A canvas has this many samples each way for a pixel.
pub const SAMPLES: usize = 2;

const HORIZON: Color = [214, 230, 240];
const ZENITH: Color = [112, 168, 226];
const FLOOR: Color = [132, 164, 160];
const WALL: Color = [228, 212, 188];
const CEILING: Color = [196, 204, 220];
/// The light on a face that looks along each axis, and against it. No two match, so that shapes read in the shade.
const AMBIENT: [[Vec3; 2]; 3] = [
    [Vec3::new(0.86, 0.85, 0.87), Vec3::new(0.76, 0.77, 0.84)],
    [Vec3::new(0.9, 0.9, 0.93), Vec3::new(0.9, 0.87, 0.84)],
    [Vec3::new(0.97, 0.95, 0.92), Vec3::new(0.93, 0.92, 0.93)],
];
const SUNLIGHT: Vec3 = Vec3::new(0.3, 0.26, 0.14);
/// Above this, brightness is squeezed, so that sunlit white keeps its shape.
const SHOULDER: f32 = 215.0;
const INK: f32 = 0.55;
/// Haze begins at the first depth, in metres, and is as thick as it gets at the second.
const HAZE: [f32; 2] = [25.0, 250.0];

/// The dark patch that sets the subject on the ground, where no sun gives it a shadow.
#[derive(Clone, Copy)]
pub struct Footing {
    pub feet: Vec3,
    /// The subject's size, against a person's.
    pub scale: f32,
}

pub struct Shader<'a> {
    pub level: &'a [Face],
    /// Their ids follow the level's. Each has its thing's opacity.
    pub things: &'a [(Face, f32)],
    pub shadows: Shadows,
    pub footing: Option<Footing>,
}

/// What one sample shows.
struct Spot<'a> {
    face: &'a Face,
    id: u32,
    position: DVec3,
    normal: Vec3,
    depth: f32,
}

impl Shader<'_> {
    /// Shades the rows of pixels that start where the canvas does. `faded` is the same canvas with the see-through
    /// things drawn on it.
    pub fn shade(&self, canvas: &Canvas, faded: Option<&Canvas>, pixels: &mut [u8]) {
        pixels.par_chunks_mut(3 * (canvas.size[0] / SAMPLES)).enumerate().for_each(|(index, row)| {
            let y = canvas.rows.start / SAMPLES + index;
            for (x, pixel) in row.as_chunks_mut().0.iter_mut().enumerate() {
                let samples =
                    (0..SAMPLES * SAMPLES).map(|index| (x * SAMPLES + index % SAMPLES, y * SAMPLES + index / SAMPLES));
                let sum: Vec3 = samples.map(|(x, y)| self.blended(canvas, faded, x, y)).sum();
                *pixel = pack(sum / (SAMPLES * SAMPLES) as f32).0;
            }
        });
    }

    fn blended(&self, canvas: &Canvas, faded: Option<&Canvas>, x: usize, y: usize) -> Vec3 {
        let color = self.color(canvas, x, y);
        let Some(faded) = faded.filter(|faded| faded.shown(x, y) != canvas.shown(x, y)) else { return color };
        let opacity = faded.shown(x, y).face.map_or(0.0, |id| self.face(id).1);
        color.lerp(self.color(faded, x, y), opacity)
    }

    fn face(&self, id: u32) -> (&Face, f32) {
        match (id as usize).checked_sub(self.level.len()) {
            Some(index) => (&self.things[index].0, self.things[index].1),
            None => (&self.level[id as usize], 1.0),
        }
    }

    fn spot(&self, canvas: &Canvas, x: usize, y: usize) -> Option<Spot<'_>> {
        let shown = canvas.shown(x, y);
        let (id, depth, eye) = (shown.face?, shown.nearness.recip(), canvas.projection.eye);
        let (face, position) = (self.face(id).0, eye + canvas.projection.ray(x, y) * f64::from(depth));
        Some(Spot { face, id, position, normal: face.normal_toward(eye.as_vec3()), depth })
    }

    fn color(&self, canvas: &Canvas, x: usize, y: usize) -> Vec3 {
        let Some(spot) = self.spot(canvas, x, y) else { return sky(canvas.projection.ray(x, y)) };
        let [right, below] = [((x + 1).min(canvas.size[0] - 1), y), (x, (y + 1).min(canvas.size[1] - 1))];
        let is_edge = [right, below].into_iter().any(|(x, y)| {
            canvas.shown(x, y).face != Some(spot.id)
                && !self.spot(canvas, x, y).is_some_and(|next| continues(&spot, &next))
        });
        let color = self.paint(&spot) * self.light(&spot) * if is_edge { INK } else { 1.0 };
        let haze = ((spot.depth - HAZE[0]) / (HAZE[1] - HAZE[0])).clamp(0.0, 0.7);
        let over = (color - SHOULDER).max(Vec3::ZERO);
        (color - 0.6 * over).lerp(unpack(HORIZON), haze)
    }

    /// Floors and bare walls are chequered by the metre, which shows scale and motion.
    fn paint(&self, spot: &Spot<'_>) -> Vec3 {
        let is_floor = spot.normal.y > 0.7;
        let bare = if is_floor {
            FLOOR
        } else if spot.normal.y < -0.7 {
            CEILING
        } else {
            WALL
        };
        let is_chequered = (spot.id as usize) < self.level.len() && (is_floor || spot.face.color.is_none());
        // Along the axis that a face most nearly faces, rounding would decide the square.
        let mut square = spot.position.floor().as_i64vec3();
        square[spot.normal.abs().max_position()] = 0;
        let is_dark = is_chequered && (square.x ^ square.y ^ square.z) & 1 == 1;
        let back = spot.face.back.filter(|_| spot.normal != spot.face.normal);
        unpack(back.or(spot.face.color).unwrap_or(bare)) * if is_dark { 0.95 } else { 1.0 }
    }

    fn light(&self, spot: &Spot<'_>) -> Vec3 {
        let normal = spot.normal;
        let along = |axis: usize| AMBIENT[axis][usize::from(normal[axis] < 0.0)] * normal[axis] * normal[axis];
        let ambient = along(0) + along(1) + along(2);
        let sun = normal.dot(SUN);
        let is_lit = sun > 0.1 && self.shadows.is_lit(spot.position, normal);
        let underfoot = self.footing.is_some_and(|Footing { feet, scale }| {
            let offset = (spot.position - feet.as_dvec3()).as_vec3() / scale;
            normal.y > 0.7 && offset.xz().length() < 0.36 && (-0.7..0.05).contains(&offset.y)
        });
        match (underfoot, is_lit) {
            (true, _) => ambient * 0.8,
            (_, true) => ambient + SUNLIGHT * sun.sqrt(),
            _ => ambient,
        }
    }
}

/// Whether two neighbouring samples lie on one smooth surface.
fn continues(spot: &Spot<'_>, next: &Spot<'_>) -> bool {
    let step = spot.normal.dot((next.position - spot.position).as_vec3()).abs();
    spot.normal.dot(next.normal) > 0.85 && step < 0.005 * spot.depth
}

/// In bands, as all else is flat.
fn sky(ray: DVec3) -> Vec3 {
    let height = (ray.normalize().y as f32).max(0.0).sqrt();
    unpack(HORIZON).lerp(unpack(ZENITH), (height * 16.0).floor() / 16.0)
}

pub fn unpack(color: Color) -> Vec3 {
    color.map(f32::from).into()
}

pub fn pack(color: Vec3) -> Rgb<u8> {
    Rgb((color + 0.5).to_array().map(|value| value as u8))
}
