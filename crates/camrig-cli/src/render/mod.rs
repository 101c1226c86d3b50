//! A small software renderer.
//!
//! A [`Scene`] is drawn on a `canvas`, which only records the face that each sample shows. `shade` then turns that
//! into colours. A [`Film`] does that for a scenario's frames, by the draw plan if it has cells.

mod animation;
mod camera;
mod canvas;
mod caption;
mod face;
mod figure;
mod film;
mod guides;
mod overlay;
mod parts;
mod pen;
mod raster;
mod rooms;
mod scene;
mod shade;
mod shadow;
mod vehicle;

use image::{ImageEncoder, RgbImage, codecs::png::PngEncoder};

pub use self::animation::{pictures_at_once, write_gif};
pub use self::camera::Camera;
pub use self::caption::Caption;
pub use self::figure::Figure;
pub use self::film::{Film, Overlays};
pub use self::scene::{Scene, WORKING_BYTES};

pub fn png_bytes(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(image, image.width(), image.height(), image::ExtendedColorType::Rgb8)
        .expect("a picture is never empty, and memory takes any write");
    bytes
}
