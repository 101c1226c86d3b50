//! Shows a camera's composition on a picture.

use camrig::settings::ComposeSettings;
use glam::{DVec3, IVec2, Vec2};
use image::RgbImage;

use super::camera::{Camera, Projection};
use super::face::Color;
use super::overlay::label;
use super::pen::Pen;
use super::rooms::on_grid;

const DEAD_ZONE: Color = [64, 224, 255];
const LIMITS: Color = [255, 70, 70];
const PIVOT: Color = [255, 214, 10];
const NAME: Color = [240, 240, 240];

pub fn draw(
    image: &mut RgbImage,
    camera: &Camera,
    pivot: DVec3,
    name: Option<&str>,
    compose: Option<&ComposeSettings>,
) {
    let size = [image.width() as usize, image.height() as usize];
    let mut pen = Pen(image);
    if let Some(compose) = compose {
        for (half, color) in [(compose.limits, LIMITS), (compose.dead_zone, DEAD_ZONE)] {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|side| {
                let corner = Vec2::from(compose.position) + Vec2::from(half) * Vec2::from(side);
                on_grid(corner.clamp(Vec2::NEG_ONE, Vec2::ONE).into(), size).as_ivec2()
            });
            (0..4).for_each(|side| pen.line(corners[side], corners[(side + 1) % 4], 2, color));
        }
    }
    let seen = Projection::new(camera, size).point(pivot.as_vec3());
    if seen.z > 0.0 {
        // Held just off the picture, where whole numbers cannot overflow.
        let at = (seen.truncate() / seen.z).as_ivec2().clamp(IVec2::splat(-9), IVec2::splat(9999));
        pen.fill(at - 2, at + 2, PIVOT);
    }
    name.into_iter().for_each(|name| label(&mut pen, name, IVec2::splat(4), NAME));
}
