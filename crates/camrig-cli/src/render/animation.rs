//! Writes GIFs that are small: one palette for all frames, and each frame only what has changed.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbImage;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::face::Color;

/// The last index of the palette, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// How many frames the palette is chosen from.
const PALETTE_FRAMES: usize = 24;

/// Draws `count` pictures, which must be of one size, and writes them as a GIF that loops.
pub fn write_gif(
    out: &mut dyn Write,
    count: usize,
    frames_a_second: f64,
    picture: impl Fn(usize) -> RgbImage + Sync,
    bar: &ProgressBar,
) -> io::Result<()> {
    let spread = (0..count).into_par_iter().step_by(count.div_ceil(PALETTE_FRAMES).max(1));
    let examples: Vec<_> = spread.map(&picture).collect();
    let (width, height) = examples.first().map_or((1, 1), RgbImage::dimensions);
    let [width, height] = [width, height].map(|side| u16::try_from(side).map_err(io::Error::other));
    let (width, height, mut palette) = (width?, height?, Palette::new(&examples));

    let mut encoder = Encoder::new(out, width, height, &palette.table()).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    // A GIF's clock ticks in hundredths of a second.
    let ticks = |index: usize| (100.0 * index as f64 / frames_a_second).round();
    let batch = 2 * rayon::current_num_threads();
    for first in (0..count).step_by(batch) {
        let pictures: Vec<_> = (first..count.min(first + batch)).into_par_iter().map(&picture).collect();
        for (index, picture) in (first..).zip(pictures) {
            let frame = Frame {
                delay: (ticks(index + 1) - ticks(index)) as u16,
                dispose: DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                buffer: changes(&mut shown, picture.pixels().map(|pixel| palette.index_of(pixel.0))).into(),
                width,
                height,
                ..Frame::default()
            };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            bar.inc(1);
        }
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// Brings `shown` up to date. A pixel that is already right is written again only to keep a run going.
fn changes(shown: &mut [u8], wanted: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut last = UNCHANGED;
    let change = |(shown, wanted): (&mut u8, u8)| {
        last = if std::mem::replace(shown, wanted) == wanted && last != wanted { UNCHANGED } else { wanted };
        last
    };
    shown.iter_mut().zip(wanted).map(change).collect()
}

struct Palette {
    quantiser: NeuQuant,
    known: HashMap<Color, u8>,
    last: Option<(Color, u8)>,
}

impl Palette {
    fn new(pictures: &[RgbImage]) -> Self {
        let mut counts = BTreeMap::new();
        for run in pictures.iter().flat_map(|picture| picture.as_chunks::<3>().0.chunk_by(|a, b| a == b)) {
            *counts.entry(run[0]).or_insert(0) += run.len();
        }
        // By the root of its count, or a large wall would outvote the subject and the text.
        let votes =
            counts.iter().flat_map(|(&[red, green, blue], count)| vec![[red, green, blue, 255]; 4 * count.isqrt()]);
        Self {
            quantiser: NeuQuant::new(1, UNCHANGED.into(), &votes.flatten().collect::<Vec<_>>()),
            known: HashMap::new(),
            last: None,
        }
    }

    fn table(&self) -> Vec<u8> {
        [self.quantiser.color_map_rgb(), vec![0; 3]].concat()
    }

    fn index_of(&mut self, color @ [red, green, blue]: Color) -> u8 {
        if let Some((_, index)) = self.last.filter(|(last, _)| *last == color) {
            return index;
        }
        let index = *self.known.entry(color).or_insert_with(|| self.quantiser.index_of(&[red, green, blue, 255]) as u8);
        self.last = Some((color, index));
        index
    }
}
