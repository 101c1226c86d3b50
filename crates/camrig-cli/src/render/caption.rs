//! The strip under each of two pictures that are compared.

use embedded_graphics::mono_font::iso_8859_1::{FONT_6X10, FONT_7X13, FONT_9X15_BOLD};
use glam::{DVec2, IVec2};
use image::{Rgb, RgbImage};

use super::face::Color;
use super::pen::{Pen, text_size};
use crate::metrics::Sample;

const TEXT: Color = [236, 238, 242];
const QUIET: Color = [140, 148, 164];
const LINE: Color = [110, 220, 190];
const FAULT: Color = [255, 96, 96];
const MARGIN: i32 = 8;
const CHART_TOP: i32 = 26;

/// A camera's name, its faults so far, and a chart of the length of its boom.
pub struct Caption<'a> {
    pub name: &'a str,
    /// The frames that the chart spans.
    pub samples: &'a [Sample],
    /// The boom at the top of the chart, in metres.
    pub longest_boom: f64,
}

impl Caption<'_> {
    pub const HEIGHT: u32 = 64;
    pub const BACKGROUND: Color = [24, 27, 34];

    /// As it stands at time `t`.
    pub fn draw(&self, t: f64, width: u32) -> RgbImage {
        let mut image = RgbImage::from_pixel(width, Self::HEIGHT, Rgb(Self::BACKGROUND));
        let mut pen = Pen(&mut image);
        let past = &self.samples[..self.samples.partition_point(|sample| sample.t <= t)];

        pen.text(self.name, IVec2::new(MARGIN, 6), &FONT_9X15_BOLD, TEXT);
        let mut right = width as i32 - MARGIN;
        let clipped = past.iter().filter(|sample| sample.clipped).count();
        for (what, count) in [("clipped", clipped), ("pops", past.iter().filter(|sample| sample.is_pop()).count())] {
            let text = format!("  {what} {count}");
            right -= text_size(&text, &FONT_7X13).x;
            pen.text(&text, IVec2::new(right, 7), &FONT_7X13, if count > 0 { FAULT } else { QUIET });
        }

        let bottom = Self::HEIGHT as i32 - 6;
        pen.text("boom", IVec2::new(MARGIN, (CHART_TOP + bottom) / 2 - 5), &FONT_6X10, QUIET);
        let origin = IVec2::new(MARGIN + text_size("boom ", &FONT_6X10).x, bottom);
        let extent = (IVec2::new(width as i32 - MARGIN, CHART_TOP) - origin).as_dvec2();
        let [start, end] =
            [self.samples.first(), self.samples.last()].map(|sample| sample.map_or(0.0, |sample| sample.t));
        let place = |sample: &Sample| {
            let share = DVec2::new((sample.t - start) / (end - start), sample.boom / self.longest_boom);
            origin + (share * extent).round().as_ivec2()
        };
        for (before, sample) in past.iter().zip(past.iter().skip(1)) {
            let (width, color) = if sample.is_pop() || sample.clipped { (2, FAULT) } else { (1, LINE) };
            pen.line(place(before), place(sample), width, color);
        }
        image
    }
}
