//! Lines and text on a picture.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};
use glam::IVec2;
use image::{Rgb, RgbImage};

use super::face::Color;

/// What falls off the picture is dropped.
pub struct Pen<'a>(pub &'a mut RgbImage);

impl Pen<'_> {
    pub fn line(&mut self, from: IVec2, to: IVec2, width: u32, color: Color) {
        let Ok(()) =
            Line::new(point(from), point(to)).into_styled(PrimitiveStyle::with_stroke(ink(color), width)).draw(self);
    }

    pub fn fill(&mut self, min: IVec2, max: IVec2, color: Color) {
        let Ok(()) = self.fill_solid(&Rectangle::with_corners(point(min), point(max)), ink(color));
    }

    pub fn text(&mut self, text: &str, top_left: IVec2, font: &MonoFont<'_>, color: Color) {
        let Ok(_) =
            Text::with_baseline(text, point(top_left), MonoTextStyle::new(font, ink(color)), Baseline::Top).draw(self);
    }
}

pub fn text_size(text: &str, font: &MonoFont<'_>) -> IVec2 {
    IVec2::new(text.chars().count() as i32 * font.character_size.width as i32, font.character_size.height as i32)
}

fn point(at: IVec2) -> Point {
    Point::new(at.x, at.y)
}

fn ink([red, green, blue]: Color) -> Rgb888 {
    Rgb888::new(red, green, blue)
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        self.0.dimensions().into()
    }
}

impl DrawTarget for Pen<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            if let Ok((x, y)) = at.try_into()
                && let Some(pixel) = self.0.get_pixel_mut_checked(x, y)
            {
                *pixel = Rgb([color.r(), color.g(), color.b()]);
            }
        }
        Ok(())
    }
}
