//! A level, ready to draw.

use glam::{Affine3A, Vec3};
use image::RgbImage;

use super::canvas::Canvas;
use super::face::{Face, Thing};
use super::raster::Window;
use super::shade::{Footing, SAMPLES, Shader};
use super::shadow::Shadows;
use super::{Camera, Figure};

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
        let mut canvas = Canvas::new(camera, size.map(|pixels| pixels.max(1) as usize * SAMPLES));
        self.draw_all(&mut canvas, &things);
        self.develop(&canvas, &things, figure.map(|figure| Footing { feet: figure.feet.into(), scale: 1.0 }))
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

    /// Adds the see-through things to a canvas that has the rest, and shades it.
    pub(super) fn develop(&self, canvas: &Canvas, things: &[Thing], footing: Option<Footing>) -> RgbImage {
        let is_faded = |thing: &Thing| thing.opacity > 0.0 && thing.opacity < 1.0;
        let faded = things.iter().any(is_faded).then(|| {
            let mut faded = canvas.clone();
            faded.restore_depth();
            self.draw_things(&mut faded, things, is_faded);
            faded
        });
        let focus: Vec3 = footing.map_or(canvas.projection.eye.as_vec3(), |footing| footing.feet);
        let shadows = Shadows::new(focus, self.faces.iter().chain(things.iter().flat_map(|thing| &thing.faces)));
        let things: Vec<_> =
            things.iter().flat_map(|thing| thing.faces.iter().map(|&face| (face, thing.opacity))).collect();
        Shader { level: &self.faces, things: &things, shadows, footing }.picture(canvas, faded.as_ref())
    }
}
