//! A level, ready to draw.

use glam::{Affine3A, Vec3};
use image::RgbImage;

use super::canvas::Canvas;
use super::face::{Face, Thing};
use super::raster::Window;
use super::shade::{Footing, SAMPLES, Shader};
use super::shadow::Shadows;
use super::{Camera, Figure};

/// The pixels that are drawn at once. Each takes about 100 bytes on a canvas.
const BAND_PIXELS: usize = 140_000;
/// The bytes that drawing takes, besides the picture's own: two canvases, and the shadows.
pub const WORKING_BYTES: usize = 45_000_000;

#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) faces: Vec<Face>,
}

impl Scene {
    pub fn new(triangles: impl IntoIterator<Item = [[f32; 3]; 3]>) -> Self {
        Self { faces: triangles.into_iter().map(Face::sheet).collect() }
    }

    /// A shaded picture, of this width and height.
    pub fn picture(&self, camera: &Camera, figure: Option<&Figure>, size: [u32; 2]) -> RgbImage {
        let things = Vec::from_iter(figure.map(|figure| figure.thing(Affine3A::IDENTITY)));
        let footing = figure.map(|figure| Footing { feet: figure.feet.into(), scale: 1.0 });
        self.develop(camera, size, &things, footing, |canvas| self.draw_all(canvas, &things))
    }

    /// Draws the level and the opaque things, with no culling.
    pub(super) fn draw_all(&self, canvas: &mut Canvas, things: &[Thing]) {
        let window = Window::whole(canvas.size);
        self.faces.iter().zip(0..).for_each(|(face, id)| canvas.draw(face, id, &window));
        self.draw_things(canvas, things, |thing| thing.opacity >= 1.0);
    }

    pub(super) fn draw_things(&self, canvas: &mut Canvas, things: &[Thing], wanted: impl Fn(&Thing) -> bool) {
        let (window, mut first_id) = (Window::whole(canvas.size), self.faces.len() as u32);
        for thing in things {
            if wanted(thing) {
                thing.faces.iter().zip(first_id..).for_each(|(face, id)| canvas.draw(face, id, &window));
            }
            first_id += thing.faces.len() as u32;
        }
    }

    /// Makes a picture, a band at a time. `draw` puts all but the see-through things on a band's canvas.
    pub(super) fn develop(
        &self,
        camera: &Camera,
        size: [u32; 2],
        things: &[Thing],
        footing: Option<Footing>,
        mut draw: impl FnMut(&mut Canvas),
    ) -> RgbImage {
        let focus: Vec3 = footing.map_or(camera.eye.into(), |footing| footing.feet);
        let shadows = Shadows::new(focus, self.faces.iter().chain(things.iter().flat_map(|thing| &thing.faces)));
        let faces: Vec<_> =
            things.iter().flat_map(|thing| thing.faces.iter().map(|&face| (face, thing.opacity))).collect();
        let shader = Shader { level: &self.faces, things: &faces, shadows, footing };
        let is_faded = |thing: &Thing| thing.opacity > 0.0 && thing.opacity < 1.0;

        let [width, height] = size.map(|pixels| pixels.max(1) as usize);
        let (mut image, band) = (RgbImage::new(width as u32, height as u32), BAND_PIXELS.div_ceil(width));
        for (index, pixels) in image.chunks_mut(3 * width * band).enumerate() {
            // Edges are found by a look at the next sample down, so a band has one row more than it shades.
            let rows = index * band * SAMPLES..((index + 1) * band * SAMPLES + 1).min(height * SAMPLES);
            let mut canvas = Canvas::new(camera, [width * SAMPLES, height * SAMPLES], rows);
            draw(&mut canvas);
            let faded = things.iter().any(is_faded).then(|| {
                let mut faded = canvas.clone();
                faded.restore_depth();
                self.draw_things(&mut faded, things, is_faded);
                faded
            });
            shader.shade(&canvas, faded.as_ref(), pixels);
        }
        image
    }
}
